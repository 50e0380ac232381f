package rewrite

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
)

// loop traces a range statement that fills a variable from another list, or from
// itself. It reports whether the statement is one.
func (t *tracer) loop(loop *ast.RangeStmt, ident *ast.Ident, v *variable) bool {
	writes := t.writesIn(loop.Body, ident)
	if len(writes) == 0 {
		return false
	}
	groups := t.value(loop.X)
	if len(groups) == 0 {
		return false
	}
	for _, write := range writes {
		t.understood[write] = true
	}
	t.understood[loop] = true
	isInPlace := sameVariable(ident, loop.X)
	if !t.concatenates(loop, ident) {
		wrap(groups, wrapper{id: t.file.idOf(loop)})
		if !t.isElementwise(loop, ident) {
			t.unknowns++
			obstruct(groups, "the loop at "+t.place(t.file.position(loop.Pos()))+" may treat it by its place in the list")
		}
	}
	if !isInPlace {
		makeConditional(groups, t.conditionAt(loop))
		v.held = append(v.held, groups...)
	}
	v.groups, v.lastWrite = append(v.groups, groups...), loop.Pos()
	return true
}

// writesIn returns the uses of a variable by which a block writes v[i] = x or v = append(v, ...).
func (t *tracer) writesIn(block *ast.BlockStmt, v *ast.Ident) []ast.Node {
	var uses []ast.Node
	for node := range ast.Preorder(block) {
		_, target, value := assignment(node)
		if element, ok := target.(*ast.IndexExpr); ok && sameVariable(v, element.X) {
			uses = append(uses, element.X)
		} else if sameVariable(v, target) && sameVariable(v, t.baseOf(value)) {
			uses = append(uses, target, t.baseOf(value))
		}
	}
	return uses
}

// concatenates reports whether a loop is for _, part := range parts { v = append(v, part...) }.
func (t *tracer) concatenates(loop *ast.RangeStmt, v *ast.Ident) bool {
	part, ok := loop.Value.(*ast.Ident)
	if !ok || len(loop.Body.List) != 1 {
		return false
	}
	_, _, value := assignment(loop.Body.List[0])
	call, ok := value.(*ast.CallExpr)
	return ok && call.Ellipsis.IsValid() && len(call.Args) == 2 && sameVariable(v, call.Args[0]) && sameVariable(part, call.Args[1])
}

// isElementwise reports whether a loop treats each entry on its own, whatever its
// place. That matters because a registry sorts its list by name.
func (t *tracer) isElementwise(loop *ast.RangeStmt, v *ast.Ident) bool {
	key, _ := loop.Key.(*ast.Ident)
	isKey := func(expr ast.Expr) bool { return key != nil && key.Name != "_" && sameVariable(key, expr) }
	outlivesIteration := func(target ast.Expr) bool {
		if element, ok := target.(*ast.IndexExpr); ok {
			target = element.X
		}
		ident, ok := target.(*ast.Ident)
		return !ok || ident.Name != "_" && !sameVariable(v, ident) && !contains(loop, edit.Declaration(ident))
	}
	isElementwise := loop.Tok == token.DEFINE
	ast.PreorderStack(loop.Body, nil, func(node ast.Node, stack []ast.Node) bool {
		runsLater := slices.ContainsFunc(stack, isFuncLit)
		switch node := node.(type) {
		case *ast.IndexExpr:
			if isKey(node.Index) && (sameVariable(v, node.X) || t.file.Text(node.X) == t.file.Text(loop.X)) {
				t.understood[node.X] = true
				return false
			}
		case *ast.Ident:
			isElementwise = isElementwise && !isKey(node)
		case *ast.AssignStmt:
			isElementwise = isElementwise && (runsLater || !slices.ContainsFunc(node.Lhs, outlivesIteration))
		case *ast.BranchStmt:
			isElementwise = isElementwise && (runsLater || node.Tok == token.CONTINUE)
		case *ast.ReturnStmt, *ast.IncDecStmt, *ast.SliceExpr, *ast.ForStmt, *ast.RangeStmt:
			isElementwise = isElementwise && runsLater
		}
		return true
	})
	return isElementwise
}
