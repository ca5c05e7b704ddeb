package classfile

import (
	"errors"
	"fmt"
	"slices"
)

// Op is a family of opcodes that act alike.
type Op uint8

// The families. Every instruction takes Pop slots off the stack, and most then
// put Push slots on it.
const (
	Compute     Op = iota // gives a value that is of no interest
	PushNull              //
	PushInt               // Operand
	PushClass             // Member.Class
	Load                  // local Operand
	Store                 // local Operand
	Increment             // local Operand, by Step
	Add                   // two ints; Step is -1 for a subtraction
	Shuffle               // pushes the popped slots again, in Order
	Branch                // to Targets[0] if Test holds of two values, or of one and zero or null
	Switch                // to Targets[i] for Keys[i], else to the last target; a goto has no keys
	Return                //
	Throw                 //
	GetStatic             // Member
	PutStatic             // Member
	GetField              // Member
	PutField              // Member
	CallStatic            // Member
	CallExact             // Member: a constructor, a private method or one of the superclass
	CallVirtual           // Member
	Lambda                // whose body is Member
	New                   // Member.Class
	NewArray              //
	ArrayLength           //
	ArrayLoad             //
	ArrayStore            //
)

// Test is the condition of a [Branch].
type Test uint8

// The tests, in the order of their opcodes.
const (
	Equal Test = iota
	NotEqual
	Less
	NotLess
	Greater
	NotGreater
)

// Instruction is one decoded instruction. Jumps are by index into [Code.Instructions].
type Instruction struct {
	Op            Op
	Test          Test
	Pop, Push     int
	Operand, Step int
	Member        Member
	Order         []int
	Keys, Targets []int
	Line          int // 0 if the compiler recorded none
}

// Handler sends exceptions from the instructions Start to End-1 to Target.
type Handler struct{ Start, End, Target int }

// Code is the body of a method.
type Code struct {
	Locals       int
	Instructions []Instruction
	Handlers     []Handler
}

// Decode returns the body of a method that has one.
func (m *Method) Decode() (*Code, error) {
	r := &reader{data: m.code}
	r.take(2)
	code := &Code{Locals: r.u2()}
	d := decoder{reader: &reader{data: r.take(r.s4())}, class: m.Class}
	if d.size = len(d.data); d.size > 1<<16 {
		return nil, errors.New("a method is longer than the format allows")
	}
	var offsets []int
	for len(d.data) > 0 {
		offsets = append(offsets, d.offset())
		code.Instructions = append(code.Instructions, d.next())
	}
	offsets = append(offsets, d.size)
	index := func(offset int) int {
		i, ok := slices.BinarySearch(offsets, offset)
		if !ok {
			r.fail(fmt.Errorf("no instruction starts at offset %d", offset))
		}
		return i
	}
	for _, in := range code.Instructions {
		for i, offset := range in.Targets {
			in.Targets[i] = index(offset)
		}
	}
	for range r.list() {
		code.Handlers = append(code.Handlers, Handler{index(r.u2()), index(r.u2()), index(r.u2())})
		r.take(2)
	}
	lines := map[int]int{}
	m.Class.pool.attributes(r, func(name string, body *reader) {
		if name == "LineNumberTable" {
			for range body.list() {
				offset := body.u2()
				lines[offset] = body.u2()
			}
		}
	})
	line := 0
	for i := range code.Instructions {
		if next, ok := lines[offsets[i]]; ok {
			line = next
		}
		code.Instructions[i].Line = line
	}
	if d.err != nil {
		return nil, d.err
	}
	return code, r.err
}
