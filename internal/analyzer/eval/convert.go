package eval

import (
	"cmp"
	"go/constant"
	"go/types"
)

// zero returns a type's zero value, as if made at a time.
func (m *Machine) zero(t *Type, created int) Value {
	switch u := t.under(); u.kind {
	case basicKind:
		switch info := u.basic.Info(); {
		case t == stringType:
			return emptyString
		case info&types.IsString != 0:
			return Scalar{str(""), t}
		case info&types.IsBoolean != 0:
			return typedBool(false, t)
		}
		return m.number(constant.MakeInt64(0), t)
	case structKind:
		return m.newStruct(t, created)
	case arrayKind:
		if u.length < 0 {
			break
		} else if u.length > maxCells {
			return &Unknown{Cause: m.tooLarge(), typ: t}
		}
		array := Slice{typ: t, cells: m.makeCells(u.length, u.length, u.elem)}
		for i := range array.cells {
			array.cells[i].created = created
		}
		return array
	case interfaceKind:
		return Nil{}
	case pointerKind, sliceKind, mapKind, funcKind, chanKind:
		return Nil{typ: t}
	}
	return &Unknown{Cause: m.causeOfType(t), typ: t}
}

// causeOfType tells why nothing is known of a type.
func (m *Machine) causeOfType(t *Type) *Cause {
	if u := t.under(); u.Package != "" {
		return &Cause{Why: Outside, Node: m.Here(), Package: u.Package, Subject: u.Name}
	}
	return m.unmodelled("a type that could not be inferred")
}

// coerce gives v the type that it gets on assignment to a variable of type t,
// or to a new one if t is nil.
func (m *Machine) coerce(v Value, t *Type) Value {
	if s, isScalar := v.(Scalar); isScalar && s.isTyped() {
		return v
	}
	kind := t.under().kind
	switch x := v.(type) {
	case Scalar:
		switch {
		case kind == basicKind:
			return m.number(x.datum, t)
		case x.typ == untypedRune:
			return Scalar{x.datum, basicTypes["rune"]}
		case t != nil && t.Package != "" && kind == opaqueKind:
			return Scalar{x.datum, t}
		}
		return m.number(x.datum, defaultTypes[x.Kind()])
	case Nil:
		to := x
		if kind == interfaceKind {
			to.boxed = x.typ != nil
		} else if kind != opaqueKind {
			to = Nil{typ: t}
		}
		if to != x {
			return to
		}
	case *Unknown:
		if x.isNil && kind == interfaceKind {
			return unknown(x.Cause) // An interface that holds a nil pointer is not nil.
		}
		if mp, ok := decoratedMap(x.given).(Map); ok && kind == mapKind && mp.open != nil && m.sameType(mp, Nil{typ: t}) {
			return m.beforeRemovals(mp, x.Cause)
		}
	case Slice:
		if x.typ != t && (kind == sliceKind || kind == arrayKind) {
			x.typ = t
			return x
		}
	case Bytes:
		if kind == sliceKind {
			x.typ = t
			return x
		}
	case Map:
		if x.typ != t && kind == mapKind {
			return Map{t, x.table}
		}
	case *Func:
		if kind == funcKind && x.typ != t && (x.typ != nil || t.Name != "") {
			dup := *x
			dup.typ = t
			return &dup
		}
	case *Struct:
		if kind == structKind && x.typ != t && len(x.fields) == len(t.under().fields) {
			return x.as(t)
		}
	case Tuple, *Type, *imported, builtin:
		return unknown(m.CauseOf())
	}
	return v
}

// convert is t(v).
func (m *Machine) convert(v Value, t *Type) Value {
	u := t.under()
	toString := u.basic != nil && u.basic.Info()&types.IsString != 0
	switch x := v.(type) {
	case Scalar:
		text, isString := AsString(x)
		switch n, isInt := asInt(x); {
		case toString && isInt:
			return Scalar{str(string(rune(n))), t}
		case u.kind == basicKind:
			return m.number(x.datum, t)
		case isString && isByteSlice(t):
			return m.newBytes(text, t)
		case isString && u.kind == sliceKind && len(text) > maxCells:
			return unknown(m.tooLarge())
		case isString && u.kind == sliceKind:
			return m.coerce(m.fromHost([]rune(text)), t)
		case u.kind == opaqueKind:
			return Scalar{x.datum, t}
		}
	case Bytes:
		if text, ok := x.unchanged(); ok && toString {
			return Scalar{str(text), t}
		} else if toString || u.kind == arrayKind {
			return m.convert(m.expand(x), t)
		}
	case Slice, Nil:
		if toString {
			return m.stringOf(m.asSlice(x), t)
		} else if s := m.asSlice(x); u.kind == arrayKind && u.length >= 0 && s.unknownLen == nil {
			if len(s.cells) < u.length {
				return m.abort("a slice is too short for its conversion")
			}
			return Slice{typ: t, cells: m.cloneCells(s.cells[:u.length])}
		}
	case Pointer:
		if same, _ := m.identical(m.TypeOf(x), t); u.kind == pointerKind && !same {
			return m.convertPointer(x, t.Elem())
		}
	}
	return m.coerce(v, t)
}

// A structView names the fields of a struct variable, seen as one of a type.
type structView struct {
	firstField *Cell
	typ        *Type
}

// convertPointer returns a pointer to the same variable as one of another type, as
// an UnmarshalJSON method often asks for. The two structs share their fields' cells.
func (m *Machine) convertPointer(p Pointer, elem *Type) Value {
	s, isStruct := m.load(p.cell).(*Struct)
	if !isStruct || len(s.fields) == 0 || len(s.fields) != len(elem.under().fields) {
		cause := m.unmodelled("a conversion between pointer types")
		m.escape(p, cause)
		return unknown(cause)
	}
	view := structView{s.field(0), elem}
	if m.views[structView{view.firstField, s.typ}] = p.cell; m.views[view] == nil {
		m.spend(2 * cellSize)
		m.views[view] = &Cell{value: s.as(elem), typ: elem, created: p.cell.created}
	}
	return Pointer{m.views[view]}
}

// stringOf converts bytes or runes to a string type.
func (m *Machine) stringOf(s Slice, t *Type) Value {
	if s.unknownLen != nil {
		return unknown(s.unknownLen)
	}
	m.work(len(s.cells))
	m.spend(len(s.cells))
	var text []byte
	for i := range s.cells {
		v := m.load(&s.cells[i])
		switch n, ok := asInt(v); {
		case !ok:
			return unknown(m.CauseOf(v))
		case s.typ.Elem().under() == basicTypes["rune"]:
			text = append(text, string(rune(n))...)
		default:
			text = append(text, byte(n))
		}
	}
	return Scalar{str(string(text)), t}
}

// decoratedMap returns the map that a call is given with nothing to filter it by, or nil.
// If the call returns a map of that type, it is taken to be this one. The map has escaped,
// so the answer is incomplete either way, and its known entries are the best that can be told.
func decoratedMap(args []Value) (mp Value) {
	for _, arg := range args {
		switch arg.(type) {
		case Map:
			mp = cmp.Or(mp, arg)
		case *Func, Slice:
			return nil
		case Scalar:
			if _, isString := AsString(arg); isString && mp != nil {
				return nil // It may be a key, or the start of some.
			}
		}
	}
	return mp
}
