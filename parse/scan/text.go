package scan

import (
	"bytes"
	"strings"
	"unsafe"
)

// Text is a piece of a chunk. It is valid only while a wording reads it: keep
// a part with string(t) or [Record.Intern]. A method that does not find what
// it looks for returns an empty Text.
type Text []byte

// Is reports whether the text equals s.
func (t Text) Is(s string) bool { return string(t) == s }

// Starts reports whether the text begins with s.
func (t Text) Starts(s string) bool { return len(t) >= len(s) && string(t[:len(s)]) == s }

// Ends reports whether the text ends with s.
func (t Text) Ends(s string) bool { return len(t) >= len(s) && string(t[len(t)-len(s):]) == s }

// Has reports whether the text holds s.
func (t Text) Has(s string) bool { return t.Index(s) >= 0 }

// Index returns the offset of the first s, or -1.
func (t Text) Index(s string) int {
	// The view saves a copy of s on each call, and does not outlive it.
	return strings.Index(unsafe.String(unsafe.SliceData(t), len(t)), s)
}

// Cut returns the text on each side of the first s, as [bytes.Cut] does.
func (t Text) Cut(s string) (before, after Text, found bool) {
	if i := t.Index(s); i >= 0 {
		return t[:i], t[i+len(s):], true
	}
	return t, nil, false
}

// Skip returns what follows the prefix, if the text begins with it.
func (t Text) Skip(prefix string) Text {
	if !t.Starts(prefix) {
		return nil
	}
	return t[len(prefix):]
}

// After returns what follows the first s.
func (t Text) After(s string) Text {
	_, after, _ := t.Cut(s)
	return after
}

// Until returns what precedes the first s, or all the text if there is none.
func (t Text) Until(s string) Text {
	before, _, _ := t.Cut(s)
	return before
}

// Between returns what stands between the first opening and the next closing.
func (t Text) Between(opening, closing string) Text {
	inner, _, closed := t.After(opening).Cut(closing)
	if !closed {
		return nil
	}
	return inner
}

// From returns the text from its first s on.
func (t Text) From(s string) Text {
	if i := t.Index(s); i >= 0 {
		return t[i:]
	}
	return nil
}

// Line returns the text up to its first newline.
func (t Text) Line() Text { return t.Until("\n") }

// Trim returns the text without the white space around it.
func (t Text) Trim() Text { return bytes.TrimSpace(t) }

// Word returns the leading letters, digits and underscores: an id or a name.
func (t Text) Word() Text { return t.run(wordByte) }

// Symbol returns the leading capitals and underscores: a state or an event.
func (t Text) Symbol() Text { return t.run(symbolByte) }

// Digits returns the leading digits.
func (t Text) Digits() Text { return t.run(digitByte) }

// Address returns the leading host name or address, with its port if it has one.
func (t Text) Address() Text { return bytes.TrimRight(t.run(addressByte), ".:") }

// LastWord returns the trailing letters, digits and underscores.
func (t Text) LastWord() Text { return t.lastRun(wordByte) }

// LastAddress returns the trailing host name or address, with its port.
func (t Text) LastAddress() Text { return t.lastRun(addressByte) }

// Int returns the value of the leading digits, or zero.
func (t Text) Int() int {
	n := 0
	for _, c := range t.Digits() {
		n = n*10 + int(c-'0')
	}
	return n
}

func (t Text) run(class byteClass) Text {
	for i, c := range t {
		if classes[c]&class == 0 {
			return t[:i]
		}
	}
	return t
}

func (t Text) lastRun(class byteClass) Text {
	i := len(t)
	for i > 0 && classes[t[i-1]]&class != 0 {
		i--
	}
	return t[i:]
}

type byteClass uint8

const (
	digitByte byteClass = 1 << iota
	symbolByte
	wordByte
	addressByte
)

var classes = func() (table [256]byteClass) {
	for c := range table {
		switch {
		case '0' <= c && c <= '9':
			table[c] = digitByte | wordByte | addressByte
		case 'A' <= c && c <= 'Z', c == '_':
			table[c] = symbolByte | wordByte | addressByte
		case 'a' <= c && c <= 'z':
			table[c] = wordByte | addressByte
		case c == '.', c == '-', c == ':':
			table[c] = addressByte
		}
	}
	return table
}()

func isDigit(c byte) bool { return c-'0' < 10 }
