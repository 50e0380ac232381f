package eval

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
)

func (m *Machine) execIf(s *ast.IfStmt) flow {
	m.execSimple(s.Init)
	holds, cause := m.truth(m.eval(s.Cond))
	then := func() flow { return m.execBlock(s.Body.List) }
	otherwise := func() flow { return m.exec(s.Else, "", nil) }
	if cause == nil && holds {
		return then()
	} else if cause == nil {
		return otherwise()
	}
	ifTrue, ifFalse := nilFacts(s.Cond, true), nilFacts(s.Cond, false)
	if s.Else != nil && m.endsProgram([]ast.Stmt{s.Else}, ifFalse) {
		m.assume(ifTrue)
		return then()
	}
	outer, jumps := m.cond, len(m.frame.jumps)
	if m.endsProgram(s.Body.List, ifTrue) || m.execAssuming(cause, ifTrue, then).label == failing && len(m.frame.jumps) == jumps {
		m.assume(ifFalse)
		return otherwise()
	}
	// A jump out of one branch does not affect the other.
	m.cond = outer
	m.execAssuming(cause, ifFalse, otherwise)
	m.restoreCondition(outer, jumps)
	return next
}

// A nilFact says whether a variable is nil.
type nilFact struct {
	name  *ast.Ident
	isNil bool
}

// nilFacts returns what follows from a condition having a value.
func nilFacts(cond ast.Expr, value bool) []nilFact {
	switch e := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return nilFacts(e.X, !value)
		}
	case *ast.BinaryExpr:
		if name, ok := comparedWithNil(e).(*ast.Ident); ok {
			return []nilFact{{name, value == (e.Op == token.EQL)}}
		} else if e.Op == token.LAND && value || e.Op == token.LOR && !value {
			return append(nilFacts(e.X, value), nilFacts(e.Y, value)...)
		}
	}
	return nil
}

// assume adds facts to the variables whose values are unknown. It returns a function that takes them back.
func (m *Machine) assume(facts []nilFact) (undo func()) {
	type change struct {
		cell          *Cell
		before, after *Unknown
	}
	var changes []change
	for _, fact := range facts {
		cell := m.lookup(m.frame.scope, fact.name)
		if before, ok := cell.value.(*Unknown); ok && before.typ == nil && cell.isLocal() && !m.isWeak(cell.created) {
			after := *before
			after.isNil, after.nonNil = fact.isNil, !fact.isNil
			cell.value, changes = &after, append(changes, change{cell, before, &after})
		}
	}
	return func() {
		for _, c := range slices.Backward(changes) {
			if c.cell.value == c.after {
				c.cell.value = c.before
			}
		}
	}
}

// execAssuming runs a branch that may not be taken, and in which some facts hold.
func (m *Machine) execAssuming(cause *Cause, facts []nilFact, branch func() flow) flow {
	defer m.assume(facts)()
	return m.execConditional(cause, branch)
}

// alternatives runs branches of which at most one is taken. A jump out of one does not affect the next.
func (m *Machine) alternatives(cause *Cause, branches ...func() flow) {
	outer, jumps := m.cond, len(m.frame.jumps)
	for _, branch := range branches {
		m.cond = outer
		m.execConditional(cause, branch)
	}
	m.restoreCondition(outer, jumps)
}

func (m *Machine) execSwitch(s *ast.SwitchStmt) flow {
	m.execSimple(s.Init)
	tag := operand{value: trueValue}
	if s.Tag != nil {
		tag = m.evalOperand(s.Tag)
	}
	matches := func(expr ast.Expr) (bool, *Cause) { return m.equal(m.compared(tag, m.evalOperand(expr))) }
	return m.choose(s.Body.List, s.Tag == nil, matches, func(i int) flow {
		for _, clause := range s.Body.List[i:] {
			if f := m.execBlock(clause.(*ast.CaseClause).Body); f.kind != token.FALLTHROUGH {
				return f
			}
		}
		return next
	})
}

func (m *Machine) execTypeSwitch(s *ast.TypeSwitchStmt) flow {
	m.execSimple(s.Init)
	var name, guard ast.Expr
	switch a := s.Assign.(type) {
	case *ast.ExprStmt:
		guard = a.X
	case *ast.AssignStmt:
		name, guard = a.Lhs[0], a.Rhs[0]
	}
	v, iface := m.evalTyped(guard.(*ast.TypeAssertExpr).X)
	return m.choose(s.Body.List, false, func(expr ast.Expr) (bool, *Cause) {
		if isNilName(expr) {
			return m.equal(v, Nil{})
		}
		return m.hasType(v, m.resolveType(m.frame.scope, expr))
	}, func(i int) flow {
		b, clause := m.openBlock(), s.Body.List[i].(*ast.CaseClause)
		bound, t := v, iface
		if len(clause.List) == 1 {
			if t = m.resolveType(m.frame.scope, clause.List[0]); isNil(v) {
				bound = m.coerce(v, t)
			}
		}
		m.defineLocal(name, bound, ifInterface(t), b.vars)
		f := m.execBlock(clause.Body)
		m.closeBlock(b)
		return f
	})
}

// choose runs the clause that matches or, if that is unknown, each that may.
// If areConditions is set, the cases are conditions rather than values or types.
func (m *Machine) choose(clauses []ast.Stmt, areConditions bool, matches func(ast.Expr) (bool, *Cause), run func(int) flow) flow {
	var possible []int
	var undecided *Cause
	last := -1
search:
	for i, clause := range clauses {
		list := clause.(*ast.CaseClause).List
		if list == nil {
			last = i
		}
		for _, expr := range list {
			var holds bool
			var cause *Cause
			if m.Conditionally(undecided, func() { holds, cause = matches(expr) }); holds {
				last = i
				break search
			} else if cause != nil && (len(possible) == 0 || possible[len(possible)-1] != i) {
				possible, undecided = append(possible, i), cmp.Or(undecided, cause)
			}
		}
	}
	possible = slices.DeleteFunc(possible, func(i int) bool {
		clause := clauses[i].(*ast.CaseClause)
		if areConditions && len(clause.List) == 1 {
			return m.endsProgram(clause.Body, nilFacts(clause.List[0], true))
		}
		return m.endsProgram(clause.Body, nil)
	})
	if last >= 0 && len(possible) == 0 {
		return run(last)
	} else if last >= 0 && !m.endsProgram(clauses[last].(*ast.CaseClause).Body, nil) {
		possible = append(possible, last)
	}
	var branches []func() flow
	for _, i := range possible {
		branches = append(branches, func() flow { return run(i) })
	}
	m.alternatives(undecided, branches...)
	return next
}

func (m *Machine) execSelect(s *ast.SelectStmt) {
	var branches []func() flow
	for _, stmt := range s.Body.List {
		clause := stmt.(*ast.CommClause)
		branches = append(branches, func() flow { return m.execBlock(append([]ast.Stmt{clause.Comm}, clause.Body...)) })
	}
	m.alternatives(m.unmodelled("a select statement"), branches...)
}
