package extract

import (
	"slices"

	"amlog/rules/extract/classfile"
)

// value is all that a slot or a field may hold. It is empty where control never
// arrives. Values are shared, so none is changed once made.
type value []atom

// atom is one thing that a value may be: one of the types that embed isAtom.
type atom interface{ atom() }

type isAtom struct{}

func (isAtom) atom() {}

type (
	// unknown is anything at all.
	unknown struct{ isAtom }
	// number is an int or a boolean. Null is the number 0.
	number struct {
		isAtom
		n int
	}
	// constant is an enum constant, with the place where the code named it.
	constant struct {
		isAtom
		class, name string
		site        site
	}
	// literal is a class literal.
	literal struct {
		isAtom
		class string
	}
	// object is an instance whose class is known, or the statics of a class.
	object struct {
		isAtom
		class  string
		born   epoch
		fields map[string]value
	}
	// lambda is a lambda or a method reference.
	lambda struct {
		isAtom
		body     classfile.Member
		captured []value
	}
	// collection is an array, a set or a list.
	collection struct {
		isAtom
		born  epoch
		items []value
		// enum is the class of an EnumSet's items.
		enum string
		// lost is set once the items may have changed in a way that was not followed.
		lost bool
	}
	// cursor is an iterator.
	cursor struct {
		isAtom
		born epoch
		over *collection
		next int
	}
)

// site is a place in the code.
type site struct {
	method *classfile.Method
	line   int
}

// epoch numbers a stretch of execution that has no alternative. A write in the
// epoch in which its target was born is sure to happen; any other only may.
type epoch int

func anything() value { return value{unknown{}} }

func integer(n int) value { return value{number{n: n}} }

func boolean(b bool) value {
	if b {
		return integer(1)
	}
	return integer(0)
}

// only returns the single atom of a value, if it is a T.
func only[T atom](v value) (T, bool) {
	if len(v) != 1 {
		var zero T
		return zero, false
	}
	t, ok := v[0].(T)
	return t, ok
}

func (v value) open() bool { return slices.Contains(v, atom(unknown{})) }

// each returns the join of f over the atoms that are a T. Others give anything.
func each[T atom](v value, f func(T) value) value {
	var result value
	for _, a := range v {
		if t, ok := a.(T); ok {
			result = join(result, f(t))
		} else {
			result = join(result, anything())
		}
	}
	return result
}

// maxAlternatives bounds a value, so that following a loop comes to an end.
const maxAlternatives = 32

// join returns a value that may be either. Enum constants outlast the loss of
// all else, because they are what a hook is asked for.
func join(a, b value) value {
	if len(a) == 0 {
		return b
	}
	joined := slices.Clip(a)
	for _, x := range b {
		if !slices.ContainsFunc(joined, func(y atom) bool { return same(x, y) }) {
			joined = append(joined, x)
		}
	}
	if len(joined) == len(a) || len(joined) <= maxAlternatives && !joined.open() {
		return joined
	}
	release(joined)
	return append(slices.DeleteFunc(joined, func(x atom) bool {
		_, keep := x.(constant)
		return !keep
	}), unknown{})
}

func same(a, b atom) bool {
	if x, ok := a.(constant); ok {
		y, ok := b.(constant)
		return ok && x.class == y.class && x.name == y.name
	}
	return a == b
}

// release gives up on the collections in values that go where they are not followed.
func release(values ...value) {
	for _, v := range values {
		for _, a := range v {
			switch a := a.(type) {
			case *collection:
				if !a.lost {
					a.lost = true
					release(a.items...)
				}
			case *cursor:
				release(value{a.over})
			}
		}
	}
}

// outcomes reports whether a test of two values may hold, and whether it may fail.
func outcomes(test classfile.Test, left, right value) (holds, fails bool) {
	if left.open() || right.open() {
		return true, true
	}
	for _, a := range left {
		for _, b := range right {
			result := passes(test, a, b)
			holds, fails = holds || result, fails || !result
		}
	}
	return holds, fails
}

func passes(test classfile.Test, a, b atom) bool {
	x, _ := a.(number)
	y, _ := b.(number)
	return [...]bool{same(a, b), !same(a, b), x.n < y.n, x.n >= y.n, x.n > y.n, x.n <= y.n}[test]
}
