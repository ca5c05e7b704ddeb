package aggregated

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/zlib"

	"amlog/parse/source/internal/unpack"
)

// MaxIndex is the largest index that is read. A log takes about 70 bytes in it.
const MaxIndex = 32 << 20

// MarkerSize is the length of the hash of the application id that starts an
// IndexedFile and follows each of its indexes.
const MarkerSize = 32

// StartsWithHash reports whether head could be the start of an IndexedFile,
// which has no magic number. [Indexed.Confirmed] settles it.
func StartsWithHash(head []byte) bool {
	if len(head) <= MarkerSize {
		return false
	}
	var seen [256]bool
	distinct, invalid := 0, 0
	for _, b := range head[:MarkerSize] {
		if !seen[b] {
			seen[b] = true
			distinct++
		}
	}
	for i := 0; i < MarkerSize; {
		r, width := utf8.DecodeRune(head[i:])
		if r == utf8.RuneError && width == 1 {
			invalid++
		}
		i += width
	}
	// Fewer than one hash in a million falls short of these.
	return distinct >= 20 && invalid >= 2
}

// Indexed is an IndexedFile: a marker, then for each upload the logs, an index,
// the length of the index and the marker again.
type Indexed struct {
	file    *io.SectionReader
	uploads []int64 // where each ends
	// Size is where the file ends, and in a HAR part the next begins.
	Size int64
}

// OpenIndexed finds the uploads of the IndexedFile at the start of r. It looks
// from the front, as the end of r may be another file's, or missing.
func OpenIndexed(r *io.SectionReader) (*Indexed, error) {
	x := &Indexed{file: r, Size: r.Size()}
	scan := bufio.NewReaderSize(io.NewSectionReader(r, 0, r.Size()), 64<<10)
	marker := make([]byte, MarkerSize)
	if _, err := io.ReadFull(scan, marker); err != nil {
		return nil, unpack.Explain("IndexedFile", err)
	}
	for at := int64(MarkerSize); ; {
		n, err := skipPast(scan, marker)
		if errors.Is(err, io.EOF) {
			return x, nil
		} else if err != nil {
			return nil, unpack.Explain("IndexedFile", err)
		}
		at += n
		x.uploads = append(x.uploads, at)
		next, _ := scan.Peek(MarkerSize)
		if len(bytes.TrimSpace(next)) == 0 || IsTFile(next) || bytes.Equal(next, marker) {
			x.Size = at
			return x, nil
		}
	}
}

// Confirmed reports whether the marker comes again, or compressed logs follow it.
func (x *Indexed) Confirmed() bool {
	return len(x.uploads) > 0 || x.compressedAt(MarkerSize)
}

func (x *Indexed) compressedAt(offset int64) bool {
	var head [3]byte
	_, _ = x.file.ReadAt(head[:], offset)
	return unpack.IsZlib(bytes.TrimPrefix(head[:], []byte{'\n'}))
}

// Logs yields the logs, and an error for each upload that is damaged.
func (x *Indexed) Logs(meter Meter) iter.Seq2[Log, error] {
	return func(yield func(Log, error) bool) {
		r := indexedReader{Indexed: x, meter: meter, yield: yield, packed: bufio.NewReaderSize(nil, 32<<10)}
		start := int64(MarkerSize)
		for _, end := range x.uploads {
			if !r.upload(start, end) {
				return
			}
			start = end
		}
		if start < x.Size {
			r.salvage(start, x.Size, "ends before its index: it is cut short, or still being written")
		}
	}
}

// indexedReader's methods return false once the caller has stopped.
type indexedReader struct {
	*Indexed
	meter    Meter
	yield    func(Log, error) bool
	packed   *bufio.Reader
	salvaged int
}

