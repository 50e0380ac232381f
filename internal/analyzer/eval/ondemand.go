package eval

import (
	"go/ast"
	"go/token"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// A plan opens a dependency after an evaluation has missed it, at the cost of another
// evaluation. Schemas come from many packages, so isolated code opens those that it names at once.

// A Worth tells whether a dependency is opened for the value of a field, before something is known to depend on it.
type Worth uint8

// The worths.
const (
	Worthwhile Worth = iota
	// WorthwhileIfNamed is for the packages that the field's own expression names, and not for those behind its calls.
	WorthwhileIfNamed
	Incidental
)

// lateOpening is the state of opening dependencies in the middle of an evaluation.
type lateOpening struct {
	// missed has the packages whose names were used while they were not followed.
	missed map[string]bool
	// late has those that this evaluation has opened.
	late map[string]bool
	// field is the worth of the least worthy field whose value is being evaluated, and fieldFrame has its literal.
	field      Worth
	fieldFrame *frame
}

// demand opens a dependency whose name isolated code is about to use, if that is worthwhile.
func (m *Machine) demand(imp *imported) {
	importPath := imp.path
	if m.cfg.Isolated == nil || imp.isFollowed() || m.cfg.Harmless(importPath) || m.Follows(importPath) {
		return
	}
	isInitializingOne := m.initializing != nil && !m.initializing.pkg.IsModel() && !m.initializing.pkg.Module.Local
	isWorthwhile := m.field == Worthwhile || m.field == WorthwhileIfNamed && m.frame == m.fieldFrame
	if m.isolated && isWorthwhile && !isInitializingOne && m.isCheapDependency(importPath) {
		m.plan.opened[importPath], m.late[importPath] = true, true
	} else {
		m.missed[importPath] = true
	}
}

// demandPlain opens a small vendored package if the program's own code is about to use a name of it that
// needs no initialization. That costs so little that it pays in an initializer too, and behind a call.
func (m *Machine) demandPlain(imp *imported, name string) {
	if !m.cfg.OpensPlainNames || imp.isFollowed() || m.field == Incidental || !m.isolated && m.initializing == nil {
		return
	}
	if user := m.frame.file; user == nil || user.Package.IsModel() || !user.Package.Module.Local {
		return
	}
	if !m.prog.IsSmallAndVendored(imp.path) || m.cfg.Harmless(imp.path) || m.Follows(imp.path) || !m.isCheapDependency(imp.path) {
		return
	}
	if needsNoInitialization(m.prog.Package(imp.path), name) {
		m.plan.opened[imp.path], m.late[imp.path] = true, true
	}
}

// needsNoInitialization reports whether a name is a constant, or its package has nothing to initialize.
func needsNoInitialization(pkg *load.Package, name string) bool {
	if decl := pkg.Lookup(name); decl != nil && decl.Tok == token.CONST {
		return true
	}
	for decl := range pkg.Decls {
		if decl.RunsAtStart() {
			return false
		}
	}
	return true
}

func (m *Machine) isCheapDependency(importPath string) bool {
	return !m.prog.IsStandard(importPath) && !m.plan.costly[m.prog.ModuleOf(importPath)] && m.isReadable(importPath)
}

// regretOpening is called when a part, or the whole evaluation, has reached a limit. If that was in a dependency which was opened on
// demand, nothing may depend on it. It reports whether to start again, with that module left to the plan.
func (m *Machine) regretOpening() bool {
	for fr := m.frame; fr != nil; fr = fr.caller {
		if fr.file == nil || !m.late[fr.file.Package.Path] {
			continue
		}
		module := fr.file.Package.Module
		for importPath := range m.late {
			if m.prog.ModuleOf(importPath) == module {
				delete(m.plan.opened, importPath)
			}
		}
		m.plan.costly[module], m.restarted = true, true
	}
	return m.restarted
}

// demandType is demand for the type of a literal.
func (m *Machine) demandType(expr ast.Expr) {
	if e, ok := expr.(*ast.SelectorExpr); ok && m.cfg.Isolated != nil {
		if imp, ok := m.named(m.frame.scope, e.X).(*imported); ok {
			m.demand(imp)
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
	if m.cfg.Worth == nil {
		return m.eval(value)
	}
	outer, outerFrame := m.field, m.fieldFrame
	if worth := m.cfg.Worth(t, name); worth > outer {
		m.field, m.fieldFrame = worth, m.frame
	}
	v := m.eval(value)
	m.field, m.fieldFrame = outer, outerFrame
	return v
}
