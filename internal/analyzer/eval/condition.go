package eval

import (
	"cmp"
	"go/ast"
	"go/token"
	"math"
	"slices"
)

// A pathCondition says whether the code being evaluated runs for certain.
type pathCondition struct {
	// cause is the unknown that decides whether the code runs, or nil if it certainly does.
	cause *Cause
	// since is when the condition was entered. A cell created later exists only if the code runs.
	since int
	// level counts the unknown conditions that the code is nested in.
	level int
}

// pathState has the path condition, and what is needed to tell which writes are weak.
type pathState struct {
	cond pathCondition
	// clock is a logical time, with which each cell is stamped when it is created.
	clock int
	// floor is the end of the latest unconditional code that ran inside a condition, such as
	// a dependency's initializers. The cells created until then exist whatever the condition.
	floor int
	// oldestChange is the creation time of the oldest cell that became less known.
	oldestChange int
	// usages counts the calls of each function since the outermost condition was entered.
	usages map[*ast.BlockStmt]*usage
	// mayReturn has the functions that a lookahead has found not to be sure to end the program.
	mayReturn map[*ast.BlockStmt]bool
}

// never is the creation time of a temporary cell, to which no write is weak.
const never = math.MaxInt

// A pendingJump is a jump that may have been taken. All code up to its target is conditional.
type pendingJump struct {
	flow
	cause *Cause
}

// isWeak reports whether a write to something created at a time may not happen.
func (p *pathState) isWeak(created int) bool {
	return p.cond.cause != nil && created <= max(p.cond.since, p.floor)
}

func (m *Machine) enterCondition(cause *Cause) {
	if m.cond.cause == nil {
		clear(m.usages)
	}
	m.cond = pathCondition{m.consequence(cause), m.clock, m.cond.level + 1}
	m.clock++
}

// Condition returns why the current code may not run, or nil.
func (p *pathState) Condition() *Cause { return p.cond.cause }

// Unconditionally calls f on the assumption that the current code does run.
func (m *Machine) Unconditionally(f func()) { m.atStart(f) }

// Conditionally calls f as code that may not run, because of a cause. With a nil cause, f certainly runs.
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

// execConditional runs code that may or may not run, and returns how it ended.
func (m *Machine) execConditional(cause *Cause, code func() flow) flow {
	outer, fr := m.cond, m.frame
	jumps := len(fr.jumps)
	m.enterCondition(cause)
	f := code()
	switch {
	case f.kind == token.GOTO:
		m.unfollowed(cause)
	case f.label == failing, f.kind == token.RETURN && m.abandonsGoal(fr):
		// The program is assumed to reach the goal, so it does not take this path.
	case f != next:
		fr.jumps = append(fr.jumps, pendingJump{f, cause})
	}
	m.restoreCondition(outer, jumps)
	return f
}

// restoreCondition goes back to an earlier path condition, at which a number of jumps were
// pending. If there are more now, the code that follows stays conditional on them.
func (m *Machine) restoreCondition(outer pathCondition, jumps int) {
	if m.cond = outer; len(m.frame.jumps) > jumps {
		m.enterCondition(m.frame.jumps[jumps].cause)
		if jumps > 0 {
			m.cond.level-- // The pending jumps of one function count as one level.
		}
	}
}

// endJumps resolves the jumps whose target is here, at the end of a loop's iteration or of a
// statement. That code began under outer with a number of jumps pending, and ended with f.
func (m *Machine) endJumps(outer pathCondition, jumps int, f flow, isTarget func(flow) bool) flow {
	if isTarget(f) {
		f = next
	}
	fr := m.frame
	if len(fr.jumps) == jumps {
		return f
	}
	// If a pending jump arrives here, then f, which jumps further, is itself only one of two paths.
	if i := slices.IndexFunc(fr.jumps[jumps:], func(e pendingJump) bool { return isTarget(e.flow) }); i >= 0 && f != next {
		fr.jumps, f = append(fr.jumps, pendingJump{f, fr.jumps[jumps+i].cause}), next
	}
	pending := slices.DeleteFunc(fr.jumps[jumps:], func(e pendingJump) bool { return isTarget(e.flow) })
	fr.jumps = fr.jumps[:jumps+len(slices.CompactFunc(pending, func(a, b pendingJump) bool { return a.flow == b.flow }))]
	m.restoreCondition(outer, jumps)
	return f
}

// fixpoint runs code that may run any number of times, until no older cell becomes less known.
func (p *pathState) fixpoint(code func()) {
	start, oldest := p.clock, p.oldestChange
	for again := true; again; {
		p.oldestChange = never
		code()
		again, oldest = p.oldestChange <= start, min(oldest, p.oldestChange)
	}
	p.oldestChange = oldest
}

// changed notes that something created at a time became less known.
func (p *pathState) changed(created int) { p.oldestChange = min(p.oldestChange, created) }

// join returns a value that stands for either of two, for a cell created at a time.
func (m *Machine) join(old, v Value, cause *Cause, created int) Value {
	if same, undecided := m.equal(old, v); same && undecided == nil && m.sameType(old, v) {
		return old
	}
	if u, ok := old.(*Unknown); ok {
		m.escape(v, cause)
		if u.nonNil && !isNonNil(v) || u.isNil && !isNil(v) || u.ending != "" && u.ending != endingOf(v) {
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

func isMap(v Value) bool {
	_, ok := v.(Map)
	return ok
}

// isNonNil reports whether v is sure not to be nil.
func isNonNil(v Value) bool {
	switch v := v.(type) {
	case *Unknown:
		return v.nonNil
	case Nil:
		return v.boxed
	case Slice:
		return v.unknownLen == nil
	}
	return true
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
				cells[i].setEscaped(cmp.Or(cells[i].escaped(), cause))
			}
		}
	}
	for i := common; i < len(joined.cells); i++ {
		c := &joined.cells[i]
		c.setCondition(cmp.Or(c.condition(), cause))
		c.created = min(c.created, created)
	}
	joined.typ, joined.unknownLen, joined.open = cmp.Or(b.typ, a.typ), cmp.Or(a.unknownLen, b.unknownLen, cause), cmp.Or(a.open, b.open)
	if a.unknownLen == nil || a.open != joined.open {
		m.changed(created)
	}
	return joined
}
