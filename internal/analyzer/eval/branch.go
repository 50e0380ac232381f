package eval

import (
	"cmp"
	"go/ast"
	"go/token"
)

func (m *Machine) execIf(s *ast.IfStmt) flow {
	m.execSimple(s.Init)
	holds, cause := m.truth(m.eval(s.Cond))
	then := func() flow { return m.execBlock(s.Body.List) }
	otherwise := func() flow { return m.exec(s.Else, "", nil) }
	elseBlock, _ := s.Else.(*ast.BlockStmt)
	switch {
	case cause == nil && holds, cause != nil && elseBlock != nil && m.endsProgram(elseBlock.List):
		return then()
	case cause == nil, m.endsProgram(s.Body.List):
		return otherwise()
	}
	m.alternatives(cause, then, otherwise)
	return next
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
	tag := trueValue
	if s.Tag != nil {
		tag = m.eval(s.Tag)
	}
	return m.choose(s.Body.List, func(expr ast.Expr) (bool, *Cause) { return m.equal(tag, m.eval(expr)) }, func(i int) flow {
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
	v := m.eval(guard.(*ast.TypeAssertExpr).X)
	return m.choose(s.Body.List, func(expr ast.Expr) (bool, *Cause) {
		if id, ok := expr.(*ast.Ident); ok && id.Name == "nil" {
			return m.equal(v, Nil{})
		}
		return m.hasType(v, m.resolveType(m.frame.scope, expr))
	}, func(i int) flow {
		b, clause := m.openBlock(), s.Body.List[i].(*ast.CaseClause)
		if len(clause.List) == 1 && isNil(v) {
			m.defineLocal(name, m.coerce(v, m.resolveType(m.frame.scope, clause.List[0])), b.vars)
		} else {
			m.defineLocal(name, v, b.vars)
		}
		f := m.execBlock(clause.Body)
		m.closeBlock(b)
		return f
	})
}

// choose runs the clause that matches or, if that is unknown, each that may.
func (m *Machine) choose(clauses []ast.Stmt, matches func(ast.Expr) (bool, *Cause), run func(int) flow) flow {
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
	if undecided == nil && last >= 0 {
		return run(last)
	} else if last >= 0 {
		possible = append(possible, last)
	}
	var branches []func() flow
	for _, i := range possible {
		if !m.endsProgram(clauses[i].(*ast.CaseClause).Body) {
			branches = append(branches, func() flow { return run(i) })
		}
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
