package rewrite

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// An access is a use of one of the project's package variables.
type access struct {
	variable *load.Decl
	isWrite  bool
}

// accessesOf returns the accesses that running some code makes, also in the
// project's functions that it calls. If the code names a function, that is called.
//
// It sees only what the syntax shows, and so no write through a pointer or a method.
func (p *project) accessesOf(f *sourceFile, code ast.Node) []access {
	var all []access
	direct := p.directAccesses(f, code)
	seen := map[*load.Decl]bool{}
	for queue := []accesses{direct}; len(queue) > 0; queue = queue[1:] {
		all = append(all, queue[0].variables...)
		for _, callee := range queue[0].callees {
			if !seen[callee] {
				seen[callee] = true
				queue = append(queue, p.accessesInBody(callee))
			}
		}
	}
	return all
}

// accesses are what one piece of code uses itself.
type accesses struct {
	variables []access
	callees   []*load.Decl
}

func (p *project) accessesInBody(function *load.Decl) accesses {
	found, ok := p.bodies[function]
	if !ok {
		f, node := p.syntaxOf(function)
		if fn, ok := node.(*ast.FuncDecl); ok && fn.Body != nil {
			found = p.directAccesses(f, fn.Body)
		}
		p.bodies[function] = found
	}
	return found
}

func (p *project) directAccesses(f *sourceFile, code ast.Node) (found accesses) {
	ast.PreorderStack(code, nil, func(node ast.Node, stack []ast.Node) bool {
		isCalled := len(stack) == 0 || isCallOf(stack[len(stack)-1], node)
		expr, _ := node.(ast.Expr)
		decl := p.declOf(f, expr)
		switch {
		case decl == nil:
			return isCalled || !isFuncLit(node)
		case decl.Tok == token.VAR:
			ancestors := slices.Clone(stack)
			slices.Reverse(ancestors)
			found.variables = append(found.variables, access{decl, isWritten(excerpt{f, expr}, ancestors)})
		case decl.Tok == token.FUNC && isCalled:
			found.callees = append(found.callees, decl)
		}
		return false
	})
	return found
}

func isCallOf(node, function ast.Node) bool {
	call, ok := node.(*ast.CallExpr)
	return ok && call.Fun == function
}

// isWritten reports whether a use of a variable, given its ancestors from the nearest, writes the variable or a part of it.
func isWritten(use excerpt, ancestors []ast.Node) bool {
	switch parent := holderOf(use, ancestors).(type) {
	case *ast.AssignStmt:
		return use.expr.Pos() < parent.TokPos
	case *ast.IncDecStmt:
		return true
	case *ast.RangeStmt:
		return use.expr.Pos() < parent.X.Pos()
	case *ast.CallExpr:
		f := use.file
		writesFirst := f.is(parent.Fun, "", "delete") || f.is(parent.Fun, "", "clear") || f.is(parent.Fun, "maps", "Copy")
		return writesFirst && len(parent.Args) > 0 && contains(parent.Args[0], use.expr.Pos())
	}
	return false
}

// holderOf returns the nearest ancestor that does more with a variable than select a part of it, or nil.
func holderOf(use excerpt, ancestors []ast.Node) ast.Node {
	for _, ancestor := range ancestors {
		switch parent := ancestor.(type) {
		case *ast.ParenExpr, *ast.SelectorExpr, *ast.StarExpr:
		case *ast.IndexExpr:
			if contains(parent.Index, use.expr.Pos()) {
				return parent
			}
		default:
			return parent
		}
	}
	return nil
}

// mayChange reports whether any code writes a variable, or takes its address.
func (p *project) mayChange(variable *load.Decl) bool {
	return slices.ContainsFunc(p.references(variable), func(use excerpt) bool {
		ancestors := use.file.ancestors(use.expr)
		return isWritten(use, ancestors) || isAddress(holderOf(use, ancestors))
	})
}

func isAddress(node ast.Node) bool {
	unary, ok := node.(*ast.UnaryExpr)
	return ok && unary.Op == token.AND
}

// sharedVariables finds the steps whose order matters, given the accesses of each.
// For each step it returns a variable that one of two steps writes and both use, or nil.
func sharedVariables(steps [][]access) []*load.Decl {
	isWritten, lastUser, isShared := map[*load.Decl]bool{}, map[*load.Decl]int{}, map[*load.Decl]bool{}
	for i, step := range steps {
		for _, a := range step {
			last, isUsed := lastUser[a.variable]
			isShared[a.variable] = isShared[a.variable] || isUsed && last != i
			isWritten[a.variable] = isWritten[a.variable] || a.isWrite
			lastUser[a.variable] = i
		}
	}
	shared := make([]*load.Decl, len(steps))
	for i, step := range steps {
		if n := slices.IndexFunc(step, func(a access) bool { return isWritten[a.variable] && isShared[a.variable] }); n >= 0 {
			shared[i] = step[n].variable
		}
	}
	return shared
}
