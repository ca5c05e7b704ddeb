package model

// Inventory is what amlog knows of one system.
type Inventory struct {
	// Table is that of the newest release.
	Table    *Table
	Releases []string
}

// Excerpt is a part of some tables.
type Excerpt struct {
	// Tables hold only the machines and arcs that were asked for.
	Tables []*Table
	// Refused holds the pairs without an arc, if one state was asked for.
	Refused []Absence
}

// Absence is a pair that a table does not declare.
type Absence struct {
	Machine, State, Event string
	// KnownIssue is nil if no later release declares it.
	KnownIssue *KnownIssue
}

// Diff is how one table of a system differs from another.
type Diff struct {
	Old, New *Table
	// Compared names the machines that both tables have; the others are in one only.
	Compared, OnlyOld, OnlyNew []string
	// Changes are in the order of machines, then of arcs.
	Changes []Change
}

// Change is a pair that two tables declare differently.
type Change struct {
	Machine string
	// Old is nil for an arc that was added, and New for one that was removed.
	Old, New *Arc
	// KnownIssue tells where upstream gave the pair what one side lacks.
	KnownIssue *KnownIssue
}

// Arc returns the pair's declaration, the newer if there are two.
func (c Change) Arc() Arc {
	if c.New != nil {
		return *c.New
	}
	return *c.Old
}

// Kind returns "added", "removed" or "changed".
func (c Change) Kind() string {
	switch {
	case c.Old == nil:
		return "added"
	case c.New == nil:
		return "removed"
	}
	return "changed"
}

// Lint is what a review of a table found. Each list has the likeliest fault first.
type Lint struct {
	Table       *Table
	Strays      []Stray
	Holes       []Hole
	Unreachable []Unreachable
	// Choosing counts the arcs whose hook chooses the target. The code of the
	// Unread ones was not at hand, and the Unfollowed ones can also return a
	// value that only running them would tell.
	Choosing, Unread, Unfollowed int
}

// Stray is a state that a hook can return and its arc does not allow.
type Stray struct {
	Machine string
	Arc     Arc
	Return
	KnownIssue *KnownIssue
}

// Hole is an event that an ended or draining state refuses.
type Hole struct {
	Machine, State, Event string
	// Siblings counts the machine's other ended and draining states, and
	// AbsorbedBy names those that take the event and can stay as they are.
	Siblings   int
	AbsorbedBy []string
	KnownIssue *KnownIssue
}

// Unreachable is a state that no path from the initial state leads to.
type Unreachable struct{ Machine, State string }
