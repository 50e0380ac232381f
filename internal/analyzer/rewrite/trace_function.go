package rewrite

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
)

// A variable is a parameter or a local variable that holds a list.
type variable struct {
	// groups are what it holds, and held all that it ever has.
	groups, held []*group
	lastWrite    token.Pos
	// isTraced says that its writes are traced or, with isTracing, being traced.
	isTraced, isTracing bool
	// isRead says that its final value has been read. With isResult, every return may read it again.
	isRead, isResult bool
}

// function returns the groups that a function returns, given those of its arguments.
func (t *tracer) function(fn *ast.FuncDecl, args map[int][]*group) []*group {
	t.fn, t.returns, t.understood, t.variables = fn, returnsOf(fn.Body), map[ast.Node]bool{}, map[token.Pos]*variable{}
	if len(fn.Body.List) > 0 && t.isErrorGuard(fn.Body.List[0]) {
		guard := fn.Body.List[0]
		t.understood[guard] = true
		t.returns = slices.DeleteFunc(t.returns, func(ret *ast.ReturnStmt) bool { return contains(guard, ret.Pos()) })
	}
	if len(t.returns) == 0 {
		t.unknowns++
		return nil
	}
	for node := range ast.Preorder(fn.Body) {
		branch, ok := node.(*ast.BranchStmt)
		t.hasGoto = t.hasGoto || ok && branch.Tok == token.GOTO
	}
	t.bind(args)

	// A variable that every return builds on arrives whichever is taken.
	var groups []*group
	base := t.baseOf(t.result(t.returns[0]))
	if base != nil && !slices.ContainsFunc(t.returns, func(ret *ast.ReturnStmt) bool { return !sameVariable(base, t.baseOf(t.result(ret))) }) {
		t.variable(base).isResult = true
		groups = t.read(base)
	}
	for _, ret := range t.returns {
		t.understood[ret] = true
		returned := t.value(t.result(ret))
		makeConditional(returned, t.conditionAt(ret))
		groups = append(groups, returned...)
	}

	t.checkOtherUses()
	for _, statement := range fn.Body.List {
		if !t.understood[statement] {
			t.unknowns++
			if t.hasEffect(statement) {
				// A registry calls the factories of all kinds when the first list is asked for.
				obstruct(groups, fmt.Sprintf("its factory could then run before %s, which may prepare for it", t.place(t.file.position(statement.Pos()))))
			}
		}
	}
	return groups
}

// isErrorGuard reports whether a statement is if p.Registry.Err() != nil {...}, which no provider that loads enters.
func (t *tracer) isErrorGuard(statement ast.Stmt) bool {
	guard, ok := statement.(*ast.IfStmt)
	if !ok || guard.Init != nil || guard.Else != nil {
		return false
	}
	test, ok := guard.Cond.(*ast.BinaryExpr)
	return ok && test.Op == token.NEQ && t.file.is(test.Y, "", "nil") && t.callsRegistry(test.X, "Err")
}

// bind gives the parameters the groups of their arguments. A variadic one gets all that remain.
func (t *tracer) bind(args map[int][]*group) {
	names := parametersOf(t.fn)
	for _, i := range slices.Sorted(maps.Keys(args)) {
		if len(names) > 0 {
			v := t.variable(names[min(i, len(names)-1)])
			v.groups, v.held = append(v.groups, args[i]...), append(v.held, args[i]...)
		}
	}
}

// checkOtherUses keeps in place the entries of a variable that is used in a way that the trace has not followed.
func (t *tracer) checkOtherUses() {
	ast.Inspect(t.fn.Body, func(node ast.Node) bool {
		if ident, ok := node.(*ast.Ident); ok && !t.understood[ident] {
			if v := t.variables[edit.Declaration(ident)]; v != nil && len(v.held) > 0 {
				t.unknowns++
				obstruct(v.held, doesMoreWith(ident))
			}
		}
		// The size of a new slice follows the list, whatever that holds.
		call, isCall := node.(*ast.CallExpr)
		return !isCall || !t.file.is(call.Fun, "", "make")
	})
}

func doesMoreWith(v *ast.Ident) string {
	return "the code does more with " + v.Name + " than add to it or wrap its entries"
}

