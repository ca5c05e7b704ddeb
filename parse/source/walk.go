package source

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/klauspost/compress/gzip"
)

type walker struct {
	ctx      context.Context
	opts     Options
	visit    func(Stream) error
	problems []Problem
}

func (w *walker) walk(inputs []string) error {
	for _, input := range inputs {
		if input == "-" {
			if err := w.read("stdin", w.opts.Stdin); err != nil {
				return err
			}
			continue
		}
		err := filepath.WalkDir(input, func(path string, d fs.DirEntry, err error) error {
			if err != nil {
				return &Error{fmt.Errorf("%s: %w", path, bare(err)), "check the path"}
			}
			if d.IsDir() {
				return nil
			}
			f, err := os.Open(path)
			if err != nil {
				return err
			}
			defer f.Close()
			return w.read(path, f)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) read(name string, r io.Reader) error {
	if err := w.ctx.Err(); err != nil {
		return err
	}
	br := bufio.NewReader(r)
	head, _ := br.Peek(512)
	switch {
	case len(head) == 0:
		w.problems = append(w.problems, Problem{Name: name, Err: errors.New("is empty")})
		return nil
	case bytes.HasPrefix(head, []byte{0x1f, 0x8b}):
		z, err := gzip.NewReader(br)
		if err != nil {
			w.problems = append(w.problems, Problem{name, err, true})
			return nil
		}
		return w.read(name, z)
	case bytes.IndexByte(head, 0) >= 0:
		w.problems = append(w.problems, Problem{Name: name, Err: errors.New("is binary, not a log")})
		return nil
	}
	s := Stream{Name: name, Group: filepath.Dir(name), Container: containerIn(name), FirstLine: 1}
	if s.Container != "" {
		s.Group = s.Container
	}
	text := &watched{r: br}
	s.Reader = text
	if err := w.visit(s); err != nil && (text.err == nil || !errors.Is(err, text.err)) {
		return err
	}
	if text.err != nil {
		w.problems = append(w.problems, Problem{name, text.err, true})
	}
	return nil
}

// watched remembers the error that cut a stream short.
type watched struct {
	r   io.Reader
	err error
}

func (w *watched) Read(p []byte) (int, error) {
	n, err := w.r.Read(p)
	if err != nil && err != io.EOF {
		w.err = err
	}
	return n, err
}
