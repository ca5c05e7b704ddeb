package aggregated

import (
	"bufio"
	"bytes"
	"io"
	"iter"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"amlog/parse/source/internal/unpack"
)

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("../../../../testdata/logs/aggregated/" + name)
	require.NoError(t, err)
	return data
}

func unmetered(r io.Reader) io.Reader { return r }

// drain reads every log, and checks that any failure is worded for users.
func drain(t *testing.T, logs iter.Seq2[Log, error]) {
	t.Helper()
	for log, err := range logs {
		if err == nil {
			_, err = io.Copy(io.Discard, log)
		}
		if err != nil {
			require.Same(t, err, unpack.Explain("", err))
		}
	}
}

func TestVLong(t *testing.T) {
	for data, want := range map[string]int64{
		"\x7f": 127, "\xe0": -32, "\xcd\x1a": 282, "\xcb\xdf": -33, "\xa8\x20\x00": 8192, "\xa7\x00\x00": -65536,
		"\x90\x10\x00\x00": 1 << 20, "\x83\x10\x00\x00\x00": 1 << 28, "\x84\xff\x00\x00\x00\x00": -1 << 32,
	} {
		got, err := readVLong(strings.NewReader(data))
		require.NoError(t, err)
		assert.Equal(t, want, got)
		_, err = readVLong(strings.NewReader(data[:len(data)-1]))
		assert.Error(t, err)
	}
}

func TestJavaNestingIsBounded(t *testing.T) {
	assert.EqualError(t, decodeJava([]byte("\xac\xed\x00\x05"+strings.Repeat("s", 1000)), nil), "it nests too deeply")
}

func FuzzTFile(f *testing.F) {
	plain := fixture(f, "tfile-none")
	f.Add(append(plain[:400:400], plain[len(plain)-200:]...))
	f.Add(fixture(f, "tfile-gz")[:600])
	f.Fuzz(func(t *testing.T, data []byte) {
		drain(t, TFile(bufio.NewReader(bytes.NewReader(data)), unmetered))
	})
}

func FuzzIndexed(f *testing.F) {
	f.Add(fixture(f, "ifile-rolling"))
	plain := fixture(f, "ifile-none")
	f.Add(append(plain[:100:100], plain[len(plain)-1600:]...))
	f.Fuzz(func(t *testing.T, data []byte) {
		if x, err := OpenIndexed(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))); err == nil {
			require.True(t, x.Size >= MarkerSize && x.Size <= int64(len(data)))
			drain(t, x.Logs(unmetered))
		}
	})
}

func FuzzJava(f *testing.F) {
	file := fixture(f, "ifile-none")
	f.Add(file[max(bytes.Index(file, []byte("\xac\xed\x00\x05")), 0):])
	f.Fuzz(func(t *testing.T, data []byte) {
		objects := 0
		_ = decodeJava(data, func(javaObject) { objects++ })
		require.LessOrEqual(t, objects, len(data))
	})
}
