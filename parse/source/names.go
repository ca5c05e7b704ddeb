package source

import (
	"regexp"
	"strings"
	"sync"
)

var containerID = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`container_(?:e\d+_)?\d+_\d+_\d+_\d+`)
})

// containerIn returns the last container id in a name, or "".
func containerIn(name string) string {
	if !strings.Contains(name, "container_") {
		return ""
	}
	ids := containerID().FindAllString(name, -1)
	if ids == nil {
		return ""
	}
	return ids[len(ids)-1]
}
