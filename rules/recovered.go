package rules

import "amlog/model"

// checkRecovered reports the failures that did no harm.
func (a *auditor) checkRecovered() {
	for _, t := range a.Troubles {
		if t.Fault() || t.Failure.Requested || t.Entity.Lasting || !t.Recovered() {
			continue
		}
		where := t.Entity.Path()
		if t.Entity.Host != "" {
			where += " on " + t.Entity.Host
		}
		ended := " failed"
		if t.Entity.Role() == model.Killed {
			ended = " was killed"
		}
		a.add(model.Finding{
			Rule: model.RecoveredFailure, Entity: t.Entity, Trouble: t, Host: t.Entity.Host,
			Pattern: a.signature(t.Failure), Evidence: []model.At{t.At},
			Message: where + ended + ", and the work went on to succeed: " + t.Failure.Text,
			Advice:  "It cost only time; look into it if it keeps happening.",
		})
	}
}
