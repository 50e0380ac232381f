package eval

import (
	"cmp"
	"fmt"
	"go/ast"
	"slices"
	"strconv"
)

// newMap makes a map with room for about a number of entries.
func (m *Machine) newMap(t *Type, room int) Map {
	room = max(min(room, 1024), 0)
	m.spend(closureSize + room*cellSize/2)
	return Map{t, &table{entries: make([]*entry, 0, room), created: m.clock}}
}

// keyOf returns the id of a key, or why it is not known. That of an interface includes its type.
func (m *Machine) keyOf(v Value, t *Type) (key string, _ *Cause) {
	if s, isScalar := v.(Scalar); isScalar && t == stringType && s.typ == t {
		key, _ = s.asString()
		m.steps += len(key) / 256
		return key, nil
	}
	if isUncomparable(v) {
		return key, m.CauseOf(m.abort("a map's key is of a type that cannot be hashed"))
	}
	switch v := v.(type) {
	case Scalar:
		if text, isString := v.asString(); isString {
			key = text
			m.steps += len(key) / 256
		} else {
			key = v.ExactString()
		}
	case Pointer:
		key = fmt.Sprintf("%p", v.cell) // An entry keeps its key, and so that address stays taken.
	case Nil:
	case Host:
		if described, ok := v.Value.(*Type); ok {
			key = m.id(described)
		} else {
			key = fmt.Sprintf("%p", v.Value)
		}
	case *Struct, Slice:
		m.descend()
		defer m.ascend()
		for i := range partCount(v) {
			part, cause := m.keyOf(m.load(partToRead(v, i)), partToRead(v, i).typ)
			if cause != nil {
				return key, cause
			}
			key += strconv.Quote(part)
			m.spend(len(key))
		}
	default:
		return key, m.CauseOf(v)
	}
	if dynamic := m.TypeOf(v); dynamic != nil && t.is(interfaceKind) {
		key += m.id(dynamic)
	}
	return key, nil
}

// find returns a key's entry or nil, and why that may be wrong.
func (m *Machine) find(mp Map, key Value) (*entry, *Cause) {
	t := mp.typ.under().key
	k, cause := m.keyOf(m.coerce(key, t), t)
	switch e := mp.get(k); {
	case cause != nil && (mp.size > 0 || mp.open != nil):
		return nil, cause
	case cause != nil || e == nil:
		return nil, mp.open
	default:
		return e, cmp.Or(e.condition(), mp.open)
	}
}

// put is mp[key] = v, written at node.
func (m *Machine) put(mp Map, key, v Value, node ast.Node) {
	t := mp.typ.under()
	key = m.copyAs(key, t.key)
	k, cause := m.keyOf(key, t.key)
	if cause != nil {
		m.openMap(mp, cause)
		m.escape(v, cause)
		// The keys of one literal differ.
		if _, inLiteral := node.(*ast.KeyValueExpr); !inLiteral {
			m.mayReplaceAll(mp, cause)
		}
		return
	}
	if mp.escaped {
		m.escape(v, mp.open)
		m.noteKept(mp)
	}
	m.noteWrite(mp.created)
	m.noteHolder(mp.created, key)
	m.noteHolder(mp.created, v)
	step, weak := m.writeStep(node, nil), m.isWeak(mp.created)
	step.Key, _ = AsString(key)
	e := mp.get(k)
	if e == nil {
		m.spend(2 * cellSize)
		m.checkSize(mp.size * 2 * cellSize)
		e = &entry{key: key, id: k, Cell: Cell{value: m.own(node, m.coerce(v, t.elem)), typ: t.elem, origin: step, created: m.clock}}
		mp.add(e)
		if weak {
			m.markConditional(mp, e, m.cond.cause)
		}
		return
	}
	before := m.elementOf(e)
	if !weak {
		e.replaced = nil
	}
	if !weak && !m.isUpdate(e.origin, node) {
		if m.frame.inModel() && m.frame.file.Package.Path == "reflect" {
			// Reflection hides where a value came from. Most often it is an edited copy of the one that it replaces.
			step.Source, step.incidental = e.origin, true
		}
		e.origin = step
		e.setCondition(nil)
	}
	if !weak && m.isObserved(e) {
		m.cfg.Maps.Stored(m, node, MapEntry{before, e.typ}, MapEntry{Element{e.key, v, e.origin, e.condition()}, e.typ})
	}
	m.store(&e.Cell, v)
}

func (m *Machine) mayReplaceAll(mp Map, cause *Cause) {
	m.work(len(mp.entries) / 16)
	for _, e := range mp.entries {
		e.replaced = cause
	}
}

func (m *Machine) elementOf(e *entry) Element {
	return Element{e.key, m.peek(&e.Cell), e.origin, e.condition()}
}

// remove is delete(mp, key).
func (m *Machine) remove(mp Map, key Value) {
	t := mp.typ.under().key
	k, cause := m.keyOf(m.coerce(key, t), t)
	switch e := mp.get(k); {
	case cause != nil:
		m.mayRemoveAll(mp, cause)
	case e == nil:
	case m.isWeak(mp.created):
		m.markConditional(mp, e, m.cond.cause)
	default:
		m.noteWrite(mp.created)
		mp.delete(e)
	}
}

