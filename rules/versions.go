package rules

import (
	"fmt"
	"strings"

	"amlog/model"
)

// checkVersions tells where the table is not that of the build that logged.
func (a *auditor) checkVersions() {
	for _, build := range a.Builds {
		if build.Version == "" || isOwnRelease(build) || build.Table.Release == "" || build.Table.Origin != "" {
			continue
		}
		if !a.wasChecked(build) {
			continue
		}
		a.add(model.Finding{
			Rule: model.VersionDrift, Evidence: []model.At{build.At},
			Message: fmt.Sprintf("The log is from %s %s, and was checked against %s.", build.System.Title(), build.Version, tableName(build)),
			Advice:  "If the build has backports, pass its jar with --rules.",
		})
	}
}

// isOwnRelease reports whether a build's table is that of its release, or of
// the whole line that it belongs to, as 1.20 is for 1.20.1.
func isOwnRelease(build *model.Build) bool {
	release := build.Table.Release
	return build.Version == release || strings.Count(release, ".") == 1 && strings.HasPrefix(build.Version, release+".")
}

// isApproximate reports whether amlog itself chose a neighbour of the build.
func (a *auditor) isApproximate(build *model.Build) bool {
	return !isOwnRelease(build) && build.Table.Origin == "" && build.Table == a.catalog.Pick(build.System, build.Version)
}

// checkRefusalDrift tells when a build refused as absent a pair that its table declares.
func (a *auditor) checkRefusalDrift(t *model.Trouble, rule model.Rule) {
	if t.Species == nil || t.Species.Declared == nil || t.Species.Build.Table.Release == "" {
		return
	}
	_, declared := t.Species.Declared.Arc(t.Refusal.State, t.Refusal.Event)
	if declared == (rule == model.UndeclaredTarget) {
		return
	}
	has, table := "lacks", "declare"
	if !declared {
		has, table = "has", "lack"
	}
	a.add(model.Finding{
		Rule: model.VersionDrift, Entity: t.Entity, State: t.Refusal.State, Event: t.Refusal.Event, Evidence: []model.At{t.At},
		Message: fmt.Sprintf("The build %s an arc for %s at %s, which %s %s.", has, t.Refusal.Event, t.Refusal.State, tableName(t.Species.Build), table),
		Advice:  "Pass the engine's jar with --rules to check against what really ran.",
	})
}
