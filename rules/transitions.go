package rules

import (
	"fmt"

	"amlog/model"
)

// checkTransitions checks each logged step against the table, and against the
// step before it.
func (a *auditor) checkTransitions() {
	for _, e := range a.Entities {
		c := a.coverageOf(e.Species)
		for i, step := range e.Steps {
			if step.Basis == model.Derived {
				c.derived++
				continue
			}
			c.logged++
			if step.From == "" {
				continue
			}
			if e.Skips(i) && e.Steps[i-1].Basis == model.Logged && !e.Patchy {
				a.addGap(e, e.Steps[i-1], step)
			}
			if e.Declared == nil || len(e.Declared.Arcs) == 0 {
				continue
			}
			c.checked++
			declared, known := c.declared[step.Move]
			if !known {
				declared = e.Declared.Declares(step.From, step.Event, step.To)
				c.declared[step.Move] = declared
			}
			if !declared {
				a.addUndeclared(e, step)
			}
		}
	}
}

func (a *auditor) addGap(e *model.Entity, before, step model.Step) {
	a.add(model.Finding{
		Rule: model.Gap, Entity: e, State: before.To, Evidence: []model.At{before.At, step.At},
		Pattern: fmt.Sprintf("%s from %s to %s", e.Machine, before.To, step.From),
		Message: fmt.Sprintf("%s was last seen entering %s, and next seen leaving %s: the lines between are missing.", e.Path(), before.To, step.From),
		Advice:  "If the log was rotated, filtered or cut, give amlog all of it.",
	})
}

func (a *auditor) addUndeclared(e *model.Entity, step model.Step) {
	arc := "from " + step.From + " to " + step.To
	if step.Event != "" {
		arc += " on " + step.Event
	}
	f := model.Finding{
		Rule: model.UndeclaredArc, Entity: e, State: step.From, Event: step.Event, To: step.To,
		Evidence: []model.At{step.At}, Pattern: e.Machine + " " + arc,
		Message: fmt.Sprintf("%s went %s, which is not in %s.", e.Path(), arc, tableName(e.Build)),
		Advice:  "The build was patched, or the table is the wrong one: pass the engine's jar with --rules, or name its release with --release.",
	}
	// A vendor's build may hold any release's arc as a backport.
	if anyRelease := a.catalog.Pick(e.System, "").Machine(e.Machine); a.isApproximate(e.Build) && anyRelease != nil && anyRelease.Declares(step.From, step.Event, step.To) {
		f.Rule = model.VersionDrift
		f.Advice = "Another release declares it, so it is likely a backport. Pass the engine's jar with --rules to be sure."
	}
	a.add(f)
}
