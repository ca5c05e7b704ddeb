package reconstruct

import "amlog/model"

// registry finds and allocates entities. A log can hold millions, so they and
// their first steps come from slabs, and the details that few have are shared
// while empty.
type registry struct {
	// byID holds the first entity with each id, and namesakes all later ones.
	byID      map[string]*model.Entity
	namesakes map[model.Ref]*model.Entity
	last      *model.Entity

	entities  []model.Entity
	steps     []model.Step
	noPlace   *model.Place
	noDetails *model.Details
}

func newRegistry() *registry {
	return &registry{
		byID:      map[string]*model.Entity{},
		namesakes: map[model.Ref]*model.Entity{},
		noPlace:   &model.Place{},
		noDetails: &model.Details{},
	}
}

func is(e *model.Entity, ref model.Ref) bool {
	return e != nil && e.Type == ref.Type && e.Run == ref.Run && e.ID == ref.ID
}

// entity returns the entity that a reference names, and creates it and its
// ancestors on first mention.
func (b *builder) entity(ref model.Ref, file *model.File) *model.Entity {
	ref.Run = max(ref.Run, 1)
	if is(b.last, ref) {
		return b.last
	}
	first := b.byID[ref.ID]
	e := first
	if first != nil && !is(first, ref) {
		e = b.namesakes[ref]
	}
	if e == nil {
		if e = b.create(ref, file); first == nil {
			b.byID[ref.ID] = e
		} else {
			b.namesakes[ref] = e
		}
	}
	b.last = e
	return e
}

func (b *builder) create(ref model.Ref, file *model.File) *model.Entity {
	var parent *model.Entity
	if ref.Type.ParentOf != nil {
		if parentRef := ref.Type.ParentOf(ref.ID); parentRef.ID != "" {
			parentRef.Run = ref.Run
			parent = b.entity(parentRef, file)
		}
	}
	e := &take(&b.entities, 1, len(b.Entities))[0]
	*e = model.Entity{Species: b.builds.species(ref.Type, file), ID: ref.ID, Run: ref.Run, Place: b.noPlace, Details: b.noDetails}
	b.Entities = append(b.Entities, e)
	if parent != nil {
		b.adopt(parent, e)
	}
	return e
}

// adopt makes an orphan a child, unless that would close a loop.
func (b *builder) adopt(parent, child *model.Entity) {
	if child.Parent == nil && (len(child.Children) == 0 && parent != child || !parent.Within(child)) {
		child.Parent, parent.Children = parent, append(parent.Children, child)
	}
}

// details returns the entity's own details, for writing.
func (r *registry) details(e *model.Entity) *model.Details {
	if e.Details == r.noDetails {
		e.Details = &model.Details{}
	}
	return e.Details
}

func (b *builder) appendStep(steps []model.Step, step model.Step) []model.Step {
	const usual = 2 // a start and an end
	if steps == nil {
		steps = take(&b.steps, usual, len(b.Entities))[:0]
	}
	return append(steps, step)
}

// take cuts n elements from a slab, whose size follows how many are in use.
func take[T any](slab *[]T, n, inUse int) []T {
	if len(*slab) < n {
		*slab = make([]T, min(max(inUse, 16), 4096))
	}
	taken := (*slab)[:n:n]
	*slab = (*slab)[n:]
	return taken
}
