package rewrite

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/tfreg/tfreg/internal/library/kind"
)

// closeIfUsedEarly keeps init functions out of a package that uses the transfer's set before
// they have all run. The uses are the expressions that read the set.
func (t *transfer) closeIfUsedEarly(uses ...excerpt) {
	for _, use := range uses {
		if early := useBeforeInit(use, map[ast.Node]bool{}); early.expr != nil {
			t.closed = use.file.folder
			t.whyClosed = fmt.Sprintf("%s needs the provider's types before the package's init functions have run; move that into a function that is called later",
				t.place(early.file.position(early.expr.Pos())))
			return
		}
	}
}

// listRequests returns the calls in the framework provider's package, its tests included, that may ask for its lists.
func (p *project) listRequests() []excerpt {
	names := []string{"GetProviderSchema", "GetMetadata", "DowngradeServer"}
	for _, info := range kind.All() {
		names = append(names, info.Method())
	}
	var found []excerpt
	for _, name := range names {
		for _, use := range selectorsIn([]*folder{p.folderAt(p.home.Dir)}, p.home, name) {
			// The methods of those names that SDKv2's provider has take no argument.
			if call, ok := use.file.ancestors(use.expr)[0].(*ast.CallExpr); ok && call.Fun == use.expr && len(call.Args) > 0 {
				found = append(found, use)
			}
		}
	}
	return found
}

// useBeforeInit returns code, a test's included, that leads to an expression before all
// the init functions of its package have run. With no such code, it returns no expression.
//
// The init functions of test files do not count, since Go runs them last.
func useBeforeInit(e excerpt, seen map[ast.Node]bool) excerpt {
	f := e.file
	if f.isExternalTest() || seen[e.expr] {
		return excerpt{}
	}
	seen[e.expr] = true
	// calls counts the calls that it takes to get from the enclosing declaration to the expression.
	calls := 0
	for _, ancestor := range f.ancestors(e.expr) {
		if literal, ok := ancestor.(*ast.FuncLit); ok && callsOf(excerpt{f, literal}) == 0 {
			calls++
		}
	}
	declaration := e.declaration()
	fn, isFunc := declaration.(*ast.FuncDecl)
	runsAtStart := !isFunc || isInit(fn) && !f.isTest()
	if runsAtStart && calls == 0 {
		return e
	} else if isFunc {
		calls++
	}
	for _, use := range f.usesOf(declaration) {
		if callsOf(use) >= calls {
			if early := useBeforeInit(use, seen); early.expr != nil {
				return early
			}
		}
	}
	return excerpt{}
}

// callsOf counts the calls that directly follow an expression: 2 for the f of f(x)() or f["x"]()().
// Handing it to a function that calls its parameter counts as one.
func callsOf(e excerpt) int {
	n, callee := 0, ast.Node(e.expr)
	for _, ancestor := range e.file.ancestors(e.expr) {
		switch parent := ancestor.(type) {
		case *ast.ParenExpr, *ast.IndexExpr:
		case *ast.CallExpr:
			if parent.Fun != callee && !callsArgument(e.file, parent, callee) {
				return n
			}
			n++
		default:
			return n
		}
		callee = ancestor
	}
	return n
}

// callsArgument reports whether a call is of a function of the same package, perhaps a test's, that calls one argument at once.
func callsArgument(f *sourceFile, call *ast.CallExpr, argument ast.Node) bool {
	name, ok := withoutTypeArguments(call.Fun).(*ast.Ident)
	if !ok {
		return false
	}
	index := slices.IndexFunc(call.Args, func(arg ast.Expr) bool { return arg == argument })
	for _, file := range filesThatMayUse([]*folder{f.folder}, f.folder.pkg, name.Name) {
		for _, decl := range file.Syntax.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil && fn.Name.Name == name.Name {
				parameters := parametersOf(fn)
				return index < len(parameters) && isCalledIn(fn, parameters[index])
			}
		}
	}
	return false
}

// isCalledIn reports whether a function calls a parameter, other than from a function literal.
func isCalledIn(fn *ast.FuncDecl, parameter *ast.Ident) (found bool) {
	ast.Inspect(fn, func(node ast.Node) bool {
		call, ok := node.(*ast.CallExpr)
		found = found || ok && sameVariable(parameter, call.Fun)
		return !isFuncLit(node)
	})
	return found
}
