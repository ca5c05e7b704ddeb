package doc

import (
	"strings"
	"sync"
	"unicode/utf8"

	"charm.land/lipgloss/v2"
)

// Terminal describes where text goes. The zero value is a pipe.
type Terminal struct {
	// Width is in columns. At 0 nothing is wrapped.
	Width int
	Color bool
}

// Paint returns the text in a tone, or as it is without Color.
func (t Terminal) Paint(tone Tone, text string) string { return t.paint(Span{Text: text, Tone: tone}) }

func (t Terminal) paint(span Span) string {
	if !t.Color || span.Text == "" {
		return span.Text
	}
	style := styles()[span.Tone].regular
	if span.Strong {
		style = styles()[span.Tone].bold
	}
	return style.on + span.Text + style.off
}

type escapes struct{ on, off string }

// styles asks lipgloss once for each tone's escapes, as rendering every cell of
// a long table through it takes seconds. The colours are the terminal's own, so
// that they suit light and dark themes.
var styles = sync.OnceValue(func() (styles [Accent + 1]struct{ regular, bold escapes }) {
	escapesOf := func(style lipgloss.Style) escapes {
		on, off, _ := strings.Cut(style.Render("@"), "@")
		return escapes{on, off}
	}
	plain := lipgloss.NewStyle()
	for tone, style := range [...]lipgloss.Style{
		Normal: plain,
		Good:   plain.Foreground(lipgloss.Green),
		Bad:    plain.Foreground(lipgloss.Red),
		Warn:   plain.Foreground(lipgloss.Yellow),
		Dim:    plain.Faint(true),
		Accent: plain.Foreground(lipgloss.Cyan),
	} {
		styles[tone].regular, styles[tone].bold = escapesOf(style), escapesOf(style.Bold(true))
	}
	return styles
})

// Columns returns how many columns a printable text takes in a terminal.
func Columns(text string) int {
	columns := 0
	for _, r := range text {
		// Punctuation, arrows and box drawing are narrow too, and common in tables.
		if r >= utf8.RuneSelf && r != '…' && r != '→' && (r < '─' || r > '▟') {
			return lipgloss.Width(text)
		}
		columns++
	}
	return columns
}

func (in Inline) columns() int {
	columns := 0
	for _, span := range in {
		columns += Columns(span.Text)
	}
	return columns
}
