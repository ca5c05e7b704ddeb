// Package tables holds the transition tables of every known release of each
// engine, and answers which releases declare what.
//
// The tables are data: a system exists because data/SYSTEM.roles does.
// docs/tables.md describes the files.
package tables

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"amlog/model"
)

//go:generate go run amlog/internal/gentables

//go:embed data
var data embed.FS

// Catalog holds the tables of several systems. It is safe for concurrent use.
// The tables that it returns are shared, so callers must not change them.
type Catalog struct {
	lineages map[model.System]func() *lineage
	// own holds the user's tables, whose machines replace the built-in ones.
	own []*model.Table

	mu     sync.Mutex
	tables map[build]*model.Table
}

type build struct {
	system  model.System
	release string
}

// Builtin returns the tables that ship with amlog. Each system's data is parsed
// on first use.
func Builtin() *Catalog { return open(data) }

func open(files fs.FS) *Catalog {
	c := &Catalog{lineages: map[model.System]func() *lineage{}, tables: map[build]*model.Table{}}
	names, _ := fs.Glob(files, "data/*.roles") // fails only on a malformed pattern
	for _, name := range names {
		stem := strings.TrimSuffix(name, ".roles")
		c.lineages[model.System(path.Base(stem))] = sync.OnceValue(func() *lineage {
			l, err := readLineage(files, stem)
			if err != nil {
				panic(err) // the data is compiled in, and a test reads all of it
			}
			return l
		})
	}
	return c
}

// lineage returns what is known of a system: nothing, if it is unknown.
func (c *Catalog) lineage(system model.System) *lineage {
	if read, ok := c.lineages[system]; ok {
		return read()
	}
	return &lineage{}
}

// Systems returns the systems that have tables, by name.
func (c *Catalog) Systems() []model.System {
	systems := slices.Collect(maps.Keys(c.lineages))
	for _, t := range c.own {
		systems = append(systems, t.System)
	}
	slices.Sort(systems)
	return slices.Compact(systems)
}

// Releases returns the known releases of a system, the oldest first.
func (c *Catalog) Releases(system model.System) []string {
	return slices.Clone(c.lineage(system).releases)
}

// Pick returns the table that best fits a version as an engine logs it. A
// version that is empty or unreadable gives the union of all releases. The
// result is never nil.
func (c *Catalog) Pick(system model.System, version string) *model.Table {
	releases := c.lineage(system).releases
	release := nearest(releases, version)
	if own := tableOf(c.own, system); own != nil && release == "" {
		release = nearest(releases, own.Release)
	}
	return c.table(system, release)
}

// Latest returns the table of a system's newest numbered release or, if the user
// gave tables of that system, of their release.
func (c *Catalog) Latest(system model.System) (*model.Table, error) {
	if tableOf(c.own, system) == nil {
		for _, release := range slices.Backward(c.lineage(system).releases) {
			if numbers(release) != nil {
				return c.table(system, release), nil
			}
		}
	}
	return c.Pick(system, ""), c.check(system)
}

func (c *Catalog) check(system model.System) error {
	if systems := c.Systems(); !slices.Contains(systems, system) {
		return fmt.Errorf("no tables for system %q; the systems are %s", system, join(systems))
	}
	return nil
}

// Release returns the table of a release that the user named. Unlike
// [Catalog.Pick], it settles for no neighbour.
func (c *Catalog) Release(system model.System, name string) (*model.Table, error) {
	if err := c.check(system); err != nil {
		return nil, err
	}
	releases := c.lineage(system).releases
	if len(releases) == 0 {
		return nil, fmt.Errorf("the %s tables are the same for every release; name none", system.Title())
	}
	release := nearest(releases, name)
	if !covers(release, name) {
		return nil, fmt.Errorf("no tables for %s %q; the releases are %s", system.Title(), name, join(releases))
	}
	return c.table(system, release), nil
}

func (c *Catalog) table(system model.System, release string) *model.Table {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := build{system, release}
	if c.tables[key] == nil {
		c.tables[key] = &model.Table{System: system, Release: release, Machines: c.lineage(system).machinesOf(release)}
		if own := tableOf(c.own, system); own != nil {
			c.tables[key].Include(own)
		}
	}
	return c.tables[key]
}

func join[S ~string](names []S) string {
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = string(name)
	}
	return strings.Join(words, ", ")
}
