// Package repair undoes what happens to log text between the logger and the
// user: envelopes, markup, prefixes, lost newlines and wrapping. It surveys the
// start of a stream once, so a clean log pays for no repair.
package repair

import (
	"bytes"

	"github.com/charmbracelet/x/ansi"

	"amlog/parse/scan"
)

// SampleSize is how much of a stream [Survey] wants to see.
const SampleSize = 64 << 10

// line is a line of text with its number in the original chunk.
type line struct {
	text   scan.Text
	number int
}

// A stage makes one repair. It may reuse its argument.
type stage func([]line) []line

// Plan holds the repairs that one stream needs. It is safe for concurrent use.
type Plan struct {
	stages []stage
	// unwrap runs last and apart, since it alone looks across lines.
	unwrap stage
	// HardWrap is the column at which lines seem cut in mid-word, or 0.
	HardWrap int
}

// Survey decides from the start of a stream which repairs it needs. Each
// survey sees the sample as the earlier repairs leave it.
func Survey(sample []byte) *Plan {
	plan := &Plan{}
	lines := uncolour(split(sample, nil))
	if len(sample) >= SampleSize && len(lines) > 1 {
		lines = lines[:len(lines)-1] // the sample's end cut it short
	}
	for _, survey := range []func([]line) stage{surveyHTML, surveySpaces, surveyJSON, surveySyslog, surveyPrefix, surveyGlue} {
		if repair := survey(lines); repair != nil {
			plan.stages = append(plan.stages, repair)
			lines = repair(lines)
		}
	}
	plan.unwrap, plan.HardWrap = surveyWrap(lines)
	return plan
}

// Buffer is the working memory of [Plan.Apply], for one goroutine.
type Buffer struct {
	lines   []line
	text    []byte
	numbers []int
}

// Apply repairs a chunk. It returns the text and, for each of its lines, the
// line of the chunk that it came from; that is nil if nothing was changed.
// Both are valid until the buffer is used again.
func (p *Plan) Apply(chunk []byte, b *Buffer) (scan.Text, []int) {
	coloured := bytes.IndexByte(chunk, ansi.ESC) >= 0
	if !coloured && len(p.stages) == 0 && p.unwrap == nil {
		return chunk, nil
	}
	b.lines = split(chunk, b.lines[:0])
	lines := p.mend(b.lines, coloured)
	if p.unwrap != nil {
		lines = p.unwrap(lines)
	}
	b.text, b.numbers = b.text[:0], b.numbers[:0]
	for _, l := range lines {
		b.text = append(append(b.text, l.text...), '\n')
		b.numbers = append(b.numbers, l.number)
	}
	return b.text, b.numbers
}

// Begins reports whether a line, once repaired, certainly begins a record.
func (p *Plan) Begins(raw []byte) bool {
	var layout scan.Layout
	lines := p.mend([]line{{text: raw}}, true)
	return len(lines) > 0 && !scan.Continues(lines[0].text) && layout.Head(lines[0].text).Full()
}

func (p *Plan) mend(lines []line, coloured bool) []line {
	if coloured {
		lines = uncolour(lines)
	}
	for _, repair := range p.stages {
		lines = repair(lines)
	}
	return lines
}

func split(text []byte, lines []line) []line {
	for raw := range bytes.Lines(text) {
		for len(raw) > 0 && (raw[len(raw)-1] == '\n' || raw[len(raw)-1] == '\r') {
			raw = raw[:len(raw)-1]
		}
		lines = append(lines, line{raw[:len(raw):len(raw)], len(lines)})
	}
	return lines
}

func uncolour(lines []line) []line {
	for i, l := range lines {
		if bytes.IndexByte(l.text, ansi.ESC) >= 0 {
			lines[i].text = scan.Text(ansi.Strip(string(l.text)))
		}
	}
	return lines
}

// expand returns a stage that replaces each line by the lines of a text.
func expand(rewrite func(scan.Text) scan.Text) stage {
	return func(lines []line) []line {
		out := make([]line, 0, len(lines))
		for _, l := range lines {
			for text := range bytes.SplitSeq(bytes.TrimRight(rewrite(l.text), "\r\n"), []byte("\n")) {
				out = append(out, line{bytes.TrimRight(text, "\r"), l.number})
			}
		}
		return out
	}
}

// mostly reports whether at least half of the lines with text pass a test.
func mostly(lines []line, test func(scan.Text) bool) bool {
	passed, failed := 0, 0
	for _, l := range lines {
		if len(l.text.Trim()) == 0 {
			continue
		}
		if test(l.text) {
			passed++
		} else {
			failed++
		}
	}
	return passed > 0 && passed >= failed
}
