package redact

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPatternsKeepToTheirExamples(t *testing.T) {
	marked := regexp.MustCompile(`«[^»]*»`)
	for _, p := range patterns {
		assert.NotEmpty(t, p.masks, p.expr)
		assert.NotEmpty(t, p.spares, p.expr)
		for _, example := range p.masks {
			want := marked.ReplaceAllLiteralString(example, Mask)
			assert.Equal(t, want, Text(strings.NewReplacer("«", "", "»", "").Replace(example)))
			assert.Equal(t, want, Text(want), "masking twice")
		}
		for _, example := range p.spares {
			assert.Equal(t, example, Text(example))
		}
	}
}

func FuzzText(f *testing.F) {
	for _, p := range patterns {
		f.Add(p.masks[0])
	}
	f.Fuzz(func(t *testing.T, text string) {
		assert.NotContains(t, Text(text), "\x1b")
	})
}
