package spill

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestSortsWithinBoundedMemory(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{0, 1, runLength, 3*runLength + 7} {
		var s Sorter
		var want, got []string
		for range n {
			text := strconv.Itoa(random.IntN(5000)) + "\x00\n\xff"[:random.IntN(4)]
			want = append(want, text)
			s.Add(text)
			require.Less(t, len(s.held), runLength)
		}
		for text, err := range s.Sorted() {
			require.NoError(t, err)
			got = append(got, text)
		}
		s.Close()
		slices.Sort(want)
		require.Equal(t, want, got)
	}
}

func TestReportsNoRoom(t *testing.T) {
	for _, name := range []string{"TMPDIR", "TMP"} {
		t.Setenv(name, filepath.Join(t.TempDir(), "missing"))
	}
	var s Sorter
	defer s.Close()
	for range runLength + 1 {
		s.Add("a")
	}
	var errs []error
	for _, err := range s.Sorted() {
		errs = append(errs, err)
	}
	require.Len(t, errs, 1)
	require.Error(t, errs[0])
}
