package reconstruct

import (
	"slices"

	"amlog/model"
)

// causeAmongRestarts returns the cause of a job that restarts: the failure that
// it gave up on or, while it goes on, the first since it last recovered.
func causeAmongRestarts(job *model.Job) *model.Cause {
	// Parts that are no attempts, such as checkpoints, fail without a restart.
	failures := slices.DeleteFunc(slices.Clone(job.AllTroubles), func(t *model.Trouble) bool {
		return t.Entity == nil || t.Failure.Requested || t.Entity != job.Entity && !t.Entity.Attempt
	})
	var found *model.Trouble
	switch {
	case job.Role() == model.Killed:
	case !job.Doomed():
		found = first(failures, func(t *model.Trouble) bool { return !t.Recovered() })
	case job.Culprit != nil:
		found = failureOf(job.Culprit)
	default:
		for _, t := range failures {
			if t.Entity == job.Entity {
				found = t
			}
		}
	}
	if found == nil {
		return nil
	}
	cause := &model.Cause{Trouble: found, Origin: found.Entity}
	if !found.Entity.Attempt {
		return cause
	}
	cause.Trouble = failureOf(found.Entity)
	signature := cause.Failure.Signature()
	alike := map[*model.Failure]bool{}
	for _, t := range failures {
		if _, known := alike[t.Failure]; !known {
			alike[t.Failure] = t.Failure.Signature() == signature
		}
		// What the job got over counts only if it came back.
		if t.Entity.Attempt && t == failureOf(t.Entity) && (alike[t.Failure] || !t.Recovered()) {
			if cause.Tries = append(cause.Tries, t.Entity); alike[t.Failure] {
				cause.Alike = append(cause.Alike, t.Entity)
			}
		}
	}
	return cause
}
