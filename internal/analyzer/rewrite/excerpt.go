package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
)

// An excerpt is an expression and the file in which its names have their meaning.
type excerpt struct {
	file *sourceFile
	expr ast.Expr
}

func (e excerpt) String() string { return e.file.Text(e.expr) }

// packageOf returns the path of the package that declares a name, or nothing
// for a local or predeclared name, or one from a dot import.
func (f *sourceFile) packageOf(name edit.Name) string {
	if name.Import == "" && !name.Local && f.folder.pkg != nil && f.folder.pkg.Lookup(name.Ident.Name) != nil {
		return f.folder.importPath
	}
	return name.Import
}

// is reports whether an expression is a package's name.
func (f *sourceFile) is(expr ast.Expr, importPath, ident string) bool {
	name, ok := f.NameOf(expr)
	return ok && !name.Local && name.Ident.Name == ident && f.packageOf(name) == importPath
}

// declOf returns the declaration of a name, if it is the project's own.
func (p *project) declOf(f *sourceFile, expr ast.Expr) *load.Decl {
	name, ok := f.NameOf(expr)
	if !ok || !p.prog.IsLocal(f.packageOf(name)) {
		return nil
	}
	if pkg := p.prog.Package(f.packageOf(name)); p.isOwn(pkg) {
		return pkg.Lookup(name.Ident.Name)
	}
	return nil
}

// anyDeclOf is like declOf, and also looks in the dependencies that are on this machine.
func (p *project) anyDeclOf(f *sourceFile, expr ast.Expr) *load.Decl {
	if name, ok := f.NameOf(expr); ok && f.packageOf(name) != "" {
		if pkg := p.prog.Package(f.packageOf(name)); pkg != nil {
			return pkg.Lookup(name.Ident.Name)
		}
	}
	return nil
}

// whyNotIn returns the reason why a package cannot have the expression, or nothing if it can.
func (p *project) whyNotIn(to *folder, e excerpt) string {
	if e.expr == nil {
		return ""
	}
	for _, name := range e.file.Names(e.expr) {
		from, ident := e.file.packageOf(name), name.Ident.Name
		switch {
		case ident == "_":
		case name.Local:
			return "it uses " + ident + ", which belongs to the function around it"
		case from == "" && (types.Universe.Lookup(ident) == nil || to.Declares(ident)):
			return "it uses " + ident + ", whose package cannot be told"
		case from != "" && to.whyCannotUse(from, ident) != "":
			return to.whyCannotUse(from, ident)
		}
	}
	for node := range ast.Preorder(e.expr) {
		var member ast.Expr
		switch node := node.(type) {
		case *ast.SelectorExpr:
			member = node.Sel
		case *ast.KeyValueExpr:
			member = node.Key
		}
		if ident, ok := member.(*ast.Ident); ok && !ident.IsExported() && to != e.file.folder {
			return "it uses " + ident.Name + ", which " + e.file.folder.importPath + " does not export"
		}
	}
	return ""
}

// whyCannotUse returns the reason why the package cannot refer to a package's name, or nothing if it can.
func (f *folder) whyCannotUse(importPath, name string) string {
	switch {
	case importPath == f.importPath:
	case !token.IsExported(name):
		return "it uses " + name + ", which " + importPath + " does not export"
	case !f.project.canImport(f.importPath, importPath):
		return f.importPath + " cannot import " + importPath
	}
	return ""
}

// textIn returns the expression as another file must spell it.
func (e excerpt) textIn(to *sourceFile) string {
	var out strings.Builder
	text, start, done := e.String(), e.expr.Pos(), e.expr.Pos()
	for _, name := range e.file.Names(e.expr) {
		if from := e.file.packageOf(name); from != "" {
			out.WriteString(text[done-start:name.Expr.Pos()-start] + qualify(to, from, name.Ident.Name))
			done = name.Expr.End()
		}
	}
	return out.String() + text[done-start:]
}

// canImport reports whether Go lets one package import another.
func (p *project) canImport(importer, imported string) bool {
	if i := strings.LastIndex(imported+"/", "/internal/"); i >= 0 && !strings.HasPrefix(importer+"/", imported[:i+1]) {
		return false
	}
	if !p.prog.IsLocal(imported) {
		return true
	}
	pkg := p.prog.Package(imported)
	return pkg == nil || pkg.Name != "main" && !p.imports(pkg, importer)
}

// imports reports whether a package is another or imports it, however indirectly.
func (p *project) imports(pkg *load.Package, importPath string) bool {
	if p.reached[pkg] == nil {
		seen := map[string]bool{pkg.Path: true}
		for queue := []*load.Package{pkg}; len(queue) > 0; queue = queue[1:] {
			for _, next := range queue[0].Imports {
				if !seen[next] && p.prog.IsLocal(next) && p.prog.Package(next) != nil {
					queue = append(queue, p.prog.Package(next))
				}
				seen[next] = true
			}
		}
		p.reached[pkg] = seen
	}
	return p.reached[pkg][importPath]
}
