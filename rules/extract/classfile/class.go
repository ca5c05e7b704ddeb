// Package classfile reads as much of a Java class file as it takes to follow
// its code. The format is that of chapter 4 of the JVM specification.
package classfile

import (
	"errors"
	"slices"
	"strings"
)

// Class is one class file. Class names are internal ones, such as java/util/Set.
type Class struct {
	Name, Super string
	Interfaces  []string
	// Source is the name of the source file, if the compiler recorded it.
	Source  string
	Fields  []Field
	Methods []*Method

	pool       pool
	bootstraps [][]int // the arguments of each, as indexes into the pool
}

// Access holds the flags of a field or method.
type Access int

// The flags that matter here.
const (
	Static Access = 0x0008
	Final  Access = 0x0010
	Enum   Access = 0x4000
)

// Is reports whether a flag is set.
func (a Access) Is(flag Access) bool { return a&flag != 0 }

// Field is a field that a class declares.
type Field struct {
	Access
	Name string
}

// Method is a method that a class declares.
type Method struct {
	Access
	Class            *Class
	Name, Descriptor string

	code []byte // its Code attribute; nil if it is abstract or native
}

// HasCode reports whether the method is neither abstract nor native.
func (m *Method) HasCode() bool { return m.code != nil }

// Parse reads a class file. The code of its methods is decoded only on demand.
func Parse(data []byte) (*Class, error) {
	r := &reader{data: data}
	if uint32(r.s4()) != 0xCAFEBABE {
		return nil, errors.New("not a class file")
	}
	r.take(4) // every version has the same layout
	c := &Class{pool: readPool(r)}
	r.take(2)
	c.Name = c.pool.class(r, r.u2())
	if super := r.u2(); super != 0 {
		c.Super = c.pool.class(r, super)
	}
	for range r.list() {
		c.Interfaces = append(c.Interfaces, c.pool.class(r, r.u2()))
	}
	for range r.list() {
		field := c.readMember(r)
		c.Fields = append(c.Fields, Field{field.Access, field.Name})
	}
	for range r.list() {
		c.Methods = append(c.Methods, c.readMember(r))
	}
	c.pool.attributes(r, c.readAttribute)
	return c, r.err
}

func (c *Class) readMember(r *reader) *Method {
	m := &Method{Class: c, Access: Access(r.u2()), Name: c.pool.text(r, r.u2()), Descriptor: c.pool.text(r, r.u2())}
	c.pool.attributes(r, func(name string, body *reader) {
		if name == "Code" {
			m.code = body.data
		}
	})
	return m
}

func (c *Class) readAttribute(name string, r *reader) {
	switch name {
	case "SourceFile":
		c.Source = c.pool.text(r, r.u2())
	case "BootstrapMethods":
		for range r.list() {
			r.take(2)
			var arguments []int
			for range r.list() {
				arguments = append(arguments, r.u2())
			}
			c.bootstraps = append(c.bootstraps, arguments)
		}
	}
}

// Method returns the method that the class itself declares, or nil.
func (c *Class) Method(name, descriptor string) *Method {
	i := slices.IndexFunc(c.Methods, func(m *Method) bool { return m.Name == name && m.Descriptor == descriptor })
	if i < 0 {
		return nil
	}
	return c.Methods[i]
}

// Field returns the field that the class itself declares.
func (c *Class) Field(name string) (Field, bool) {
	i := slices.IndexFunc(c.Fields, func(f Field) bool { return f.Name == name })
	if i < 0 {
		return Field{}, false
	}
	return c.Fields[i], true
}

// Member is a reference to a field or method.
type Member struct{ Class, Name, Descriptor string }

// Type returns the descriptor of a field, or of what a method returns.
func (m Member) Type() string { return m.Descriptor[strings.IndexByte(m.Descriptor, ')')+1:] }

// TypeClass returns the class that [Member.Type] names, or "" for a primitive or an array.
func (m Member) TypeClass() string {
	if name, ok := strings.CutPrefix(m.Type(), "L"); ok {
		return strings.TrimSuffix(name, ";")
	}
	return ""
}

// Slots returns how many stack slots the arguments of a method take, without
// the receiver, and how many its result or a field's value takes.
func (m Member) Slots() (arguments, result int) {
	list := strings.Trim(strings.TrimSuffix(m.Descriptor, m.Type()), "()")
	for list != "" {
		arguments += width(list)
		if list = strings.TrimLeft(list, "["); strings.HasPrefix(list, "L") {
			_, list, _ = strings.Cut(list, ";")
		} else if list != "" {
			list = list[1:]
		}
	}
	return arguments, width(m.Type())
}

func width(descriptor string) int {
	switch {
	case descriptor == "V":
		return 0
	case strings.HasPrefix(descriptor, "J"), strings.HasPrefix(descriptor, "D"):
		return 2
	}
	return 1
}
