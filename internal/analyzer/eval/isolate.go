package eval

import (
	"go/ast"
)

// The limits on all parts together. Past either, each further part gets a small share of the
// usual limits, so that many parts which do not end, or which keep much memory, still end soon.
const (
	maxWastedSteps = 2 * maxSteps
	maxKeptMemory  = 24 * maxMemory
	smallShare     = 32
)

// Isolate calls f, which evaluates one part of the program, with a budget of its own.
// If that part reaches a limit, would stop the program or cannot be followed, Isolate
// returns why, and the evaluation around it goes on as if the part had returned.
func (m *Machine) Isolate(f func()) (cause *Cause) {
	if m.isolated {
		f()
		return nil
	}
	outer, aborts, unfollowed := m.budget, len(m.Aborts), len(m.Unfollowed)
	start := m.checkpoint()
	m.isolated, m.steps, m.nextCheck, m.memory = true, 0, 0, 0
	if m.wastedSteps > maxWastedSteps || m.keptMemory > maxKeptMemory {
		m.steps, m.memory = maxSteps-maxSteps/smallShare, maxMemory-maxMemory/smallShare
	}
	startSteps, startMemory := m.steps, m.memory
	defer func() {
		r := recover()
		if r != nil {
			outer.wastedSteps += maxSteps - startSteps
		} else {
			outer.keptMemory += m.memory - startMemory
		}
		m.budget = outer
		if cause = m.failure(r); r != nil && cause == nil {
			panic(r)
		}
		switch {
		case cause != nil && cause.Why == Exhausted && m.regretOpening():
			m.Stop()
		case cause != nil:
			m.returnTo(start)
		case len(m.Aborts) > aborts:
			cause = &Cause{Why: Aborted, Node: m.Aborts[aborts].Node, Subject: m.Aborts[aborts].Message}
		case len(m.Unfollowed) > unfollowed:
			cause = m.Unfollowed[unfollowed]
		}
		m.Aborts, m.Unfollowed = m.Aborts[:aborts], m.Unfollowed[:unfollowed]
	}()
	f()
	return nil
}

// A checkpoint is the state that each call puts back when it returns, and so a part that is given up does not.
type checkpoint struct {
	frame, fieldFrame      *frame
	node                   ast.Node
	cond                   pathCondition
	trail                  *Step
	panics                 panicState
	initializing           *initialization
	field                  Worth
	callingEscaped, inFull bool
}

func (m *Machine) checkpoint() checkpoint {
	return checkpoint{m.frame, m.fieldFrame, m.node, m.cond, m.trail, m.panicState, m.initializing, m.field, m.callingEscaped, m.inFull}
}

func (m *Machine) returnTo(p checkpoint) {
	m.frame, m.fieldFrame, m.node, m.cond, m.trail = p.frame, p.fieldFrame, p.node, p.cond, p.trail
	m.panicState, m.initializing, m.field, m.callingEscaped, m.inFull = p.panics, p.initializing, p.field, p.callingEscaped, p.inFull
}

// mayIsolate reports whether a part may begin here. Parts do not nest, and a panic must reach the code that would recover from it.
func (m *Machine) mayIsolate() bool { return m.cfg.Isolated != nil && !m.isolated && m.recovering == 0 }

// isolates reports whether a call of fn is a part of its own, by the configuration.
func (m *Machine) isolates(fn *Func) bool {
	if !m.mayIsolate() || fn.native != nil || fn.IsModel() {
		return false
	}
	signature, _ := m.signature(fn)
	results := m.typesOf(m.bindTypeParams(fn, nil, false), signature).results
	return len(results) > 0 && m.cfg.Isolated(results[0])
}

// callIsolated calls fn as a part of its own. If that fails, the first result is unknown and any other is zero.
func (m *Machine) callIsolated(fn *Func, args []Value, e *ast.CallExpr, packed bool) (result Value) {
	cause := m.Isolate(func() { result = m.call(fn, args, e, packed) })
	if cause == nil {
		return result
	}
	m.escape(Tuple(args), cause)
	_, types := m.Signature(m.TypeOf(fn))
	results := Tuple{&Unknown{Cause: cause, typ: types[0], nonNil: true}}
	if len(types) == 1 {
		return results[0]
	}
	for _, t := range types[1:] {
		results = append(results, m.zero(t, m.clock))
	}
	return results
}
