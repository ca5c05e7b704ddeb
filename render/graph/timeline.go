package graph

import (
	"math"
	"slices"
	"strings"

	"amlog/model"
)

// Panel is lanes that share a time axis.
type Panel struct {
	Title, Subtitle string
	Start, End      model.Time
	Lanes           []Lane
	Arrows          []Arrow
}

// Lane is one row of a timeline: an entity's states, or how many of a crowd
// were under way at each moment.
type Lane struct {
	Title  string
	Depth  int
	Entity *model.Entity
	Crowd  []*model.Entity
	// Outcome, Took and Detail stand to the right.
	Outcome      model.Outcome
	Took, Detail string
	Flags        []Flag
}

// Flag marks a moment on a lane. One with a text gets a line below the lane.
type Flag struct {
	Time model.Time
	Text string
	// Cause marks the root cause, and Fault an invalid event or a crash.
	Cause, Fault bool
}

// Arrow is one link of a cascade.
type Arrow struct {
	From, To  Moment
	Bystander bool
}

// Moment is a time on an entity's lane.
type Moment struct {
	Entity *model.Entity
	Time   model.Time
}

// Sizes, in points.
const (
	margin      = 18
	gap         = 10
	indent      = 12
	laneHeight  = 22
	spanHeight  = 15
	flagHeight  = 17
	markSize    = 9
	plotWidth   = 600
	arrowRoom   = 44
	widestTitle = 230
	widestState = 170
	widestNote  = 210
)

var (
	titlePen = pen{15, true, ink}
	plainPen = pen{12, false, ink}
	boldPen  = pen{12, true, ink}
	smallPen = pen{11, false, grey}
	statePen = pen{11, true, ink}
	spanPen  = pen{10, false, ink}
)

// timeline is a picture being drawn, from the top down.
type timeline struct {
	canvas
	// Where each column starts, and the picture ends.
	plot, outcome, took, detail, right float64
	y                                  float64
	legend                             legend
}

// Timeline draws panels one below another, then a legend and the notes.
func Timeline(panels []Panel, notes []string) Picture {
	t := &timeline{canvas: canvas{fonts: newFonts()}, y: margin}
	t.measure(panels)
	for _, panel := range panels {
		t.panel(panel)
	}
	t.drawLegend()
	for _, note := range notes {
		for _, line := range t.wrap(note, smallPen, t.right-margin) {
			t.text(point{margin, t.y + flagHeight/2}, line, smallPen)
			t.y += flagHeight
		}
	}
	return t.picture(t.right+margin, t.y+margin-gap/2)
}

func (l Lane) inset() float64 { return margin + 4 + indent*float64(min(l.Depth, 6)) }

func (l Lane) pen() pen {
	switch {
	case l.Entity == nil:
		return smallPen
	case l.Entity.Numerous || l.Depth > 1:
		return plainPen
	}
	return boldPen
}

// measure makes each column as wide as its texts, within limits.
func (t *timeline) measure(panels []Panel) {
	var title, state, took, detail float64
	for _, panel := range panels {
		for _, lane := range panel.Lanes {
			title = max(title, lane.inset()+min(t.width(lane.Title, lane.pen()), widestTitle))
			state = max(state, min(t.width(lane.Outcome.State, statePen), widestState))
			took = max(took, t.width(lane.Took, smallPen))
			if lane.Entity != nil {
				detail = max(detail, min(t.width(lane.Detail, smallPen), widestNote))
			} else {
				detail = max(detail, min(t.width(lane.Detail, smallPen)-state-took, widestNote))
			}
		}
	}
	t.plot = title + 2*gap
	t.outcome = t.plot + plotWidth + arrowRoom
	t.took = t.outcome + state + gap
	t.detail = t.took + took + gap
	t.right = t.detail + detail + gap/2
}

