// Package dump splits the text that `yarn logs` prints into the files it holds.
//
// Any text may turn out to be a dump, however late, so all text passes through
// here. It is searched in the caller's buffer, for one word, and never by line.
// LogLength misleads after editing, re-encoding or `-size`, so only headers and
// trailers decide where a file ends.
package dump

import (
	"bytes"
	"io"
	"slices"
)

// Part is a file in a dump, or a stretch of text outside any.
type Part struct {
	// Name is empty outside a file, and so is Container if no header names it.
	Container, Name string
	// Length is the size that the header declares, or 0.
	Length int64
	// Line is the number of the part's first line in the whole text.
	Line int
}

// Splitter reads a text part by part. Text that is no dump is one part.
type Splitter struct {
	r   io.Reader
	err error // from r

	store []byte
	held  []byte // the end of store: read from r, and not yet passed on
	ready int    // so much of held is known to belong to the part
	end   *seam  // what follows the ready bytes, if that is known

	started   bool
	part      Part
	size      int64
	container string // the last one named: before Hadoop 3, a header serves many files
	line      int
}

// step is how much is read at a time when the caller's buffer cannot be used.
const step = 4 * reach

// Reset starts on a new text, keeping the memory.
func (s *Splitter) Reset(r io.Reader) {
	*s = Splitter{r: r, store: s.store, line: 1, part: Part{Line: 1}}
}

// Next moves to the next part. It returns io.EOF after the last. Blank lines
// between files are no part, but an empty file is one.
func (s *Splitter) Next() (Part, error) {
	for {
		if s.started {
			if err := s.cross(); err != nil {
				return Part{}, err
			}
		}
		s.started = true
		for s.undecided() {
			if s.fill(); s.part.Name == "" && s.line > 1 {
				s.pass(s.ready - len(bytes.TrimLeft(s.held[:s.ready], "\r\n")))
				s.part.Line = s.line
			}
		}
		if s.ready > 0 || s.part.Name != "" {
			return s.part, nil
		}
	}
}

// cross skips what is left of the part, and the seam after it.
func (s *Splitter) cross() error {
	for s.pass(s.ready); s.undecided(); s.pass(s.ready) {
		s.fill()
	}
	if s.end == nil {
		return s.err
	}
	end := s.end
	s.pass(end.width)
	if end.next.Container != "" {
		s.container = end.next.Container
	}
	s.part, s.size, s.end = end.next, 0, nil
	s.part.Line = s.line
	if s.part.Name != "" {
		s.part.Container = s.container
	}
	return nil
}

// Read reads the current part.
func (s *Splitter) Read(p []byte) (int, error) {
	for s.undecided() {
		if len(p) < 2*step || len(s.held) > 2*reach || s.err != nil {
			s.fill()
		} else if n := s.readInPlace(p); n > 0 {
			return n, nil
		}
	}
	if s.ready > 0 {
		n := copy(p, s.held[:s.ready])
		s.pass(n)
		return n, nil
	}
	if s.end != nil {
		return 0, io.EOF
	}
	return 0, s.err
}

// Size returns how much of the part has been read.
func (s *Splitter) Size() int64 { return s.size }

// Closed reports whether the part, read to its end, was followed by a trailer
// or a header rather than by the end of the text.
func (s *Splitter) Closed() bool { return s.end != nil }

// undecided reports whether more must be read or searched before the part can go on or end.
func (s *Splitter) undecided() bool {
	return s.ready == 0 && s.end == nil && (s.err == nil || len(s.held) > 0)
}

// readInPlace reads into p and holds back only what may belong to a seam.
func (s *Splitter) readInPlace(p []byte) int {
	n := copy(p, s.held)
	m, err := s.r.Read(p[n:])
	text := p[:n+m]
	s.err = err
	n, s.end = findSeam(text, s.part.Name, err != nil)
	s.store = append(s.store[:0], text[n:]...)
	s.held = s.store
	s.count(text[:n])
	return n
}

// fill searches the held bytes, after adding to them if they are too few to decide.
func (s *Splitter) fill() {
	if len(s.held) <= 2*reach && s.err == nil {
		s.store = slices.Grow(append(s.store[:0], s.held...), step)
		n := len(s.store)
		m, err := s.r.Read(s.store[n : n+step])
		s.held, s.err = s.store[:n+m], err
	}
	s.ready, s.end = findSeam(s.held, s.part.Name, s.err != nil)
}

// pass lets go of n held bytes.
func (s *Splitter) pass(n int) {
	s.count(s.held[:n])
	s.held, s.ready = s.held[n:], max(s.ready-n, 0)
}

func (s *Splitter) count(text []byte) {
	s.size += int64(len(text))
	s.line += bytes.Count(text, []byte{'\n'})
}
