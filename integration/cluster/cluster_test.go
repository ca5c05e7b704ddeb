//go:build integration

package cluster_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"amlog/integration/cluster"
)

func TestRunsAJobOnLoopback(t *testing.T) {
	c := cluster.Start(t)
	input := filepath.Join(t.TempDir(), "words")
	require.NoError(t, os.WriteFile(input, []byte("b\na\nb\n"), 0o644))
	c.Run("hadoop", "fs", "-put", input, "/words")

	var client strings.Builder
	job := c.Command("hadoop", "jar", c.StreamingJar, "-D", "mapreduce.job.maps=1",
		"-input", "/words", "-output", "/counts", "-mapper", "cat", "-reducer", "uniq -c")
	job.Stderr = &client
	require.NoError(t, job.Start())

	// The AM's ports are open while its tasks run.
	c.Daemon(cluster.Node1).Await("to RUNNING", 3)
	addresses := listening(t, c)
	assert.Greater(t, len(addresses), 15)
	for _, address := range addresses {
		assert.Regexp(t, `^127\.0\.0\.1:`, address)
	}

	require.NoError(t, job.Wait(), client.String())
	assert.Equal(t, []string{"1", "a", "2", "b"}, strings.Fields(c.Run("hadoop", "fs", "-cat", "/counts/part-*")))
	c.Daemon(cluster.Node1).Await("to FINISHED", 1)
	app := regexp.MustCompile(`application_\d+_\d+`).FindString(client.String())
	assert.Contains(t, c.Run("yarn", "logs", "-applicationId", app), "Job Transitioned from COMMITTING to SUCCEEDED")
}

func listening(t *testing.T, c *cluster.Cluster) []string {
	sockets, err := exec.CommandContext(t.Context(), "ss", "-Hltunp").Output()
	require.NoError(t, err)
	var addresses []string
	for _, pid := range c.Processes() {
		for line := range strings.Lines(string(sockets)) {
			if strings.Contains(line, fmt.Sprintf("pid=%d,", pid)) {
				addresses = append(addresses, strings.Fields(line)[4])
			}
		}
	}
	return addresses
}
