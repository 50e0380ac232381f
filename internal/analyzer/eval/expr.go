package eval

import (
	"go/ast"
	"go/constant"
	"go/token"
	"strconv"
)

// eval evaluates an expression in the current scope.
func (m *Machine) eval(expr ast.Expr) Value {
	v, _ := m.evalNode(expr)
	return v
}

// evalNode returns an expression's value and, if it has one at hand, its declared type.
func (m *Machine) evalNode(expr ast.Expr) (Value, *Type) {
	if name, isName := expr.(*ast.Ident); isName {
		m.tick()
		cell := m.lookup(m.frame.scope, name)
		return m.load(cell), cell.typ
	}
	m.descend()
	v, t := m.evalCompound(expr)
	m.ascend()
	return v, t
}

func (m *Machine) evalCompound(expr ast.Expr) (Value, *Type) {
	switch e := expr.(type) {
	case *ast.SelectorExpr:
		cell := m.selector(e, true)
		return m.load(cell), cell.typ
	case *ast.StarExpr:
		cell := m.refNode(e)
		return m.load(cell), cell.typ
	case *ast.ParenExpr:
		return m.evalTyped(e.X)
	case *ast.CallExpr:
		v := m.evalCall(e)
		if len(m.frame.returned) == 1 {
			return v, m.frame.returned[0]
		}
		return v, nil
	case *ast.IndexExpr:
		v, _, elem := m.index(e, true)
		return v, elem
	case *ast.TypeAssertExpr:
		v, ok, t := m.assert(e)
		if holds, cause := m.truth(ok); cause != nil {
			m.mayPanic(cause)
		} else if !holds {
			return m.abort("a type assertion fails"), nil
		}
		return v, t
	}
	return m.evalConcrete(expr), nil
}

// evalConcrete evaluates the expressions that never have an interface type.
func (m *Machine) evalConcrete(expr ast.Expr) Value {
	switch e := expr.(type) {
	case *ast.BasicLit:
		return m.basicLit(e, nil)
	case *ast.CompositeLit:
		return m.literal(e, nil)
	case *ast.FuncLit:
		m.spend(closureSize)
		return &Func{lit: e, scope: m.frame.kept()}
	case *ast.UnaryExpr:
		return m.unary(e)
	case *ast.BinaryExpr:
		return m.evalBinary(e)
	case *ast.IndexListExpr:
		return m.instance(m.eval(e.X), e.Indices...)
	case *ast.SliceExpr:
		return m.slice(e)
	}
	return m.resolveType(m.frame.scope, expr)
}

func (m *Machine) evalBinary(e *ast.BinaryExpr) Value {
	switch left, _ := e.X.(*ast.BinaryExpr); {
	case e.Op == token.LAND || e.Op == token.LOR:
		return m.logical(e)
	case e.Op == token.EQL || e.Op == token.NEQ:
		x, y := m.compared(m.evalOperand(e.X), m.evalOperand(e.Y))
		if isUncomparable(x) && isUncomparable(y) && m.sameType(x, y) && !m.frame.inModel() {
			return m.abort("values of a type that has no equality are compared")
		}
		return m.binary(e.Op, x, y)
	case e.Op == token.ADD && left != nil && left.Op == token.ADD:
		return m.sum(e)
	}
	start := m.clock
	operands := []Value{m.eval(e.X), m.eval(e.Y)}
	m.reread([]ast.Expr{e.X, e.Y}, operands, start)
	return m.binary(e.Op, operands[0], operands[1])
}

// basicLit evaluates a literal. It has no type, unless it is a string and t is set.
func (m *Machine) basicLit(e *ast.BasicLit, t *Type) Value {
	m.steps += len(e.Value) / 64
	key := typedLiteral{e.Value, t}
	hash := key.hash()
	known := m.recentLiterals.get(key, hash)
	if known != nil {
		return known
	}
	if known = literalValue(e, t); known == nil {
		return unknown(m.unmodelled("the number " + e.Value))
	}
	m.recentLiterals.put(key, hash, known)
	return known
}

