package parse

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"amlog/model"
	"amlog/parse/repair"
	"amlog/parse/scan"
	"amlog/parse/source"
)

// file is one stream and what its chunks held.
type file struct {
	*model.File
	firstLine int
	hardWrap  int
	// unended is set when no newline ends the stream.
	unended bool
	chunks  []*chunk
}

// chunk is a piece of a file: first its text, then what a worker found in it.
type chunk struct {
	file *file
	plan *repair.Plan
	text []byte

	scan.Result
}

// run is one reading of an input: a reader that cuts streams into chunks, and
// workers that scan them.
type run struct {
	*Parser
	ctx     context.Context
	files   []*file
	samples []sample
	work    chan *chunk
	// own scans for the reader, when the others have enough to do.
	own     *worker
	buffers chan []byte
	workers sync.WaitGroup
	found   atomic.Int64
}

func (p *Parser) start(ctx context.Context) *run {
	others := p.Workers - 1
	r := &run{Parser: p, ctx: ctx, work: make(chan *chunk, 2*others), buffers: make(chan []byte, 3*others+2)}
	seed := maphash.MakeSeed()
	r.own = &worker{Scanner: scan.NewScanner(p.index, seed)}
	for range others {
		r.workers.Go(func() {
			w := &worker{Scanner: scan.NewScanner(p.index, seed)}
			for c := range r.work {
				r.scan(w, c)
			}
		})
	}
	return r
}

// worker is what one goroutine keeps from chunk to chunk.
type worker struct {
	*scan.Scanner
	buffer repair.Buffer
}

// submit queues a chunk. If the queue is full the reader scans the chunk
// itself, while it is still in that core's cache.
func (r *run) submit(c *chunk) {
	select {
	case r.work <- c:
	default:
		r.scan(r.own, c)
	}
}

func (r *run) scan(w *worker, c *chunk) {
	text, lines := c.plan.Apply(c.text, &w.buffer)
	c.Result = w.Scan(scan.Chunk{File: c.file.File, Text: text, Lines: lines})
	if lines != nil {
		c.Newlines = bytes.Count(c.text, []byte{'\n'}) // as they were before the repair
	}
	for _, sightings := range c.Sightings {
		r.found.Add(int64(len(sightings)))
	}
	r.recycle(c.text)
	c.text, c.plan = nil, nil
}

func (r *run) buffer() []byte {
	select {
	case b := <-r.buffers:
		return b[:0]
	default:
		return make([]byte, 0, max(r.ChunkSize, repair.SampleSize))
	}
}

func (r *run) recycle(b []byte) {
	if cap(b) > headlessChunk {
		return
	}
	select {
	case r.buffers <- b:
	default:
	}
}

// read cuts a stream into chunks of whole records.
func (r *run) read(stream source.Stream) error {
	f := &file{File: &model.File{Name: stream.Name, Group: stream.Group, Container: stream.Container}, firstLine: stream.FirstLine}
	r.files = append(r.files, f)

	text, ended := fill(stream, r.buffer(), max(r.ChunkSize, repair.SampleSize))
	if bytes.IndexByte(text, '\n') < 0 && bytes.IndexByte(text, '\r') >= 0 {
		// Carriage returns alone end the lines.
		stream.Reader = transform.NewReader(io.MultiReader(bytes.NewReader(text), stream.Reader), runes.Map(repair.ReturnAsNewline))
		text, ended = fill(stream, r.buffer(), max(r.ChunkSize, repair.SampleSize))
	}
	head := text[:min(len(text), repair.SampleSize)]
	plan := repair.Survey(head)
	f.hardWrap = plan.HardWrap
	if len(r.samples) < maxSamples {
		r.samples = append(r.samples, sample{f.Name, bytes.Clone(head)})
	}

	for size := r.ChunkSize; len(text) > 0; {
		if err := errors.Join(r.ctx.Err(), r.tooMuch(f)); err != nil {
			return err
		}
		if !ended && len(text) <= size {
			text, ended = fill(stream, text, size)
		}
		cut := len(text)
		if !ended || cut > size {
			cut = boundary(text[:min(size, len(text))], plan)
		}
		if cut == 0 {
			if size >= MaxLine {
				return limitError(fmt.Errorf("%s has a line of over %d MB, the limit", f.Name, MaxLine>>20))
			}
			size *= 2
			continue
		}
		rest := append(r.buffer(), text[cut:]...)
		c := &chunk{file: f, plan: plan, text: text[:cut]}
		f.chunks, f.unended = append(f.chunks, c), text[cut-1] != '\n'
		r.submit(c)
		text, size = rest, r.ChunkSize
		if len(text) == 0 && !ended {
			text, ended = fill(stream, text, size)
		}
	}
	r.recycle(text)
	return nil
}

// fill reads until the text has the size. The source reports a damaged stream
// itself, so any error only ends the text.
func fill(stream io.Reader, text []byte, size int) (_ []byte, ended bool) {
	text = slices.Grow(text, size-len(text))
	n, err := io.ReadFull(stream, text[len(text):size])
	return text[:len(text)+n], err != nil
}

// headlessChunk is the size from which text with no record heads is cut at any line.
const headlessChunk = 4 << 20

// boundary returns the offset of the last record that begins in the text, or
// 0 if more text is needed to find one.
func boundary(text []byte, plan *repair.Plan) int {
	const patience = 1000 // lines to look back
	lastLine := bytes.LastIndexByte(text, '\n') + 1
	end := lastLine - 1
	for n := 0; end > 0 && n < patience; n++ {
		start := bytes.LastIndexByte(text[:end], '\n') + 1
		if start > 0 && plan.Begins(text[start:end]) {
			return start
		}
		end = start - 1
	}
	first, _, _ := bytes.Cut(text, []byte{'\n'})
	if len(text) >= MaxLine || len(text) >= headlessChunk && lastLine > 0 && !plan.Begins(first) {
		return lastLine
	}
	return 0
}

func (r *run) tooMuch(f *file) error {
	if r.found.Load() <= MaxObservations {
		return nil
	}
	return limitError(fmt.Errorf("at %s the input passed %d records of state, the limit", f.Name, MaxObservations))
}

func limitError(err error) error {
	return &source.Error{Err: err, Advice: "check that it is a log; give amlog one application at a time, or use amlog fleet"}
}

// finish waits for the workers, then gives each file its times and each
// sighting its line in the file.
func (r *run) finish() ([]*file, error) {
	close(r.work)
	r.workers.Wait()
	for _, f := range r.files {
		line := f.firstLine
		for _, c := range f.chunks {
			if c.Longest > MaxRecord {
				return nil, limitError(fmt.Errorf("%s has a record of over %d MB, the limit", f.Name, MaxRecord>>20))
			}
			for _, sightings := range c.Sightings {
				for i := range sightings {
					sightings[i].Line += int32(line)
				}
			}
			line += c.Newlines
			if !f.Start.Known() {
				f.Start = c.Start
			}
			f.End = max(f.End, c.End)
		}
		if f.unended && f.recognised() {
			f.CutLine = int32(line)
		}
	}
	return r.files, nil
}
