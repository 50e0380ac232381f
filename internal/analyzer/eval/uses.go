package eval

import (
	"iter"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval/host"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// writersAmong returns the mentions of a variable that may change it, or what it leads to.
func (m *Machine) writersAmong(cell *Cell, mentions []load.Span) []load.Span {
	load.Each(mentions, func(name load.Span) { name.Use() }) // This parses their declarations, on all cores.
	return slices.DeleteFunc(mentions, func(name load.Span) bool { return !m.mayChange(m.useOf(cell, name)) })
}

// captures yields what text may reach through each mention of a local variable, and how.
func (m *Machine) captures(sc scope, text load.Span) iter.Seq2[*Cell, load.Use] {
	return func(yield func(*Cell, load.Use) bool) {
		for b := sc.vars; b != nil; b = b.next {
			if isWhollyUnknown(b.cell.value) || b.name == "_" {
				continue
			}
			m.work(1 + (text.End-text.Start)/1024)
			for _, span := range text.Find(b.name) {
				if !span.IsSelected() && !span.IsReceiver() && !yield(m.useOf(&b.cell, span)) {
					return
				}
			}
		}
	}
}

// useOf follows the selectors after a variable's name for as long as they are fields.
func (m *Machine) useOf(cell *Cell, name load.Span) (*Cell, load.Use) {
	use, selectors := name.Use()
	for _, selector := range selectors {
		owner := m.deref(cell)
		if _, isHost := owner.value.(Host); isHost && host.IsImpure(selector) {
			return cell, load.Written
		}
		t := m.TypeOf(m.peek(owner))
		if t == nil {
			break
		}
		found := m.member(t, selector)
		if found.method != nil && isLocking(found.method) {
			return cell, load.Inspected
		} else if found.method != nil && owner == cell && found.method.PointerReceiver {
			return cell, load.Written
		}
		s, isStruct := owner.value.(*Struct)
		if !isStruct || !found.found || found.method != nil || len(found.path) != 1 || found.path[0] >= len(s.fields) {
			return cell, max(use, load.Copied)
		}
		cell = s.field(found.path[0])
	}
	return cell, use
}

// mayChange reports whether a use of a cell may change it, or what it leads to.
func (m *Machine) mayChange(cell *Cell, use load.Use) bool {
	if isWhollyUnknown(m.peek(cell)) {
		return false
	}
	switch use {
	case load.Written:
		return true
	case load.Copied:
		return m.isShared(cell) || cell.typ.is(interfaceKind)
	case load.Indexed:
		t := m.TypeOf(cell.value).under()
		return !m.isPlain(t.elem, 0) || t.key != nil && !m.isPlain(t.key, 0)
	}
	return false
}

// isPlain reports whether values of a type lead to nothing that matters.
func (m *Machine) isPlain(t *Type, depth int) bool {
	if t != nil && t.Decl != nil && m.irrelevant(t) == nil && slices.ContainsFunc(t.Decl.File.Package.Methods(t.Name), hasPointerReceiver) {
		return false
	} else if t.is(structKind) && depth < 4 {
		return !slices.ContainsFunc(t.under().fields, func(f field) bool { return !m.isPlain(f.typ, depth+1) })
	}
	return t.is(basicKind) || t != nil && m.plan.wanted == nil && m.irrelevant(t) != nil
}

func hasPointerReceiver(method *load.Decl) bool { return method.PointerReceiver }

// isShared reports whether a copy of a cell's value may lead to something that the cell leads to.
func (m *Machine) isShared(cell *Cell) bool {
	switch v := m.peek(cell).(type) {
	case Pointer, Slice, Bytes, Map, *Func, Nil:
		return true
	case *Struct:
		m.descend()
		defer m.ascend()
		for i := range v.fields {
			if m.isShared(v.field(i)) {
				return true
			}
		}
	}
	return false
}

// isLocking reports whether a method is one of a mutex, which changes nothing that the evaluator tracks.
func isLocking(method *load.Decl) bool {
	return method.File.Package.Path == "sync" && (method.Receiver == "Mutex" || method.Receiver == "RWMutex")
}
