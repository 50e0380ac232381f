package eval

import (
	"go/ast"
	"go/token"
)

// index evaluates x[i]. It also returns whether a map has the key, and the element type.
func (m *Machine) index(e *ast.IndexExpr, valueUsed bool) (v, found Value, elem *Type) {
	x := m.eval(e.X)
	v, found = m.indexOf(x, e, valueUsed)
	switch x := x.(type) {
	case Map, Slice, Nil, Pointer:
		elem = m.TypeOf(x).Base().Elem()
	}
	return v, found, elem
}

func (m *Machine) indexOf(x Value, e *ast.IndexExpr, valueUsed bool) (v, found Value) {
	switch x.(type) {
	case *Type, *Func:
		return m.instance(x, e.Index), trueValue
	}
	key := m.eval(e.Index)
	switch x := x.(type) {
	case Map:
		return m.lookUp(x, key, e, valueUsed)
	case Nil:
		if !x.typ.is(sliceKind) {
			return m.zero(x.typ.Elem(), m.clock), falseValue
		}
	case Bytes:
		text, unchanged := x.unchanged()
		if i, known := asInt(key); unchanged && known && i >= 0 && i < len(text) {
			return m.convert(Int(int(text[i])), x.typ.Elem()), trueValue
		}
	case *Unknown:
		m.mayPanic(x.Cause)
		return &Unknown{Cause: x.Cause, recv: x.recv}, unknown(x.Cause)
	case Scalar:
		s, isString := AsString(x)
		i, isInt := asInt(key)
		if !isString || !isInt {
			return unknown(m.CauseOf(key)), trueValue
		} else if i < 0 || i >= len(s) {
			return m.abort("an index is out of range"), trueValue
		}
		return m.fromHost(s[i]), trueValue
	}
	return m.load(m.element(m.asSlice(x), key, valueUsed)), trueValue
}

func (m *Machine) lookUp(mp Map, key Value, e *ast.IndexExpr, valueUsed bool) (v, found Value) {
	entry, cause := m.find(mp, key)
	switch {
	case cause != nil:
		m.cfg.EnvProbe.meetKeys(cause, mp)
		// What is read may be any entry, and the program may go on to change it.
		if valueUsed && entry != nil {
			m.escape(entry.value, cause)
		} else if valueUsed && !mp.typ.Elem().is(basicKind) {
			for _, entry := range mp.entries {
				m.escape(entry.value, cause)
			}
		}
		return unknown(cause), unknown(cause)
	case entry == nil || m.observeLookup(e, entry):
		return m.zero(mp.typ.Elem(), m.clock), falseValue
	}
	v = m.load(&entry.Cell)
	if _, isScalar := v.(Scalar); valueUsed && !isScalar {
		m.noteLookup(entry.origin, v)
		// An assignment to an older variable cannot be told from the bindings.
		if assign, ok := m.node.(*ast.AssignStmt); !ok || assign.Tok == token.DEFINE {
			m.trail.lookup, m.trail.vars = e, m.frame.vars
		}
	}
	return v, trueValue
}

// element returns the cell of s[index]. If that could be any of them, all escape.
func (m *Machine) element(s Slice, index Value, read bool) *Cell {
	i, ok := asInt(index)
	switch {
	case !ok || s.unknownLen != nil:
		cause := m.CauseOf(index, s)
		m.mayPanic(cause)
		if !read && !m.frame.inModel() {
			m.mayReplaceElements(s, cause)
		}
		if !read || !s.typ.Elem().is(basicKind) {
			m.escape(s, cause)
		}
		return temporary(unknown(cause))
	case i < 0 || i >= len(s.cells):
		return temporary(m.abort("an index is out of range"))
	case read:
		m.noteLookup(s.cells[i].origin, s.cells[i].value)
		m.observeVisit(m.frame.forLoop, Element{index, s.cells[i].value, s.cells[i].origin, nil})
	}
	return &s.cells[i]
}

// instance applies type arguments to a generic function or type.
func (m *Machine) instance(x Value, args ...ast.Expr) Value {
	switch x := x.(type) {
	case *Type:
		return m.instantiate(x, m.resolveTypes(m.frame.scope, args...))
	case *Func:
		fn := *x
		fn.typeArgs = m.resolveTypes(m.frame.scope, args...)
		return &fn
	}
	return x
}

func (m *Machine) slice(e *ast.SliceExpr) Value {
	x := m.eval(e.X)
	text, isString := AsString(x)
	var s Slice
	bounds := [3]int{0, len(text), len(text)}
	b, isBytes := x.(Bytes)
	if isBytes {
		bounds = [3]int{0, b.high - b.low, b.limit - b.low}
	} else if !isString {
		if s = m.asSlice(x); s.typ.is(arrayKind) {
			s.typ = sliceOf(s.typ.Elem())
		}
		bounds = [3]int{0, len(s.cells), cap(s.cells)}
	}
	limit, cause := bounds[2], s.unknownLen
	for i, expr := range [3]ast.Expr{e.Low, e.High, e.Max} {
		if expr != nil {
			v := m.eval(expr)
			var known bool
			if bounds[i], known = asInt(v); !known {
				cause = m.CauseOf(v)
			}
		}
	}
	low, high, capacity := bounds[0], bounds[1], bounds[2]
	switch {
	case e.Low == nil && e.High == nil && !isString && !isBytes && !isNil(x):
		return s
	case cause != nil:
		m.escape(x, cause)
		m.mayPanic(cause)
		return unknown(cause)
	case low < 0 || low > high || high > capacity || capacity > limit:
		return m.abort("a slice's bounds are out of range")
	case isString:
		return Scalar{str(text[low:high]), m.TypeOf(x)}
	case isBytes:
		return resliceBytes(b, low, high, capacity)
	case isNil(x):
		return x
	}
	s.cells = s.cells[low:high:capacity]
	return s
}
