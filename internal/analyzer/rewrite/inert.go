package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// isInert reports whether an expression has no effect and the same value whenever
// it is evaluated. Only such an expression can move to code that runs earlier.
//
// Constants, functions and function literals are inert. So is a call with inert
// arguments of a function that only returns something inert, as most makers of factories do.
func (p *project) isInert(e excerpt, open ...*load.Decl) bool {
	areInert := func(exprs ...ast.Expr) bool {
		return !slices.ContainsFunc(exprs, func(expr ast.Expr) bool { return !p.isInert(excerpt{e.file, expr}, open...) })
	}
	switch expr := ast.Unparen(e.expr).(type) {
	case nil, *ast.BasicLit, *ast.FuncLit:
		return true
	case *ast.BinaryExpr:
		return areInert(expr.X, expr.Y)
	case *ast.KeyValueExpr:
		return areInert(expr.Value)
	case *ast.CompositeLit:
		_, isMap := p.underlying(excerpt{e.file, expr.Type}).expr.(*ast.MapType)
		return !isMap && areInert(expr.Elts...)
	case *ast.CallExpr:
		return areInert(expr.Args...) && p.isInertCall(excerpt{e.file, withoutTypeArguments(expr.Fun)}, open)
	case *ast.IndexExpr, *ast.IndexListExpr:
		decl := p.anyDeclOf(e.file, withoutTypeArguments(expr))
		return decl != nil && decl.Tok == token.FUNC
	default:
		return p.isInertName(e, open)
	}
}

func (p *project) isInertName(e excerpt, open []*load.Decl) bool {
	name, ok := e.file.NameOf(e.expr)
	decl := p.anyDeclOf(e.file, e.expr)
	switch {
	case !ok:
		return false
	case name.Local:
		return len(open) > 0 // It is a parameter, whose argument was inert.
	case decl == nil:
		return name.Import == "" && types.Universe.Lookup(name.Ident.Name) != nil
	case decl.Tok != token.VAR:
		return true
	case !p.isOwn(decl.File.Package) || slices.Contains(open, decl):
		return false
	}
	// The linker can set a string, so only a variable that holds a function will do.
	f, node := p.syntaxOf(decl)
	spec, ok := node.(*ast.ValueSpec)
	if !ok || len(spec.Values) != 1 {
		return false
	}
	value := p.anyDeclOf(f, spec.Values[0])
	holdsFunction := isFuncLit(spec.Values[0]) || value != nil && value.Tok == token.FUNC
	return holdsFunction && !p.mayChange(decl)
}

func (p *project) isInertCall(function excerpt, open []*load.Decl) bool {
	decl := p.declOf(function.file, function.expr)
	if decl == nil || slices.Contains(open, decl) {
		return function.file.is(function.expr, "", "string")
	}
	f, node := p.syntaxOf(decl)
	fn, ok := node.(*ast.FuncDecl)
	if !ok {
		return decl.Tok == token.TYPE // It is a conversion.
	}
	if fn.Body == nil || len(fn.Body.List) != 1 || f.isVariant() {
		return false
	}
	ret, ok := fn.Body.List[0].(*ast.ReturnStmt)
	return ok && len(ret.Results) == 1 && p.isInert(excerpt{f, ret.Results[0]}, append(slices.Clip(open), decl)...)
}
