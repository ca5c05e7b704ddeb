package aggregated

import (
	"bytes"
	"errors"
	"fmt"
)

// javaObject is an object from Java's serialization, with those of its fields
// that are strings or numbers. Fields go by name, as Hadoop has renamed one
// without changing the serial version.
type javaObject struct {
	class   string
	texts   map[string]string
	numbers map[string]int64
}

// decodeJava calls visit for every object in a serialized graph.
func decodeJava(data []byte, visit func(javaObject)) error {
	body, ok := bytes.CutPrefix(data, []byte("\xac\xed\x00\x05"))
	if !ok {
		return errors.New("its start is missing")
	}
	d := javaDecoder{data: body, visit: visit}
	d.value()
	return d.err
}

// The tags and flags of the Java Object Serialization Specification, chapter 6.
const (
	tagNull       = 0x70
	tagReference  = 0x71
	tagClassDesc  = 0x72
	tagObject     = 0x73
	tagString     = 0x74
	tagArray      = 0x75
	tagBlock      = 0x77
	tagEndBlock   = 0x78
	tagLongBlock  = 0x7a
	tagLongString = 0x7c
	tagEnum       = 0x7e

	firstHandle     = 0x7e0000
	flagWriteMethod = 0x01

	// maxJavaDepth bounds nesting and inheritance. An index needs about 10.
	maxJavaDepth = 32
)

type javaClass struct {
	name string
	// annotated says that the class writes more after its fields, as collections do.
	annotated bool
	fields    []javaField
	super     *javaClass
	depth     int
}

type javaField struct {
	code byte
	name string
}

// javaValue is what a later reference needs of a value: a string or a class.
type javaValue struct {
	text  string
	class *javaClass
}

// javaDecoder reads zeros after its first error, so that callers check once.
type javaDecoder struct {
	data    []byte
	visit   func(javaObject)
	handles []javaValue
	depth   int
	err     error
}

func (d *javaDecoder) fail(format string, args ...any) {
	if d.err == nil {
		d.err, d.data = fmt.Errorf(format, args...), nil
	}
}

func (d *javaDecoder) take(n int64) []byte {
	if n < 0 || n > int64(len(d.data)) {
		d.fail("its end is missing")
		return nil
	}
	taken := d.data[:n]
	d.data = d.data[n:]
	return taken
}

// number reads a big-endian integer of so many bytes; only 8 can give a negative one.
func (d *javaDecoder) number(width int64) (n int64) {
	for _, b := range d.take(width) {
		n = n<<8 | int64(b)
	}
	return n
}

func (d *javaDecoder) text(lengthWidth int64) string { return string(d.take(d.number(lengthWidth))) }

func (d *javaDecoder) remember(v javaValue) javaValue {
	d.handles = append(d.handles, v)
	return v
}

func (d *javaDecoder) value() javaValue {
	d.depth++
	defer func() { d.depth-- }()
	if d.depth > maxJavaDepth {
		d.fail("it nests too deeply")
	}
	switch tag := d.number(1); tag {
	case tagNull:
	case tagReference:
		if i := d.number(4) - firstHandle; i >= 0 && i < int64(len(d.handles)) {
			return d.handles[i]
		}
		d.fail("a reference leads nowhere")
	case tagString:
		return d.remember(javaValue{text: d.text(2)})
	case tagLongString:
		return d.remember(javaValue{text: d.text(8)})
	case tagClassDesc:
		return d.class()
	case tagObject:
		d.object()
	case tagArray:
		d.array()
	case tagEnum:
		d.instance()
		d.value()
	case tagBlock:
		d.take(d.number(1))
	case tagLongBlock:
		d.take(d.number(4))
	default:
		d.fail("unknown tag %#x", tag)
	}
	return javaValue{}
}

func (d *javaDecoder) class() javaValue {
	c := &javaClass{name: d.text(2)}
	d.take(8) // the serial version
	// The handle stays empty until the class is whole, so it cannot extend itself.
	handle := len(d.handles)
	d.remember(javaValue{})
	c.annotated = d.number(1)&flagWriteMethod != 0
	for n := d.number(2); n > 0 && d.err == nil; n-- {
		f := javaField{byte(d.number(1)), d.text(2)}
		if primitiveWidth(f.code) == 0 {
			d.value() // the name of its type
		}
		c.fields = append(c.fields, f)
	}
	d.annotation()
	if c.super = d.value().class; c.super != nil {
		c.depth = c.super.depth + 1
	}
	if c.depth > maxJavaDepth {
		d.fail("it nests too deeply")
	}
	d.handles[handle].class = c
	return d.handles[handle]
}

// instance reads the class of a new object, array or enum constant.
func (d *javaDecoder) instance() *javaClass {
	c := d.value().class
	d.remember(javaValue{})
	if c == nil {
		d.fail("an object has no class")
		return &javaClass{}
	}
	return c
}

func (d *javaDecoder) object() {
	c := d.instance()
	o := javaObject{c.name, map[string]string{}, map[string]int64{}}
	d.fields(c, o)
	if d.err == nil {
		d.visit(o)
	}
}

func (d *javaDecoder) fields(c *javaClass, o javaObject) {
	if c.super != nil {
		d.fields(c.super, o)
	}
	for _, f := range c.fields {
		if d.err != nil {
			return
		}
		if width := primitiveWidth(f.code); width > 0 {
			o.numbers[f.name] = d.number(width)
		} else {
			o.texts[f.name] = d.value().text
		}
	}
	if c.annotated {
		d.annotation()
	}
}

func (d *javaDecoder) array() {
	c := d.instance()
	n := d.number(4)
	if len(c.name) == 2 { // such as [B
		d.take(n * primitiveWidth(c.name[1]))
		return
	}
	for ; n > 0 && d.err == nil; n-- {
		d.value()
	}
}

func (d *javaDecoder) annotation() {
	for len(d.data) > 0 && d.data[0] != tagEndBlock {
		d.value()
	}
	d.take(1)
}

// primitiveWidth returns the size of a type by its code, or 0 for objects and arrays.
func primitiveWidth(code byte) int64 {
	switch code {
	case 'B', 'Z':
		return 1
	case 'C', 'S':
		return 2
	case 'F', 'I':
		return 4
	case 'D', 'J':
		return 8
	}
	return 0
}