// literalValue returns nil for a number that is complex or too large.
func literalValue(e *ast.BasicLit, t *Type) Value {
	if e.Kind == token.STRING {
		text, _ := strconv.Unquote(e.Value) // The parser has checked it.
		return Scalar{str(text), t}
	}
	switch v := constant.MakeFromLiteral(e.Value, e.Kind, 0); {
	case v.Kind() == constant.Unknown || v.Kind() == constant.Complex:
		return nil
	case e.Kind == token.CHAR:
		return Scalar{v, untypedRune}
	default:
		return Scalar{v, nil}
	}
}

// evalIn evaluates an expression that belongs to another scope.
func (m *Machine) evalIn(sc scope, expr ast.Expr) (v Value) {
	m.within(sc, expr, func() { v = m.eval(expr) })
	return v
}

// within runs f in a frame of its own, for code outside any function.
func (m *Machine) within(sc scope, node ast.Node, f func()) {
	outer := m.node
	m.frame, m.node = &frame{scope: sc, caller: m.frame, site: outer, declaration: node}, node
	f()
	m.frame, m.node = m.frame.caller, outer
}

// evalAll evaluates the right side of an assignment to n operands.
func (m *Machine) evalAll(exprs []ast.Expr, n int) []Value {
	values, _ := m.evalAllTyped(exprs, n, true)
	return values
}

// evalAllTyped is evalAll that also returns the values' interface types.
// firstUsed is false if the first operand is blank.
func (m *Machine) evalAllTyped(exprs []ast.Expr, n int, firstUsed bool) ([]Value, interfaceTypes) {
	if len(exprs) == 1 && n > 1 {
		return m.evalTuple(exprs[0], n, firstUsed)
	}
	values, interfaces, start := m.pushOperands(len(exprs)), interfaceTypes(nil), m.clock
	for i, expr := range exprs {
		var iface *Type
		if values[i], iface = m.evalTyped(expr); n > 1 {
			values[i] = m.clone(values[i])
		}
		interfaces = interfaces.with(i, iface)
	}
	m.reread(exprs, values, start)
	return m.fit(values, n), interfaces
}

// evalTuple evaluates an expression that is assigned to n operands.
func (m *Machine) evalTuple(expr ast.Expr, n int, firstUsed bool) ([]Value, interfaceTypes) {
	switch e := ast.Unparen(expr).(type) {
	case *ast.IndexExpr:
		v, ok, elem := m.index(e, firstUsed)
		return m.fit(append(m.pushOperands(2)[:0], v, ok), n), interfaceTypes(nil).with(0, ifInterface(elem))
	case *ast.TypeAssertExpr:
		v, ok, t := m.assert(e)
		return m.fit(append(m.pushOperands(2)[:0], v, ok), n), interfaceTypes{t}
	case *ast.CallExpr:
		v := m.eval(expr)
		return m.spread(v, n), m.frame.returned
	}
	return m.spread(m.eval(expr), n), nil
}

// fit returns values if there are n of them, as in code that compiles, and else n unknowns.
func (m *Machine) fit(values []Value, n int) []Value {
	if len(values) == n {
		return values
	}
	return m.spread(Tuple(values), n)
}

// spread returns the n values that v stands for.
func (m *Machine) spread(v Value, n int) []Value {
	if tuple, ok := v.(Tuple); ok && len(tuple) == n {
		return tuple
	}
	values := make([]Value, n)
	for i := range values {
		values[i] = unknown(m.CauseOf(v))
	}
	if u, ok := v.(*Unknown); ok && n > 0 {
		values[n-1] = u
	}
	return values
}

// ref returns the cell that an expression denotes, or a temporary one with its value.
func (m *Machine) ref(expr ast.Expr) *Cell {
	m.descend()
	cell := m.refNode(expr)
	m.ascend()
	return cell
}

