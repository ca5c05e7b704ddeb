package classfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
)

// reader reads big-endian numbers. After its first error it gives zeros, so
// callers check once, at the end.
type reader struct {
	data []byte
	err  error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err, r.data = err, nil
	}
}

func (r *reader) take(n int) []byte {
	if n < 0 || n > len(r.data) {
		r.fail(errors.New("the class file is cut short"))
		return make([]byte, 4)
	}
	head := r.data[:n]
	r.data = r.data[n:]
	return head
}

func (r *reader) u1() int { return int(r.take(1)[0]) }
func (r *reader) u2() int { return int(binary.BigEndian.Uint16(r.take(2))) }
func (r *reader) s1() int { return int(int8(r.u1())) }
func (r *reader) s2() int { return int(int16(r.u2())) }
func (r *reader) s4() int { return int(int32(binary.BigEndian.Uint32(r.take(4)))) }

// list reads the length of a list, and yields once for each item.
func (r *reader) list() iter.Seq[int] { return r.times(r.u2()) }

func (r *reader) times(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range n {
			if r.err != nil || !yield(i) {
				return
			}
		}
	}
}

// The tags of constants.
const (
	tagText            = 1
	tagInt             = 3
	tagFloat           = 4
	tagLong            = 5
	tagDouble          = 6
	tagClass           = 7
	tagString          = 8
	tagField           = 9
	tagMethod          = 10
	tagInterfaceMethod = 11
	tagNameAndType     = 12
	tagMethodHandle    = 15
	tagMethodType      = 16
	tagDynamic         = 17
	tagInvokeDynamic   = 18
	tagModule          = 19
	tagPackage         = 20
)

type constant struct {
	tag, first, second int
	text               string
}

// pool is a constant pool. Its methods report a bad index to the reader.
type pool []constant

func readPool(r *reader) pool {
	p := pool{{}}
	for n := r.u2(); len(p) < n && r.err == nil; {
		c := constant{tag: r.u1()}
		switch c.tag {
		case tagText:
			c.text = string(r.take(r.u2()))
		case tagInt, tagFloat:
			c.first = r.s4()
		case tagLong, tagDouble:
			r.take(8)
			p = append(p, c) // these take two entries
		case tagClass, tagString, tagMethodType, tagModule, tagPackage:
			c.first = r.u2()
		case tagField, tagMethod, tagInterfaceMethod, tagNameAndType, tagDynamic, tagInvokeDynamic:
			c.first, c.second = r.u2(), r.u2()
		case tagMethodHandle:
			c.first, c.second = r.u1(), r.u2()
		default:
			r.fail(fmt.Errorf("constant %d has the unknown tag %d", len(p), c.tag))
		}
		p = append(p, c)
	}
	return p
}

// get returns a constant whose tag is within a range.
func (p pool) get(r *reader, i, lowTag, highTag int) constant {
	if i >= len(p) || p[i].tag < lowTag || p[i].tag > highTag {
		r.fail(fmt.Errorf("constant %d is missing or of the wrong kind", i))
		return constant{}
	}
	return p[i]
}

func (p pool) text(r *reader, i int) string { return p.get(r, i, tagText, tagText).text }

func (p pool) class(r *reader, i int) string { return p.text(r, p.get(r, i, tagClass, tagClass).first) }

func (p pool) nameAndType(r *reader, i int) Member {
	c := p.get(r, i, tagNameAndType, tagNameAndType)
	return Member{Name: p.text(r, c.first), Descriptor: p.text(r, c.second)}
}

func (p pool) member(r *reader, i int) Member {
	c := p.get(r, i, tagField, tagInterfaceMethod)
	m := p.nameAndType(r, c.second)
	m.Class = p.class(r, c.first)
	return m
}

func (p pool) attributes(r *reader, read func(name string, body *reader)) {
	for range r.list() {
		name := p.text(r, r.u2())
		body := &reader{data: r.take(r.s4())}
		if read(name, body); body.err != nil {
			r.fail(body.err)
		}
	}
}
