package eval

import (
	"go/ast"
	"maps"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// This file has the plans for a second evaluation, which asks for values that the first one skipped.

// Whole returns a plan that goes on from p, and skips nothing for being irrelevant.
func (p *Plan) Whole() *Plan {
	whole := p.Selective()
	whole.isWhole = true
	return whole
}

// Selective returns a plan that goes on from p. Where p takes in all values of a
// type once one of them matters, this one takes in only the expression that made it.
func (p *Plan) Selective() *Plan {
	next := *p
	next.opened, next.relevant, next.varOrder = maps.Clone(p.opened), maps.Clone(p.relevant), maps.Clone(p.varOrder)
	next.required = load.Reach{}
	next.required.Add(p.required)
	next.tracked, next.widened, next.wanted = map[globalKey]bool{}, map[Why]int{}, map[ast.Node]bool{}
	return &next
}

// Want makes a selective plan evaluate the expression that v stands for, if that was skipped.
func (p *Plan) Want(v Value) {
	if u, ok := v.(*Unknown); ok && u.Why == Skipped {
		p.wanted[u.Node] = true
	}
}

// InFull calls f, during which nothing is skipped for being irrelevant.
func (m *Machine) InFull(f func()) {
	outer := m.inFull
	m.inFull = true
	f()
	m.inFull = outer
}

// isWanted reports whether the plan asks for an expression in full, and that has yet to begin.
func (s *skipper) isWanted(expr ast.Expr) bool {
	return len(s.plan.wanted) > 0 && !s.inFull && s.plan.wanted[expr]
}