func (t *timeline) panel(p Panel) {
	t.text(point{margin, t.y + 8}, t.fit(p.Title, titlePen, t.right-margin), titlePen)
	t.text(point{margin, t.y + 27}, t.fit(p.Subtitle, plainPen, t.right-margin), plainPen.in(grey))
	t.y += 40
	a := newAxis(p.Start, p.End, t.plot)
	ticks := a.ticks()
	for _, tick := range ticks {
		label := a.label(tick)
		t.text(point{a.x(tick) - t.width(label, smallPen)/2, t.y + 7}, label, smallPen)
	}
	if len(ticks) > 0 {
		t.y += flagHeight
	}

	// Bands and grid lines lie below the lanes, so the lanes are placed first.
	top, tops := t.y, make([]float64, len(p.Lanes))
	middles := map[*model.Entity]float64{}
	for i, lane := range p.Lanes {
		if lane.Entity != nil && lane.pen() == boldPen {
			t.draw(box{margin, t.y + 1, t.right - margin, laneHeight - 2}, style{fill: band})
		}
		tops[i], middles[lane.Entity] = t.y, t.y+laneHeight/2
		t.y += laneHeight
		for _, flag := range lane.Flags {
			if flag.Text != "" {
				t.y += flagHeight
			}
		}
	}
	for _, tick := range ticks {
		t.draw(box{a.x(tick) - 0.5, top - 2, 1, t.y - top + 4}, style{fill: rule})
	}
	crowds := 0
	for _, lane := range p.Lanes {
		crowds += min(len(lane.Crowd), 1)
	}
	for i, lane := range p.Lanes {
		t.labels(lane, tops[i]+laneHeight/2)
		if lane.Entity != nil {
			t.steps(lane.Entity, a, tops[i]+laneHeight/2)
		} else if len(lane.Crowd) > 0 {
			t.crowd(lane.Crowd, a, tops[i], min(max(1500/crowds, 10), 200))
		}
		t.flags(lane.Flags, a, tops[i])
	}
	for _, arrow := range p.Arrows {
		if a.shows(arrow.From.Time) && a.shows(arrow.To.Time) {
			t.link(point{a.x(arrow.From.Time), middles[arrow.From.Entity]}, point{a.x(arrow.To.Time), middles[arrow.To.Entity]}, arrow.Bystander)
		}
	}
	t.y += 2 * gap
}

func (t *timeline) labels(lane Lane, y float64) {
	t.text(point{lane.inset(), y}, t.fit(lane.Title, lane.pen(), widestTitle), lane.pen())
	t.text(point{t.outcome, y}, t.fit(lane.Outcome.State, statePen, widestState), statePen.in(lookOf(lane.Outcome.Role).color))
	t.text(point{t.detail - gap - t.width(lane.Took, smallPen), y}, lane.Took, smallPen)
	left := t.detail
	if lane.Entity == nil {
		left = t.outcome
	}
	t.text(point{left, y}, t.fit(lane.Detail, smallPen, t.right-left), smallPen)
}

// steps draws each stay in a state as a span, and each end as a mark.
func (t *timeline) steps(e *model.Entity, a axis, y float64) {
	steps := slices.DeleteFunc(slices.Clone(e.Steps), func(s model.Step) bool { return !a.places(s.Time) })
	reached, lastMark := 0.0, 0.0
	var marks []func()
	for i, step := range steps {
		role, derived := e.Declared.Role(step.To), step.Basis == model.Derived
		last := i == len(steps)-1
		until := a.end
		if !last {
			until = steps[i+1].Time
		}
		left, right := a.x(step.Time), a.x(until)
		switch {
		case role.Over() || last && e.Role().Over():
			if !role.Over() {
				role = e.Role()
			}
			if a.shows(step.Time) && (last || left > lastMark+2) {
				lastMark = left
				marks = append(marks, func() { t.end(point{left, y}, step, role) })
			}
		case until < a.start || step.Time > a.end:
		case right >= reached+1 && (right-left >= 0.5 || last): // Thinner spans would not show.
			reached = right
			t.span(box{left, y - spanHeight/2.0, max(right-left, 1), spanHeight}, step, role, i > 0 && e.Declared.Role(steps[i-1].To).Over())
			t.legend.derived = t.legend.derived || derived
			if last && !e.Lasting {
				t.legend.open = true
				marks = append(marks, func() { t.open(point{right + markSize/2, y}) })
			}
		}
	}
	for _, mark := range marks {
		mark()
	}
}

func describe(step model.Step) string {
	text := step.Time.Clock() + " " + strings.TrimSpace(step.From+" → "+step.To)
	if step.Event != "" {
		text += " on " + step.Event
	}
	return text + " (" + string(step.Basis) + ", " + step.Position() + ")"
}

func (t *timeline) span(b box, step model.Step, role model.Role, afterMark bool) {
	s := style{fill: fillOf(step.To, role), outline: white, tooltip: describe(step)}
	if step.Basis == model.Derived {
		s.outline, s.dashed = grey, true
	}
	t.draw(b, s)
	t.legend.stay(s.fill, step.To)
	left := b.x + 4
	if afterMark {
		left += markSize / 2
	}
	room := b.x + b.width - left - markSize
	for _, label := range []string{step.To + " on " + step.Event, step.To} {
		if !strings.HasSuffix(label, " on ") && t.width(label, spanPen) <= room {
			t.text(point{left, b.y + b.height/2}, label, spanPen)
			return
		}
	}
}

