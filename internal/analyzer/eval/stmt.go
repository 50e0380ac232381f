package eval

import (
	"go/ast"
	"go/constant"
	"go/token"
	"slices"
)

// A flow says where a statement sends control. The zero value is the next statement.
type flow struct {
	kind  token.Token // BREAK, CONTINUE, RETURN, GOTO or FALLTHROUGH
	label string
}

var next flow

// failing labels a return with an error that keeps the goal from being reached. No label of a program is spelt so.
const failing = "!"

var one Value = Scalar{constant.MakeInt64(1), nil}

// is reports whether f is a jump of a kind that a statement with a label takes.
func (f flow) is(kind token.Token, label string) bool {
	return f.kind == kind && (f.label == "" || f.label == label)
}

// A block is what ends with a block of code: its names, and what it looked up.
type block struct {
	vars  *binding
	trail *Step
}

func (m *Machine) openBlock() block { return block{m.frame.vars, m.trail} }

func (m *Machine) closeBlock(b block) {
	m.unbind(m.frame, b.vars)
	m.rewind(b.trail)
}

func (m *Machine) execBlock(list []ast.Stmt) flow {
	b := m.openBlock()
	f := m.execList(list, b.vars)
	m.closeBlock(b)
	return f
}

func (m *Machine) execList(list []ast.Stmt, start *binding) flow {
	for i := 0; i < len(list); i++ {
		m.frame.statements = list[i:]
		f := m.exec(list[i], "", start)
		if f.kind == token.GOTO {
			m.work(len(list))
			target := slices.IndexFunc(list, func(s ast.Stmt) bool {
				labeled, ok := s.(*ast.LabeledStmt)
				return ok && labeled.Label.Name == f.label
			})
			if target >= 0 {
				i = target - 1
				continue
			}
		}
		if f != next {
			return f
		}
	}
	return next
}

// exec runs a statement. The names bound after start are those of its own block.
func (m *Machine) exec(stmt ast.Stmt, label string, start *binding) flow {
	if stmt == nil {
		return next
	}
	m.descend()
	m.node = stmt
	f, operands := next, len(m.operands)
	switch s := stmt.(type) {
	case *ast.ExprStmt:
		trail := m.trail
		m.eval(s.X)
		m.rewind(trail)
	case *ast.AssignStmt:
		m.execAssign(s, start)
	case *ast.IncDecStmt:
		op := token.ADD
		if s.Tok == token.DEC {
			op = token.SUB
		}
		m.update(s.X, op, one, s)
	case *ast.DeclStmt:
		if decl, ok := s.Decl.(*ast.GenDecl); ok {
			m.declare(decl)
		}
	case *ast.ReturnStmt:
		f = m.execReturn(s)
	case *ast.BranchStmt:
		if f.kind = s.Tok; s.Label != nil {
			f.label = s.Label.Name
		}
	case *ast.LabeledStmt:
		f = m.exec(s.Stmt, s.Label.Name, start)
	case *ast.BlockStmt:
		f = m.execBlock(s.List)
	case *ast.DeferStmt:
		m.execDefer(s)
	case *ast.GoStmt:
		m.execGo(s)
	case *ast.SendStmt:
		m.eval(s.Chan)
		m.escape(m.eval(s.Value), m.unmodelled("a channel"))
	default:
		b := m.openBlock()
		f = m.execCompound(stmt, label)
		m.closeBlock(b)
	}
	m.operands = m.operands[:operands]
	m.ascend()
	return f
}

// execCompound runs a statement that has a block of its own.
func (m *Machine) execCompound(stmt ast.Stmt, label string) flow {
	if s, ok := stmt.(*ast.IfStmt); ok {
		return m.execIf(s)
	}
	outer, jumps := m.cond, len(m.frame.jumps)
	f := next
	switch s := stmt.(type) {
	case *ast.ForStmt:
		f = m.execFor(s, label)
	case *ast.RangeStmt:
		f = m.execRange(s, label)
	case *ast.SwitchStmt:
		f = m.execSwitch(s)
	case *ast.TypeSwitchStmt:
		f = m.execTypeSwitch(s)
	case *ast.SelectStmt:
		m.execSelect(s)
	}
	return m.endJumps(outer, jumps, f, func(f flow) bool { return f.is(token.BREAK, label) })
}

