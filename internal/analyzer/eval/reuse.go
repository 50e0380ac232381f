package eval

// Most of what a call or a block allocates is of no use once it ends, and to touch
// fresh memory costs more than to evaluate. So the machine uses those parts again.
//
// Frames, bindings and steps come and go with the program's stack. Whatever holds on to one for longer,
// as a closure, a pointer or an entry's history does, must mark it as kept. Operands must be copied.

// spares are the parts that nothing uses.
type spares struct {
	spareFrames   freeList[frame]
	spareBindings freeList[binding]
	spareSteps    freeList[Step]
	// operands is the stack of the values that the open statements and calls work on.
	operands []Value
}

// A freeList has zero values, ready for use.
type freeList[T any] []*T

// maxSpares bounds a free list, which is also given parts that were not taken from it.
const maxSpares = 1024

func (l *freeList[T]) take() *T {
	last := len(*l) - 1
	if last < 0 {
		return new(T)
	}
	spare := (*l)[last]
	*l = (*l)[:last]
	return spare
}

func (l *freeList[T]) put(spare *T) {
	if len(*l) < maxSpares {
		var zero T
		*spare, *l = zero, append(*l, spare)
	}
}

// kept returns the scope, which may now outlive its blocks.
func (sc scope) kept() scope {
	sc.vars.keep()
	return sc
}

func (b *binding) keep() {
	for ; b != nil && !b.isKept; b = b.next {
		b.isKept = true
	}
}

// pointerToCell returns the address of a cell that an expression denotes. If that is a variable, it is kept.
// Another function's variable is kept already, since only a closure or a pointer can lead to it.
func (m *Machine) pointerToCell(cell *Cell) Pointer {
	for b := m.frame.vars; b != nil && !b.isKept; b = b.next {
		if &b.cell == cell {
			b.keep()
		}
	}
	return Pointer{cell}
}

// release ends the frame of a call that has returned, whose own variables follow outer.
func (s *spares) release(fr *frame, outer *binding) {
	if !fr.isKept {
		s.unbind(fr, outer)
		s.spareFrames.put(fr)
	}
}

// unbind ends the variables that a frame has bound after outer.
func (s *spares) unbind(fr *frame, outer *binding) {
	for b := fr.vars; b != outer && !b.isKept; b = fr.vars {
		fr.vars = b.next
		s.spareBindings.put(b)
	}
	fr.vars = outer
}

// KeptTrail returns the way to the current place, and keeps it from being used again when evaluation moves on.
func (p *provenance) KeptTrail() *Step {
	for s := p.trail; s != nil && !s.isKept; s = s.Prev {
		s.isKept = true
	}
	return p.trail
}

// rewind goes back to an earlier trail.
func (m *Machine) rewind(earlier *Step) {
	for s := m.trail; s != earlier && !s.isKept; s = m.trail {
		m.trail = s.Prev
		m.spareSteps.put(s)
	}
	m.trail = earlier
}

// pushOperands returns room for some values. It lasts until the innermost statement or call ends.
func (s *spares) pushOperands(n int) []Value {
	start := len(s.operands)
	s.operands = append(s.operands, make([]Value, n)...)
	return s.operands[start : start+n : start+n]
}