func (t *timeline) end(at point, step model.Step, role model.Role) {
	derived := step.Basis == model.Derived
	t.endMark(at, role, derived, describe(step))
	t.legend.end(role, step.To)
	t.legend.derived = t.legend.derived || derived
}

func (t *timeline) endMark(at point, role model.Role, derived bool, tooltip string) {
	look, size := lookOf(role), float64(markSize+1)
	if look.shape == "diamond" {
		size += 3
	}
	t.mark(at, size, style{shape: look.shape, fill: look.color, tooltip: tooltip})
	if derived {
		t.mark(at, size*0.55, style{shape: look.shape, fill: white})
	}
}

func (t *timeline) open(at point) {
	t.mark(at, markSize+3, style{shape: "triangle orientation=-90", fill: blue})
}

// crowd draws how many entities were under way, as a strip of bars.
func (t *timeline) crowd(entities []*model.Entity, a axis, top float64, bars int) {
	changes := make([]int, bars+1)
	bar := func(time model.Time) int { return min(int((a.x(time)-a.left)/plotWidth*float64(bars)), bars-1) }
	for _, e := range entities {
		from, to := e.First().Time, e.Last().Time
		if e.Unfinished() {
			to = a.end
		}
		if a.places(from) && a.places(to) && from <= to && from <= a.end && to >= a.start {
			changes[bar(from)]++
			changes[bar(to)+1]--
		}
	}
	peak := 0
	for i := range bars {
		peak = max(peak, changes[i])
		changes[i+1] += changes[i]
	}
	height := func(i int) float64 { return float64((changes[i]*spanHeight + peak - 1) / peak) }
	width := plotWidth / float64(bars)
	for from, to := 0, 1; peak > 0 && to <= bars; to++ {
		if to < bars && height(to) == height(from) {
			continue
		}
		if h := height(from); h > 0 {
			t.legend.crowd = true
			t.draw(box{a.left + float64(from)*width, top + (laneHeight+spanHeight)/2.0 - h, float64(to-from)*width + 0.3, h}, style{fill: faint})
		}
		from = to
	}
}

// flags marks moments on a lane, and explains each on a line below it. The text
// goes to the left if it can, as arrows leave to the right.
func (t *timeline) flags(flags []Flag, a axis, top float64) {
	y := top + laneHeight + flagHeight/2 - 1
	for _, flag := range flags {
		x := a.left
		if a.shows(flag.Time) {
			x = a.x(flag.Time)
			t.flagMark(point{x, top + laneHeight/2}, flag)
			t.legend.cause, t.legend.fault = t.legend.cause || flag.Cause, t.legend.fault || flag.Fault
		}
		if flag.Text == "" {
			continue
		}
		p := pen{11, flag.Cause || flag.Fault, vermilion}
		before, after := x-margin-2*gap, t.right-x-gap
		text := t.fit(flag.Text, p, max(before, after))
		left, width := x+6, t.width(text, p)
		if width <= before {
			left = x - 4 - width
		}
		t.draw(box{left - 2, y - 7, width + 3, 14}, style{fill: white})
		t.text(point{left, y}, text, p)
		if a.shows(flag.Time) {
			t.draw(box{x - 0.5, top + laneHeight - 2, 1, y - top - laneHeight + 7}, style{fill: vermilion})
		}
		y += flagHeight
	}
}

func (t *timeline) flagMark(at point, flag Flag) {
	if flag.Cause {
		t.mark(at, 21, style{shape: "circle", fill: vermilion})
		t.mark(at, 17, style{shape: "circle", fill: white})
	}
	switch {
	case flag.Fault:
		t.mark(point{at.x, at.y + 2}, 16, style{shape: "invtriangle", fill: ink, outline: white, tooltip: flag.Text})
	case flag.Cause:
		t.mark(at, markSize, style{shape: "square", fill: vermilion, tooltip: flag.Text})
	}
}

// link draws an arrow that bows to the right, where lanes have already ended.
func (t *timeline) link(from, to point, bystander bool) {
	if from.y == to.y {
		return
	}
	distance := math.Abs(to.y - from.y)
	bow := max(from.x, to.x) + min(20+distance/12, arrowRoom)
	color := vermilion
	if bystander {
		color, t.legend.bystander = purple, true
	} else {
		t.legend.cascade = true
	}
	// Each end leans towards the other, so that a chain's arrows do not cover one another.
	lean := math.Copysign(3, to.y-from.y)
	t.arrow([4]point{{from.x + 6, from.y + lean}, {bow, from.y + 2*lean}, {bow, to.y - 3*lean}, {to.x + 6, to.y - lean}}, color, bystander)
}
