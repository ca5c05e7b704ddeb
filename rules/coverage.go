package rules

import (
	"fmt"
	"slices"

	"amlog/model"
	"amlog/model/words"
)

// coverage counts the steps of one type of entity in one build.
type coverage struct {
	kind                     *model.Type
	build                    *model.Build
	logged, checked, derived int
	// declared remembers what the table says of each distinct move.
	declared map[*model.Move]bool
}

func (a *auditor) coverageOf(species *model.Species) *coverage {
	for _, c := range a.coverage {
		if c.kind == species.Type && c.build == species.Build {
			return c
		}
	}
	c := &coverage{kind: species.Type, build: species.Build, declared: map[*model.Move]bool{}}
	a.coverage = append(a.coverage, c)
	return c
}

func (a *auditor) wasChecked(build *model.Build) bool {
	return slices.ContainsFunc(a.coverage, func(c *coverage) bool { return c.build == build && c.checked > 0 })
}

// describeCoverage says what was checked, and what this input cannot show.
func (a *auditor) describeCoverage() {
	for _, build := range a.Builds {
		checked := 0
		var onlyDerived []string
		for _, c := range a.coverage {
			if c.build != build {
				continue
			}
			checked += c.checked
			if name := words.Plural(c.kind.Kind.Title()); c.logged == 0 && c.derived > 0 && !c.kind.Settled && !c.kind.Informal && !slices.Contains(onlyDerived, name) {
				onlyDerived = append(onlyDerived, name)
			}
		}
		title := build.System.Title()
		if checked > 0 {
			a.Checked = append(a.Checked, fmt.Sprintf("Checked %s against %s: %s.",
				words.Count(checked, "logged transition"), tableName(build), a.tally(build)))
		}
		if checked > 0 && build.Version == "" && build.Table.Release == "" && build.Table.Origin == "" {
			a.limit("The input names no " + title + " version, so an arc of any known release was accepted; --release names one.")
		}
		if len(onlyDerived) > 0 {
			limit := "The input has no transition lines for " + words.List(onlyDerived, len(onlyDerived)) +
				": their steps are derived from other records, and were not checked."
			if hint := a.engines[build.System].DebugHint; hint != "" && checked > 0 {
				limit += " " + hint
			}
			a.limit(limit)
		}
	}
	for _, system := range a.systems() {
		if checked := a.engines[system].Checked; checked != nil {
			a.Checked = append(a.Checked, checked(a.History)...)
		}
		if limits := a.engines[system].Limits; limits != nil {
			for _, limit := range limits(a.History) {
				a.limit(limit)
			}
		}
	}
}

func (a *auditor) limit(text string) {
	if !slices.Contains(a.Limits, text) {
		a.Limits = append(a.Limits, text)
	}
}

// tally sums up what the checks on a build's machines found.
func (a *auditor) tally(build *model.Build) string {
	undeclared, refused := 0, 0
	for i := range a.Findings {
		switch f := &a.Findings[i]; {
		case f.Rule == model.UndeclaredArc && f.To != "" && f.Entity != nil && f.Entity.Build == build:
			undeclared++
		case f.Trouble != nil && f.Trouble.Refusal != nil && f.Trouble.Species != nil && f.Trouble.Species.Build == build:
			refused++
		}
	}
	count := func(n int, noun string) string {
		if n == 0 {
			return "no " + noun
		}
		return words.Count(n, noun)
	}
	return count(undeclared, "undeclared arc") + ", " + count(refused, "invalid event")
}
