package eval

import "slices"

// A Struct is copied whenever it is stored, and never when it is read.
type Struct struct {
	typ *Type
	// fields has nil for a field that is unset, as most of a schema's are. A field that nothing has
	// assigned or pointed to since the struct was made has a frozen cell, which copies of the struct share.
	fields  []*Cell
	created int
	sharing sharing
}

// A sharing says what other struct may have the same list of fields.
type sharing uint8

const (
	withNone sharing = iota
	// withCopies is for a list that has no cell which can change. A struct copies the list before it adds one.
	withCopies
	// withViews is for one variable that is seen as having several types.
	withViews
)

// newStruct returns the zero value of a struct type, as if made at a time.
func (m *Machine) newStruct(t *Type, created int) *Struct {
	n := len(t.under().fields)
	m.spend(n * cellSize)
	return &Struct{typ: t, fields: make([]*Cell, n), created: created}
}

// as returns the same fields as a value of another type.
func (s *Struct) as(t *Type) *Struct {
	s.leaveCopies()
	s.sharing = withViews
	return &Struct{t, s.fields, s.created, withViews}
}

// leaveCopies gives the struct a list of fields that none of its copies has.
func (s *Struct) leaveCopies() {
	if s.sharing == withCopies {
		s.fields, s.sharing = slices.Clone(s.fields), withNone
	}
}

// initial returns the first cell of a field. It is frozen, unless the value has cells of its own that can change.
func (s *Struct) initial(t *Type, v Value) Cell {
	if hasParts(v) {
		return Cell{value: v, typ: t, created: s.created}
	}
	return Cell{value: v, typ: t, created: never}
}

func (c *Cell) isFrozen() bool { return c.created == never }

// isOwn reports whether the cell of a field, which may be nil, belongs to one struct and can change.
func (c *Cell) isOwn() bool { return c != nil && !c.isFrozen() }

// field returns the cell of a field, which is the struct's own.
func (s *Struct) field(i int) *Cell {
	c := s.fields[i]
	switch {
	case c == nil:
		c = &Cell{typ: s.typ.under().fields[i].typ, created: s.created}
	case c.isFrozen():
		c = &Cell{value: c.value, typ: c.typ, created: s.created}
	default:
		return c
	}
	s.leaveCopies()
	s.fields[i] = c
	return c
}

// fieldToRead is field for a caller that only loads the cell. Unset fields with a plain zero value share one.
func (m *Machine) fieldToRead(s *Struct, i int) *Cell {
	if s.fields[i] != nil {
		return s.fields[i]
	}
	f := &s.typ.under().fields[i]
	if f.unset == nil {
		if kind := f.typ.under().kind; kind == structKind || kind == arrayKind || kind == opaqueKind {
			return s.field(i)
		}
		f.unset = &Cell{typ: f.typ, created: never}
	}
	return f.unset
}

func (m *Machine) cloneStruct(s *Struct) *Struct {
	if s.sharing != withViews && !slices.ContainsFunc(s.fields, (*Cell).isOwn) {
		m.tick()
		m.spend(len(s.fields) * cellSize) // It may get cells of its own later.
		s.sharing = withCopies
		return &Struct{s.typ, s.fields, m.clock, withCopies}
	}
	m.descend()
	dup := m.newStruct(s.typ, m.clock)
	for i, c := range s.fields {
		switch {
		case c.isUnset():
		case c.isFrozen():
			dup.fields[i] = c
		default:
			cell := dup.initial(c.typ, m.clone(m.load(c)))
			dup.fields[i] = &cell
		}
	}
	m.ascend()
	return dup
}

// hasParts reports whether v is a struct or an array, whose cells are copied along with it.
func hasParts(v Value) bool {
	switch v := v.(type) {
	case *Struct:
		return true
	case Slice:
		return v.typ.is(arrayKind)
	}
	return false
}

// partCount returns the number of a struct's fields, or of the elements of an array or a slice.
func partCount(v Value) int {
	switch v := v.(type) {
	case *Struct:
		return len(v.fields)
	case Slice:
		return len(v.cells)
	}
	return 0
}

// partOf returns the cell of one of those.
func partOf(v Value, i int) *Cell {
	if s, isStruct := v.(*Struct); isStruct {
		return s.field(i)
	}
	return &v.(Slice).cells[i]
}

// partToRead is partOf for a caller that does not change the cell.
func partToRead(v Value, i int) *Cell {
	if s, isStruct := v.(*Struct); isStruct && s.fields[i] != nil {
		return s.fields[i]
	}
	return partOf(v, i)
}

// isUnsetPart is isUnset for partOf, without making the cell.
func isUnsetPart(v Value, i int) bool {
	if s, isStruct := v.(*Struct); isStruct {
		return s.fields[i].isUnset()
	}
	return partOf(v, i).isUnset()
}
