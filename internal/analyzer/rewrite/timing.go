package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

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
	return holdsFunction && !slices.ContainsFunc(p.references(decl), mayBeAssigned)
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

// mayBeAssigned reports whether a use of a variable assigns to it or into it, or takes its address.
func mayBeAssigned(use excerpt) bool {
	for _, ancestor := range use.file.ancestors(use.expr) {
		switch parent := ancestor.(type) {
		case *ast.ParenExpr, *ast.SelectorExpr, *ast.IndexExpr:
			continue
		case *ast.AssignStmt:
			return use.expr.Pos() < parent.TokPos
		case *ast.UnaryExpr:
			return parent.Op == token.AND
		case *ast.RangeStmt:
			return use.expr.Pos() < parent.X.Pos()
		}
		break
	}
	return false
}

// changingVariableIn returns a package variable that other code assigns to, and
// that some code or the project's functions that it calls read. With none, it returns nil.
func (p *project) changingVariableIn(f *sourceFile, code ast.Node, seen map[*load.Decl]bool) (found *load.Decl) {
	ast.PreorderStack(code, nil, func(node ast.Node, stack []ast.Node) bool {
		expr, _ := node.(ast.Expr)
		decl := p.declOf(f, expr)
		if found != nil || decl == nil || seen[decl] {
			return found == nil && decl == nil && (node == code || !isFuncLit(node))
		}
		isCalled := len(stack) == 0
		if !isCalled {
			call, ok := stack[len(stack)-1].(*ast.CallExpr)
			isCalled = ok && call.Fun == expr
		}
		if decl.Tok == token.VAR {
			if seen[decl] = true; slices.ContainsFunc(p.references(decl), mayBeAssigned) {
				found = decl
			}
		} else if file, fn := p.syntaxOf(decl); decl.Tok == token.FUNC && isCalled && fn != nil {
			seen[decl] = true
			found = p.changingVariableIn(file, fn, seen)
		}
		return false
	})
	return found
}

// useBeforeInit returns code, a test's included, that leads to a node before all
// the init functions of its package have run. With no such code, it returns no expression.
//
// The init functions of test files do not count, since Go runs them last.
func useBeforeInit(e excerpt, seen map[ast.Node]bool) excerpt {
	f := e.file
	closures := 0
	for _, ancestor := range f.ancestors(e.expr) {
		if isFuncLit(ancestor) && callsOf(excerpt{f, ancestor.(ast.Expr)}) == 0 {
			closures++
		}
	}
	fn, isFunc := f.declarationAt(e.expr.Pos()).(*ast.FuncDecl)
	switch {
	case !isFunc || fn.Recv == nil && fn.Name.Name == "init":
		if closures == 0 && (!isFunc || !strings.HasSuffix(f.Path, "_test.go")) {
			return e
		}
	case fn.Recv == nil && !seen[fn]:
		seen[fn] = true
		for _, use := range referencesIn([]*folder{f.folder}, f.folder.pkg, fn.Name.Name) {
			if !use.file.isExternalTest() && callsOf(use) > closures {
				if early := useBeforeInit(use, seen); early.expr != nil {
					return early
				}
			}
		}
	}
	return excerpt{}
}

// callsOf counts the calls that directly follow an expression: 2 for the f of f(x)().
func callsOf(e excerpt) int {
	n, callee := 0, ast.Node(e.expr)
	for _, ancestor := range e.file.ancestors(e.expr) {
		if call, ok := ancestor.(*ast.CallExpr); !ok || call.Fun != callee {
			break
		}
		n, callee = n+1, ancestor
	}
	return n
}
