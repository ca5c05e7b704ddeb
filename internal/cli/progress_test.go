package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
)

func TestProgressLine(t *testing.T) {
	assert.Equal(t, "Waiting for the cluster  3s", progressLine(0, 0, 3200*time.Millisecond, 80))
	assert.Equal(t, "Reading  12.5 MB  3s", progressLine(12_500_000, 0, 3200*time.Millisecond, 80))
	assert.Equal(t, "Reading  ██░░░░░░   25% of 2.0 GB  10s left", progressLine(5e8, 2e9, 3200*time.Millisecond, 49))
	for width := 1; width < 100; width++ {
		assert.Less(t, utf8.RuneCountInString(progressLine(3e9, 2e9, time.Hour, width)), width)
	}
}

func TestProgressShowsOnlyLongWorkAndClearsItself(t *testing.T) {
	draw := func(t *testing.T, done int64, work time.Duration) string {
		var out strings.Builder
		synctest.Test(t, func(*testing.T) {
			bar, quit := progressBar{out: &out}, make(chan struct{})
			bar.update(done, 0)
			time.AfterFunc(work, func() { close(quit) })
			bar.run(quit)
		})
		return out.String()
	}
	assert.Empty(t, draw(t, 1000, progressDelay/2))
	assert.Empty(t, draw(t, 0, time.Minute), "a silent pipe")
	assert.Equal(t, clearLine+"Reading  1.0 kB  0s"+clearLine, draw(t, 1000, progressDelay+progressInterval/2))
}
