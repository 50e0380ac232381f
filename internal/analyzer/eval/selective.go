package eval

import (
	"go/ast"
	"go/token"
	"maps"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// This file has the plans for a second evaluation, which asks for values that the first one skipped.

// Whole returns a plan that goes on from p, and skips nothing for being irrelevant.
func (p *Plan) Whole() *Plan {
	whole := p.Selective()
	whole.isWhole = true
	return whole
}

// Selective returns a plan that goes on from p. Where p takes in all values of a
// type once one of them matters, this one takes in only the expression that made it.
func (p *Plan) Selective() *Plan {
	next := *p
	next.opened, next.relevant, next.varOrder = maps.Clone(p.opened), maps.Clone(p.relevant), maps.Clone(p.varOrder)
	next.required = load.Reach{}
	next.required.Add(p.required)
	next.tracked, next.widened, next.wanted = map[globalKey]bool{}, map[Why]int{}, map[ast.Node]bool{}
	next.reflected, next.costly = map[*load.Module]bool{}, map[*load.Module]bool{}
	return &next
}

// Want makes a selective plan evaluate the expression that v stands for, if that was skipped.
func (p *Plan) Want(v Value) {
	if u, ok := v.(*Unknown); ok && u.Why == Skipped {
		p.wanted[u.Node] = true
	}
}

// InFull calls f, during which nothing is skipped for being irrelevant.
func (m *Machine) InFull(f func()) {
	outer := m.inFull
	m.inFull = true
	f()
	m.inFull = outer
}

// isWanted reports whether the plan asks for an expression in full, and that has yet to begin.
func (s *skipper) isWanted(expr ast.Expr) bool {
	return len(s.plan.wanted) > 0 && !s.inFull && s.plan.wanted[expr]
}

// reflectOn is called when the program looks into a type. If that is a dependency's and was not read,
// the evaluation stops, and the next one reads the types of that whole module. A walk over one
// struct soon comes to others, and to go on without them can take more than the budget.
func (m *Machine) reflectOn(t *Type) {
	importPath := t.Base().under().Package
	if m.plan.reflected == nil || !t.Base().is(opaqueKind) || importPath == "" || m.Follows(importPath) || m.cfg.Harmless(importPath) {
		return
	}
	if module := m.prog.ModuleOf(importPath); module != nil && !m.plan.reflected[module] && m.isReadable(importPath) {
		m.plan.reflected[module], m.restarted = true, true
		m.Stop()
	}
}

// expectReflection spares reflectOn a new evaluation. A field with a tag is there to be reflected
// on, so when isolated code first uses a type that has one, the field's type is read too.
func (m *Machine) expectReflection(file *load.File, decl *ast.GenDecl) {
	fields, isStruct := decl.Specs[0].(*ast.TypeSpec).Type.(*ast.StructType)
	if !isStruct || !m.isolated || m.plan.reflected == nil || file.Package.IsModel() {
		return
	}
	for _, f := range fields.Fields.List {
		ast.Inspect(f.Type, func(node ast.Node) bool {
			if name, ok := node.(*ast.SelectorExpr); ok && f.Tag != nil {
				importPath, _ := file.ImportNamed(LastName(name.X))
				if module := m.prog.ModuleOf(importPath); module != nil && !m.cfg.Harmless(importPath) {
					m.plan.reflected[module] = true
				}
			}
			return true
		})
	}
}

// reflectedType returns the cell of a type that the plan reads although its package is not opened, or nil.
func (m *Machine) reflectedType(imp *imported, name string) *Cell {
	if len(m.plan.reflected) == 0 || imp.isFollowed() || !m.plan.reflected[m.prog.ModuleOf(imp.path)] || !m.isReadable(imp.path) {
		return nil
	}
	pkg := m.prog.Package(imp.path)
	if decl := pkg.Lookup(name); decl == nil || decl.Tok != token.TYPE {
		return nil
	}
	return m.global(pkg, name)
}

// Restarted reports whether the evaluation stopped early for the sake of a better plan. That happens at most twice for each module.
func (m *Machine) Restarted() bool { return m.restarted }
