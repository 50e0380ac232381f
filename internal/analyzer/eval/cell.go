package eval

import (
	"cmp"
	"go/ast"
)

// A Cell is a variable, a field or an element.
type Cell struct {
	value Value // nil until the zero value is first needed
	typ   *Type // the declared type, if any
	// origin is the write that put an element into its collection.
	origin *Step
	// created is when the cell came to exist, by the clock of pathState.
	created int
	marks   *marks
}

// marks say what is uncertain about a cell. Few cells have any. Copies of a cell share them, so they are never changed in place.
type marks struct {
	// condition is why an element may be absent, and escaped why unevaluated code may write the cell.
	condition, escaped *Cause
	// captured is why unevaluated code may read it later, so that what is stored in it escapes.
	captured *Cause
}

func (c *Cell) marked() marks {
	if c.marks == nil {
		return marks{}
	}
	return *c.marks
}

func (c *Cell) condition() *Cause { return c.marked().condition }
func (c *Cell) escaped() *Cause   { return c.marked().escaped }

func (c *Cell) setCondition(cause *Cause) { c.setMarks(marks{cause, c.escaped(), c.marked().captured}) }
func (c *Cell) setEscaped(cause *Cause)   { c.setMarks(marks{c.condition(), cause, c.marked().captured}) }
func (c *Cell) setCaptured(cause *Cause)  { c.setMarks(marks{c.condition(), c.escaped(), cause}) }

func (c *Cell) setMarks(to marks) {
	if to != c.marked() {
		c.marks = new(marks)
		*c.marks = to
	}
}

// isUnset reports whether a cell, which may be nil, is sure to hold a zero value that nothing has asked for.
func (c *Cell) isUnset() bool { return c == nil || c.value == nil && c.escaped() == nil }

// isLocal reports whether c is a local variable that only evaluated code can write.
func (c *Cell) isLocal() bool { return c.escaped() == nil && c.created != 0 && c.created != never }

func (m *Machine) newCell(t *Type, v Value) *Cell {
	cell := m.cell(t, v)
	return &cell
}

// cell returns a new cell with a copy of v or, if v is nil, with t's zero value.
func (m *Machine) cell(t *Type, v Value) Cell {
	return Cell{value: m.copyAs(v, t), typ: t, created: m.clock}
}

// copyAs returns what a new variable of a type holds once v, which may be nil, is assigned to it.
func (m *Machine) copyAs(v Value, t *Type) Value {
	if v == nil {
		return nil
	}
	return m.clone(m.coerce(v, t))
}

// variable returns the value and the type of a variable that takes its type from its first value, v, unless it has one in t.
// That type decides what a constant, nil or a value of an unnamed type becomes when it is assigned later.
func (m *Machine) variable(t *Type, v Value) (Value, *Type) {
	if v = m.copyAs(v, t); t != nil || m.frame.inModel() {
		return v, t // A model may get an interface from a native, which does not say so.
	}
	switch v := v.(type) {
	case Scalar, Slice, Bytes, Map, Pointer, *Struct:
		t = m.TypeOf(v)
	case *Func:
		t = v.typ
	case Nil:
		if !v.boxed {
			t = v.typ
		}
	}
	return v, t
}

// peek returns what was last put into a cell.
func (m *Machine) peek(c *Cell) Value {
	if c.value == nil {
		c.value = m.zero(c.typ, c.created)
	}
	return c.value
}

// load returns what a cell holds now.
func (m *Machine) load(c *Cell) Value {
	if c.marks == nil && c.value != nil {
		return c.value
	}
	return m.loadMarked(c)
}

// loadMarked is the part of load that the compiler need not inline.
func (m *Machine) loadMarked(c *Cell) Value {
	if c.escaped() == nil {
		return m.peek(c)
	}
	// A collection keeps its known entries, and is open.
	switch v := m.peek(c).(type) {
	case *Struct:
		m.escapeFields(v, c.escaped())
		return v
	case *Unknown:
		if !v.isNarrowed() {
			return v
		}
	case Map:
		return v
	case Slice:
		// Strings and numbers are what a decoder replaces.
		if !v.typ.Elem().is(basicKind) {
			v.unknownLen, v.open = c.escaped(), c.escaped()
			return v
		}
	}
	return unknown(c.escaped())
}

// store assigns to a cell. If the assignment may not happen, both outcomes are joined.
func (m *Machine) store(c *Cell, v Value) {
	if old, ok := c.value.(Scalar); ok && c.typ == nil {
		if s, ok := v.(Scalar); ok && s.typ == nil && s.Kind() == old.Kind() {
			v = Scalar{s.datum, old.typ}
		}
	}
	v = m.coerce(v, c.typ)
	if cause := cmp.Or(c.escaped(), c.marked().captured); cause != nil {
		m.escape(v, cause)
	}
	// Pointers to the parts of a struct or an array stay valid.
	if hasParts(v) && partCount(v) > 0 {
		if old := m.peek(c); partCount(old) == partCount(v) && m.TypeOf(old) == m.TypeOf(v) {
			m.storeParts(old, v)
			return
		}
	}
	m.noteWrite(c.created)
	m.noteHolder(c.created, v)
	v = m.clone(v)
	if m.isWeak(c.created) {
		v = m.join(m.peek(c), v, m.cond.cause, c.created)
	}
	c.value = v
}

// storeParts assigns a struct or an array to another of its type, cell by cell.
func (m *Machine) storeParts(dst, src Value) {
	m.descend()
	for i := range partCount(src) {
		if !isUnsetPart(dst, i) || !isUnsetPart(src, i) {
			m.store(partOf(dst, i), m.load(partToRead(src, i)))
		}
	}
	m.ascend()
}

// own returns a copy of an expression's value to store. Nothing else has a literal's value, so that needs no copy.
func (m *Machine) own(expr ast.Node, v Value) Value {
	if pair, ok := expr.(*ast.KeyValueExpr); ok {
		expr = pair.Value
	}
	if _, isLiteral := expr.(*ast.CompositeLit); isLiteral {
		return v
	}
	return m.clone(v)
}

func (m *Machine) clone(v Value) Value {
	switch v := v.(type) {
	case *Struct:
		return m.cloneStruct(v)
	case Slice:
		if v.typ.is(arrayKind) {
			v.cells = m.cloneCells(v.cells)
			return v
		}
	}
	return v
}

func (m *Machine) cloneCells(cells []Cell) []Cell {
	m.descend()
	dup := m.makeCells(len(cells), len(cells), nil)
	for i := range cells {
		c := &cells[i]
		dup[i].typ, dup[i].origin = c.typ, c.origin
		if !c.isUnset() {
			dup[i].value = m.clone(m.load(c))
		}
	}
	m.ascend()
	return dup
}

// makeCells allocates zeroed cells, within the limit on memory.
func (m *Machine) makeCells(length, capacity int, t *Type) []Cell {
	m.spend(min(capacity, maxMemory) * cellSize)
	cells := make([]Cell, capacity)
	for i := range cells {
		cells[i].typ, cells[i].created = t, m.clock
	}
	return cells[:length]
}
