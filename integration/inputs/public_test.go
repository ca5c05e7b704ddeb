//go:build integration

package inputs_test

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"amlog/integration/reference"
	"amlog/parse/source"
)

// TestPublicAggregatedFiles reads what real clusters and Hadoop's own tests wrote.
func TestPublicAggregatedFiles(t *testing.T) {
	for name, want := range map[string]struct {
		logs    int
		problem string
	}{
		"hadoop-har-ifile.part-0":     {logs: 7},
		"hadoop-har-tfile.part-0":     {logs: 6},
		"shanyu-workernode0_45454":    {logs: 1},
		"shanyu-workernode1_45454":    {logs: 2},
		"splitlog-0001.txt.gz":        {logs: 13},
		"yarnninja-0039-mapred.log":   {logs: 16},
		"shanyu-wn2_30050_bad_bcfile": {2, "the IndexedFile has a damaged index"},
	} {
		t.Run(name, func(t *testing.T) {
			logs := 0
			path := reference.Path(t, "logs/public/aggregated", name)
			problems, err := source.Walk(t.Context(), []string{path}, source.Options{}, func(s source.Stream) error {
				logs++
				assert.Equal(t, want.problem == "", s.Container != "", s.Name)
				_, err := io.Copy(io.Discard, s)
				return err
			})
			require.NoError(t, err)
			assert.Equal(t, want.logs, logs)
			if want.problem == "" {
				assert.Empty(t, problems)
			} else {
				assert.ErrorContains(t, problems[0], want.problem)
			}
		})
	}
}
