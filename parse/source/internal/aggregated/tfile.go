package aggregated

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"strconv"
	"strings"

	"amlog/parse/source/internal/unpack"
)

const (
	tfileMagic = "\xd1\x11\xd3\x68\x91\xb5\xd7\xb6\x39\xdf\x41\x40\x92\xba\xe1\x50"
	// tfileVersion starts the block TFile.meta, which follows the last record
	// and is never compressed.
	tfileVersion = "\x00\x01\x00\x00"
	firstKey     = "\x09\x00\x07VERSION"
)

// IsTFile reports whether head is the start of a TFile.
func IsTFile(head []byte) bool { return bytes.HasPrefix(head, []byte(tfileMagic)) }

// TFile yields the logs in the TFile at the start of r, then an error if it is
// damaged. It leaves r after the file, where a HAR part has the next.
//
// It reads from the front and needs no index, so it serves pipes, and files
// that are cut short or still being written.
func TFile(r *bufio.Reader, meter Meter) iter.Seq2[Log, error] {
	return func(yield func(Log, error) bool) {
		_, _ = r.Discard(len(tfileMagic))
		t := tfile{raw: r, data: r}
		err := t.read(meter, yield)
		if errors.Is(err, errStopped) {
			return
		}
		if _, endErr := skipPast(r, []byte(tfileMagic)); err == nil {
			err = endErr
		}
		if err != nil {
			yield(Log{}, t.fail(err))
		}
	}
}

var errStopped = errors.New("stopped")

type tfile struct {
	raw, data *bufio.Reader // the file, and its data blocks unpacked
	err       error
}

// fail explains the first error and repeats it ever after.
func (t *tfile) fail(err error) error {
	if t.err == nil {
		t.err = unpack.Explain("TFile", err)
	}
	return t.err
}

func (t *tfile) read(meter Meter, yield func(Log, error) bool) error {
	switch head, err := t.raw.Peek(len(firstKey)); {
	case unpack.IsZlib(head):
		t.data = bufio.NewReader(meter(unpack.Guard("TFile", unpack.Zlib(t.raw))))
	case err != nil:
		return err
	case string(head) != firstKey:
		return unsupported("TFile", "LZO or an unknown codec")
	}
	var records int64
	for ; ; records++ {
		next, err := t.data.Peek(1)
		if err == io.EOF || err == nil && next[0] == 0 { // no key is empty
			break
		}
		if err := t.record(yield); err != nil {
			return err
		}
	}
	version := make([]byte, len(tfileVersion))
	if _, err := io.ReadFull(t.raw, version); err != nil {
		return err
	}
	count, err := readVLong(t.raw)
	if err == nil && (string(version) != tfileVersion || count != records) {
		return errors.New("its records do not add up")
	}
	return err
}

// record yields the logs in one record, if its key is a container id.
func (t *tfile) record(yield func(Log, error) bool) error {
	keySize, err := readVLong(t.data)
	if err != nil {
		return err
	}
	key, err := readUTF(t.data)
	if err != nil {
		return err
	}
	if keySize != int64(len(key))+2 {
		return errors.New("a key has the wrong length")
	}
	v := &value{tfile: t}
	if !strings.HasPrefix(key, "container_") {
		_, err := io.Copy(io.Discard, v)
		return err
	}
	for {
		name, err := readUTF(v)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		length, err := readUTF(v)
		if err != nil {
			return err
		}
		size, err := strconv.ParseInt(length, 10, 64)
		if err != nil || size < 0 {
			return errors.New("a log has no length")
		}
		// A log that shrank while it was being gathered ends with the value.
		log := io.LimitReader(v, size)
		if !yield(Log{key, name, log}, nil) {
			return errStopped
		}
		if _, err := io.Copy(io.Discard, log); err != nil {
			return err
		}
	}
}

// value reads the chunks of a record's value.
type value struct {
	*tfile
	left int64
	last bool
}

func (v *value) Read(p []byte) (int, error) {
	if v.err != nil {
		return 0, v.err
	}
	for v.left == 0 {
		if v.last {
			return 0, io.EOF
		}
		size, err := readVLong(v.data)
		if err != nil {
			return 0, v.fail(err)
		}
		v.left, v.last = max(size, -size), size >= 0
		if v.left < 0 {
			return 0, v.fail(errors.New("a chunk has no length"))
		}
	}
	n, err := v.data.Read(p[:min(int64(len(p)), v.left)])
	v.left -= int64(n)
	if err != nil {
		return n, v.fail(err)
	}
	return n, nil
}

// readVLong reads TFile's own variable-length integer, which is not Writable's.
func readVLong(r io.ByteReader) (int64, error) {
	b, err := r.ReadByte()
	if err != nil {
		return 0, err
	}
	n, more := int64(int8(b)), 0
	switch {
	case n >= -32:
	case n >= -72:
		n, more = n+52, 1
	case n >= -104:
		n, more = n+88, 2
	case n >= -120:
		n, more = n+112, 3
	case n >= -125:
		more = int(n) + 128
		b, err = r.ReadByte()
		n = int64(int8(b))
	default:
		return 0, errors.New("a number is malformed")
	}
	for ; more > 0 && err == nil; more-- {
		b, err = r.ReadByte()
		n = n<<8 | int64(b)
	}
	return n, err
}

// readUTF reads what Java's writeUTF wrote. It returns io.EOF only before the first byte.
func readUTF(r io.Reader) (string, error) {
	var size uint16
	if err := binary.Read(r, binary.BigEndian, &size); err != nil {
		return "", err
	}
	text := make([]byte, size)
	_, err := io.ReadFull(r, text)
	if err == io.EOF {
		err = io.ErrUnexpectedEOF
	}
	return string(text), err
}
