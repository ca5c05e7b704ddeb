package model

import "strings"

// Signature returns the failure's text with what varies between occurrences
// (ids, numbers, paths, quoted values) replaced by "…", so that two failures of
// one kind have one signature.
func (f *Failure) Signature() string {
	var words []string
	quoted := false
	for i, word := range strings.Fields(f.Text) {
		opens := strings.Count(word, `"`)%2 == 1
		isClass := i == 0 && len(f.Chain) > 0
		if !isClass && (quoted || strings.ContainsAny(word, `0123456789/\"`)) {
			word = "…"
		}
		quoted = quoted != opens
		if word != "…" || len(words) == 0 || words[len(words)-1] != word {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}
