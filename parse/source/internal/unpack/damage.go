// Package unpack decompresses streams, and words their failures for users.
package unpack

import (
	"errors"
	"fmt"
	"io"
)

// Damage is why a stream could not be read to its end. It passes unchanged
// through the formats inside that stream, so one fault is reported once.
type Damage struct {
	Text, Advice string
}

func (d *Damage) Error() string { return d.Text }

// Limit says that an input is larger in some way than any real log.
type Limit struct {
	What string
	Max  int64 // bytes
}

func (l *Limit) Error() string {
	return fmt.Sprintf("%s is over the limit of %d MiB", l.What, l.Max>>20)
}

// Explain words an error that was met while decoding what, such as "gzip data".
func Explain(what string, err error) error {
	const again = "copy or download the file again"
	if damage, ok := errors.AsType[*Damage](err); ok {
		return damage
	}
	if limit, ok := errors.AsType[*Limit](err); ok {
		return limit
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return &Damage{"the " + what + " is cut short, so the rest is missing", again}
	}
	return &Damage{fmt.Sprintf("the %s is damaged (%v), so the rest is missing", what, err), again}
}

// Guard returns a reader whose failure is explained, and repeats on every later read.
func Guard(what string, r io.Reader) io.Reader { return &guard{what: what, r: r} }

type guard struct {
	what string
	r    io.Reader
	err  error
}

func (g *guard) Read(p []byte) (n int, err error) {
	if g.err != nil {
		return 0, g.err
	}
	n, g.err = g.r.Read(p)
	if g.err != nil && !errors.Is(g.err, io.EOF) {
		g.err = Explain(g.what, g.err)
	}
	return n, g.err
}
