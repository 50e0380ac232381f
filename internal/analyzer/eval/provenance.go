package eval

import (
	"go/ast"
	"iter"
)

// provenance has the trail that new entries of collections are given.
type provenance struct{ trail *Step }

// A Step is one event on the way by which an entry got into a collection.
// Steps form trails: each points to the one before it.
type Step struct {
	Kind StepKind
	// Builds says of a call that it returns more than a plain value or an error.
	Builds bool
	// incidental marks a read that does not explain what is written next. Either it read a whole
	// collection, whose entries have histories of their own, or the entry is then overwritten.
	incidental bool
	// isKept says that it may be used after the trail has moved on.
	isKept bool

	// Node is the call, or the element or assignment that writes. A read has none.
	Node ast.Node
	Prev *Step
	// Source is the write of the entry that this step reads or copies.
	Source *Step
	// Func is what a call calls.
	Func *Func

	// Key is the key of a write to a map, if it is a string.
	Key string

	// lookup is the index expression that a read was made by, and vars the local variables by then.
	lookup *ast.IndexExpr
	vars   *binding
}

// A StepKind is a kind of step.
type StepKind uint8

// The kinds of step.
const (
	// Call is a call that has not returned.
	Call StepKind = iota
	// Read is an element that a loop is at, or that an open block has looked up.
	Read
	// Write puts an entry into a collection.
	Write
)

// maxHistory bounds how much of a history is looked at.
const maxHistory = 96

// History yields the steps behind s, itself included, nearest first: each step,
// then the history of the entry that it took, then the trail that led to it.
func (s *Step) History() iter.Seq[*Step] {
	return func(yield func(*Step) bool) {
		budget := maxHistory
		var visit func(*Step) bool
		visit = func(s *Step) bool {
			reads := 0
			for ; s != nil && budget > 0; s = s.Prev {
				// Of the lookups that pile up in one function, only the latest matter.
				if reads++; s.Kind != Read {
					reads = 0
				} else if reads > 3 {
					s = s.skipReads()
					continue
				}
				if budget--; !yield(s) || !s.incidental && !visit(s.Source) {
					return false
				}
			}
			return true
		}
		visit(s)
	}
}

// skipReads returns the earliest of the reads that end in s, or one of the latest 1,000.
func (s *Step) skipReads() *Step {
	for range 1000 {
		if s.Prev == nil || s.Prev.Kind != Read {
			return s
		}
		s = s.Prev
	}
	return &Step{}
}

// Calls yields the calls that were open at s, innermost first.
func (s *Step) Calls() iter.Seq[*Step] {
	return func(yield func(*Step) bool) {
		for s, n := s.Prev, 0; s != nil && n < maxHistory; s, n = s.Prev, n+1 {
			if s.Kind == Call && !yield(s) {
				return
			}
		}
	}
}

// pushStep adds a step to the trail, for the caller to fill in.
func (m *Machine) pushStep(kind StepKind) *Step {
	s := m.spareSteps.take()
	s.Kind, s.Prev, m.trail = kind, m.trail, s
	return s
}

func (m *Machine) writeStep(node ast.Node, source *Step) *Step {
	m.spend(stepSize)
	return &Step{Kind: Write, Node: node, Prev: m.KeptTrail(), Source: source}
}

// noteRead puts an element on the trail, until the enclosing block ends.
func (m *Machine) noteRead(origin *Step) {
	if origin != nil {
		m.pushStep(Read).Source = origin
	}
}

// noteLookup is noteRead for a value that was indexed or returned.
func (m *Machine) noteLookup(origin *Step, v Value) {
	if m.noteRead(origin); origin != nil {
		m.trail.incidental = isMap(v) || isSlice(v)
	}
}

// Instantiate calls an element that is a factory. It returns the result, and
// the element's history with that of any entry that the factory looked up.
func (m *Machine) Instantiate(factory Element) (Value, *Step) {
	trail := m.trail
	result, origin := m.Call(factory.Value), factory.Origin
	if m.trail != trail {
		origin = &Step{Kind: Read, Source: origin, Prev: &Step{Kind: Read, Source: m.trail.Source}}
	}
	m.trail = trail
	return result, origin
}

// isUpdate reports whether a write at node puts back what was read from the entry that origin wrote.
func (m *Machine) isUpdate(origin *Step, node ast.Node) bool {
	for s, n := m.trail, 0; s != nil && n < maxHistory; s, n = s.Prev, n+1 {
		if s.Kind != Read || s.Source != origin {
			continue
		}
		assign, ok := node.(*ast.AssignStmt)
		if !ok || s.lookup == nil || !Contains(m.frame.body, s.lookup) || Contains(assign, s.lookup) {
			return true
		}
		// The function looked the key up. That may have been only to see if it is there.
		for b := m.frame.vars; b != s.vars && b != nil; b = b.next {
			if len(m.prog.Span(assign).Find(b.name)) > 0 {
				return true
			}
		}
		s.incidental = true
	}
	return false
}
