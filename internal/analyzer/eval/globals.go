package eval

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// packageState has the packages' variables and other package-level names.
type packageState struct {
	// packages are those whose initialization has begun.
	packages map[*load.Package]bool
	globals  map[globalKey]*global
	// imports has the names of packages by import path, universe the predeclared names, and guessed all others.
	imports  map[string]*imported
	universe map[string]*Cell
	guessed  map[fileName]*Cell
	// followed remembers the packages whose code is evaluated, by import path.
	followed map[string]*load.Package
	// initializing is the innermost package whose initializers are running, or nil.
	initializing *initialization
	// reordered says that the plan has learned the order of some package's variables.
	reordered bool
	// restarted says that the evaluation stopped early, to begin again with a better plan.
	restarted bool
}

func newPackageState() packageState {
	return packageState{
		packages: map[*load.Package]bool{}, globals: map[globalKey]*global{},
		followed: map[string]*load.Package{},
		imports:  map[string]*imported{}, universe: map[string]*Cell{}, guessed: map[fileName]*Cell{},
	}
}

type fileName struct {
	file *load.File
	name string
}

func (n fileName) hash() int {
	return len(n.file.Src) + (len(n.name)*31+int(n.name[0]))*31 + int(n.name[len(n.name)-1])
}

// A global is a package-level name.
type global struct {
	globalKey
	cell Cell
	used bool
	// writers are the places that may change a variable.
	writers []load.Span
}

type globalKey struct {
	decl *load.Decl
	name string
}

// evaluated returns the package at an import path if its code is followed: a
// local package, a model, or a dependency that the plan has opened.
func (m *Machine) evaluated(importPath string) *load.Package {
	pkg := m.followed[importPath]
	if pkg == nil && m.Follows(importPath) {
		pkg = m.prog.Package(importPath)
		m.followed[importPath] = must(pkg, pkg.Err)
	}
	return pkg
}

// Follows reports whether a package's code is evaluated.
func (m *Machine) Follows(importPath string) bool {
	return (m.plan.opened[importPath] || m.prog.IsModel(importPath) || m.prog.IsLocal(importPath)) && m.prog.Package(importPath) != nil
}

// initialize evaluates a package's variables and calls its init functions.
func (m *Machine) initialize(pkg *load.Package) {
	m.packages[pkg] = true
	for _, file := range pkg.Files {
		for _, imp := range file.Imports {
			if m.late[imp.Path] && !pkg.IsModel() && pkg.Module.Local {
				continue // It is initialized if more than a constant of it is used.
			}
			if m.plan.opened[imp.Path] {
				m.ensureInitialized(m.evaluated(imp.Path))
			} else if imp.Name == "_" && !m.prog.IsStandard(imp.Path) && !m.Follows(imp.Path) && !m.cfg.Harmless(imp.Path) {
				m.outsideEffects = append(m.outsideEffects, &Cause{Why: Outside, Package: imp.Path, Subject: "init"})
			}
		}
	}
	outer := m.initializing
	m.initializing = &initialization{pkg: pkg}
	m.initializeVariables(m.initializing)
	for decl := range pkg.Decls {
		if decl.Tok == token.FUNC && decl.RunsAtStart() {
			m.Call(m.function(decl))
		}
	}
	m.initializing = outer
}

// ensureInitialized initializes a dependency or a model when it is first needed.
func (m *Machine) ensureInitialized(pkg *load.Package) {
	if pkg != nil && !m.packages[pkg] {
		m.atStart(func() { m.initialize(pkg) })
	}
}

// Initialize initializes a package, unless that has begun.
func (m *Machine) Initialize(pkg *load.Package) { m.ensureInitialized(pkg) }

// atStart runs f as if before main, whatever is being evaluated now.
func (m *Machine) atStart(f func()) {
	outer, trail, panics := m.cond, m.trail, m.panicState
	m.cond, m.trail, m.panicState = pathCondition{}, nil, panicState{}
	f()
	m.cond, m.trail, m.panicState = outer, trail, panics
	if outer.cause != nil {
		m.floor = m.clock
		m.clock++
	}
}

// global returns the cell of a name that pkg declares.
func (m *Machine) global(pkg *load.Package, name string) *Cell {
	decl := pkg.Lookup(name)
	if decl.Tok == token.VAR || decl.Tok == token.FUNC {
		m.ensureInitialized(pkg)
	}
	g := m.define(decl, name)
	if decl.Tok == token.VAR && !g.used {
		g.used = true
		m.track(g)
	}
	return &g.cell
}

