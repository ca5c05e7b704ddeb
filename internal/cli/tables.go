package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"amlog/model"
	"amlog/rules/tables"
)

// tableFlags choose the transition tables.
type tableFlags struct {
	release string
}

func (f *tableFlags) register(root *cobra.Command) {
	root.PersistentFlags().StringVar(&f.release, "release", "", "use this `release`'s tables, whatever version the log names")
}

// catalog returns the tables that the flags ask for.
func (f *tableFlags) catalog() (*tables.Catalog, error) { return tables.Builtin(), nil }

// picker returns the choice of a table for each build in a log. --release
// applies to the engines that have such a release.
func (f *tableFlags) picker(catalog *tables.Catalog) (func(model.System, string) *model.Table, error) {
	forced := map[model.System]*model.Table{}
	if f.release != "" {
		for _, system := range catalog.Systems() {
			if table, err := catalog.Release(system, f.release); err == nil {
				forced[system] = table
			}
		}
		if len(forced) == 0 {
			return nil, hinted(errors.New("no engine has a built-in release "+f.release), "amlog rules list names the releases")
		}
	}
	return func(system model.System, version string) *model.Table {
		if table := forced[system]; table != nil {
			return table
		}
		return catalog.Pick(system, version)
	}, nil
}
