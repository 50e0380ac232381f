package eval

import (
	"go/ast"
	"slices"
)

// prepare evaluates the function and the arguments of a defer or go statement.
func (m *Machine) prepare(e *ast.CallExpr) (Value, []Value) {
	fn := m.eval(e.Fun)
	operands, _ := m.arguments(fn, e)
	args := make([]Value, len(operands))
	for i, arg := range operands {
		args[i] = m.clone(arg)
	}
	if name, ok := fn.(builtin); ok {
		return &Func{native: func(m *Machine, args []Value) Value { return m.builtin(name, args, e) }}, args
	}
	return fn, args
}

func (m *Machine) execDefer(s *ast.DeferStmt) {
	fn, args := m.prepare(s.Call)
	fr, at, recovering := m.frame, m.cond, m.recovering
	if f, ok := fn.(*Func); ok && f.native == nil && m.mentionsRecover(f) {
		// A function that recovers only to give up on the goal is as good as one that does not.
		if m.holdsWayToGoal(f) || !m.abandonsGoal(fr) {
			m.recovering++
		}
	}
	fr.defersGoal = fr.defersGoal || m.leadsToGoal(fr) && m.mayReachGoal(fr.scope, s)
	m.spend(closureSize)
	fr.deferred = append(fr.deferred, func() {
		m.node, m.recovering = s.Call, recovering
		if at == fr.outer {
			m.apply(fn, args, s.Call)
			return
		}
		m.Conditionally(at.cause, func() { m.apply(fn, args, s.Call) })
	})
}

func (m *Machine) mentionsRecover(fn *Func) bool {
	text := m.textOf(fn)
	mentions, isKnown := m.recovers[text]
	if !isKnown {
		mentions = len(text.Find("recover")) > 0
		m.recovers[text] = mentions
	}
	return mentions
}

// execGo treats a goroutine as outside code: when it runs cannot be told.
func (m *Machine) execGo(s *ast.GoStmt) {
	fn, args := m.prepare(s.Call)
	cause := m.unmodelled("a goroutine")
	if f, ok := fn.(*Func); ok && (f.native != nil || slices.ContainsFunc(args, isMap) && !m.holdsWayToGoal(f)) {
		// This shows which entries of a map it may remove.
		m.Conditionally(cause, func() { m.apply(fn, args, s.Call) })
	}
	m.escape(fn, cause)
	m.escape(Tuple(args), cause)
}
