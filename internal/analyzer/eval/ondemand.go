package eval

import "go/ast"

// A plan opens a dependency after an evaluation has missed it, at the cost of another
// evaluation. Schemas come from many packages, so isolated code opens those that it names at once.

// lateOpening is the state of opening dependencies in the middle of an evaluation.
type lateOpening struct {
	// missed has the packages whose names were used while they were not followed.
	missed map[string]bool
	// late has those that this evaluation has opened.
	late map[string]bool
	// incidental counts the open fields whose values are not worth opening a package for.
	incidental int
}

// demand opens a dependency whose name isolated code is about to use, if that is worthwhile.
func (m *Machine) demand(importPath string) {
	if m.cfg.Isolated == nil || m.followed[importPath] != nil || m.cfg.Harmless(importPath) || m.Follows(importPath) {
		return
	}
	isDependency := !m.prog.IsStandard(importPath)
	isInitializingOne := m.initializing != nil && !m.initializing.pkg.IsModel() && !m.initializing.pkg.Module.Local
	if isDependency && m.isolated && m.incidental == 0 && !isInitializingOne && m.isReadable(importPath) {
		m.plan.opened[importPath], m.late[importPath] = true, true
	} else {
		m.missed[importPath] = true
	}
}

// demandType is demand for the type of a literal.
func (m *Machine) demandType(expr ast.Expr) {
	if e, ok := expr.(*ast.SelectorExpr); ok && m.cfg.Isolated != nil {
		if importPath, ok := m.named(m.frame.scope, e.X).(imported); ok {
			m.demand(string(importPath))
		}
	}
}

// mayBeStale reports whether code that was not followed may have written a variable of a package that was opened later.
func (m *Machine) mayBeStale(g *global) bool {
	importPath := g.decl.File.Package.Path
	return m.late[importPath] && m.missed[importPath] && len(g.writers) > 0
}

// evalField evaluates the value of a struct literal's field.
func (m *Machine) evalField(t *Type, name string, value ast.Expr) Value {
	if m.cfg.Incidental == nil || !m.cfg.Incidental(t, name) {
		return m.eval(value)
	}
	m.incidental++
	v := m.eval(value)
	m.incidental--
	return v
}
