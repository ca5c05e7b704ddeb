//go:build integration

// Package reference finds the reference material that may not be committed,
// such as other people's logs. It lies in a folder beside the checkout.
package reference

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// folder is relative to a package under integration.
const folder = "../../../shared"

// Path returns where a file of the material is. It skips the test if the
// checkout has no such folder beside it; one missing file is left to fail it.
func Path(t *testing.T, name ...string) string {
	t.Helper()
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		t.Skip("no reference material beside the checkout")
	}
	return filepath.Join(folder, filepath.Join(name...))
}
