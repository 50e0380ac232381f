package eval

import (
	"go/ast"
	"go/token"
	"iter"
	"slices"
)

// literal evaluates a composite literal. implied is its type if it names none.
func (m *Machine) literal(lit *ast.CompositeLit, implied *Type) (v Value) {
	if m.isWanted(lit) {
		m.InFull(func() { v = m.literal(lit, implied) })
		return v
	}
	t := implied
	if lit.Type != nil {
		m.demandType(lit.Type)
		t = m.resolveType(m.frame.scope, lit.Type)
	} else if t.is(pointerKind) {
		return m.addressOf(m.newCell(t.Elem(), m.part(lit, t.Elem())))
	}
	if t == nil {
		t = opaqueType
	}
	if skipped := m.skipLiteral(lit, t); skipped != nil {
		return skipped
	}
	if m.mayIsolate() && !m.frame.inModel() && m.cfg.Isolated(t) {
		if cause := m.Isolate(func() { v = m.literal(lit, implied) }); cause != nil {
			return &Unknown{Cause: cause, typ: t, nonNil: true}
		}
		return v
	}
	elements := must(m.prog.Elements(lit))
	switch t.under().kind {
	case structKind:
		return m.structLiteral(elements, t)
	case sliceKind, arrayKind:
		return m.sliceLiteral(elements, t)
	case mapKind:
		mp, trail := m.newMap(t, len(elements)), m.trail
		for _, element := range elements {
			if key, value := split(element); key != nil {
				m.put(mp, m.part(key, t.under().key), m.part(value, t.Elem()), element)
				m.trail = trail
			}
		}
		return mp
	}
	cause := m.causeOfType(t)
	if cause.Node = lit; slices.Contains(m.cfg.NotHarmless, t.Name) {
		cause = m.consequence(cause)
	}
	for _, element := range elements {
		_, value := split(element)
		m.keep(m.part(value, t), cause)
	}
	return &Unknown{Cause: cause, typ: t, nonNil: true}
}

// part evaluates a part of a literal, which may itself be one that leaves out its type.
func (m *Machine) part(expr ast.Expr, t *Type) Value {
	if text, ok := expr.(*ast.BasicLit); ok && text.Kind == token.STRING && t.is(basicKind) {
		// Large tables are mostly these, so they get their type at once.
		m.tick()
		return m.basicLit(text, t)
	}
	lit, ok := expr.(*ast.CompositeLit)
	if !ok {
		return m.eval(expr)
	}
	m.descend()
	v := m.literal(lit, t)
	m.ascend()
	return v
}

func split(element ast.Expr) (key, value ast.Expr) {
	if pair, ok := element.(*ast.KeyValueExpr); ok {
		return pair.Key, pair.Value
	}
	return nil, element
}

// variablesLast yields the elements of a literal in the order in which Go's compiler
// evaluates them: it reads a variable after the calls beside it.
func variablesLast(elements []ast.Expr) iter.Seq2[int, ast.Expr] {
	return func(yield func(int, ast.Expr) bool) {
		for _, variables := range [2]bool{false, true} {
			for i, element := range elements {
				if _, value := split(element); isVariable(value) == variables && !yield(i, element) {
					return
				}
			}
		}
	}
}

func (m *Machine) structLiteral(elements []ast.Expr, t *Type) Value {
	s, fields, cells := m.newStruct(t, m.clock), t.under().fields, make([]Cell, len(elements))
	for i, element := range variablesLast(elements) {
		key, value := split(element)
		cell := &cells[i]
		name, keyed := key.(*ast.Ident)
		if keyed {
			i = t.fieldIndex(name.Name)
		}
		if v := m.evalField(t, LastName(key), value); i >= 0 && i < len(fields) {
			*cell = s.initial(fields[i].typ, m.own(value, m.coerce(v, fields[i].typ)))
			s.fields[i] = cell
		} else if keyed {
			// A model leaves out the fields that decide nothing.
			m.keep(v, &Cause{Why: Outside, Node: name, Package: t.Package, Subject: t.Name + "." + name.Name})
		}
	}
	return s
}

func (m *Machine) sliceLiteral(elements []ast.Expr, t *Type) Value {
	length := max(len(elements), t.under().length)
	s, trail := Slice{typ: t, cells: m.makeCells(length, length, t.Elem())}, m.trail
	indexes, i := make([]int, len(elements)), 0
	for n, element := range elements {
		key, _ := split(element)
		if key != nil {
			index := m.eval(key)
			if n, known := asInt(index); known && n >= 0 {
				i = min(n, maxMemory)
			} else {
				i, s.unknownLen = len(s.cells), m.CauseOf(index)
			}
		}
		if more := i + 1 - len(s.cells); more > 0 {
			s.cells = append(s.cells, m.makeCells(more, more, t.Elem())...)
		}
		indexes[n], i = i, i+1
	}
	for n, element := range variablesLast(elements) {
		_, value := split(element)
		cell := &s.cells[indexes[n]]
		cell.value = m.own(value, m.coerce(m.part(value, t.Elem()), t.Elem()))
		cell.origin, m.trail = m.writeStep(element, nil), trail
	}
	s.cells = slices.Clip(s.cells)
	return s
}
