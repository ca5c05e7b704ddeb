package extract

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"amlog/rules/extract/classfile"
)

// Hadoop's classes are known by their simple names, since builds relocate them.
const factoryClass = "StateMachineFactory"

func isFactory(class string) bool { return path.Base(class) == factoryClass }

func isMachine(class string) bool { return strings.HasPrefix(path.Base(class), "StateMachine") }

func isHook(class string) bool { return strings.HasSuffix(class, "ArcTransition") }

// factory is a StateMachineFactory. Like the real one it never changes: each
// addTransition makes a new one that points to the last.
type factory struct {
	isAtom
	born    epoch
	initial constant
	// previous is nil, and the rest unset, for a factory that has no arc yet.
	previous *factory
	state    constant
	events   []constant
	// targets is one constant or, where the hook chooses, a collection.
	targets, hook value
	site          site
}

var errUndecided = errors.New("which arcs the factory has is decided at run time")

// builds reports whether an instruction makes a factory or adds to one.
func builds(in *classfile.Instruction) bool {
	return isFactory(in.Member.Class) && (in.Op == classfile.CallExact || in.Member.Name == "addTransition")
}

func (it *interpreter) factoryCall(in *classfile.Instruction, arguments []value) value {
	if !builds(in) {
		if it.keep(arguments[0]); in.Member.Name == "installTopology" {
			return arguments[0]
		}
		return anything()
	}
	it.reached[in] = true
	f, known := only[*factory](arguments[0])
	switch {
	case !known:
		it.fail(errUndecided)
	case in.Op == classfile.CallExact && len(arguments) == 2:
		f.initial, f.site = it.constant(arguments[1], "the initial state"), it.here
	case in.Op == classfile.CallVirtual && (len(arguments) == 4 || len(arguments) == 5):
		f = it.addTransition(f, append(arguments[1:], integer(0)))
	default:
		it.fail(fmt.Errorf("%q is no method of Hadoop's factory", in.Member.Name+in.Member.Descriptor))
	}
	if it.err != nil {
		return anything()
	}
	f.born, it.made = it.epoch, append(it.made, f)
	return value{f}
}

// addTransition stands in for every overload. The arguments are a state, one
// target or a set, one event or a set, and a hook or null.
func (it *interpreter) addTransition(previous *factory, arguments []value) *factory {
	return &factory{
		initial:  previous.initial,
		previous: previous,
		state:    it.constant(arguments[0], "the state"),
		targets:  arguments[1],
		events:   it.oneOrMany(arguments[2], "the events"),
		hook:     arguments[3],
		site:     it.here,
	}
}

func (it *interpreter) constant(v value, what string) constant {
	c, ok := only[constant](v)
	if !ok {
		it.unclear(what)
	}
	return c
}

func (it *interpreter) oneOrMany(v value, what string) []constant {
	if c, ok := only[constant](v); ok {
		return []constant{c}
	}
	constants, ok := constantsOf(v)
	if it.spend(len(constants)); !ok {
		it.unclear(what)
	}
	return constants
}

func (it *interpreter) unclear(what string) {
	if it.missing != "" {
		it.fail(fmt.Errorf("cannot tell %s without %q; add the jar that holds it", what, dotted(it.missing)))
	}
	it.fail(fmt.Errorf("cannot tell %s without running the code", what))
}

// keep notes that the factories in a value are stored or put to use.
func (it *interpreter) keep(v value) {
	for _, a := range v {
		if f, ok := a.(*factory); ok {
			it.kept = append(it.kept, f)
		}
	}
	if len(v) > 1 && slices.ContainsFunc(v, func(a atom) bool { _, ok := a.(*factory); return ok }) {
		it.fail(errUndecided)
	}
}

// finished returns the factories that the code built to be used, in order.
func (it *interpreter) finished() []*factory {
	kept, extended, used := map[*factory]bool{}, map[*factory]bool{}, map[*factory]bool{}
	for _, f := range it.kept {
		kept[f] = true
		for ; f != nil && !used[f]; f = f.previous {
			used[f], extended[f.previous] = true, true
		}
	}
	var finished []*factory
	for _, f := range it.made {
		switch {
		case !used[f]:
			it.here = f.site
			it.fail(errors.New("cannot tell whether the factory built here is ever used"))
		case kept[f.previous] && f.born != f.previous.born:
			it.here = f.site
			it.fail(errUndecided)
		case kept[f] && !extended[f]:
			finished = append(finished, f)
		}
	}
	return finished
}
