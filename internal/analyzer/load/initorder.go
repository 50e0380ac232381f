package load

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// Reorder returns linked in another order that its imports allow: of the
// packages that wait for no other, it takes the one with the lowest rank.
func Reorder(linked []*Package, rank func(*Package) int) []*Package {
	graph, keys := importGraph{}, map[string]string{}
	for i, pkg := range linked {
		graph[pkg.Path], keys[pkg.Path] = pkg.Imports, fmt.Sprintf("%010d %010d", rank(pkg), i)
	}
	return pick(linked, graph.schedule(func(importPath string) string { return keys[importPath] }))
}

// pick returns those of some packages that a list of paths names, in the list's order.
func pick(pkgs []*Package, importPaths []string) (picked []*Package) {
	named := map[string]*Package{}
	for _, pkg := range pkgs {
		named[pkg.Path] = pkg
	}
	for _, importPath := range importPaths {
		if pkg := named[importPath]; pkg != nil {
			picked = append(picked, pkg)
		}
	}
	return picked
}

// InitOrders returns the orders in which a binary may initialize the packages
// that Link returned. It reads all that they import, and so is slow.
//
// The linker sorts every package of the binary, the standard library's too, and
// a local package waits for all that it imports. So there is one order if all the
// source is here. If some is absent, there is one for each extreme: that it imports
// only what certainImports says, or everything that it could. absent then has its import paths.
func (p *Program) InitOrders(linked []*Package, certainImports func(importPath string) []string) (orders [][]*Package, absent []string) {
	all := p.readImports(linked, certainImports)
	add := func(late ...string) {
		for _, least := range []initWork{maybeWork, someWork} {
			order := pick(linked, all.schedule(linked, late, least))
			if !slices.ContainsFunc(orders, func(other []*Package) bool { return slices.Equal(order, other) }) {
				orders = append(orders, order)
			}
		}
	}
	add(all.absent...)
	add()
	for i, importPath := range all.absent {
		add(importPath)
		add(slices.Delete(slices.Clone(all.absent), i, i+1)...)
	}
	return orders, all.absent
}

// initWork says whether a package has code of its own that runs at start.
type initWork int

const (
	noWork initWork = iota
	// maybeWork is an initializer that the compiler may turn into plain data.
	maybeWork
	someWork
)

// A binary has every package that a program imports, directly or not.
type binary struct {
	imports importGraph
	work    map[string]initWork
	// absent are the packages whose source is not on this machine.
	absent []string
}

// readImports reads the real source of all that linked imports, and keeps only the graph.
func (p *Program) readImports(linked []*Package, certainImports func(string) []string) binary {
	p.loading.Lock()
	defer p.loading.Unlock()
	b := binary{imports: importGraph{}, work: map[string]initWork{}}
	standard := &Module{Dir: p.outside.standardDir()}
	seen := map[string]bool{}
	for _, pkg := range linked {
		seen[pkg.Path] = true
	}
	for layer := linked; len(layer) > 0; {
		var next, standIns []*Package
		for _, pkg := range layer {
			b.imports[pkg.Path], b.work[pkg.Path] = nil, pkg.initWork()
			for _, importPath := range pkg.Imports {
				if importPath == "C" && pkg.Path == "runtime/cgo" {
					continue // It would import itself.
				}
				if importPath == "C" {
					importPath = "runtime/cgo"
				} else if pkg.Module == standard && !p.IsStandard(importPath) {
					importPath = "vendor/" + importPath
				}
				b.imports[pkg.Path] = append(b.imports[pkg.Path], importPath)
				if seen[importPath] {
					continue
				}
				seen[importPath] = true
				if imported := p.locateIn(standard, importPath); imported != nil {
					next = append(next, imported)
				} else {
					b.absent = append(b.absent, importPath)
					standIns = append(standIns, &Package{Path: importPath, Imports: certainImports(importPath)})
				}
			}
		}
		p.index(next)
		layer = slices.Concat(next, standIns)
	}
	slices.Sort(b.absent)
	return b
}

