package main

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"amlog/internal/cli"
)

var update = flag.Bool("update", false, "rewrite the output of the examples in the docs")

var (
	example  = regexp.MustCompile("(?s)```console\n\\$ (?:amlog|go run \\.) ([^\n]*)\n(.*?)```")
	argument = regexp.MustCompile(`'[^']*'|\S+`)
	link     = regexp.MustCompile(`\]\(([^)#:]+)(?:#[^)]*)?\)`)
)

func pages(t *testing.T) map[string]string {
	paths, err := filepath.Glob("docs/*.md")
	require.NoError(t, err)
	texts := map[string]string{}
	for _, path := range append(paths, "README.md") {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		texts[path] = string(text)
	}
	return texts
}

// Each console block shows what its command prints. One that ends in "…" shows the start of it.
func TestExamplesInDocs(t *testing.T) {
	for path, text := range pages(t) {
		current := example.ReplaceAllStringFunc(text, func(block string) string {
			parts := example.FindStringSubmatch(block)
			var args []string
			for _, word := range argument.FindAllString(parts[1], -1) {
				args = append(args, strings.Trim(word, "'"))
			}
			var stdout, stderr strings.Builder
			status := cli.Run(t.Context(), args, nil, &stdout, &stderr)
			require.Less(t, status, 2, "%s: %s: %s", path, parts[1], stderr.String())
			printed := stdout.String()
			if lines := strings.SplitAfter(printed, "\n"); strings.HasSuffix(parts[2], "\n…\n") {
				printed = strings.Join(lines[:min(len(lines), strings.Count(parts[2], "\n")-1)], "") + "…\n"
			}
			return strings.TrimSuffix(block, parts[2]+"```") + printed + "```"
		})
		if *update {
			require.NoError(t, os.WriteFile(path, []byte(current), 0o644))
		} else {
			assert.Equal(t, text, current, path)
		}
	}
}

func TestLinksInDocs(t *testing.T) {
	for path, text := range pages(t) {
		for _, target := range link.FindAllStringSubmatch(text, -1) {
			_, err := os.Stat(filepath.Join(filepath.Dir(path), target[1]))
			assert.NoError(t, err, path)
		}
	}
}
