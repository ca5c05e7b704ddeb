package tables

import (
	"slices"
	"strconv"
	"strings"
)

// numbers returns the major, minor and, if given, patch number that a version
// starts with, or nil. What follows them is a vendor's or a snapshot's suffix.
func numbers(version string) []int {
	var parts []int
	for part := range strings.SplitSeq(strings.TrimPrefix(strings.TrimSpace(version), "v"), ".") {
		suffix := strings.TrimLeft(part, "0123456789")
		n, err := strconv.Atoi(strings.TrimSuffix(part, suffix))
		if err != nil {
			break
		}
		if parts = append(parts, n); suffix != "" || len(parts) == 3 {
			break
		}
	}
	if len(parts) < 2 {
		return nil
	}
	return parts
}

// covers reports whether a version is a build of a release. A release named
// without a patch number covers its whole line.
func covers(release, version string) bool {
	r, v := numbers(release), numbers(version)
	return release != "" && release == version || r != nil && len(v) >= len(r) && slices.Equal(r, v[:len(r)])
}

// nearest returns the release whose table most likely fits a version, or "" if
// the version is unreadable. Releases are in order, the oldest first.
func nearest(releases []string, version string) string {
	if i := slices.IndexFunc(releases, func(r string) bool { return covers(r, version) }); i >= 0 {
		return releases[i]
	}
	v := numbers(version)
	if v == nil || len(releases) == 0 {
		return ""
	}
	next := slices.IndexFunc(releases, func(r string) bool { return slices.Compare(numbers(r), v) > 0 })
	sameLine := func(i int) bool {
		r := numbers(releases[i])
		return r != nil && slices.Equal(r[:2], v[:2])
	}
	switch {
	case next < 0:
		return releases[len(releases)-1]
	case next == 0, sameLine(next) && !sameLine(next-1):
		return releases[next]
	}
	return releases[next-1]
}
