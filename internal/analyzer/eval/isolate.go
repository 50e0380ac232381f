package eval

import (
	"go/ast"
)

// The limits on isolated code as a whole, so that many parts which each reach a limit still end soon.
const (
	// Once the parts have together used these, each further part gets a small share of the usual limits.
	maxIsolatedSteps  = 8 * maxSteps
	maxIsolatedMemory = 12 * maxMemory
	smallShare        = 64
)

// Isolate calls f, which evaluates one part of the program, with a budget of its own.
// If that part reaches a limit, would stop the program or cannot be followed, Isolate
// returns why, and the evaluation around it goes on as if the part had returned.
func (m *Machine) Isolate(f func()) (cause *Cause) {
	if m.isolated {
		f()
		return nil
	}
	outer, aborts, unfollowed := *m.budget, len(m.Aborts), len(m.Unfollowed)
	frame, node, cond, trail := m.frame, m.node, m.cond, m.trail
	panics, initializing, callingEscaped, inFull := m.panicState, m.initializing, m.callingEscaped, m.inFull
	m.isolated, m.steps, m.nextCheck, m.memory = true, 0, 0, 0
	if m.isolatedSteps > maxIsolatedSteps || m.isolatedMemory > maxIsolatedMemory {
		m.steps, m.memory = maxSteps-maxSteps/smallShare, maxMemory-maxMemory/smallShare
	}
	startSteps, startMemory := m.steps, m.memory
	defer func() {
		outer.isolatedSteps += m.steps - startSteps
		outer.isolatedMemory += m.memory - startMemory
		*m.budget = outer
		r := recover()
		if cause = m.failure(r); r != nil && cause == nil {
			panic(r)
		}
		if cause != nil {
			m.frame, m.node, m.cond, m.trail = frame, node, cond, trail
			m.panicState, m.initializing, m.callingEscaped, m.inFull = panics, initializing, callingEscaped, inFull
		} else if len(m.Aborts) > aborts {
			cause = &Cause{Why: Aborted, Node: m.Aborts[aborts].Node, Subject: m.Aborts[aborts].Message}
		} else if len(m.Unfollowed) > unfollowed {
			cause = m.Unfollowed[unfollowed]
		}
		m.Aborts, m.Unfollowed = m.Aborts[:aborts], m.Unfollowed[:unfollowed]
	}()
	f()
	return nil
}

// isolates reports whether a call of fn is a part of its own, by the configuration.
func (m *Machine) isolates(fn *Func) bool {
	if m.cfg.Isolated == nil || m.isolated || fn.native != nil || fn.scope.file.Package.IsModel() || m.recovering > 0 {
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
