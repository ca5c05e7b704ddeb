package hadoop

import (
	"bufio"
	"context"
	"regexp"
	"strconv"
	"strings"
)

// File is a file in a Hadoop file system.
type File struct {
	URL  string
	Size int64
}

// List returns the files at or under a URL, which may be a glob. If only some
// folders can be listed, it returns their files along with the error.
func List(ctx context.Context, url string) ([]File, error) {
	var files []File
	err := Each(ctx, url, func(f File) { files = append(files, f) })
	return files, err
}

// Each is [List] that keeps nothing. A folder's files come depth first.
func Each(ctx context.Context, url string, visit func(File)) error {
	out, err := start(ctx, "hadoop", "fs", "-ls", "-R", url)
	if err != nil {
		return err
	}
	defer out.Close()
	// Owner and group may hold spaces, or be blank in an object store.
	row := regexp.MustCompile(`^-[-rwxsStT]{9}.*?\s(\d+)\s+\d{4}-\d\d-\d\d \d\d:\d\d ([^-].*)$`)
	lines := bufio.NewScanner(out)
	for lines.Scan() {
		if m := row.FindStringSubmatch(lines.Text()); m != nil {
			size, _ := strconv.ParseInt(m[1], 10, 64)
			visit(File{m[2], size})
		}
	}
	return lines.Err()
}

// Cat starts printing the files, one after another.
func Cat(ctx context.Context, urls ...string) (*Output, error) {
	unglob := strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`, `]`, `\]`, `{`, `\{`, `}`, `\}`)
	args := []string{"fs", "-cat"}
	for _, url := range urls {
		args = append(args, unglob.Replace(url))
	}
	return start(ctx, "hadoop", args...)
}
