package rewrite

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
)

func contains(node ast.Node, pos token.Pos) bool { return node.Pos() <= pos && pos < node.End() }

func isFuncLit(node ast.Node) bool {
	_, ok := node.(*ast.FuncLit)
	return ok
}

func isLoop(node ast.Node) bool {
	switch node.(type) {
	case *ast.ForStmt, *ast.RangeStmt:
		return true
	}
	return false
}

func isBranch(node ast.Node) bool {
	switch node.(type) {
	case *ast.IfStmt, *ast.CaseClause, *ast.CommClause:
		return true
	}
	return false
}

func sameVariable(a *ast.Ident, b ast.Expr) bool {
	ident, ok := b.(*ast.Ident)
	return ok && ident != nil && edit.Declaration(a) == edit.Declaration(ident)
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

// parametersOf returns the names of a function's parameters.
func parametersOf(fn *ast.FuncDecl) (names []*ast.Ident) {
	for _, parameter := range fn.Type.Params.List {
		names = append(names, parameter.Names...)
	}
	return names
}

// returnsOf returns a function's own return statements.
func returnsOf(body ast.Node) []*ast.ReturnStmt {
	var returns []*ast.ReturnStmt
	ast.Inspect(body, func(node ast.Node) bool {
		if ret, ok := node.(*ast.ReturnStmt); ok {
			returns = append(returns, ret)
		}
		return !isFuncLit(node)
	})
	return returns
}

// declarationAt returns the top-level declaration around a place.
func (f *sourceFile) declarationAt(pos token.Pos) ast.Decl {
	return f.Syntax.Decls[slices.IndexFunc(f.Syntax.Decls, func(decl ast.Decl) bool { return contains(decl, pos) })]
}

// declaration returns the top-level *ast.FuncDecl or *ast.ValueSpec around the expression, or nil.
func (e excerpt) declaration() (found ast.Node) {
	for _, ancestor := range e.file.ancestors(e.expr) {
		switch ancestor.(type) {
		case *ast.FuncDecl, *ast.ValueSpec:
			found = ancestor
		}
	}
	return found
}

func isInit(fn *ast.FuncDecl) bool { return fn.Recv == nil && fn.Name.Name == "init" }

// ancestors returns the nodes around a node, from its parent to its top-level declaration.
func (f *sourceFile) ancestors(target ast.Node) (found []ast.Node) {
	ast.PreorderStack(f.declarationAt(target.Pos()), nil, func(node ast.Node, stack []ast.Node) bool {
		if node == target {
			found = slices.Clone(stack)
		}
		return found == nil && contains(node, target.Pos())
	})
	slices.Reverse(found)
	return found
}

// conditionAt returns why a node may not run exactly once when its top-level declaration does.
func (f *sourceFile) conditionAt(node ast.Node) string {
	for _, ancestor := range f.ancestors(node) {
		if isLoop(ancestor) {
			return inLoop
		} else if isBranch(ancestor) || isFuncLit(ancestor) {
			return conditional
		}
	}
	return ""
}

// statementOf returns the statement that holds a node or, outside functions, the declaration.
func (f *sourceFile) statementOf(node ast.Node) ast.Node {
	for _, ancestor := range f.ancestors(node) {
		switch ancestor.(type) {
		case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause:
			return node
		}
		node = ancestor
	}
	return node
}

// fieldOf returns the element of a struct literal that sets a field, or nil.
func fieldOf(literal ast.Expr, name string) *ast.KeyValueExpr {
	for _, element := range edit.ListOf(literal).Elements {
		if field, ok := element.(*ast.KeyValueExpr); ok {
			if key, ok := field.Key.(*ast.Ident); ok && key.Name == name {
				return field
			}
		}
	}
	return nil
}

// block returns a composite literal with the given lines.
func block(typ string, lines ...string) string {
	if len(lines) == 0 {
		return typ + "{}"
	}
	return typ + "{\n" + strings.Trim(edit.Lines(lines), "\n") + "\n}"
}
