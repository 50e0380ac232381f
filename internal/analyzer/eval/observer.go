package eval

import "go/ast"

// A MapObserver is told when the program, under no unknown condition, uses
// a string key that a map already has.
type MapObserver interface {
	// Found is called for a lookup. If it returns true, the lookup does not find the key.
	Found(m *Machine, lookup *ast.IndexExpr, entry MapEntry) (hide bool)
	// Stored is called for a write, with the entry before and after it. An
	// update, which puts back what was read from the entry, keeps its origin.
	Stored(m *Machine, write ast.Node, before, after MapEntry)
}

// A MapEntry is an element of a map, with the map's element type.
type MapEntry struct {
	Element
	Type *Type
}

// observeLookup reports whether the observer hides an entry from a lookup.
func (m *Machine) observeLookup(lookup *ast.IndexExpr, e *entry) bool {
	return lookup != nil && m.cond.cause == nil && m.isObserved(e) && m.cfg.Maps.Found(m, lookup, MapEntry{m.elementOf(e), e.typ})
}

func (m *Machine) isObserved(e *entry) bool {
	_, isString := AsString(e.key)
	return isString && m.cfg.Maps != nil
}

// A Visit is a loop at one element of a collection: a range loop's own, or one that another for loop indexes.
type Visit struct {
	Element
	// Loop is the for statement or, if that is the standard library's, the call that led to it.
	// The loops of other models are only how those work, and are no visits.
	Loop ast.Node
}

func (m *Machine) observeVisit(loop ast.Node, e Element) {
	if m.cfg.Loops == nil || loop == nil || e.Origin == nil {
		return
	}
	for fr := m.frame; fr.inModel(); fr = fr.caller {
		if loop = fr.site; !m.prog.IsStandard(fr.file.Package.Path) {
			return
		}
	}
	m.cfg.Loops(Visit{e, loop})
}

// Function returns the body of the function being run, or nil, and its result types.
func (m *Machine) Function() (*ast.BlockStmt, []*Type) { return m.frame.body, m.frame.types }

// HasLocal reports whether a name is that of a local variable at the current place.
func (m *Machine) HasLocal(name string) bool { return m.frame.binds(name) }
