package eval

import (
	"go/ast"
	"go/token"
)

// An Abort is a panic or an exit, and the way to it.
type Abort struct {
	Node    ast.Node
	Message string
	Trail   *Step
}

// panicState is what the machine knows of panics that the program may recover from.
type panicState struct {
	// recovering counts the deferred calls in open functions that may recover.
	recovering int
	// unwinding is the panic whose deferred calls are being run, or nil.
	unwinding *unwinding
	// resumeIn is the function that has recovered, while the evaluator's own stack unwinds to it.
	resumeIn *frame
}

// An unwinding is a panic on its way up the program's stack.
type unwinding struct {
	value     Value
	frame     *frame
	recovered bool
}

// abort is a run-time panic. It returns the value to go on with, unless the program recovers.
func (m *Machine) abort(message string) Value {
	return m.panic(&Unknown{Cause: m.unmodelled("the value of a run-time panic"), nonNil: true}, message)
}

func (m *Machine) panic(v Value, message string) Value {
	if m.cond.cause != nil {
		m.mayPanic(m.cond.cause)
	} else if m.recovering > 0 {
		m.unwind(v)
	}
	return m.exit(message)
}

// panicking is the jump of a panic.
var panicking = flow{token.RETURN, "panic"}

// mayPanic notes that a panic may start here. That matters only if the program may recover
// from it: then all code up to the end of the function that recovers is conditional.
func (m *Machine) mayPanic(cause *Cause) {
	if fr := m.frame; m.recovering > 0 && fr.body != nil {
		fr.panicCause, fr.jumps = cause, append(fr.jumps, pendingJump{panicking, cause})
		m.restoreCondition(m.cond, len(fr.jumps)-1)
	}
}

// exit notes that the program would stop here, and returns the value to go on with.
// Under an unknown condition, the path that stops is taken not to be the one that runs.
func (m *Machine) exit(message string) Value {
	if m.cond.cause != nil {
		return unknown(m.cond.cause)
	}
	abort := Abort{m.Here(), message, m.KeptTrail()}
	// Once outside code has the way to the goal, main may exit: that code has run by then.
	if !m.inMain || len(m.callbacks) == 0 {
		m.spend(stepSize + len(message))
		m.Aborts = append(m.Aborts, abort)
	}
	return unknown(&Cause{Why: Aborted, Node: abort.Node, Subject: message})
}

// unwind runs the deferred calls of the open functions, innermost first.
// If one of them recovers, unwind does not return, and untilRecovered takes over in that function.
func (m *Machine) unwind(v Value) {
	frame, node, outer := m.frame, m.node, m.panicState
	u := &unwinding{value: v}
	m.panicState = panicState{unwinding: u}
	for u.frame = frame; u.frame != nil && !u.recovered; u.frame = u.frame.caller {
		m.frame = u.frame
		m.runDeferred()
	}
	if m.panicState = outer; u.recovered {
		m.resumeIn = m.frame
		panic(u)
	}
	m.frame, m.node = frame, node
}

// recover is the predeclared function.
func (m *Machine) recover() Value {
	u := m.unwinding
	if caller := m.frame.caller; caller != nil && caller.panicCause != nil {
		return unknown(m.consequence(caller.panicCause))
	} else if u == nil || u.recovered || m.frame.caller != u.frame {
		return Nil{}
	}
	if m.cond.cause != nil {
		m.unfollowed(m.cond.cause)
	}
	u.recovered = true
	if isNil(u.value) {
		return &Unknown{Cause: m.unmodelled("the value of panic(nil)")}
	}
	return u.value
}

// untilRecovered runs some of the current function's code, and ends early if the function recovers from a panic.
func (m *Machine) untilRecovered(code func()) {
	fr, depth, trail, unwinding := m.frame, m.depth, m.trail, m.unwinding
	defer func() {
		if m.resumeIn != fr {
			return
		}
		_ = recover()
		m.resumeIn, m.depth, m.trail, m.unwinding = nil, depth, trail, unwinding
		for _, t := range fr.types[len(fr.results):] {
			fr.results = append(fr.results, m.zero(t, m.clock))
		}
	}()
	code()
}

// runDeferred makes the deferred calls of the current function. If one of them panics, the others still wait.
func (m *Machine) runDeferred() {
	for fr, cond := m.frame, m.cond; len(fr.deferred) > 0; m.cond = cond {
		call := fr.deferred[len(fr.deferred)-1]
		fr.deferred = fr.deferred[:len(fr.deferred)-1]
		call()
	}
}