// define evaluates a package-level declaration, once.
func (m *Machine) define(decl *load.Decl, name string) *global {
	g := m.globals[globalKey{decl, name}]
	if g != nil {
		return g
	}
	m.descend()
	defer m.ascend()
	if decl.Tok == token.FUNC {
		g = m.newGlobal(decl, name)
		g.cell.value = m.function(decl)
		return g
	}
	sc, syntax := scope{file: decl.File}, must(decl.Syntax()).(*ast.GenDecl)
	switch decl.Tok {
	case token.TYPE:
		m.expectReflection(decl.File, syntax)
		g = m.newGlobal(decl, name)
		g.cell.value = m.declareType(sc, syntax.Specs[0].(*ast.TypeSpec), decl)
	case token.CONST:
		g = m.newGlobal(decl, name)
		for i, spec := range syntax.Specs {
			if j := slices.IndexFunc(spec.(*ast.ValueSpec).Names, func(id *ast.Ident) bool { return id.Name == name }); j >= 0 {
				g.cell.value = m.constant(sc, syntax, i, j)
			}
		}
	default:
		m.defineVariables(decl, syntax.Specs[0].(*ast.ValueSpec))
		m.horizon, m.oldestHolder = m.clock, 0 // Any function can reach its value.
	}
	return m.globals[globalKey{decl, name}]
}

// newGlobal enters a name, which is unknown to its own definition.
func (m *Machine) newGlobal(decl *load.Decl, name string) *global {
	g := &global{globalKey: globalKey{decl, name}}
	m.globals[g.globalKey] = g
	return g
}

func (m *Machine) defineVariables(decl *load.Decl, spec *ast.ValueSpec) {
	globals := make([]*global, len(decl.Names))
	for i, name := range decl.Names {
		globals[i] = m.newGlobal(decl, name)
	}
	isEarly := m.isUsedBeforeItsTurn(decl, spec)
	defer m.beginInitializer(decl, spec)()
	m.atStart(func() {
		m.within(scope{file: decl.File}, spec, func() {
			for i, cell := range m.variables(spec)[:min(len(globals), len(spec.Names))] {
				cell.created = 0
				if m.cfg.AnyBuild && m.isSetByLinker(decl, spec, i, &cell) {
					cell.value = unknown(m.unmodelled("the variable " + spec.Names[i].Name + ", which -ldflags -X can set"))
				} else if text, isSet := m.prog.LinkerValue(decl.File.Package, spec.Names[i].Name); isSet && m.isSetByLinker(decl, spec, i, &cell) {
					cell.value = m.fromHost(text)
				}
				if isEarly && !isPlainData(decl.File.Package, spec) {
					cell.value = unknown(m.unmodelled("the variable " + spec.Names[i].Name + ", whose value is used before it is initialized"))
					m.initializing.early = append(m.initializing.early, earlyUse{&globals[i].cell, cell.value})
				}
				globals[i].cell = cell
			}
			if len(decl.Embeds) > 0 {
				globals[0].cell.value = m.embedded(decl, globals[0].cell.typ)
			}
		})
	})
}

// isSetByLinker reports whether variable i of a spec is a string whose initializer is absent or constant.
func (m *Machine) isSetByLinker(decl *load.Decl, spec *ast.ValueSpec, i int, cell *Cell) bool {
	if decl.File.Package.IsModel() || m.TypeOf(m.peek(cell)) != stringType || cell.typ.is(interfaceKind) {
		return false
	} else if len(spec.Values) != len(spec.Names) {
		return len(spec.Values) == 0
	}
	return !HasCall(spec.Values[i])
}

// function returns the value of a declared function or method.
func (m *Machine) function(decl *load.Decl) *Func {
	fn := &Func{Decl: decl, scope: scope{file: decl.File}}
	pkg := decl.File.Package
	if !pkg.IsModel() {
		return fn
	}
	var known bool
	if fn.native, known = m.nativeOf[decl]; !known {
		key := pkg.Path + "." + strings.TrimPrefix(decl.Receiver+".", ".") + decl.Name()
		if fn.native = m.cfg.Natives[key]; fn.native == nil {
			fn.native = natives[key]
		}
		m.nativeOf[decl] = fn.native
	}
	return fn
}

func (m *Machine) funcDecl(decl *load.Decl) *ast.FuncDecl {
	return must(decl.Syntax()).(*ast.FuncDecl)
}

// Lookup returns the value of a package-level name, or nil.
func (m *Machine) Lookup(importPath, name string) Value {
	if pkg := m.evaluated(importPath); pkg != nil && pkg.Lookup(name) != nil {
		return m.load(m.global(pkg, name))
	}
	return nil
}

// New returns a pointer to a new zero value of a package's type.
func (m *Machine) New(importPath, name string) Value {
	return Pointer{m.newCell(asType(m.Lookup(importPath, name)), nil)}
}

// Indirect returns what v points to, or v.
func (m *Machine) Indirect(v Value) Value {
	if p, isPointer := v.(Pointer); isPointer {
		return m.load(p.cell)
	} else if v == nil {
		return m.zero(nil, never)
	}
	return v
}