func (m *Machine) refNode(expr ast.Expr) *Cell {
	switch e := expr.(type) {
	case *ast.Ident:
		return m.lookup(m.frame.scope, e)
	case *ast.ParenExpr:
		return m.ref(e.X)
	case *ast.SelectorExpr:
		return m.selector(e, false)
	case *ast.StarExpr:
		switch v := m.eval(e.X).(type) {
		case Pointer:
			return v.cell
		case *Type:
			return temporary(&Type{kind: pointerKind, elem: v})
		case Nil:
			return temporary(m.abort("a nil pointer is dereferenced"))
		default:
			m.noteUse(v)
			m.mayPanic(m.CauseOf(v))
			return temporary(unknown(m.CauseOf(v)))
		}
	case *ast.IndexExpr:
		x := m.eval(e.X)
		switch m.Indirect(x).(type) {
		case Slice, Bytes:
			return m.element(m.asSlice(x), m.eval(e.Index), true)
		}
		v, _ := m.indexOf(x, e, true)
		return temporary(v)
	}
	v := m.eval(expr)
	if _, isType := v.(*Type); isType {
		return temporary(v)
	}
	return &Cell{value: m.own(expr, m.coerce(v, nil)), created: m.clock}
}

// selector returns the cell of x.name. isRead says that the caller only loads it.
func (m *Machine) selector(e *ast.SelectorExpr, isRead bool) *Cell {
	owner, name := m.ref(e.X), e.Sel.Name
	switch v := owner.value.(type) {
	case *imported:
		m.demand(v)
		m.demandPlain(v, name)
		return m.qualified(v, e)
	case *Type:
		return temporary(methodExpression(name))
	}
	if s, ok := m.load(m.deref(owner)).(*Struct); ok {
		// Most selectors name a struct's own field, which nothing can hide.
		if i := s.typ.fieldIndex(name); i >= 0 && isRead {
			return m.fieldToRead(s, i)
		} else if i >= 0 {
			return s.field(i)
		}
	}
	if cell := m.selectMember(owner, name); cell != nil {
		return cell
	}
	v := m.load(owner)
	t := m.TypeOf(v).Base()
	if isNil(v) && t == nil && !owner.typ.is(opaqueKind) {
		return temporary(m.abort("a method of a nil interface is called"))
	}
	if t == nil {
		t = owner.typ
	}
	// A model leaves out most members, and an absent type has only unknown ones.
	cause := &Cause{Why: Undeclared, Node: e, Subject: name}
	if outside := m.outsidePart(t, 0); outside != nil {
		cause = &Cause{Why: Outside, Node: e, Package: outside.Package, Subject: outside.Name + "." + name}
	}
	if _, ok := m.Indirect(v).(*Struct); ok {
		v = m.pointerToCell(m.deref(owner))
	}
	return temporary(&Unknown{Cause: cause, recv: v})
}

// outsidePart returns t, or a type that it embeds, if that is a model's or opaque.
func (m *Machine) outsidePart(t *Type, depth int) *Type {
	if t == nil || depth > 8 {
		return nil
	} else if t.Package != "" && (t.kind == opaqueKind || m.prog.IsModel(t.Package)) {
		return t
	}
	for _, f := range t.under().fields {
		if f.embedded {
			if outside := m.outsidePart(f.typ.Base(), depth+1); outside != nil {
				return outside
			}
		}
	}
	return nil
}

// methodExpression returns T.name, which takes the receiver as its first argument.
func methodExpression(name string) Value {
	return &Func{native: func(m *Machine, args []Value) Value {
		if len(args) == 0 {
			return unknown(m.CauseOf())
		}
		return m.Call(m.Member(args[0], name), args[1:]...)
	}}
}

// assert evaluates x.(T). It also returns whether the assertion holds, and T.
func (m *Machine) assert(e *ast.TypeAssertExpr) (v, ok Value, t *Type) {
	v, t = m.eval(e.X), opaqueType
	if e.Type != nil {
		t = m.resolveType(m.frame.scope, e.Type)
	}
	switch holds, cause := m.hasType(v, t); {
	case cause != nil:
		return v, unknown(cause), t
	case holds:
		return m.coerce(v, t), trueValue, t
	}
	return m.zero(t, m.clock), falseValue, t
}

// reread updates the values of the variables among some operands, if a function was called since a time.
// Go leaves the order open, and its compiler reads a variable after the calls beside it.
func (m *Machine) reread(operands []ast.Expr, values []Value, since int) {
	for i := 0; m.clock != since && i < len(operands)-1; i++ {
		if _, isUnknown := values[i].(*Unknown); !isUnknown && isVariable(operands[i]) {
			values[i] = m.clone(m.eval(operands[i]))
		}
	}
}
