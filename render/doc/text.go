package doc

import (
	"bufio"
	"bytes"
	"io"
	"slices"
	"strings"
)

const (
	gutter = 2
	// A column is never squeezed below this, however narrow the terminal.
	narrowest = 8
)

// Text writes the document for a terminal or a pipe. Nothing is ever cut off:
// what is too wide wraps.
func Text(w io.Writer, d Document, terminal Terminal) error {
	t := textWriter{Terminal: terminal, out: bufio.NewWriterSize(w, 64<<10)}
	t.blocks(d, 0, true)
	return t.out.Flush()
}

type textWriter struct {
	Terminal
	out *bufio.Writer
	// line is the line being built, and column its width so far. A bullet or a
	// label waits here for the first line of what it introduces.
	line   []byte
	column int
}

func (t *textWriter) blocks(d Document, indent int, spaced bool) {
	first := true
	for _, block := range d.filled() {
		if _, ok := block.(Picture); ok {
			continue
		}
		if spaced && !first {
			t.endLine()
		}
		first = false
		t.block(block, indent, spaced)
	}
}

func (t *textWriter) block(block Block, indent int, spaced bool) {
	switch b := block.(type) {
	case Heading:
		t.prose(b.Text.Bold(), indent)
	case Paragraph:
		t.prose(Inline(b), indent)
	case List:
		for _, item := range b {
			t.put(Dim.Of("-"), indent)
			t.prose(item, indent+gutter)
		}
	case Fields:
		t.fields(b.filled(), indent)
	case Table:
		t.table(b, indent)
	case Code:
		for _, line := range b.lines() {
			t.put(Plain(strings.ReplaceAll(line, "\t", "    ")), indent)
			t.endLine()
		}
	case Fold:
		t.prose(b.Summary, indent)
		t.blocks(b.Blocks, indent+gutter, spaced)
	case Indent:
		t.blocks(Document(b), indent+gutter, spaced)
	}
}

// put adds printable text to the line, no further left than a column.
func (t *textWriter) put(text Inline, column int) {
	for ; t.column < column; t.column++ {
		t.line = append(t.line, ' ')
	}
	for _, span := range text {
		t.line = append(t.line, t.paint(span)...)
	}
	t.column += text.columns()
}

func (t *textWriter) endLine() {
	t.line = append(bytes.TrimRight(t.line, " "), '\n')
	_, _ = t.out.Write(t.line) // Flush reports the error.
	t.line, t.column = t.line[:0], 0
}

// room returns the columns left after an indent, or 0 for any number.
func (t *textWriter) room(indent int) int {
	if t.Width <= 0 {
		return 0
	}
	return max(t.Width-indent, narrowest)
}

func (t *textWriter) prose(text Inline, indent int) {
	for _, line := range spellLinks(text).lines() {
		for _, part := range wrap(line, t.room(indent), false) {
			t.put(part, indent)
			t.endLine()
		}
	}
}

// spellLinks puts each link's address after its text.
func spellLinks(text Inline) Inline {
	var spelled Inline
	for _, span := range text {
		spelled = append(spelled, span)
		if address := span.address(); address != "" && address != span.Text {
			spelled = append(spelled, Span{Text: " (" + address + ")", Tone: Dim})
		}
	}
	return spelled
}

func (t *textWriter) fields(fields Fields, indent int) {
	hang := 0
	for _, field := range fields {
		hang = max(hang, indent+Columns(Printable(field.Label))+gutter)
	}
	for _, field := range fields {
		t.put(Strong(Printable(field.Label)), indent)
		t.blocks(append(Document{Paragraph(field.Value)}, field.Blocks...), hang, false)
	}
}

func (t *textWriter) table(table Table, indent int) {
	rows := table.Rows
	if len(table.Header) > 0 {
		header := table.header()
		for i := range header {
			header[i] = header[i].In(Dim)
		}
		rows = slices.Concat([][]Inline{header}, rows)
	}
	widths := columnWidths(rows, table.columns(), t.room(indent))
	cells := make([][]Inline, len(widths))
	for _, row := range rows {
		height := 1
		for i, width := range widths {
			cells[i] = cells[i][:0]
			for _, line := range cell(row, i).lines() {
				cells[i] = append(cells[i], wrap(line, width, true)...)
			}
			height = max(height, len(cells[i]))
		}
		for y := range height {
			left := indent
			for i, width := range widths {
				text := cell(cells[i], y)
				if slices.Contains(table.Right, i) {
					t.put(text, left+width-text.columns())
				} else {
					t.put(text, left)
				}
				if width > 0 {
					left += width + gutter
				}
			}
			t.endLine()
		}
	}
}

// columnWidths fits a table into the room by narrowing its widest columns:
// first those that can wrap between words, so that ids stay whole, then any.
func columnWidths(rows [][]Inline, columns, room int) []int {
	widths, words := make([]int, columns), make([]int, columns)
	for _, row := range rows {
		for i, text := range row {
			for _, line := range text.lines() {
				width := line.columns()
				widths[i] = max(widths[i], width)
				if room > 0 && width > words[i] {
					words[i] = max(words[i], longestWord(line.String()))
				}
			}
		}
	}
	if room == 0 {
		return widths
	}
	excess := -gutter - room
	for _, width := range widths {
		if width > 0 {
			excess += width + gutter
		}
	}
	for _, floors := range [][]int{words, make([]int, columns)} {
		for ; excess > 0; excess-- {
			widest := -1
			for i, width := range widths {
				if width > max(floors[i], narrowest) && (widest < 0 || width >= widths[widest]) {
					widest = i
				}
			}
			if widest < 0 {
				break
			}
			widths[widest]--
		}
	}
	return widths
}

// longestWord returns the width of a line's longest word, with the line's indent.
func longestWord(line string) int {
	longest := 0
	for word := range strings.SplitSeq(line, " ") {
		longest = max(longest, Columns(word))
	}
	return longest + len(line) - len(strings.TrimLeft(line, " "))
}