func (r *indexedReader) upload(start, end int64) bool {
	index, err := r.index(start, end)
	if _, ok := errors.AsType[*unpack.Limit](err); ok {
		return r.yield(Log{}, err)
	} else if err != nil {
		return r.salvage(start, end, fmt.Sprintf("has a damaged index (%v)", err))
	}
	if index.codec != "none" && index.codec != "gz" {
		return r.yield(Log{}, unsupported("IndexedFile", strconv.Quote(index.codec)))
	}
	for _, e := range index.entries {
		var data io.Reader = io.NewSectionReader(r.file, e.offset, e.stored)
		if index.codec == "gz" {
			r.packed.Reset(data)
			data = unpack.Zlib(r.packed)
		}
		data = &atLeast{data, min(e.size, 1)}
		if !r.yield(Log{e.container, e.name, r.meter(unpack.Guard("IndexedFile", data))}, nil) {
			return false
		}
	}
	return true
}

// atLeast fails if a log that the index says has data has none.
type atLeast struct {
	io.Reader
	want int64
}

func (a *atLeast) Read(p []byte) (int, error) {
	n, err := a.Reader.Read(p)
	a.want -= int64(n)
	if errors.Is(err, io.EOF) && a.want > 0 {
		err = errors.New("a log is not where the index says")
	}
	return n, err
}

// salvage reads an upload that has no usable index. Compressed logs can still
// be told apart, though not named.
func (r *indexedReader) salvage(start, end int64, fault string) bool {
	damage := &unpack.Damage{
		Text:   "the IndexedFile " + fault + "; its logs were read without their names, and some may be missing",
		Advice: "copy the file again once YARN has finished writing it",
	}
	if !r.yield(Log{}, damage) {
		return false
	}
	unnamed := func(data io.Reader) bool {
		r.salvaged++
		return r.yield(Log{Name: "#" + strconv.Itoa(r.salvaged), Reader: data}, nil)
	}
	r.packed.Reset(io.NewSectionReader(r.file, start, end-start))
	if !r.compressedAt(start) {
		return unnamed(r.meter(r.packed))
	}
	_ = unpack.SkipPadding(r.packed)
	for {
		z, err := zlib.NewReader(r.packed)
		if err != nil {
			return true
		}
		data := r.meter(unpack.Guard("IndexedFile", z))
		if !unnamed(data) {
			return false
		}
		if _, err := io.Copy(io.Discard, data); err != nil {
			return true
		}
	}
}

type index struct {
	codec   string
	entries []indexEntry
}

type indexEntry struct {
	container, name      string
	offset, stored, size int64
}

// index returns the logs of the upload that lies between start and end.
func (x *Indexed) index(start, end int64) (index, error) {
	var length [4]byte
	indexEnd := end - MarkerSize - int64(len(length))
	if _, err := x.file.ReadAt(length[:], indexEnd); err != nil {
		return index{}, err
	}
	size := int64(binary.BigEndian.Uint32(length[:]))
	if size > indexEnd-start {
		return index{}, errors.New("its length is wrong")
	}
	if size > MaxIndex {
		return index{}, &unpack.Limit{What: "the index of the IndexedFile", Max: MaxIndex}
	}
	data := make([]byte, size)
	if _, err := x.file.ReadAt(data, indexEnd-size); err != nil {
		return index{}, err
	}

	var found index
	misplaced := false
	err := decodeJava(data, func(o javaObject) {
		switch {
		case strings.HasSuffix(o.class, "$IndexedLogsMeta"):
			found.codec = strings.ToLower(o.texts["compressName"])
		case strings.HasSuffix(o.class, "$IndexedFileLogMeta"):
			e := indexEntry{
				o.texts["containerId"], o.texts["fileName"],
				o.numbers["startIndex"], o.numbers["fileCompressedSize"], o.numbers["fileSize"],
			}
			if e.offset < 0 || e.stored < 0 || e.stored > indexEnd-e.offset {
				misplaced = true
			} else if e.offset >= start { // an index repeats the earlier uploads
				found.entries = append(found.entries, e)
			}
		}
	})
	if err == nil && (misplaced || found.codec == "") {
		err = errors.New("it does not describe this file")
	}
	slices.SortStableFunc(found.entries, func(a, b indexEntry) int { return cmp.Compare(a.offset, b.offset) })
	return found, err
}
