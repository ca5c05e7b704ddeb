package extract

import (
	"errors"
	"slices"

	"amlog/rules/extract/classfile"
)

// frame is the locals and the stack of a method at one instruction.
type frame struct {
	slots  []value // the locals, then the stack
	locals int
}

func (f frame) clone() frame { return frame{slices.Clone(f.slots), f.locals} }

// activation follows one call of a method along all its paths. While there is
// only one path it simply runs, loops included. From the first real fork on,
// paths are merged where they meet, until nothing changes.
type activation struct {
	*interpreter
	method *classfile.Method
	code   *body

	forked  bool
	seen    map[int]frame
	pending []int // in order, so that paths meet before either goes on
	result  value
}

// body is a method's code, with the instructions at which paths can meet.
type body struct {
	*classfile.Code
	labels map[int]bool
}

func newBody(code *classfile.Code) *body {
	b := &body{code, map[int]bool{}}
	for _, in := range code.Instructions {
		for _, target := range in.Targets {
			b.labels[target] = true
		}
	}
	return b
}

var errMalformed = errors.New("its code is malformed")

// run returns what a method may return: nothing, if it can only throw.
func (it *interpreter) run(method *classfile.Method, arguments []value) value {
	code := it.body(method)
	if code == nil || len(it.calls) == maxDepth || slices.Contains(it.calls, method) {
		release(arguments...)
		return anything()
	}
	outer := it.epoch
	it.calls = append(it.calls, method)
	defer func() { it.calls, it.epoch = it.calls[:len(it.calls)-1], outer }()

	entry := frame{slices.Repeat([]value{anything()}, code.Locals), code.Locals}
	copy(entry.slots, arguments)
	it.spend(code.Locals)
	a := &activation{interpreter: it, method: method, code: code, seen: map[int]frame{}}
	a.follow(0, entry)
	for len(a.pending) > 0 && it.err == nil {
		at := a.pending[0]
		a.pending, it.epoch = a.pending[1:], it.newEpoch()
		a.follow(at, a.seen[at].clone())
	}
	return a.result
}

// follow runs from an instruction until the path ends or is left for later.
func (a *activation) follow(at int, f frame) {
	for a.spend(1) {
		if at >= len(a.code.Instructions) || len(f.slots)-f.locals < a.code.Instructions[at].Pop {
			a.fail(errMalformed)
			return
		}
		in := &a.code.Instructions[at]
		a.here = site{a.method, in.Line}
		operands := slices.Clone(f.slots[len(f.slots)-in.Pop:])
		f.slots = f.slots[:len(f.slots)-in.Pop]

		next := a.step(at, &f, operands)
		if len(next) != 1 || a.forked && a.code.labels[next[0]] {
			for _, target := range next {
				a.postpone(target, f)
			}
			return
		}
		at = next[0]
	}
}

// postpone merges a frame into that of an instruction, and queues it if that is news.
func (a *activation) postpone(at int, f frame) {
	a.forked = true
	a.spend(len(f.slots))
	old, visited := a.seen[at]
	changed := !visited
	switch {
	case !visited:
		a.seen[at] = f.clone()
	case len(old.slots) != len(f.slots):
		a.fail(errMalformed)
	default:
		for i, v := range old.slots {
			old.slots[i] = join(v, f.slots[i])
			changed = changed || !slices.Equal(v, old.slots[i])
		}
	}
	if i, queued := slices.BinarySearch(a.pending, at); changed && !queued {
		a.pending = slices.Insert(a.pending, i, at)
	}
}

// step applies one instruction to a frame, and returns those that may come next.
func (a *activation) step(at int, f *frame, operands []value) []int {
	in := &a.code.Instructions[at]
	switch in.Op {
	case classfile.Branch:
		return branch(in, at, operands)
	case classfile.Switch:
		return cases(in, operands)
	case classfile.Return:
		a.result = join(a.result, append(operands, anything())[0])
		return nil
	case classfile.Throw:
		a.throw(at, *f)
		return nil
	case classfile.Shuffle:
		for _, i := range in.Order {
			f.slots = append(f.slots, operands[i])
		}
	case classfile.Load, classfile.Store, classfile.Increment:
		a.local(in, f, operands)
	case classfile.CallStatic, classfile.CallExact, classfile.CallVirtual:
		result, known := a.builtin(in, operands)
		if !known {
			a.throw(at, *f)
			result = a.call(in, operands)
		}
		if len(result) == 0 {
			return nil
		}
		f.push(result, in.Push)
	default:
		f.push(a.evaluate(in, operands), in.Push)
	}
	return []int{at + 1}
}

func (f *frame) push(v value, slots int) {
	for range slots {
		f.slots = append(f.slots, v)
	}
}

func (a *activation) local(in *classfile.Instruction, f *frame, operands []value) {
	switch {
	case in.Operand+max(1, in.Pop) > f.locals:
		a.fail(errMalformed)
	case in.Op == classfile.Load:
		f.push(f.slots[in.Operand], in.Push)
	case in.Op == classfile.Store:
		copy(f.slots[in.Operand:], operands)
	default:
		f.slots[in.Operand] = add(f.slots[in.Operand], integer(1), in.Step)
	}
}

// add returns left + factor*right.
func add(left, right value, factor int) value {
	x, ok1 := only[number](left)
	y, ok2 := only[number](right)
	if !ok1 || !ok2 {
		return anything()
	}
	return integer(int(int32(x.n + factor*y.n)))
}

// throw queues the handlers that cover an instruction.
func (a *activation) throw(at int, f frame) {
	a.spend(len(a.code.Handlers))
	for _, h := range a.code.Handlers {
		if h.Start <= at && at < h.End && a.err == nil {
			a.postpone(h.Target, frame{append(f.slots[:f.locals:f.locals], anything()), f.locals})
			a.epoch = a.newEpoch()
		}
	}
}

func branch(in *classfile.Instruction, at int, operands []value) []int {
	var next []int
	holds, fails := outcomes(in.Test, operands[0], append(operands, integer(0))[1])
	if holds {
		next = append(next, in.Targets[0])
	}
	if fails {
		next = append(next, at+1)
	}
	return next
}

func cases(in *classfile.Instruction, operands []value) []int {
	if len(operands) == 0 || operands[0].open() {
		return in.Targets
	}
	var next []int
	for _, a := range operands[0] {
		key, _ := a.(number)
		i := slices.Index(in.Keys, key.n)
		if i < 0 {
			i = len(in.Keys)
		}
		next = append(next, in.Targets[i])
	}
	return next
}
