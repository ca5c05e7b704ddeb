package unpack

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
	"github.com/ulikunitz/xz/lzma"
)

// MaxWindow is the most memory that an xz or zstd stream may ask for. It admits
// xz -9, zstd --ultra -22 and zstd --long.
const MaxWindow = 128 << 20

// Codec is a compression format.
type Codec struct {
	name    string
	matches func(head []byte) bool
	open    func(*bufio.Reader) (io.Reader, error)
}

// Detect returns the codec of the data that starts with head.
func Detect(head []byte) (Codec, bool) {
	for _, c := range [...]Codec{
		{"gzip", isGzip, openGzip},
		{"bzip2", isBzip2, openBzip2},
		{"xz", isXz, openXz},
		{"zstd", isZstd, openZstd},
	} {
		if c.matches(head) {
			return c, true
		}
	}
	return Codec{}, false
}

// Open returns the data that r holds. The reader is guarded as by [Guard].
func (c Codec) Open(r *bufio.Reader) (io.Reader, error) {
	what := c.name + " data"
	data, err := c.open(r)
	if err != nil {
		return nil, Explain(what, windowLimit(err))
	}
	return Guard(what, windowed{data}), nil
}

func isGzip(head []byte) bool { return bytes.HasPrefix(head, []byte("\x1f\x8b\x08")) }
func isXz(head []byte) bool   { return bytes.HasPrefix(head, []byte("\xfd7zXZ\x00")) }

// isBzip2 looks past "BZh9", with which text could start, at the first block or the end mark.
func isBzip2(head []byte) bool {
	return len(head) >= 10 && string(head[:3]) == "BZh" &&
		(string(head[4:10]) == "1AY&SY" || string(head[4:10]) == "\x17rE8P\x90")
}

// isZstd also accepts the skippable frame with which pzstd starts.
func isZstd(head []byte) bool {
	return bytes.HasPrefix(head, []byte("\x28\xb5\x2f\xfd")) || bytes.HasPrefix(head, []byte("P*M\x18"))
}

// IsZlib reports whether head starts as zlib data does, at any level.
func IsZlib(head []byte) bool {
	return len(head) >= 2 && head[0] == 0x78 && bytes.IndexByte([]byte{0x01, 0x5e, 0x9c, 0xda}, head[1]) >= 0
}

func openBzip2(r *bufio.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil }

func openXz(r *bufio.Reader) (io.Reader, error) {
	input := &xzInput{r: r}
	z, err := xz.ReaderConfig{DictCap: MaxWindow}.NewReader(input)
	return io.MultiReader(z, xzEnd{input}), err
}

// xzInput remembers the last two bytes that are not padding.
type xzInput struct {
	r    io.Reader
	last [2]byte
}

func (x *xzInput) Read(p []byte) (int, error) {
	n, err := x.r.Read(p)
	data := bytes.TrimRight(p[:n], "\x00")
	for _, b := range data[max(len(data)-2, 0):] {
		x.last = [2]byte{x.last[1], b}
	}
	return n, err
}

// xzEnd checks for the footer, as the decoder takes a cut between blocks for the end.
type xzEnd struct{ *xzInput }

func (x xzEnd) Read([]byte) (int, error) {
	if x.last != [2]byte{'Y', 'Z'} {
		return 0, io.ErrUnexpectedEOF
	}
	return 0, io.EOF
}

// openZstd decodes on the caller's goroutine, so there is nothing to close.
func openZstd(r *bufio.Reader) (io.Reader, error) {
	return zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(MaxWindow))
}

// windowed tells a decoder's refusal to take more memory from damage.
type windowed struct{ io.Reader }

func (w windowed) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	return n, windowLimit(err)
}

func windowLimit(err error) error {
	_, xzWindow := errors.AsType[*lzma.ErrDictSize](err)
	if xzWindow || errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return &Limit{"the memory needed to decompress it", MaxWindow}
	}
	return err
}

// openGzip reads every member. Like gzip itself it allows padding, which tapes
// and `yarn logs` add.
func openGzip(r *bufio.Reader) (io.Reader, error) {
	z := new(gzip.Reader)
	return &series{next: func() (io.Reader, error) {
		if err := SkipPadding(r); err != nil {
			return nil, err
		}
		err := z.Reset(r)
		z.Multistream(false)
		return z, err
	}}, nil
}

// Zlib returns the data of the zlib streams that follow one another in r, and
// leaves r at the first byte that starts none.
func Zlib(r *bufio.Reader) io.Reader {
	var z io.Reader
	return &series{next: func() (_ io.Reader, err error) {
		head, err := r.Peek(2)
		if !IsZlib(head) {
			if err == nil {
				err = io.EOF
			}
			return nil, err
		}
		if used, ok := z.(zlib.Resetter); ok {
			return z, used.Reset(r, nil)
		}
		z, err = zlib.NewReader(r)
		return z, err
	}}
}

// SkipPadding skips zeros and line ends. It returns io.EOF if nothing follows.
func SkipPadding(r *bufio.Reader) error {
	for {
		if _, err := r.Peek(1); err != nil {
			return err
		}
		ahead, _ := r.Peek(r.Buffered())
		rest := bytes.TrimLeft(ahead, "\x00\r\n")
		_, _ = r.Discard(len(ahead) - len(rest))
		if len(rest) > 0 {
			return nil
		}
	}
}

// series joins the readers that next returns, until it fails with io.EOF.
type series struct {
	next    func() (io.Reader, error)
	current io.Reader
}

func (s *series) Read(p []byte) (int, error) {
	for {
		if s.current == nil {
			r, err := s.next()
			if err != nil {
				return 0, err
			}
			s.current = r
		}
		n, err := s.current.Read(p)
		if err != io.EOF {
			return n, err
		}
		s.current = nil
		if n > 0 {
			return n, nil
		}
	}
}
