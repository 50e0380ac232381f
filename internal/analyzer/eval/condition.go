package eval

import (
	"cmp"
	"go/token"
	"slices"
)

// A doubt says that the code being evaluated may not run at all.
type pathCondition struct {
	cause *Cause // nil if the code certainly runs
	// since is when the doubt began. A cell born later exists only if the code runs.
	since int
	// level counts the unknown conditions that the code is nested in.
	level int
}

// An exit is a jump that may have been taken. Until its target, all code is in doubt.
type pendingJump struct {
	flow
	cause *Cause
}

// isWeak reports whether a write to something born at a time may not happen.
func (m *Machine) isWeak(created int) bool {
	return m.cond.cause != nil && created <= max(m.cond.since, m.floor)
}

func (m *Machine) enterCondition(cause *Cause) {
	if m.cond.cause == nil {
		clear(m.usages)
	}
	m.cond = pathCondition{m.consequence(cause), m.clock, m.cond.level + 1}
	m.clock++
}

// Condition returns why the current code may not run, or nil.
func (m *Machine) Condition() *Cause { return m.cond.cause }

// Unconditionally calls f on the assumption that the current code does run.
func (m *Machine) Unconditionally(f func()) { m.atStart(f) }

// Conditionally calls f, under doubt if there is a cause.
func (m *Machine) Conditionally(cause *Cause, f func()) {
	if cause == nil {
		f()
		return
	}
	m.execConditional(cause, func() flow {
		f()
		return next
	})
}

// execConditional runs code that may or may not run.
func (m *Machine) execConditional(cause *Cause, code func() flow) {
	outer, fr := m.cond, m.frame
	jumps := len(fr.jumps)
	m.enterCondition(cause)
	switch f := code(); {
	case f.kind == token.GOTO:
		m.unfollowed(cause)
	case f.label == failing, f.kind == token.RETURN && fr.leadsToGoal && fr.caller.body == nil:
		// A run that leaves without reaching the goal is not the one asked about.
	case f != next:
		fr.jumps = append(fr.jumps, pendingJump{f, cause})
	}
	m.restoreCondition(outer, jumps)
}

// restoreCondition goes back to an earlier doubt, and adds to it if jumps have been pending since.
func (m *Machine) restoreCondition(outer pathCondition, jumps int) {
	if m.cond = outer; len(m.frame.jumps) > jumps {
		m.enterCondition(m.frame.jumps[jumps].cause)
		if jumps > 0 {
			m.cond.level-- // The pending jumps of one function count as one level.
		}
	}
}

// land is the target of some jumps, at the end of code that began under outer,
// with a number of exits pending, and that ended with f.
func (m *Machine) endJumps(outer pathCondition, jumps int, f flow, isTarget func(flow) bool) flow {
	if isTarget(f) {
		f = next
	}
	fr := m.frame
	if len(fr.jumps) == jumps {
		return f
	}
	// If another path arrives here, the one that jumps past is not certain.
	if i := slices.IndexFunc(fr.jumps[jumps:], func(e pendingJump) bool { return isTarget(e.flow) }); i >= 0 && f != next {
		fr.jumps, f = append(fr.jumps, pendingJump{f, fr.jumps[jumps+i].cause}), next
	}
	pending := slices.DeleteFunc(fr.jumps[jumps:], func(e pendingJump) bool { return isTarget(e.flow) })
	fr.jumps = fr.jumps[:jumps+len(slices.CompactFunc(pending, func(a, b pendingJump) bool { return a.flow == b.flow }))]
	m.restoreCondition(outer, jumps)
	return f
}

// fixpoint runs code that may run any number of times, until that teaches nothing new.
func (m *Machine) fixpoint(code func()) {
	start, oldest := m.clock, m.oldestChange
	for again := true; again; {
		m.oldestChange = never
		code()
		again, oldest = m.oldestChange <= start, min(oldest, m.oldestChange)
	}
	m.oldestChange = oldest
}

func (m *Machine) changed(created int) { m.oldestChange = min(m.oldestChange, created) }

// join returns a value that stands for either of two, for a cell born at a time.
func (m *Machine) join(old, v Value, cause *Cause, created int) Value {
	if same, undecided := m.equal(old, v); same && undecided == nil && m.sameType(old, v) {
		return old
	}
	if u, ok := old.(*Unknown); ok {
		m.escape(v, cause)
		if w, ok := v.(*Unknown); u.nonNil && (!ok || !w.nonNil) || u.fromCall && (!ok || !w.fromCall) {
			m.changed(created)
			return unknown(cause)
		}
		return old
	}
	if isSlice(old) && isSlice(v) {
		return m.joinSlices(m.asSlice(old), m.asSlice(v), cause, created)
	}
	m.changed(created)
	m.escape(old, cause)
	m.escape(v, cause)
	return unknown(cause)
}

func (m *Machine) sameType(a, b Value) bool {
	same, sure := m.identical(m.TypeOf(a), m.TypeOf(b))
	return same || !sure
}

func isSlice(v Value) bool {
	switch v := v.(type) {
	case Slice:
		return true
	case Nil:
		return v.typ == nil || v.typ.is(sliceKind)
	}
	return false
}

func isNil(v Value) bool {
	_, ok := v.(Nil)
	return ok
}

// joinSlices keeps the elements that both slices start with. The others may be absent.
func (m *Machine) joinSlices(a, b Slice, cause *Cause, created int) Value {
	common := min(len(a.cells), len(b.cells))
	if common > 0 && &a.cells[0] != &b.cells[0] {
		m.work(common)
		for i := range common {
			if same, undecided := m.equal(m.peek(&a.cells[i]), m.peek(&b.cells[i])); a.cells[i].origin != b.cells[i].origin || !same && undecided == nil {
				common = i
				break
			}
		}
	}
	joined := b
	if common < len(a.cells) {
		joined.cells = m.makeCells(0, len(a.cells)+len(b.cells)-common, nil)
		joined.cells = append(append(joined.cells, a.cells...), b.cells[common:]...)
		// The copy shares no cell with either, so a write through it would reach neither.
		for _, cells := range [][]Cell{a.cells, b.cells} {
			for i := range cells {
				cells[i].escaped = cmp.Or(cells[i].escaped, cause)
			}
		}
	}
	for i := common; i < len(joined.cells); i++ {
		c := &joined.cells[i]
		c.condition, c.created = cmp.Or(c.condition, cause), min(c.created, created)
	}
	joined.typ, joined.unknownLen, joined.open = cmp.Or(b.typ, a.typ), cmp.Or(a.unknownLen, b.unknownLen, cause), cmp.Or(a.open, b.open)
	if a.unknownLen == nil || a.open != joined.open {
		m.changed(created)
	}
	return joined
}