// execSimple runs the statement that starts an if, for or switch.
func (m *Machine) execSimple(stmt ast.Stmt) { m.exec(stmt, "", m.frame.vars) }

func (m *Machine) execAssign(s *ast.AssignStmt, start *binding) {
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		m.update(s.Lhs[0], s.Tok-token.ADD_ASSIGN+token.ADD, m.eval(s.Rhs[0]), s)
		return
	}
	trail := m.trail
	if index, ok := s.Lhs[0].(*ast.IndexExpr); ok && len(s.Lhs) == 1 && HasCall(index.Index) && isVariable(index.X) {
		// Calls happen from left to right.
		key, v := m.eval(index.Index), m.evalAll(s.Rhs, 1)[0]
		m.assign(target{collection: m.eval(index.X), key: key}, v, s)
		m.trail = trail
		return
	}
	if len(s.Lhs) == 1 && len(s.Rhs) == 1 {
		v, iface := m.evalTyped(s.Rhs[0])
		if s.Tok == token.DEFINE {
			m.defineLocal(s.Lhs[0], v, iface, start)
			return
		}
		m.assign(m.target(s.Lhs[0]), v, s)
		if _, isIndex := s.Lhs[0].(*ast.IndexExpr); isIndex {
			m.trail = trail // What was looked up has found its place.
		}
		return
	}
	values, interfaces := m.evalAllTyped(s.Rhs, len(s.Lhs), !isBlank(s.Lhs[0]))
	if s.Tok == token.DEFINE {
		for i, lhs := range s.Lhs {
			m.defineLocal(lhs, values[i], interfaces.at(i), start)
		}
		return
	}
	targets := make([]target, len(s.Lhs))
	for i, lhs := range s.Lhs {
		targets[i] = m.target(lhs)
	}
	for i, t := range targets {
		m.assign(t, values[i], s)
	}
}

// defineLocal is name := v, which assigns if the block has the name already.
// iface is the type of v if that is an interface.
func (m *Machine) defineLocal(name ast.Expr, v Value, iface *Type, start *binding) {
	id, ok := name.(*ast.Ident)
	if !ok || id.Name == "_" {
		return
	}
	for b, n := m.frame.vars, 1; b != start && b != nil; b, n = b.next, n+1 {
		if b.has(id.Name) {
			m.store(&b.cell, v)
			return
		} else if n%16 == 0 {
			m.tick()
		}
	}
	v, t := m.variable(iface, v)
	m.bindVariable(m.frame, id.Name, v, t)
}

// A target is the left side of an assignment: a cell, or a key in a collection.
type target struct {
	cell            *Cell
	collection, key Value
}

func (m *Machine) target(expr ast.Expr) target {
	if isBlank(expr) {
		return target{}
	}
	if e, ok := ast.Unparen(expr).(*ast.IndexExpr); ok {
		return target{collection: m.eval(e.X), key: m.eval(e.Index)}
	}
	return target{cell: m.ref(expr)}
}

func (m *Machine) assign(t target, v Value, node ast.Node) {
	switch c := t.collection.(type) {
	case nil:
	case Map:
		m.put(c, t.key, v, node)
	case Nil:
		m.abort("an entry of a nil map or slice is assigned")
	case *Unknown:
		t.cell = temporary(c)
	default:
		t.cell = m.element(m.asSlice(c), t.key, false)
		t.cell.origin = m.writeStep(node, nil)
	}
	if t.cell == nil {
		return
	}
	if u, ok := t.cell.value.(*Unknown); ok && t.cell.created == never {
		m.keep(v, u.Cause)
		m.keep(u.recv, u.Cause)
	} else if t.cell.created != never {
		m.store(t.cell, v)
	}
}

// update is lhs op= v.
func (m *Machine) update(lhs ast.Expr, op token.Token, v Value, node ast.Node) {
	t := m.target(lhs)
	var old Value
	switch c := t.collection.(type) {
	case nil:
		if t.cell == nil {
			return
		}
		old = m.load(t.cell)
	case Map:
		old, _ = m.lookUp(c, t.key, nil, false)
	default:
		old = m.load(m.element(m.asSlice(c), t.key, false))
	}
	m.assign(t, m.binary(op, old, v), node)
}
