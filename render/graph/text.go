package graph

import (
	"sort"
	"strings"

	"github.com/golang/freetype/truetype"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"amlog/render/doc"
)

// pen is a style of text.
type pen struct {
	size  float64
	bold  bool
	color string
}

func (p pen) in(color string) pen { p.color = color; return p }

func (p pen) family() string {
	if p.bold {
		return "Helvetica-Bold"
	}
	return "Helvetica"
}

// fonts measures text and draws it in PNGs. The Go fonts are built in, and are
// about as wide as the Helvetica or Arial that shows an SVG.
type fonts struct {
	regular, bold *truetype.Font
	faces         map[pen]font.Face
}

func newFonts() *fonts {
	regular, _ := truetype.Parse(goregular.TTF) // Both are constants that parse.
	bold, _ := truetype.Parse(gobold.TTF)
	return &fonts{regular, bold, map[pen]font.Face{}}
}

func (f *fonts) font(bold bool) *truetype.Font {
	if bold {
		return f.bold
	}
	return f.regular
}

func (f *fonts) face(size float64, bold bool) font.Face {
	key := pen{size: size, bold: bold}
	if f.faces[key] == nil {
		f.faces[key] = truetype.NewFace(f.font(bold), &truetype.Options{Size: size})
	}
	return f.faces[key]
}

// width returns no less than what a text takes in any of those fonts.
func (f *fonts) width(text string, p pen) float64 {
	const em, slack = 1000, 1.05
	units, face := 0, f.font(p.bold)
	for _, r := range text {
		if glyph := face.Index(r); glyph != 0 {
			units += int(face.HMetric(em, glyph).AdvanceWidth)
		} else {
			units += em * 5 / 4
		}
	}
	return float64(units) / em * p.size * slack
}

// fit cuts a text to a width, and marks the cut.
func (f *fonts) fit(text string, p pen, width float64) string {
	if f.width(text, p) <= width {
		return text
	}
	runes := []rune(text)
	n := sort.Search(len(runes), func(n int) bool { return f.width(string(runes[:n+1])+"…", p) > width })
	if n == 0 {
		return ""
	}
	return strings.TrimRight(string(runes[:n]), " ") + "…"
}

// fitEnds cuts the middle out of a name, as ids differ at their ends.
func (f *fonts) fitEnds(text string, p pen, width float64) string {
	const kept = 10
	runes := []rune(text)
	if len(runes) <= kept || f.width(text, p) <= width {
		return text
	}
	end := string(runes[len(runes)-kept:])
	return f.fit(text, p, width-f.width(end, p)) + end
}

// wrap breaks a text at spaces into lines that fit a width.
func (f *fonts) wrap(text string, p pen, width float64) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && f.width(lines[last]+" "+word, p) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, f.fit(word, p, width))
		}
	}
	return lines
}

// quoted writes lines as a DOT string, each followed by one of DOT's line ends.
// Graphviz would read backslashes and entities in log text as its own.
func quoted(end string, lines ...string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, line := range lines {
		for _, r := range doc.Printable(line) {
			switch r {
			case '"', '\\':
				out.WriteByte('\\')
				out.WriteRune(r)
			case '&':
				out.WriteString("&amp;")
			default:
				out.WriteRune(r)
			}
		}
		out.WriteString(end)
	}
	return out.String() + `"`
}
