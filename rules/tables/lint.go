package tables

import (
	"cmp"
	"slices"

	"amlog/model"
)

// Lint reviews a table for the faults that show up as invalid events.
func (c *Catalog) Lint(t *model.Table) model.Lint {
	lint := model.Lint{Table: t}
	for _, m := range t.Machines {
		c.lintHooks(&lint, m)
		for _, hole := range holes(m) {
			hole.KnownIssue = c.KnownIssue(t.System, t.Release, m.Name, hole.State, hole.Event)
			lint.Holes = append(lint.Holes, hole)
		}
		for _, state := range unreachable(m) {
			lint.Unreachable = append(lint.Unreachable, model.Unreachable{Machine: m.Name, State: state})
		}
	}
	// A helper serves several arcs, and may guard its result by what only they set.
	slices.SortStableFunc(lint.Strays, func(a, b model.Stray) int {
		return cmp.Or(trueFirst(a.Helper == "", b.Helper == ""), trueFirst(alone(t, a), alone(t, b)))
	})
	slices.SortStableFunc(lint.Holes, func(a, b model.Hole) int {
		return cmp.Or(
			cmp.Compare(len(b.AbsorbedBy)*max(1, a.Siblings), len(a.AbsorbedBy)*max(1, b.Siblings)), // by share
			cmp.Compare(len(b.AbsorbedBy), len(a.AbsorbedBy)),
			trueFirst(a.KnownIssue != nil, b.KnownIssue != nil),
		)
	})
	return lint
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// alone reports whether no arc with a stray's hook allows the state, so that the
// code that returns it cannot be meant for another arc.
func alone(t *model.Table, stray model.Stray) bool {
	return !slices.ContainsFunc(t.Machine(stray.Machine).Arcs, func(a model.Arc) bool {
		return a.Hook == stray.Arc.Hook && slices.Contains(a.Targets, stray.State)
	})
}

func (c *Catalog) lintHooks(lint *model.Lint, m *model.Machine) {
	for _, arc := range m.Arcs {
		switch {
		case arc.Returns == nil && (arc.Hook == "" || len(arc.Targets) == 1):
			continue
		case arc.Returns == nil:
			lint.Unread++
		case slices.Contains(arc.Returns, model.Return{}):
			lint.Unfollowed++
		}
		lint.Choosing++
		for _, r := range arc.Strays() {
			issue := c.KnownWidening(lint.Table.System, lint.Table.Release, m.Name, arc.State, arc.Event, r.State)
			lint.Strays = append(lint.Strays, model.Stray{Machine: m.Name, Arc: arc, Return: r, KnownIssue: issue})
		}
	}
}

func holes(m *model.Machine) []model.Hole {
	stopping := slices.DeleteFunc(m.States(), func(state string) bool { return !m.Role(state).Stopping() })
	events := m.Events()
	var found []model.Hole
	for _, state := range stopping {
		for _, event := range events {
			if _, declared := m.Arc(state, event); declared {
				continue
			}
			hole := model.Hole{Machine: m.Name, State: state, Event: event, Siblings: len(stopping) - 1}
			for _, sibling := range stopping {
				if m.Declares(sibling, event, sibling) {
					hole.AbsorbedBy = append(hole.AbsorbedBy, sibling)
				}
			}
			found = append(found, hole)
		}
	}
	return found
}

func unreachable(m *model.Machine) []string {
	if m.Initial == "" || len(m.Arcs) == 0 {
		return nil
	}
	reached := []string{m.Initial}
	for i := 0; i < len(reached); i++ {
		for _, arc := range m.Arcs {
			for _, target := range arc.Targets {
				if arc.State == reached[i] && !slices.Contains(reached, target) {
					reached = append(reached, target)
				}
			}
		}
	}
	return slices.DeleteFunc(m.States(), func(state string) bool { return slices.Contains(reached, state) })
}
