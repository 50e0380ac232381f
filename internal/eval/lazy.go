package eval

import (
	"go/ast"
	"iter"
	"slices"

	"github.com/tfreg/tfreg/internal/load"
)

// A Plan says how much of a program is evaluated. The first evaluation follows
// no dependency and skips what looks irrelevant. Refine widens the plan by what
// that turned out to miss, and the program is evaluated again.
type Plan struct {
	// opened has the dependencies that are followed, and relevant the irrelevant types that are not.
	opened, relevant map[string]bool
	// writers are the places that may change a package variable which was used,
	// and hot is the code that leads to them. Hot code is never skipped.
	writers map[load.Span]bool
	hot     map[*load.Decl][]load.Span
}

// NewPlan returns the narrowest plan. The places given count as writers.
func NewPlan(prog *load.Program, writers []load.Span) *Plan {
	plan := &Plan{opened: map[string]bool{}, relevant: map[string]bool{}, writers: map[load.Span]bool{}, hot: prog.Reach(writers)}
	for _, span := range writers {
		plan.writers[span] = true
	}
	return plan
}

// IsHot reports whether a declaration may lead to a change of a package variable that was used.
func (p *Plan) IsHot(decl *load.Decl) bool { return len(p.hot[decl]) > 0 }

// open makes the plan follow a dependency. It reports whether that is new, and possible.
func (m *Machine) open(importPath string) bool {
	if m.Follows(importPath) || m.cfg.Harmless(importPath) || m.prog.Package(importPath) == nil || m.prog.Package(importPath).Err != nil {
		return false
	}
	m.plan.opened[importPath] = true
	return true
}

// Refine widens the plan after an evaluation, given the causes that kept the
// answer from being known. It reports whether to evaluate again.
func (m *Machine) Refine(causes []*Cause) bool {
	again := false
	for _, cause := range causes {
		switch key := cause.Package + "." + cause.Subject; {
		case cause.Why == Outside:
			again = m.open(cause.Package) || again
		case cause.Why == Skipped && !m.plan.relevant[key]:
			m.plan.relevant[key], again = true, true
		}
	}
	if !m.findWriters() {
		return again
	}
	writers := make([]load.Span, 0, len(m.plan.writers))
	for span := range m.plan.writers {
		writers = append(writers, span)
	}
	m.plan.hot = m.prog.Reach(writers)
	return again || slices.ContainsFunc(m.skipped, func(text load.Span) bool { return reaches(m.plan.hot, text) })
}

// findWriters adds the places that may change a variable which the evaluation used.
func (m *Machine) findWriters() (found bool) {
	for _, g := range m.usedState {
		for _, span := range m.prog.Mentions(g.decl.File.Package.Path, g.name) {
			if cell, use := m.useOf(&g.cell, span); !m.plan.writers[span] && m.mayChange(cell, use) {
				m.plan.writers[span], found = true, true
			}
		}
	}
	return found
}

// StatefulDependencies returns the modules, other than local ones, whose package variables were used.
func (m *Machine) StatefulDependencies() map[*load.Module]bool {
	modules := map[*load.Module]bool{}
	for _, g := range m.usedState {
		if pkg := g.decl.File.Package; !pkg.IsModel() && !pkg.Module.Local && m.mayChange(&g.cell, load.Copied) {
			modules[pkg.Module] = true
		}
	}
	return modules
}

// reaches reports whether text holds one of the places of a reach.
func reaches(reach map[*load.Decl][]load.Span, text load.Span) bool {
	places := reach[text.Decl()]
	i, _ := slices.BinarySearchFunc(places, text.Start, func(s load.Span, start int) int { return s.Start - start })
	return i < len(places) && places[i].Start < text.End
}

// skip reports whether code may be left out as far as package variables go, and remembers it if so.
func (m *Machine) skip(text load.Span) bool {
	if reaches(m.plan.hot, text) || reaches(m.cfg.Goal, text) {
		return false
	}
	m.spend(cellSize)
	m.skipped = append(m.skipped, text)
	return true
}

// irrelevant returns the named type that makes values of t not worth evaluating, or nil.
func (m *Machine) irrelevant(t *Type) *Type {
	if !m.cfg.Irrelevant(t) {
		return nil
	}
	for t.Package == "" && t.elem != nil {
		t = t.elem
	}
	if m.plan.relevant[t.Package+"."+t.Name] {
		return nil
	}
	return t
}

// skipLiteral returns an unknown in place of an irrelevant literal that has no effect, or nil.
func (m *Machine) skipLiteral(lit *ast.CompositeLit, t *Type) Value {
	named := m.irrelevant(t)
	if named == nil || m.frame.inModel() {
		return nil
	}
	text := m.prog.Span(lit)
	if !m.capturesNothing(m.frame.scope, text, never, 0) || !m.skip(text) {
		return nil
	}
	return &Unknown{Cause: &Cause{Skipped, lit, named.Package, named.Name}, typ: t, nonNil: true}
}

