package extract

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"amlog/model"
	"amlog/rules/extract/classfile"
)

// machine turns a finished factory into a machine.
func (it *interpreter) machine(owner string, last *factory) *model.Machine {
	m := &model.Machine{Name: simpleName(owner), Initial: last.initial.name, StateType: simpleName(last.initial.class)}
	arcs := map[[2]string]model.Arc{}
	lines := map[int]bool{}
	for f := last; f.previous != nil; f = f.previous {
		it.here, lines[f.site.line] = f.site, true
		arc := model.Arc{State: f.state.name, Hook: it.hookName(f.hook), Line: f.site.line}
		for _, target := range it.oneOrMany(f.targets, "the targets") {
			arc.Targets = append(arc.Targets, target.name)
		}
		arc.Targets = slices.Compact(slices.Sorted(slices.Values(arc.Targets)))
		_, chooses := only[*collection](f.targets)
		for _, event := range f.events {
			pair := [2]string{arc.State, event.name}
			if _, replaced := arcs[pair]; replaced { // of two declarations, Hadoop keeps the later
				continue
			}
			if arc.Event, m.EventType = event.name, simpleName(event.class); chooses {
				arc.Returns = it.returns(owner, f, event)
			}
			arcs[pair] = arc
		}
	}
	m.Arcs = slices.SortedFunc(maps.Values(arcs), model.Arc.Compare)
	// Before Java 8, javac gave a whole chain of calls the line of its first.
	if len(lines) == 1 && len(m.Arcs) > 1 {
		for i := range m.Arcs {
			m.Arcs[i].Line = 0
		}
	}
	return m
}

func (it *interpreter) hookName(hook value) string {
	if len(hook) == 1 {
		switch hook := hook[0].(type) {
		case number:
			return ""
		case *object:
			return simpleName(hook.class)
		case *lambda:
			return hook.body.Name
		case constant:
			return simpleName(hook.class)
		}
	}
	it.unclear("the hook")
	return ""
}

// firing is one transition under way. Knowing its state and event rules out
// paths through code that several arcs share.
type firing struct {
	state, event constant
	// operand is the entity, and message the event object.
	operand, message *object
}

// returns follows the hook of an arc, and gives the states that it can return.
func (it *interpreter) returns(owner string, f *factory, event constant) []model.Return {
	it.epoch = it.newEpoch()
	it.firing = &firing{f.state, event, it.newObject(owner), it.newObject("")}
	it.firing.state.site = f.site
	defer func() { it.firing = nil }()
	it.epoch = it.newEpoch()

	var returns []model.Return
	for _, a := range it.fire(f.hook) {
		switch c, ok := a.(constant); {
		case ok && c.class == f.state.class:
			returns = append(returns, model.Return{State: c.name, Helper: c.site.helper(), Site: c.site.String()})
		case a == unknown{}:
			returns = append(returns, model.Return{})
		}
	}
	slices.SortFunc(returns, func(a, b model.Return) int { return cmp.Compare(a.State, b.State) })
	return returns
}

// helper returns the name of the site's method, unless that is a hook's own code.
func (s site) helper() string {
	if name := s.method.Name; name != "transition" && !strings.ContainsAny(name, "<$") {
		return name
	}
	return ""
}

func (it *interpreter) fire(hook value) value {
	arguments := []value{{it.firing.operand}, {it.firing.message}}
	var method *classfile.Method
	if l, ok := only[*lambda](hook); ok {
		method, arguments = it.findMethod(l.body.Class, l.body), slices.Concat(l.captured, arguments)
	} else if o, ok := only[*object](hook); ok {
		erased := "(" + strings.Repeat("Ljava/lang/Object;", 2) + ")Ljava/lang/Enum;"
		method = it.findMethod(o.class, classfile.Member{Name: "transition", Descriptor: erased})
		arguments = slices.Insert(arguments, 0, hook)
	}
	if method == nil {
		return anything()
	}
	return it.run(method, arguments)
}