// locateIn is locate for the standard library too.
func (p *Program) locateIn(standard *Module, importPath string) *Package {
	if p.IsStandard(importPath) {
		return p.packageIn(standard, standard.Dir, importPath)
	}
	return p.locate(importPath)
}

// schedule returns the linker's order, if the late ones among the absent packages
// import all that they could and the others no more than is known. The linker leaves out a
// package that has less work than least, unless it imports one that has more.
func (b binary) schedule(linked []*Package, late []string, least initWork) []string {
	tasks, idle := importGraph{}, []string{}
	for _, pkg := range b.imports.schedule(inLinkerOrder) {
		if b.work[pkg] >= least || slices.Contains(late, pkg) || slices.ContainsFunc(b.imports[pkg], tasks.has) {
			tasks[pkg] = b.imports[pkg]
		} else {
			idle = append(idle, pkg)
		}
	}
	order := slices.Concat(idle, tasks.schedule(func(importPath string) string {
		if slices.Contains(late, importPath) {
			return "\xff" + importPath
		}
		return inLinkerOrder(importPath)
	}))
	// The main package comes last even if it waits for nothing.
	main := linked[len(linked)-1].Path
	return append(slices.DeleteFunc(order, func(pkg string) bool { return pkg == main }), main)
}

// initWork judges a package's initializers.
func (p *Package) initWork() initWork {
	work := noWork
	for decl := range p.Decls {
		if !decl.RunsAtStart() {
			continue
		}
		syntax, err := decl.Syntax()
		if err != nil {
			return maybeWork
		}
		if init, isFunc := syntax.(*ast.FuncDecl); isFunc {
			work = max(work, initFuncWork(init))
		} else {
			for _, value := range syntax.(*ast.GenDecl).Specs[0].(*ast.ValueSpec).Values {
				work = max(work, p.valueWork(value))
				if isCallForEffect(decl, value) {
					work = someWork
				}
			}
		}
		if work == someWork {
			break
		}
	}
	return work
}

// initFuncWork allows for the compiler, which drops a branch whose condition is a false constant.
func initFuncWork(init *ast.FuncDecl) initWork {
	work := noWork
	for i := 0; init.Body != nil && i < len(init.Body.List); i++ {
		if _, isIf := init.Body.List[i].(*ast.IfStmt); !isIf {
			return someWork
		}
		work = maybeWork
	}
	return work
}

// isCallForEffect reports whether a variable has the form var _ = f().
func isCallForEffect(decl *Decl, value ast.Expr) bool {
	call, isCall := value.(*ast.CallExpr)
	if !isCall || decl.Name() != "_" {
		return false
	}
	_, isConversion := call.Fun.(*ast.ParenExpr)
	return !isConversion
}

// valueWork judges a variable's initializer. A map is always made at run time, and other literals never.
func (p *Package) valueWork(value ast.Expr) initWork {
	work := noWork
	ast.Inspect(value, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit:
			return false
		case *ast.CompositeLit:
			if _, isMap := node.Type.(*ast.MapType); isMap {
				work = someWork
			} else if name, isNamed := node.Type.(*ast.Ident); isNamed && p.declaresMap(name.Name) {
				work = someWork
			}
		case *ast.CallExpr:
			if name, _ := node.Fun.(*ast.Ident); name != nil && name.Name == "make" {
				work = someWork
			}
			work = max(work, maybeWork)
		case *ast.SelectorExpr, *ast.IndexExpr, *ast.TypeAssertExpr, *ast.StarExpr:
			work = max(work, maybeWork)
		}
		return true
	})
	return work
}

func (p *Package) declaresMap(name string) bool {
	decl := p.Lookup(name)
	return decl != nil && decl.Tok == token.TYPE && strings.HasPrefix(strings.TrimLeft(string(decl.Text()[len(name):]), " \t="), "map[")
}
