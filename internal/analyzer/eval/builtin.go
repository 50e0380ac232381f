package eval

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
)

func (m *Machine) evalBuiltin(name builtin, e *ast.CallExpr) Value {
	if name == "recover" {
		return m.recover()
	} else if len(e.Args) == 0 {
		return Tuple{}
	}
	switch name {
	case "make":
		return m.make(m.resolveType(m.frame.scope, e.Args[0]), m.evalAll(e.Args[1:], len(e.Args)-1))
	case "new":
		v := m.eval(e.Args[0])
		if _, isUnknown := v.(*Unknown); isUnknown && !isName(e.Args[0]) {
			return Pointer{m.newCell(nil, v)}
		} else if _, isType := v.(*Type); isType || isUnknown {
			return Pointer{m.newCell(asType(v), nil)}
		}
		return Pointer{m.newCell(nil, v)}
	}
	args, _ := m.arguments(name, e)
	return m.builtin(name, args, e)
}

// builtin calls a predeclared function whose arguments are values.
func (m *Machine) builtin(name builtin, args []Value, e *ast.CallExpr) Value {
	if len(args) == 0 {
		return unknown(m.CauseOf())
	}
	switch name {
	case "len", "cap":
		return m.length(args[0], name == "cap")
	case "append":
		return m.append(args, e)
	case "copy":
		return m.copy(m.asSlice(args[0]), m.asSlice(args[len(args)-1]), e)
	case "delete":
		switch mp := args[0].(type) {
		case Map:
			m.remove(mp, args[len(args)-1])
		case *Unknown:
			m.removeFromUnknown(mp, args[len(args)-1])
		}
	case "clear":
		m.clear(args[0])
	case "min":
		return m.extreme(token.LSS, args)
	case "max":
		return m.extreme(token.GTR, args)
	case "panic":
		message, _ := AsString(m.sprint(args[:1]))
		return m.panic(m.coerce(args[0], anyType), "panic: "+message)
	}
	return unknown(m.unmodelled("the result of " + string(name)))
}

func (m *Machine) make(t *Type, sizes []Value) Value {
	switch t.under().kind {
	case mapKind:
		room := 0
		for _, size := range sizes {
			room, _ = asInt(size)
		}
		return m.newMap(t, room)
	case chanKind:
		return &Unknown{Cause: m.unmodelled("a channel"), typ: t, nonNil: true}
	case sliceKind:
		if len(sizes) == 0 {
			break
		}
		length, known := asInt(sizes[0])
		if !known || length > maxCells {
			cause := m.CauseOf(sizes[0])
			if known {
				cause = m.tooLarge()
			}
			return Slice{typ: t, unknownLen: cause, open: cause}
		} else if length < 0 {
			return m.abort("a slice's length is negative")
		}
		capacity, known := asInt(sizes[len(sizes)-1])
		if known && capacity < length {
			return m.abort("a slice's capacity is less than its length")
		}
		return Slice{typ: t, cells: m.makeCells(length, max(length, min(capacity, maxCells)), t.Elem())}
	}
	return &Unknown{Cause: m.causeOfType(t), typ: t, nonNil: true}
}

func (m *Machine) length(v Value, capacity bool) Value {
	if s, ok := AsString(v); ok {
		return Int(len(s))
	}
	if b, ok := v.(Bytes); ok && !capacity {
		return Int(b.high - b.low)
	}
	if mp, ok := v.(Map); ok {
		if mp.unknownLen != nil {
			return unknown(mp.unknownLen)
		}
		return Int(mp.size)
	}
	switch s := m.asSlice(v); {
	case s.unknownLen != nil:
		return unknown(s.unknownLen)
	case capacity:
		return Int(cap(s.cells))
	default:
		return Int(len(s.cells))
	}
}

func (m *Machine) append(args []Value, e *ast.CallExpr) Value {
	s := m.asSlice(args[0])
	if !e.Ellipsis.IsValid() {
		s = m.grow(s, len(args)-1)
		for i, v := range args[1:] {
			s = m.appendCell(s, temporary(v), e.Args[min(i+1, len(e.Args)-1)])
		}
	} else {
		rest := m.asSlice(args[len(args)-1])
		// The two may overlap, as when an element is cut out.
		s = m.grow(s, len(rest.cells))
		for _, cell := range m.snapshot(rest.cells) {
			s = m.appendCell(s, &cell, e)
		}
		s.unknownLen, s.open = cmp.Or(s.unknownLen, rest.unknownLen), cmp.Or(s.open, rest.open)
	}
	if s.cells == nil && s.unknownLen == nil {
		return args[0]
	}
	return s
}

// snapshot returns what some cells hold now, for a copy that may overwrite them as it goes.
func (m *Machine) snapshot(cells []Cell) []Cell {
	cells = slices.Clone(cells)
	for i := range cells {
		cells[i].value = m.clone(cells[i].value)
	}
	return cells
}

func (m *Machine) copy(dst, src Slice, e *ast.CallExpr) Value {
	if cause := cmp.Or(dst.unknownLen, src.unknownLen); cause != nil {
		m.escape(dst, cause)
		m.escape(src, cause)
		return unknown(cause)
	}
	n := min(len(dst.cells), len(src.cells))
	for i, cell := range m.snapshot(src.cells[:n]) {
		m.copyCell(&dst.cells[i], &cell, e)
		dst.cells[i].setEscaped(cmp.Or(dst.cells[i].escaped(), cell.escaped()))
	}
	return Int(n)
}

func (m *Machine) clear(v Value) {
	switch v := v.(type) {
	case Map:
		elements, _ := m.Elements(v)
		for _, element := range elements {
			m.remove(v, element.Key)
		}
	case *Unknown:
		m.removeFromUnknown(v, v)
	case Bytes:
		m.clear(m.expand(v))
	case Slice:
		m.work(len(v.cells))
		for i := range v.cells {
			m.store(&v.cells[i], m.zero(v.typ.Elem(), m.clock))
		}
	}
}

func (m *Machine) extreme(op token.Token, args []Value) Value {
	best := args[0]
	for _, v := range args[1:] {
		better, cause := m.truth(m.binary(op, v, best))
		if cause != nil {
			return unknown(cause)
		} else if better {
			best = v
		}
	}
	return best
}
