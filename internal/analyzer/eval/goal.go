package eval

import (
	"go/ast"
	"slices"
)

// leadsToGoal reports whether a function's own text may lead to the goal.
func (m *Machine) leadsToGoal(fr *frame) bool {
	return fr.body != nil && m.cfg.Goal.Touches(m.prog.Span(fr.body))
}

// mayReachGoal reports whether code may lead to the goal, by its text or through a local variable that it uses.
func (m *Machine) mayReachGoal(sc scope, code ast.Node) bool {
	text := m.prog.Span(code)
	if m.cfg.Goal.Touches(text) {
		return true
	}
	for b := sc.vars; b != nil; b = b.next {
		if m.tick(); m.holdsWayToGoal(b.cell.value) && len(text.Find(b.name)) > 0 {
			return true
		}
	}
	return false
}

// holdsWayToGoal reports whether v is a function that may lead to the goal, or has a method that may.
func (m *Machine) holdsWayToGoal(v Value) bool {
	if fn, ok := v.(*Func); ok && (fn.Decl != nil || fn.lit != nil) {
		return m.cfg.Goal.Touches(m.textOf(fn)) || m.holdsWayToGoal(fn.recv)
	}
	t := m.TypeOf(v).Base()
	return t != nil && m.cfg.Goal[t.Decl] != nil
}

// abandonsGoal reports whether the program cannot reach the goal any more once a function returns:
// the function is on the way there, hands back no more than a status, and no caller has another way.
func (m *Machine) abandonsGoal(fr *frame) bool {
	if m.initializing != nil || fr.defersGoal || slices.ContainsFunc(fr.types, mayHaveMethods) || !m.leadsToGoal(fr) {
		return false
	}
	for ; fr.caller.body != nil; fr = fr.caller {
		if fr.site == nil || m.mayReachGoalAfter(fr.caller, fr.site) {
			return false
		}
	}
	return true
}

// mayReachGoalAfter reports whether a function may lead to the goal once one of its calls has returned.
func (m *Machine) mayReachGoalAfter(fr *frame, call ast.Node) (found bool) {
	ast.Inspect(fr.body, func(node ast.Node) bool {
		switch node.(type) {
		case nil, *ast.EmptyStmt:
			return false
		case *ast.ForStmt, *ast.RangeStmt:
			found = found || Contains(node, call)
		case *ast.DeferStmt:
			found = found || m.mayReachGoal(fr.scope, node)
		}
		if node.Pos() >= call.End() {
			found = found || m.mayReachGoal(fr.scope, node)
			return false
		}
		return !found
	})
	return found
}