// hasEffect reports whether a statement writes outside the function's variables, also through
// a function that it calls, or calls the project's code only for its effect.
func (t *tracer) hasEffect(statement ast.Stmt) (found bool) {
	ast.Inspect(statement, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.AssignStmt:
			found = found || slices.ContainsFunc(node.Lhs, func(target ast.Expr) bool { return !t.isOwnVariable(target) })
		case *ast.ExprStmt:
			for _, name := range t.file.Names(node) {
				decl := t.declOf(t.file, name.Expr)
				isReceiver := t.fn.Recv != nil && contains(t.fn.Recv, edit.Declaration(name.Ident))
				found = found || isReceiver || decl != nil && decl.Tok != token.CONST
			}
		}
		return !isFuncLit(node)
	})
	return found || slices.ContainsFunc(t.accessesOf(t.file, statement), func(a access) bool { return a.isWrite })
}

// isOwnVariable reports whether an assignment's target is blank, a variable of the function's body, or an element of one.
func (t *tracer) isOwnVariable(target ast.Expr) bool {
	if element, ok := target.(*ast.IndexExpr); ok {
		target = element.X
	}
	name, ok := t.file.NameOf(target)
	return ok && (name.Local || name.Ident.Name == "_")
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

// conditionAt returns why a statement may not run exactly once when its function does.
func (t *tracer) conditionAt(statement ast.Stmt) string {
	if reason := t.file.conditionAt(statement); reason != "" {
		return reason
	}
	if t.hasGoto || t.returns[0].End() < statement.Pos() {
		return conditional
	}
	return ""
}

func (t *tracer) variable(ident *ast.Ident) *variable {
	declared := edit.Declaration(ident)
	if t.variables[declared] == nil {
		t.variables[declared] = &variable{}
	}
	return t.variables[declared]
}

// read takes the groups out of a variable, so that each reaches the list by one way only.
func (t *tracer) read(ident *ast.Ident) []*group {
	t.understood[ident] = true
	v := t.variable(ident)
	if !v.isTraced {
		v.isTraced, v.isTracing = true, true
		t.writes(ident, v)
		v.isTracing = false
	}
	if !v.isTracing {
		if !v.isResult && (v.isRead || ident.Pos() < v.lastWrite) {
			t.unknowns++
			obstruct(v.held, doesMoreWith(ident))
		}
		v.isRead = true
	}
	groups := v.groups
	v.groups = nil
	return groups
}

// writes traces, in order, the statements that give a variable its value.
func (t *tracer) writes(ident *ast.Ident, v *variable) {
	declared := edit.Declaration(ident)
	isKnown := contains(t.fn.Type, declared)
	ast.Inspect(t.fn.Body, func(node ast.Node) bool {
		if loop, ok := node.(*ast.RangeStmt); ok && t.loop(loop, ident, v) {
			return false
		}
		if statement, target, value := assignment(node); sameVariable(ident, target) {
			isKnown = isKnown || target.Pos() == declared
			t.understood[statement], t.understood[target] = true, true
			if value != nil {
				t.assign(statement, ident, v, value)
			}
		}
		return true
	})
	if !isKnown {
		t.unknowns++
	}
}

// assign traces one assignment to a variable.
func (t *tracer) assign(statement ast.Stmt, ident *ast.Ident, v *variable, value ast.Expr) {
	before := map[*group]int{}
	for _, g := range v.groups {
		before[g] = len(g.wrappers)
	}
	groups, condition := t.value(value), t.conditionAt(statement)
	if len(v.groups) > 0 {
		t.unknowns++
		obstruct(v.groups, doesMoreWith(ident)) // The value replaces them.
	}
	call, _ := value.(*ast.CallExpr)
	appendsToSelf := call != nil && t.file.is(call.Fun, "", "append") && len(call.Args) > 0 && sameVariable(ident, call.Args[0])
	for _, g := range groups {
		if depth, isOld := before[g]; isOld {
			if condition != "" && len(g.wrappers) > depth {
				g.wrappers = append(g.wrappers[:depth], wrapper{id: t.file.idOf(statement)})
			}
			continue
		}
		g.condition = cmp.Or(g.condition, condition)
		v.held = append(v.held, g)
		if appendsToSelf && g.node == value {
			g.statement = statement
		} else if appendsToSelf && g.input != nil && g.input.holder == call {
			g.input.statement = statement
		}
	}
	v.groups, v.lastWrite = append(v.groups, groups...), statement.Pos()
}
