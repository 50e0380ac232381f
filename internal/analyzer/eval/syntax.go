package eval

import "go/ast"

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
