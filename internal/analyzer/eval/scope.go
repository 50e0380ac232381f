package eval

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// A scope says what names mean. It is a value: a copy does not see later bindings.
type scope struct {
	file *load.File
	vars *binding
	// hasTypes says that a type has been bound, so type expressions cannot be cached.
	hasTypes bool
}

// A binding is a local name, and the list of those before it.
type binding struct {
	name string
	next *binding
	cell Cell
	// isKept says that it may be used after its block has ended.
	isKept bool
}

func (sc *scope) bind(name string, cell Cell) *Cell {
	if _, isType := cell.value.(*Type); isType {
		sc.hasTypes = true
	}
	sc.vars = &binding{name: name, next: sc.vars, cell: cell}
	return &sc.vars.cell
}

// bindVariable is bind for the variables of a running function, which are many enough to be worth a spare binding.
func (m *Machine) bindVariable(fr *frame, name string, v Value, t *Type) *Cell {
	b := m.spareBindings.take()
	b.name, b.next, fr.vars = name, fr.vars, b
	b.cell.value, b.cell.typ, b.cell.created = v, t, m.clock
	return &b.cell
}

// has reports whether the binding is of a name. Names of one length mostly differ in their first letters.
func (b *binding) has(name string) bool {
	return len(b.name) == len(name) && b.name[0] == name[0] && b.name == name
}

// binds reports whether a name is a local one.
func (sc *scope) binds(name string) bool {
	for b := sc.vars; b != nil; b = b.next {
		if b.name == name {
			return true
		}
	}
	return false
}

// nameOf returns the name that means a local variable, or nothing if another one hides it.
func (sc *scope) nameOf(cell *Cell) string {
	hidden := map[string]bool{}
	for b := sc.vars; b != nil; b = b.next {
		if &b.cell == cell && !hidden[b.name] {
			return b.name
		}
		hidden[b.name] = true
	}
	return ""
}

// lookup returns the cell of a name. Functions, types and constants have cells too.
func (m *Machine) lookup(sc scope, id *ast.Ident) *Cell {
	passed := 0
	for b := sc.vars; b != nil; b = b.next {
		if passed++; b.has(id.Name) {
			m.steps += passed / 16
			return &b.cell
		}
	}
	m.steps += passed / 16
	key := fileName{sc.file, id.Name}
	cell := m.recentNames.get(key, key.hash())
	if cell == nil {
		if cell = m.lookupInFile(sc.file, id); cell == nil {
			return m.guessInFile(sc.file, id)
		}
		m.recentNames.put(key, key.hash(), cell)
	}
	return cell
}

// lookupInFile returns the cell of a name that the package declares, the file imports or Go predeclares, or nil.
func (m *Machine) lookupInFile(file *load.File, id *ast.Ident) *Cell {
	if file.Package.Lookup(id.Name) != nil {
		return m.global(file.Package, id.Name)
	}
	if importPath, ok := file.ImportNamed(id.Name); ok {
		return &m.importOf(importPath).cell
	}
	if m.universe[id.Name] == nil {
		if v := predeclared(id.Name); v != nil {
			m.universe[id.Name] = temporary(v)
		}
	}
	return m.universe[id.Name]
}

// guessInFile returns the cell of any other name.
func (m *Machine) guessInFile(file *load.File, id *ast.Ident) *Cell {
	key := fileName{file, id.Name}
	if m.guessed[key] == nil {
		m.guessed[key] = m.lookupInImports(file, id)
	}
	return m.guessed[key]
}

func (m *Machine) lookupInImports(file *load.File, id *ast.Ident) *Cell {
	// It comes from a dot import, or is an absent package whose name its path does not tell.
	absent := ""
	for _, imp := range file.Imports {
		switch pkg := m.evaluated(imp.Path); {
		case imp.Name == "." && pkg != nil && pkg.Lookup(id.Name) != nil:
			return m.global(pkg, id.Name)
		case imp.Name == "." && m.hostName(imp.Path, id.Name) != nil:
			return temporary(m.hostName(imp.Path, id.Name))
		case imp.Name == "" && pkg != nil && pkg.Name == id.Name:
			return &m.importOf(imp.Path).cell
		case imp.Name == "." && id.IsExported() && (pkg == nil || pkg.IsModel()):
			absent = imp.Path
		case imp.Name == "" && !id.IsExported() && pkg == nil && !m.prog.IsStandard(imp.Path) && !file.MayMention(m.prog.PackageName(imp.Path)):
			return &m.importOf(imp.Path).cell
		}
	}
	if absent != "" {
		return temporary(unknown(&Cause{Why: Outside, Node: id, Package: absent, Subject: id.Name}))
	}
	return temporary(unknown(&Cause{Why: Undeclared, Node: id, Subject: id.Name}))
}

