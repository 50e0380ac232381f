package edit

import (
	"go/ast"
	"go/token"
	"strconv"
)

// A Name is a use of a name: an identifier, or a package's qualified one.
type Name struct {
	Expr  ast.Expr
	Ident *ast.Ident
	// Import is the path of a qualified name's package.
	Import string
	// Local says that a function declares it, or one of its blocks.
	Local bool
}

// Names returns the names that a node uses and does not itself declare.
func (f *File) Names(node ast.Node) []Name {
	var names []Name
	var declared *ast.Ident // the name of the function or method that is being visited
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ImportSpec:
			return false
		case *ast.FuncDecl:
			declared = n.Name
		case *ast.CompositeLit:
			if n.Type != nil {
				ast.Inspect(n.Type, visit)
			}
			for _, element := range n.Elts {
				if pair, ok := element.(*ast.KeyValueExpr); ok && isField(n, pair.Key) {
					element = pair.Value
				}
				ast.Inspect(element, visit)
			}
			return false
		case *ast.SelectorExpr:
			if name, _ := f.NameOf(n); name.Import != "" {
				names = append(names, name)
			} else {
				ast.Inspect(n.X, visit)
			}
			return false
		case *ast.Ident:
			name, _ := f.NameOf(n)
			if at := Declaration(n); n != declared && (!name.Local || at < node.Pos() || at >= node.End()) {
				names = append(names, name)
			}
		}
		return true
	}
	ast.Inspect(node, visit)
	return names
}

// isField reports whether a literal's key is, as far as syntax tells, a field's name.
func isField(literal *ast.CompositeLit, key ast.Expr) bool {
	switch literal.Type.(type) {
	case *ast.MapType, *ast.ArrayType:
		return false
	}
	_, isName := key.(*ast.Ident)
	return isName
}

// NameOf returns the name that an expression is, if it is one.
func (f *File) NameOf(expr ast.Expr) (Name, bool) {
	switch e := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return Name{Expr: e, Ident: e, Local: e.Obj != nil && f.Syntax.Scope.Lookup(e.Name) != e.Obj}, true
	case *ast.SelectorExpr:
		if qualifier, ok := e.X.(*ast.Ident); ok && qualifier.Obj == nil && f.imported[qualifier.Name] != "" {
			return Name{Expr: e, Ident: e.Sel, Import: f.imported[qualifier.Name]}, true
		}
	}
	return Name{}, false
}

// Declaration returns the place in its file where an identifier is declared, if there is one.
func Declaration(ident *ast.Ident) token.Pos {
	if ident.Obj == nil {
		return token.NoPos
	}
	return ident.Obj.Pos()
}

// Fresh returns name, with the lowest number added that makes it not taken.
func Fresh(name string, taken func(string) bool) string {
	fresh := name
	for n := 2; taken(fresh); n++ {
		fresh = name + strconv.Itoa(n)
	}
	return fresh
}
