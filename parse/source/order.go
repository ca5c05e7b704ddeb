package source

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

const digits = "0123456789"

// comparePaths orders slash-separated paths as a walk of their folders would.
func comparePaths(a, b string) int {
	return slices.CompareFunc(strings.Split(a, "/"), strings.Split(b, "/"), compareNames)
}

// compareNames orders the files of a folder as they were written: numbers by
// value, and a log's rotated files before it, oldest first.
func compareNames(a, b string) int {
	x, y := parseRotation(a), parseRotation(b)
	return cmp.Or(
		compareNatural(x.log, y.log),
		compareNatural(y.generation, x.generation),
		compareNatural(x.date, y.date),
		cmp.Compare(a, b),
	)
}

// rotation is a file name taken apart: syslog.2.gz, or rm.log.2024-04-18.
type rotation struct{ log, generation, date string }

func parseRotation(name string) rotation {
	const current = "~" // sorts after every date
	switch ext := path.Ext(name); ext {
	case ".gz", ".bz2", ".xz", ".zst":
		name = strings.TrimSuffix(name, ext)
	}
	log := strings.TrimRight(name, digits+".-_")
	suffix := name[len(log):]
	if len(suffix) >= len(".20240418") && suffix[0] != '_' {
		return rotation{log: log, date: suffix[1:]}
	}
	if ext := path.Ext(suffix); len(ext) > 1 && strings.Trim(ext[1:], digits) == "" {
		return rotation{strings.TrimSuffix(name, ext), ext[1:], current}
	}
	return rotation{log: name, date: current}
}

// compareNatural compares text, taking each run of digits as a number.
func compareNatural(a, b string) int {
	for a != "" && b != "" {
		restA, restB := strings.TrimLeft(a, digits), strings.TrimLeft(b, digits)
		if len(restA) == len(a) || len(restB) == len(b) {
			if a[0] != b[0] {
				return cmp.Compare(a[0], b[0])
			}
			a, b = a[1:], b[1:]
			continue
		}
		x := strings.TrimLeft(a[:len(a)-len(restA)], "0")
		y := strings.TrimLeft(b[:len(b)-len(restB)], "0")
		if c := cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y)); c != 0 {
			return c
		}
		a, b = restA, restB
	}
	return cmp.Compare(len(a), len(b))
}
