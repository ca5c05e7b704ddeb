//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// cost is the median time of a command's runs, and its peak memory.
type cost struct {
	time   time.Duration
	memory int64
}

func (c cost) String() string { return fmt.Sprintf("%.3f s | %d MB", c.time.Seconds(), c.memory/1e6) }

// times returns how many times as long as another the command took.
func (c cost) times(other cost) string {
	return fmt.Sprintf("%.2f", c.time.Seconds()/other.time.Seconds())
}

// measure runs a shell command on a log, which it knows as $LOG, once to warm
// the caches and then several times. It keeps the first error for the end.
func (b *bench) measure(ctx context.Context, command, log string) cost {
	var times []time.Duration
	var memory int64
	for range b.runs + 1 {
		cmd := exec.CommandContext(ctx, "sh", "-c", command)
		// lnav keeps state in the home folder.
		cmd.Env = append(os.Environ(), "LOG="+log, "HOME="+b.dir, "PATH="+b.dir+":"+os.Getenv("PATH"))
		var stderr strings.Builder
		cmd.Stderr = &stderr
		start := time.Now()
		if err := cmd.Run(); err != nil {
			b.err = errors.Join(b.err, fmt.Errorf("%s: %w: %s", command, err, stderr.String()))
			return cost{}
		}
		times = append(times, time.Since(start))
		peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
		if runtime.GOOS != "darwin" {
			peak *= 1024
		}
		memory = max(memory, peak)
	}
	times = times[1:]
	slices.Sort(times)
	return cost{times[len(times)/2], memory}
}