// removeFromUnknown is delete for an unknown map, which may be one of those that have escaped.
// An unknown key is taken to be removed only from those that escaped for the reason that the map is unknown.
func (m *Machine) removeFromUnknown(u *Unknown, key Value) {
	if m.isHarmless(u.Cause) {
		return
	}
	_, isKnown := key.(Scalar)
	m.work(len(m.escapedMaps))
	for _, mp := range m.escapedMaps {
		if isKnown || mp.open.Subject == u.Subject && mp.open.Package == u.Package {
			m.Conditionally(u.Cause, func() { m.remove(mp, key) })
		}
	}
}

func (m *Machine) mayRemoveAll(mp Map, cause *Cause) {
	m.work(len(mp.entries))
	for _, e := range mp.entries {
		m.markConditional(mp, e, cause)
	}
}

// beforeRemovals returns a copy of a map, in which the entries that only a cause may have removed are present.
func (m *Machine) beforeRemovals(mp Map, cause *Cause) Map {
	dup := m.newMap(mp.typ, mp.size)
	dup.open, dup.unknownLen, dup.escaped = mp.open, mp.unknownLen, mp.escaped
	for _, e := range mp.entries {
		kept := *e
		if m.spend(2 * cellSize); kept.condition() == cause {
			kept.setCondition(nil)
		}
		if !kept.deleted {
			dup.add(&kept)
		}
	}
	return dup
}

func (m *Machine) markConditional(mp Map, e *entry, cause *Cause) {
	if e.condition() == nil {
		e.setCondition(cause)
		mp.unknownLen = cmp.Or(mp.unknownLen, cause)
		m.changed(mp.created)
	}
}

func (m *Machine) openMap(mp Map, cause *Cause) {
	if mp.open == nil {
		mp.open, mp.unknownLen = cause, cause
		m.changed(mp.created)
	}
}

// asSlice views nil, a pointer to an array, a string and an unknown as a slice too.
func (m *Machine) asSlice(v Value) Slice {
	switch x := m.Indirect(v).(type) {
	case Slice:
		return x
	case Bytes:
		return m.expand(x)
	case Nil:
		return Slice{typ: x.typ}
	case Scalar:
		if s, ok := AsString(x); ok {
			return m.expand(m.newBytes(s, byteSliceType))
		}
	}
	cause := m.CauseOf(v)
	return Slice{typ: m.TypeOf(v), unknownLen: cause, open: cause}
}

// grow makes room for more elements, as append does.
func (m *Machine) grow(s Slice, more int) Slice {
	if n := len(s.cells); n+more > cap(s.cells) {
		grown := m.makeCells(n, grownCapacity(cap(s.cells), n+more, s.typ.Elem()), s.typ.Elem())
		for i := range s.cells {
			grown[i] = s.cells[i]
			grown[i].created = m.clock
			if grown[i].value != nil {
				grown[i].value = m.clone(grown[i].value)
			}
		}
		s.cells = grown
	}
	return s
}

// appendCell appends a copy of src, which was written at node or copied there. s must have room.
func (m *Machine) appendCell(s Slice, src *Cell, node ast.Node) Slice {
	n := len(s.cells)
	s.cells = s.cells[:n+1]
	dst := &s.cells[n]
	if m.noteHolder(dst.created, src.value); dst.value == nil {
		dst.created = m.clock // No other slice has seen it, so there is nothing to join with.
	}
	m.copyCell(dst, src, node)
	if src.escaped() != nil {
		s.unknownLen, s.open = src.escaped(), src.escaped()
	}
	return s
}

func (m *Machine) copyCell(dst, src *Cell, node ast.Node) {
	m.tick()
	m.store(dst, m.peek(src))
	dst.origin = m.writeStep(node, src.origin)
	dst.setCondition(src.condition())
}

// An Element is an entry of a map or slice.
type Element struct {
	Key, Value Value
	// Origin is the write that put it there.
	Origin *Step
	// Condition is why it may be absent.
	Condition *Cause
}

// Elements returns the known entries of a map or slice, and why it may have others.
func (m *Machine) Elements(v Value) (elements []Element, open *Cause) {
	if mp, ok := v.(Map); ok {
		m.work(len(mp.entries))
		mp.entries = slices.DeleteFunc(slices.Clone(mp.entries), func(e *entry) bool { return e.deleted })
		for _, e := range mp.entries {
			elements = append(elements, m.elementOf(e))
		}
		return elements, mp.open
	}
	s := m.asSlice(v)
	m.work(len(s.cells))
	elements, open = make([]Element, 0, len(s.cells)), s.open
	for i := range s.cells {
		c := &s.cells[i]
		elements, open = append(elements, Element{nil, m.peek(c), c.origin, c.condition()}), cmp.Or(open, c.escaped())
	}
	return elements, open
}

// Put sets a key in a map.
func (m *Machine) Put(mp Value, key string, v Value) { m.put(mp.(Map), String(key), v, nil) }

// Set assigns to a field of a struct.
func (m *Machine) Set(owner Value, field string, v Value) {
	m.store(m.selectMember(temporary(owner), field), v)
}
