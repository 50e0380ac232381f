package eval

import (
	"go/ast"
	"go/token"
	"iter"
	"slices"
)

// LastName returns the name that a plain or qualified name ends in, or nothing.
func LastName(expr ast.Expr) string {
	switch e := expr.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	}
	return ""
}

// Contains reports whether a node lies within another.
func Contains(outer, inner ast.Node) bool {
	block, isBlock := outer.(*ast.BlockStmt)
	return (!isBlock || block != nil) && outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}

// HasJump reports whether a statement holds a return, break, continue or goto.
func HasJump(stmt ast.Stmt) (found bool) {
	ast.Inspect(stmt, func(node ast.Node) bool {
		switch node.(type) {
		case *ast.FuncLit:
			return false
		case *ast.ReturnStmt, *ast.BranchStmt:
			found = true
		}
		return !found
	})
	return found
}

func fieldsOf(list *ast.FieldList) []*ast.Field {
	if list == nil {
		return nil
	}
	return list.List
}

func fieldNames(list *ast.FieldList) []string {
	var names []string
	for _, f := range fieldsOf(list) {
		for _, name := range f.Names {
			names = append(names, name.Name)
		}
	}
	return names
}

// fieldExprs returns the type expression of each entry in a list.
func fieldExprs(list *ast.FieldList) []ast.Expr {
	var exprs []ast.Expr
	for _, f := range fieldsOf(list) {
		for range max(len(f.Names), 1) {
			exprs = append(exprs, f.Type)
		}
	}
	return exprs
}

// typeArguments splits x[a, b] into its parts.
func typeArguments(expr ast.Expr) (ast.Expr, []ast.Expr) {
	switch e := expr.(type) {
	case *ast.IndexExpr:
		return e.X, []ast.Expr{e.Index}
	case *ast.IndexListExpr:
		return e.X, e.Indices
	}
	return expr, nil
}

func unstar(expr ast.Expr) ast.Expr {
	if star, ok := ast.Unparen(expr).(*ast.StarExpr); ok {
		return ast.Unparen(star.X)
	}
	return ast.Unparen(expr)
}

func isBlank(expr ast.Expr) bool {
	id, ok := expr.(*ast.Ident)
	return expr == nil || ok && id.Name == "_"
}

func isName(expr ast.Expr) bool {
	switch expr.(type) {
	case *ast.Ident, *ast.SelectorExpr:
		return true
	}
	return false
}

func isVariadic(signature *ast.FuncType) bool {
	params := fieldsOf(signature.Params)
	if len(params) == 0 {
		return false
	}
	_, ok := params[len(params)-1].Type.(*ast.Ellipsis)
	return ok
}

func isNilName(expr ast.Expr) bool {
	id, ok := expr.(*ast.Ident)
	return ok && id.Name == "nil"
}

// comparedWithNil returns x of "x == nil" or "x != nil", or else nil.
func comparedWithNil(e *ast.BinaryExpr) ast.Expr {
	switch {
	case e.Op != token.EQL && e.Op != token.NEQ:
		return nil
	case isNilName(e.Y):
		return e.X
	case isNilName(e.X):
		return e.Y
	}
	return nil
}

// assignedNames yields the names that a statement declares, assigns to or takes the address of.
func assignedNames(stmt ast.Stmt) iter.Seq[*ast.Ident] {
	return func(yield func(*ast.Ident) bool) {
		for node := range ast.Preorder(stmt) {
			var operands []ast.Expr
			switch n := node.(type) {
			case *ast.AssignStmt:
				operands = n.Lhs
			case *ast.RangeStmt:
				operands = []ast.Expr{n.Key, n.Value}
			case *ast.ValueSpec:
				for _, name := range n.Names {
					operands = append(operands, name)
				}
			case *ast.UnaryExpr:
				if n.Op == token.AND {
					operands = []ast.Expr{n.X}
				}
			}
			for _, operand := range operands {
				if name, ok := operand.(*ast.Ident); ok && !yield(name) {
					return
				}
			}
		}
	}
}

// ignoresResult reports whether the first of some statements makes a call
// and does nothing with its result, beyond comparing it with nil at once.
func ignoresResult(statements []ast.Stmt, call *ast.CallExpr) bool {
	if len(statements) == 0 {
		return false
	}
	stmt := statements[0]
	check, isIf := stmt.(*ast.IfStmt)
	if isIf {
		stmt = check.Init
	} else if len(statements) > 1 {
		check, _ = statements[1].(*ast.IfStmt)
	}
	switch s := stmt.(type) {
	case *ast.ExprStmt:
		return s.X == call
	case *ast.AssignStmt:
		isChecked := func(fact nilFact) bool { return fact.name.Name == LastName(s.Lhs[0]) }
		return len(s.Lhs) == 1 && s.Rhs[0] == call && (isBlank(s.Lhs[0]) || check != nil && slices.ContainsFunc(nilFacts(check.Cond, true), isChecked))
	}
	return false
}

// isVariable reports whether an expression has the form of a variable or of one of its fields.
func isVariable(expr ast.Expr) bool {
	switch e := expr.(type) {
	case *ast.SelectorExpr:
		return isVariable(e.X)
	case *ast.StarExpr:
		return isVariable(e.X)
	}
	return isName(expr)
}

// HasCall reports whether code holds a call.
func HasCall(code ast.Node) bool {
	switch code := code.(type) {
	case *ast.BasicLit:
		return false
	case ast.Expr:
		if isVariable(code) {
			return false
		}
	}
	for node := range ast.Preorder(code) {
		if _, isCall := node.(*ast.CallExpr); isCall {
			return true
		}
	}
	return false
}

// firstCaseAsIf returns the if statement that a switch on conditions starts with, or nil.
func firstCaseAsIf(s *ast.SwitchStmt) *ast.IfStmt {
	if s.Tag != nil || len(s.Body.List) == 0 {
		return nil
	}
	first := s.Body.List[0].(*ast.CaseClause)
	if len(first.List) != 1 {
		return nil
	}
	return &ast.IfStmt{Init: s.Init, Cond: first.List[0], Body: &ast.BlockStmt{List: first.Body}}
}

// sharedNames returns the names that a call may write without a mention of them:
// those that a function literal assigns to, and those whose address is taken.
func sharedNames(body *ast.BlockStmt) map[string]bool {
	isFuncLit := func(node ast.Node) bool {
		_, ok := node.(*ast.FuncLit)
		return ok
	}
	names := map[string]bool{}
	ast.PreorderStack(body, nil, func(node ast.Node, stack []ast.Node) bool {
		if address, ok := node.(*ast.UnaryExpr); ok && address.Op == token.AND {
			names[LastName(address.X)] = true
		} else if assign, ok := node.(*ast.AssignStmt); ok && assign.Tok == token.ASSIGN && slices.ContainsFunc(stack, isFuncLit) {
			for _, operand := range assign.Lhs {
				names[LastName(operand)] = true
			}
		}
		return true
	})
	return names
}
