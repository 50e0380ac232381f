package eval

import (
	"cmp"
	"go/token"
	"slices"
)

// A doubt says that the code being evaluated may not run at all.
type doubt struct {
	cause *Cause // nil if the code certainly runs
	// since is when the doubt began. A cell born later exists only if the code runs.
	since int
	// level counts the unknown conditions that the code is nested in.
	level int
}

// An exit is a jump that may have been taken. Until its target, all code is in doubt.
type exit struct {
	flow
	cause *Cause
}

// isWeak reports whether a write to something born at a time may not happen.
func (m *Machine) isWeak(born int) bool {
	return m.doubt.cause != nil && born <= max(m.doubt.since, m.floor)
}

func (m *Machine) beginDoubt(cause *Cause) {
	if m.doubt.cause == nil {
		clear(m.usages)
	}
	m.doubt = doubt{m.consequence(cause), m.clock, m.doubt.level + 1}
	m.clock++
}

// Doubt returns why the current code may not run, or nil.
func (m *Machine) Doubt() *Cause { return m.doubt.cause }

// Certainly calls f on the assumption that the current code does run.
func (m *Machine) Certainly(f func()) { m.atStart(f) }

// Provided calls f, under doubt if there is a cause.
func (m *Machine) Provided(cause *Cause, f func()) {
	if cause == nil {
		f()
		return
	}
	m.maybe(cause, func() flow {
		f()
		return next
	})
}

// maybe runs code that may or may not run.
func (m *Machine) maybe(cause *Cause, code func() flow) {
	outer, fr := m.doubt, m.frame
	exits := len(fr.exits)
	m.beginDoubt(cause)
	switch f := code(); {
	case f.kind == token.GOTO:
		m.unfollowed(cause)
	case f.label == failing, f.kind == token.RETURN && fr.leadsToGoal && fr.caller.body == nil:
		// A run that leaves without reaching the goal is not the one asked about.
	case f != next:
		fr.exits = append(fr.exits, exit{f, cause})
	}
	m.restoreDoubt(outer, exits)
}

// restoreDoubt goes back to an earlier doubt, and adds to it if jumps have been pending since.
func (m *Machine) restoreDoubt(outer doubt, exits int) {
	if m.doubt = outer; len(m.frame.exits) > exits {
		m.beginDoubt(m.frame.exits[exits].cause)
		if exits > 0 {
			m.doubt.level-- // The pending jumps of one function count as one level.
		}
	}
}

// land is the target of some jumps, at the end of code that began under outer,
// with a number of exits pending, and that ended with f.
func (m *Machine) land(outer doubt, exits int, f flow, isTarget func(flow) bool) flow {
	if isTarget(f) {
		f = next
	}
	fr := m.frame
	if len(fr.exits) == exits {
		return f
	}
	// If another path arrives here, the one that jumps past is not certain.
	if i := slices.IndexFunc(fr.exits[exits:], func(e exit) bool { return isTarget(e.flow) }); i >= 0 && f != next {
		fr.exits, f = append(fr.exits, exit{f, fr.exits[exits+i].cause}), next
	}
	pending := slices.DeleteFunc(fr.exits[exits:], func(e exit) bool { return isTarget(e.flow) })
	fr.exits = fr.exits[:exits+len(slices.CompactFunc(pending, func(a, b exit) bool { return a.flow == b.flow }))]
	m.restoreDoubt(outer, exits)
	return f
}

// repeat runs code that may run any number of times, until that teaches nothing new.
func (m *Machine) repeat(code func()) {
	start, oldest := m.clock, m.oldestChange
	for again := true; again; {
		m.oldestChange = never
		code()
		again, oldest = m.oldestChange <= start, min(oldest, m.oldestChange)
	}
	m.oldestChange = oldest
}

func (m *Machine) changed(born int) { m.oldestChange = min(m.oldestChange, born) }

// join returns a value that stands for either of two, for a cell born at a time.
func (m *Machine) join(old, v Value, cause *Cause, born int) Value {
	if same, doubt := m.equal(old, v); same && doubt == nil && m.sameType(old, v) {
		return old
	}
	if u, ok := old.(*Unknown); ok {
		m.escape(v, cause)
		if w, ok := v.(*Unknown); u.nonNil && (!ok || !w.nonNil) || u.fromCall && (!ok || !w.fromCall) {
			m.changed(born)
			return unknown(cause)
		}
		return old
	}
	if isSlice(old) && isSlice(v) {
		return m.joinSlices(m.asSlice(old), m.asSlice(v), cause, born)
	}
	m.changed(born)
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
func (m *Machine) joinSlices(a, b Slice, cause *Cause, born int) Value {
	common := min(len(a.cells), len(b.cells))
	if common > 0 && &a.cells[0] != &b.cells[0] {
		m.work(common)
		for i := range common {
			if same, doubt := m.equal(m.peek(&a.cells[i]), m.peek(&b.cells[i])); a.cells[i].origin != b.cells[i].origin || !same && doubt == nil {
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
				cells[i].lost = cmp.Or(cells[i].lost, cause)
			}
		}
	}
	for i := common; i < len(joined.cells); i++ {
		c := &joined.cells[i]
		c.maybe, c.born = cmp.Or(c.maybe, cause), min(c.born, born)
	}
	joined.typ, joined.doubt, joined.open = cmp.Or(b.typ, a.typ), cmp.Or(a.doubt, b.doubt, cause), cmp.Or(a.open, b.open)
	if a.doubt == nil || a.open != joined.open {
		m.changed(born)
	}
	return joined
}
