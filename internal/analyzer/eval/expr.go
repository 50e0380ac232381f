package eval

import (
	"go/ast"
	"go/constant"
	"go/token"
	"strings"
)

// eval evaluates an expression in the current scope.
func (m *Machine) eval(expr ast.Expr) Value {
	m.descend()
	v := m.evalNode(expr)
	m.ascend()
	return v
}

func (m *Machine) evalNode(expr ast.Expr) Value {
	switch e := expr.(type) {
	case *ast.Ident:
		return m.load(m.lookup(m.frame.scope, e))
	case *ast.BasicLit:
		return m.basicLit(e)
	case *ast.ParenExpr:
		return m.eval(e.X)
	case *ast.SelectorExpr, *ast.StarExpr:
		return m.load(m.ref(expr))
	case *ast.CallExpr:
		return m.evalCall(e)
	case *ast.CompositeLit:
		return m.literal(e, nil)
	case *ast.FuncLit:
		m.spend(closureSize)
		return &Func{lit: e, scope: m.frame.scope}
	case *ast.UnaryExpr:
		return m.unary(e)
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			return m.logical(e)
		}
		if left, ok := e.X.(*ast.BinaryExpr); ok && e.Op == token.ADD && left.Op == token.ADD {
			return m.sum(e)
		}
		return m.binary(e.Op, m.eval(e.X), m.eval(e.Y))
	case *ast.IndexExpr:
		v, _ := m.index(e, true)
		return v
	case *ast.IndexListExpr:
		return m.instance(m.eval(e.X), e.Indices...)
	case *ast.SliceExpr:
		return m.slice(e)
	case *ast.TypeAssertExpr:
		v, ok := m.assert(e)
		if ok == falseValue {
			return m.abort("a type assertion fails")
		}
		return v
	}
	return m.resolveType(m.frame.scope, expr)
}

func (m *Machine) basicLit(e *ast.BasicLit) Value {
	m.steps += len(e.Value) / 64
	v := constant.MakeFromLiteral(e.Value, e.Kind, 0)
	switch {
	case v.Kind() == constant.Unknown || v.Kind() == constant.Complex:
		return unknown(m.unmodelled("the number " + e.Value))
	case e.Kind == token.CHAR:
		return Scalar{v, untypedRune}
	}
	return Scalar{v, nil}
}

// evalIn evaluates an expression that belongs to another scope.
func (m *Machine) evalIn(sc scope, expr ast.Expr) (v Value) {
	m.within(sc, expr, func() { v = m.eval(expr) })
	return v
}

// within runs f in a frame of its own, for code outside any function.
func (m *Machine) within(sc scope, node ast.Node, f func()) {
	outer := m.node
	m.frame, m.node = &frame{scope: sc, caller: m.frame, site: outer}, node
	f()
	m.frame, m.node = m.frame.caller, outer
}

// evalAll evaluates the right side of an assignment to n operands.
func (m *Machine) evalAll(exprs []ast.Expr, n int) []Value {
	if len(exprs) == 1 && n > 1 {
		return m.spread(m.evalTwo(exprs[0], true), n)
	}
	values := make(Tuple, len(exprs))
	for i, expr := range exprs {
		if values[i] = m.eval(expr); n > 1 {
			values[i] = m.clone(values[i])
		}
	}
	return m.spread(values, n)
}

// evalTwo evaluates an expression that is assigned to several operands.
func (m *Machine) evalTwo(expr ast.Expr, valueUsed bool) Value {
	switch e := ast.Unparen(expr).(type) {
	case *ast.IndexExpr:
		v, ok := m.index(e, valueUsed)
		return Tuple{v, ok}
	case *ast.TypeAssertExpr:
		v, ok := m.assert(e)
		return Tuple{v, ok}
	}
	return m.eval(expr)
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

// assumeNoError makes the last of values nil if outside code returned it and
// the variable that takes it is named like an error. No types are at hand to tell.
func assumeNoError(last ast.Expr, values []Value) {
	id, isName := last.(*ast.Ident)
	u, isUnknown := values[len(values)-1].(*Unknown)
	if !isName || !isUnknown || !u.fromCall {
		return
	}
	if name := strings.TrimRight(id.Name, "0123456789"); name == "e" && len(values) > 1 || name == "err" ||
		strings.HasSuffix(name, "Err") || len(name) > 3 && name[:3] == "err" && token.IsExported(name[3:]) {
		values[len(values)-1] = Nil{}
	}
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
		return m.selector(e)
	case *ast.StarExpr:
		switch v := m.eval(e.X).(type) {
		case Pointer:
			return v.cell
		case *Type:
			return temporary(&Type{kind: pointerKind, elem: v})
		case Nil:
			return temporary(m.abort("a nil pointer is dereferenced"))
		default:
			return temporary(unknown(m.CauseOf(v)))
		}
	case *ast.IndexExpr:
		x := m.eval(e.X)
		if s, ok := m.Indirect(x).(Slice); ok {
			return m.element(s, m.eval(e.Index), true)
		}
		v, _ := m.indexOf(x, e, true)
		return temporary(v)
	}
	v := m.eval(expr)
	if _, isType := v.(*Type); isType {
		return temporary(v)
	}
	return m.newCell(nil, v)
}

func (m *Machine) selector(e *ast.SelectorExpr) *Cell {
	owner, name := m.ref(e.X), e.Sel.Name
	switch v := owner.value.(type) {
	case imported:
		return m.qualified(v, e)
	case *Type:
		return temporary(methodExpression(name))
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
		v = Pointer{m.deref(owner)}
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

// assert evaluates x.(T), and whether it holds.
func (m *Machine) assert(e *ast.TypeAssertExpr) (v, ok Value) {
	v, t := m.eval(e.X), opaqueType
	if e.Type != nil {
		t = m.resolveType(m.frame.scope, e.Type)
	}
	switch holds, cause := m.hasType(v, t); {
	case cause != nil:
		return v, unknown(cause)
	case holds:
		return m.coerce(v, t), trueValue
	}
	return m.zero(t, m.clock), falseValue
}
