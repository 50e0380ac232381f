package rewrite

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// The reasons why an entry may not always be in its list.
const (
	inLoop      = "it is added in a loop"
	conditional = "it is added only under a condition"
)

// A list is the code that yields the factories of one kind, as a slice or a map.
type list struct {
	kind   kind.Kind
	groups []*group
	// opaque says that the code does more than its groups show.
	opaque bool
	// decls are the functions and variables that serve only this list.
	decls []*load.Decl
}

// A group is the entries that one literal, or one call of append, writes out.
type group struct {
	file *sourceFile
	// node is the literal or the call.
	node    ast.Expr
	entries []ast.Expr
	// statement is the assignment, if the call is all of v = append(v, ...).
	statement ast.Stmt
	route
}

// A route is what lies between some entries and their list.
type route struct {
	// doubt is why they may not always arrive, and shared why else they must stay.
	doubt, shared string
}

// A tracer follows the values that flow into a list. Whatever it does not
// understand, it leaves where it is.
type tracer struct {
	*project
	*list
	file *sourceFile
	// The rest is for the function that is being traced.
	fn        *ast.FuncDecl
	returns   []*ast.ReturnStmt
	accounted map[ast.Node]bool
	// variables has the groups that flow through each local variable, by its declaration.
	variables map[token.Pos][]*group
}

// listOfMethod traces what a method returns.
func (p *project) listOfMethod(k kind.Kind, method *load.Decl) *list {
	l := &list{kind: k}
	(&tracer{project: p, list: l}).declaration(method, route{})
	return l
}

// listOf traces an expression.
func (p *project) listOf(k kind.Kind, e excerpt) *list {
	l := &list{kind: k}
	(&tracer{project: p, list: l, file: e.file}).value(e.expr, route{})
	return l
}

func (t *tracer) value(expr ast.Expr, r route) {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.CompositeLit:
		t.groups = append(t.groups, &group{file: t.file, node: expr, entries: expr.Elts, route: r})
	case *ast.CallExpr:
		t.call(expr, r)
	default:
		if name, _ := t.file.NameOf(expr); name.Local && t.fn != nil {
			t.variable(name.Ident, r)
		} else if !t.file.is(expr, "", "nil") {
			t.follow(t.declOf(t.file, expr), token.VAR, r)
		}
	}
}

func (t *tracer) call(call *ast.CallExpr, r route) {
	switch {
	case t.file.is(call.Fun, "", "append") && call.Ellipsis.IsValid(), t.file.is(call.Fun, "slices", "Concat") && !call.Ellipsis.IsValid():
		for _, arg := range call.Args {
			t.value(arg, r)
		}
	case t.file.is(call.Fun, "", "append") && len(call.Args) > 0:
		t.value(call.Args[0], r)
		t.groups = append(t.groups, &group{file: t.file, node: call, entries: call.Args[1:], route: r})
	case t.file.is(call.Fun, "", "make"):
	default:
		// Removing the call must not remove an argument's effect, or a variable's last use.
		t.opaque = t.opaque || slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return !t.isContext(arg) })
		t.follow(cmp.Or(t.declOf(t.file, call.Fun), t.methodOf(call.Fun)), token.FUNC, r)
	}
}

// isContext reports whether an argument is a parameter that is passed on, or the empty context.
func (t *tracer) isContext(arg ast.Expr) bool {
	if call, ok := arg.(*ast.CallExpr); ok {
		return t.file.is(call.Fun, "context", "Background")
	}
	ident, ok := arg.(*ast.Ident)
	return ok && t.fn != nil && contains(t.fn.Type, edit.Declaration(ident))
}

// methodOf returns the provider's unexported method that a selector names, if
// no other type of the package has a method of that name.
func (t *tracer) methodOf(expr ast.Expr) *load.Decl {
	selector, ok := expr.(*ast.SelectorExpr)
	if !ok || selector.Sel.IsExported() || t.file.folder.pkg != t.home {
		return nil
	}
	for decl := range t.home.Decls {
		if decl.Receiver != "" && decl.Receiver != t.typ.Name() && decl.Name() == selector.Sel.Name {
			return nil
		}
	}
	return t.method(selector.Sel.Name)
}

// follow goes on into a package's variable or function.
func (t *tracer) follow(decl *load.Decl, tok token.Token, r route) {
	if decl == nil || decl.Tok != tok || len(decl.Names) != 1 || slices.Contains(t.decls, decl) || t.fileOf(decl).isVariant() {
		t.opaque = true
		return
	}
	if t.uses(decl) > 1 {
		t.opaque, r.shared = true, cmp.Or(r.shared, "it is listed in "+decl.Name()+", which other code uses too")
	}
	t.decls = append(t.decls, decl)
	t.declaration(decl, r)
}

func (t *tracer) uses(decl *load.Decl) int {
	if decl.Receiver == "" {
		return len(t.references(decl))
	}
	n := 0
	for _, f := range t.filesThatMayUse(t.home, decl.Name()) {
		for node := range ast.Preorder(f.Syntax) {
			if selector, ok := node.(*ast.SelectorExpr); ok && selector.Sel.Name == decl.Name() {
				n++
			}
		}
	}
	return n
}

func (t *tracer) declaration(decl *load.Decl, r route) {
	file, node := t.syntaxOf(decl)
	if ast.IsGenerated(file.Syntax) {
		t.opaque, r.shared = true, "its list is in a generated file"
	}
	inner := &tracer{project: t.project, list: t.list, file: file}
	if fn, ok := node.(*ast.FuncDecl); ok && fn.Body != nil && fn.Type.Results.NumFields() == 1 {
		inner.function(fn, r)
	} else if spec, ok := node.(*ast.ValueSpec); ok {
		for _, value := range spec.Values {
			inner.value(value, r)
		}
	} else {
		t.opaque = true
	}
}

