// Package aggregated reads the binary files into which YARN gathers the logs of
// one node: TFile and IndexedFile.
package aggregated

import (
	"bufio"
	"bytes"
	"io"

	"amlog/parse/source/internal/unpack"
)

// Log is one file of one container. It is valid until the next is yielded.
type Log struct {
	// Container is empty for a log that was salvaged without its index.
	Container, Name string
	io.Reader
}

// Meter wraps each stream of unpacked data, so that the caller can bound them.
type Meter func(io.Reader) io.Reader

// unsupported is the failure for a codec other than none and gz.
func unsupported(what, codec string) error {
	return &unpack.Damage{
		Text:   "the " + what + " is compressed with " + codec + ", which amlog cannot read",
		Advice: "give amlog the application id instead, and it will ask `yarn logs`",
	}
}

// skipPast reads up to and including mark, and returns how many bytes that took.
func skipPast(r *bufio.Reader, mark []byte) (int64, error) {
	var skipped int64
	for {
		if _, err := r.Peek(len(mark)); err != nil {
			return skipped, err
		}
		ahead, _ := r.Peek(r.Buffered())
		if i := bytes.Index(ahead, mark); i >= 0 {
			n, _ := r.Discard(i + len(mark))
			return skipped + int64(n), nil
		}
		n, _ := r.Discard(len(ahead) - len(mark) + 1)
		skipped += int64(n)
	}
}
