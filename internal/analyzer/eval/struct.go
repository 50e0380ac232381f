package eval

// A Struct is copied whenever it is stored, and never when it is read.
type Struct struct {
	typ *Type
	// fields has nil for a field that nothing has written or pointed to. Most fields of a schema stay so.
	fields  []*Cell
	created int
}

// newStruct returns the zero value of a struct type, as if made at a time.
func (m *Machine) newStruct(t *Type, created int) *Struct {
	n := len(t.under().fields)
	m.spend(n * cellSize)
	return &Struct{t, make([]*Cell, n), created}
}

// as returns the same fields as a value of another type.
func (s *Struct) as(t *Type) *Struct { return &Struct{t, s.fields, s.created} }

// field returns the cell of a field.
func (s *Struct) field(i int) *Cell {
	if s.fields[i] == nil {
		s.fields[i] = &Cell{typ: s.typ.under().fields[i].typ, created: s.created}
	}
	return s.fields[i]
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
	m.descend()
	dup, used := m.newStruct(s.typ, m.clock), 0
	for _, c := range s.fields {
		if !c.isUnset() {
			used++
		}
	}
	cells := make([]Cell, 0, used)
	for i, c := range s.fields {
		if !c.isUnset() {
			cells = append(cells, Cell{value: m.clone(m.load(c)), typ: c.typ, origin: c.origin, created: dup.created})
			dup.fields[i] = &cells[len(cells)-1]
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

// isUnsetPart is isUnset for partOf, without making the cell.
func isUnsetPart(v Value, i int) bool {
	if s, isStruct := v.(*Struct); isStruct {
		return s.fields[i].isUnset()
	}
	return partOf(v, i).isUnset()
}