func predeclared(name string) Value {
	switch obj := types.Universe.Lookup(name).(type) {
	case *types.Builtin:
		return builtin(name)
	case *types.Nil:
		return Nil{}
	case *types.Const:
		if obj.Val().Kind() == constant.Bool {
			return Bool(constant.BoolVal(obj.Val()))
		}
		return Scalar{obj.Val(), nil}
	case *types.TypeName:
		if name == "error" {
			return errorType
		} else if t := basicTypes[name]; t != nil {
			return t
		}
		return anyType
	}
	return nil
}

// importOf returns the value of the name by which files know a package.
func (m *Machine) importOf(importPath string) *imported {
	imp := m.imports[importPath]
	if imp == nil {
		imp = &imported{path: importPath, names: map[string]*Cell{}}
		imp.cell, m.imports[importPath] = *temporary(imp), imp
	}
	return imp
}

// qualified returns the cell of a name in an imported package.
func (m *Machine) qualified(imp *imported, e *ast.SelectorExpr) *Cell {
	name := e.Sel.Name
	if cell := imp.names[name]; cell != nil {
		return cell
	}
	if pkg := m.evaluated(imp.path); pkg != nil && pkg.Lookup(name) != nil {
		imp.names[name] = m.global(pkg, name)
		return imp.names[name]
	}
	switch v := m.hostName(imp.path, name).(type) {
	case nil:
		return temporary(unknown(&Cause{Why: Outside, Node: e, Package: imp.path, Subject: name}))
	case *Func:
		imp.names[name] = temporary(v)
		return imp.names[name]
	default:
		return temporary(v)
	}
}

// named returns the value of a plain or qualified name.
func (m *Machine) named(sc scope, expr ast.Expr) Value {
	switch e := expr.(type) {
	case *ast.Ident:
		return m.load(m.lookup(sc, e))
	case *ast.SelectorExpr:
		if imp, ok := m.named(sc, e.X).(*imported); ok {
			if cell := m.reflectedType(imp, e.Sel.Name); cell != nil {
				return m.load(cell)
			}
			return m.load(m.qualified(imp, e))
		}
	}
	return nil
}

// declare runs a const, type or var declaration inside a function.
func (m *Machine) declare(decl *ast.GenDecl) {
	sc := &m.frame.scope
	for i, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			cell := sc.bind(spec.Name.Name, Cell{value: opaqueType})
			cell.value = m.declareType(*sc, spec, nil)
		case *ast.ValueSpec:
			var cells []Cell
			if decl.Tok == token.VAR {
				cells = m.variables(spec)
			}
			for j := len(cells); j < len(spec.Names); j++ {
				cells = append(cells, Cell{value: m.constant(*sc, decl, i, j)})
			}
			for j, name := range spec.Names {
				sc.bind(name.Name, cells[j])
			}
		}
	}
}

// variables evaluates a var spec.
func (m *Machine) variables(spec *ast.ValueSpec) []Cell {
	var t *Type
	if spec.Type != nil {
		t = m.resolveType(m.frame.scope, spec.Type)
	}
	values := make([]Value, len(spec.Names))
	var interfaces interfaceTypes
	if len(spec.Values) > 0 {
		values, interfaces = m.evalAllTyped(spec.Values, len(spec.Names), true)
	}
	cells := make([]Cell, len(values))
	for i, v := range values {
		cells[i].value, cells[i].typ = m.variable(cmp.Or(t, interfaces.at(i)), v)
		cells[i].created = m.clock
	}
	return cells
}

// constant evaluates name j of spec i of a const declaration.
func (m *Machine) constant(sc scope, decl *ast.GenDecl, i, j int) Value {
	sc.bind("iota", Cell{value: Scalar{constant.MakeInt64(int64(i)), nil}})
	for ; i >= 0; i-- {
		m.tick()
		if spec := decl.Specs[i].(*ast.ValueSpec); j < len(spec.Values) {
			v := m.evalIn(sc, spec.Values[j])
			if spec.Type != nil {
				return m.coerce(v, m.resolveType(sc, spec.Type))
			}
			return v
		}
	}
	return unknown(m.unmodelled("constant " + strconv.Itoa(j+1) + " of a line, which has no value"))
}
