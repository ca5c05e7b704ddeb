package graph

import (
	"strings"

	"amlog/model"
)

// The hues are Okabe and Ito's, which colour-blind readers can tell apart. End
// states differ in shape too, so that a picture survives a grey printer.
const (
	white     = "#ffffff"
	ink       = "#1f2328"
	grey      = "#59636e"
	faint     = "#aab2bb"
	rule      = "#dde2e7"
	band      = "#f3f5f7"
	blue      = "#0072b2"
	skyBlue   = "#7cc4ee"
	paleBlue  = "#d9ecf8"
	orange    = "#f0b840"
	green     = "#007a59"
	vermilion = "#c43e00"
	purple    = "#8f5a7c"
)

// look is how a role is drawn.
type look struct {
	// color is for marks and text, and tint for areas that hold text.
	color, tint string
	shape       string
}

func lookOf(role model.Role) look {
	return [...]look{
		model.Initial:   {grey, rule, ""},
		model.Live:      {blue, paleBlue, ""},
		model.Draining:  {"#8a6100", orange, ""},
		model.Ended:     {grey, rule, "circle"},
		model.Succeeded: {green, "#cdeee2", "circle"},
		model.Killed:    {purple, "#efdce8", "diamond"},
		model.Failed:    {vermilion, "#fbd5c0", "square"},
	}[role]
}

// fillOf returns the colour of a stay in a state. Running stands out from the
// live states that wait or prepare.
func fillOf(state string, role model.Role) string {
	if role == model.Live && (strings.EqualFold(state, "running") || strings.EqualFold(state, "executing")) {
		return skyBlue
	}
	return lookOf(role).tint
}