// skipCall returns an unknown in place of a call that has no effect and no
// result worth having, or nil. What was born after mark is the call's alone.
func (m *Machine) skipCall(fn *Func, args []Value, call *ast.CallExpr, mark int) Value {
	if fn.Decl == nil || fn.Decl.File.Package.IsModel() {
		return nil
	}
	results := m.resultTypes(fn.Decl)
	var result *Unknown
	if len(results) == 1 && m.irrelevant(results[0]) != nil {
		named := m.irrelevant(results[0])
		result = &Unknown{Cause: &Cause{Skipped, call, named.Package, named.Name}, typ: results[0], skipped: fn.Decl}
	} else if m.doubt.level > 1 && !slices.ContainsFunc(results, mayHaveMethods) {
		// Deep in doubt, little could come of it, and the paths multiply.
		result = unknown(m.doubt.cause)
	}
	if result == nil || slices.ContainsFunc(args, func(v Value) bool { return !m.isInert(v, mark, 0) }) || !m.isInert(fn, mark, 0) {
		return nil
	}
	return result
}

// resultTypes returns a function's result types, without parsing its body.
func (m *Machine) resultTypes(decl *load.Decl) []*Type {
	results, ok := m.results[decl]
	if !ok {
		results = m.fieldTypes(scope{file: decl.File}, must(decl.Signature()).Results)
		m.results[decl] = results
	}
	return results
}

// mayHaveMethods reports whether a value of t may lead to methods of the program's own.
func mayHaveMethods(t *Type) bool {
	for t.Name == "" && t.elem != nil {
		t = t.elem
	}
	return t.kind != basicKind && t != errorType
}

// isInert reports whether code that is given v can change nothing that exists outside it.
func (m *Machine) isInert(v Value, mark, depth int) bool {
	if m.tick(); depth > 8 {
		return false
	}
	var cells []Cell
	switch v := v.(type) {
	case *Struct:
		cells = v.fields
	case Pointer:
		s, isStruct := m.peek(v.cell).(*Struct)
		return (v.cell.born > mark || isStruct && len(s.fields) == 0) && m.isInert(v.cell.value, mark, depth+1)
	case Slice:
		if cells = v.cells; len(cells) > 0 && cells[0].born <= mark {
			return false
		}
	case Map:
		return v.born > mark && !slices.ContainsFunc(v.entries, func(e *entry) bool { return !m.isInert(e.value, mark, depth+1) })
	case *Func:
		if v.Decl == nil && v.lit == nil {
			return false
		}
		text := m.textOf(v)
		return m.isInert(v.recv, mark, depth+1) && m.capturesNothing(v.scope, text, mark, depth+1) && m.skip(text)
	}
	for i := range cells {
		if !m.isInert(cells[i].value, mark, depth+1) {
			return false
		}
	}
	return true
}

// capturesNothing reports whether text can change nothing through the local variables of a scope.
func (m *Machine) capturesNothing(sc scope, text load.Span, mark, depth int) bool {
	for cell, use := range m.captures(sc, text) {
		if m.mayChange(cell, use) && (use == load.Written || !m.isInert(cell.value, mark, depth)) {
			return false
		}
	}
	return true
}

// captures yields what text may reach through each mention of a local variable, and how.
func (m *Machine) captures(sc scope, text load.Span) iter.Seq2[*Cell, load.Use] {
	return func(yield func(*Cell, load.Use) bool) {
		for b := sc.vars; b != nil; b = b.next {
			if _, isUnknown := b.cell.value.(*Unknown); isUnknown || b.name == "_" {
				continue
			}
			m.work(1 + (text.End-text.Start)/1024)
			for _, span := range text.Find(b.name) {
				if !span.IsSelected() && !yield(m.useOf(&b.cell, span)) {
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
		if selector == "Lock" || selector == "Unlock" || selector == "RLock" || selector == "RUnlock" {
			return cell, load.Inspected
		}
		owner := m.deref(cell)
		t := m.TypeOf(m.peek(owner))
		if t == nil {
			break
		}
		found := m.member(t, selector)
		if found.method != nil && owner == cell && m.hasPointerReceiver(found.method) {
			return cell, load.Written
		}
		s, isStruct := owner.value.(*Struct)
		if !isStruct || !found.found || found.method != nil || len(found.path) != 1 || found.path[0] >= len(s.fields) {
			return cell, max(use, load.Copied)
		}
		cell = &s.fields[found.path[0]]
	}
	return cell, use
}

// mayChange reports whether a use of a cell may change it, or what it leads to.
func (m *Machine) mayChange(cell *Cell, use load.Use) bool {
	if _, isUnknown := m.peek(cell).(*Unknown); isUnknown {
		return false
	}
	switch use {
	case load.Written:
		return true
	case load.Copied:
		return isShared(cell.value)
	case load.Indexed:
		elem := m.TypeOf(cell.value).Elem()
		return elem == nil || !elem.is(basicKind) && m.irrelevant(elem) == nil
	}
	return false
}

// isShared reports whether a copy of v leads to something that v leads to.
func isShared(v Value) bool {
	switch v := v.(type) {
	case Pointer, Slice, Map, *Func:
		return true
	case *Struct:
		return slices.ContainsFunc(v.fields, func(c Cell) bool { return isShared(c.value) })
	}
	return false
}
