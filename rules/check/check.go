// Package check is what the checks of one engine give to the general audit.
package check

import "amlog/model"

// Engine holds what the audit needs to know of one engine beyond its data.
// Each function may be nil.
type Engine struct {
	// Checks are run once for an input that has entities of the engine.
	Checks []func(*model.History) []model.Finding
	// Waiting says what each open part of an unfinished job waits for.
	Waiting func(*model.Job) []string
	// Endless marks an engine whose healthy jobs can run on with no change of
	// state. The general audit then calls none of them stalled.
	Endless bool
	// SignalAdvice says who stops the engine's master, if not YARN.
	SignalAdvice string
	// Stalls tells the jobs whose silence can be a stall, where only some can.
	Stalls func(*model.Job) bool
	// Checked says what the engine's own checks covered.
	Checked func(*model.History) []string
	// Limits says what this input cannot show of the engine.
	Limits func(*model.History) []string
	// DebugHint says how to make the engine log the transitions that INFO hides.
	DebugHint string
}