func (t *tracer) function(fn *ast.FuncDecl, r route) {
	t.fn, t.returns, t.accounted, t.variables = fn, returnsOf(fn.Body), map[ast.Node]bool{}, map[token.Pos][]*group{}
	if len(t.returns) == 0 {
		t.opaque = true
		return
	}
	// A variable that every return builds on arrives whichever is taken.
	base := t.baseOf(t.result(t.returns[0]))
	if base != nil && !slices.ContainsFunc(t.returns, func(ret *ast.ReturnStmt) bool { return !sameVariable(base, t.baseOf(t.result(ret))) }) {
		t.variable(base, r)
	}
	for _, ret := range t.returns {
		t.accounted[ret] = true
		t.value(t.result(ret), t.through(ret, r))
	}
	for node := range ast.Preorder(fn.Body) {
		if call, ok := node.(*ast.CallExpr); ok && t.file.is(call.Fun, "", "len") && len(call.Args) == 1 {
			t.accounted[call.Args[0]] = true // A preorder walk has yet to meet it.
		} else if ident, ok := node.(*ast.Ident); ok && !t.accounted[ident] {
			for _, g := range t.variables[edit.Declaration(ident)] {
				t.opaque, g.shared = true, "the code does more with "+ident.Name+" than append to it"
			}
		}
	}
	t.opaque = t.opaque || slices.ContainsFunc(fn.Body.List, func(s ast.Stmt) bool { return !t.accounted[s] })
}

// returnsOf returns a function's own return statements.
func returnsOf(body ast.Node) []*ast.ReturnStmt {
	var returns []*ast.ReturnStmt
	ast.Inspect(body, func(node ast.Node) bool {
		if ret, ok := node.(*ast.ReturnStmt); ok {
			returns = append(returns, ret)
		}
		_, isFunc := node.(*ast.FuncLit)
		return !isFunc
	})
	return returns
}

func (t *tracer) result(ret *ast.ReturnStmt) ast.Expr {
	if len(ret.Results) > 0 {
		return ret.Results[0]
	} else if names := t.fn.Type.Results.List[0].Names; len(names) > 0 {
		return names[0]
	}
	return &ast.BadExpr{}
}

// baseOf returns the local variable v of v or append(v, ...), or nil.
func (t *tracer) baseOf(expr ast.Expr) *ast.Ident {
	if call, ok := ast.Unparen(expr).(*ast.CallExpr); ok && t.file.is(call.Fun, "", "append") && len(call.Args) > 0 {
		return t.baseOf(call.Args[0])
	}
	if name, _ := t.file.NameOf(expr); name.Local {
		return name.Ident
	}
	return nil
}

func sameVariable(a *ast.Ident, b ast.Expr) bool {
	ident, ok := b.(*ast.Ident)
	return ok && ident != nil && edit.Declaration(a) == edit.Declaration(ident)
}

// variable traces a local variable's first value, and what is appended to it.
func (t *tracer) variable(v *ast.Ident, r route) {
	t.accounted[v] = true
	declared, first := edit.Declaration(v), len(t.groups)
	if _, traced := t.variables[declared]; traced {
		return
	}
	t.variables[declared] = nil
	understood := contains(t.fn.Type.Results, declared)
	for node := range ast.Preorder(t.fn.Body) {
		statement, target, value := assignment(node)
		if !sameVariable(v, target) || target.Pos() != declared && !sameVariable(v, t.baseOf(value)) {
			continue
		}
		understood = understood || target.Pos() == declared
		if t.accounted[statement], t.accounted[target] = true, true; value == nil {
			continue
		}
		t.value(value, t.through(statement, r))
		if call, ok := value.(*ast.CallExpr); ok && len(t.groups) > 0 && target.Pos() != declared {
			if last := t.groups[len(t.groups)-1]; last.node == value && sameVariable(v, call.Args[0]) {
				last.statement = statement
			}
		}
	}
	t.opaque = t.opaque || !understood
	t.variables[declared] = t.groups[first:]
}

// assignment takes apart a statement that declares or assigns one thing. Its value may be nil.
func assignment(node ast.Node) (statement ast.Stmt, target, value ast.Expr) {
	switch s := node.(type) {
	case *ast.AssignStmt:
		if len(s.Lhs) == 1 {
			return s, s.Lhs[0], s.Rhs[0]
		}
	case *ast.DeclStmt:
		if specs := s.Decl.(*ast.GenDecl).Specs; len(specs) == 1 {
			if spec, ok := specs[0].(*ast.ValueSpec); ok && len(spec.Names) == 1 {
				return s, spec.Names[0], cmp.Or(spec.Values...)
			}
		}
	}
	return nil, nil, nil
}

// through returns the route of what passes through a statement.
func (t *tracer) through(statement ast.Stmt, r route) route {
	r.doubt = cmp.Or(r.doubt, t.file.doubtAt(statement.Pos()))
	for node := range ast.Preorder(t.fn.Body) {
		branch, isBranch := node.(*ast.BranchStmt)
		if isBranch && branch.Tok == token.GOTO || t.returns[0].End() < statement.Pos() {
			r.doubt = cmp.Or(r.doubt, conditional)
		}
	}
	return r
}

// doubtAt returns why the code at a place does not run exactly once when its function does.
func (f *sourceFile) doubtAt(pos token.Pos) string {
	path, _ := astutil.PathEnclosingInterval(f.Syntax, pos, pos+1)
	for _, node := range path {
		switch node.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			return inLoop
		case *ast.IfStmt, *ast.CaseClause, *ast.CommClause, *ast.FuncLit:
			return conditional
		}
	}
	return ""
}
