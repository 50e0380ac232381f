package place

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// anchor returns the part of a site that is on its own line: in a chain of calls, the method's name.
func anchor(site ast.Node) ast.Node {
	if call, ok := site.(*ast.CallExpr); ok {
		if method, ok := call.Fun.(*ast.SelectorExpr); ok && len(call.Args) > 0 {
			if _, chained := method.X.(*ast.CallExpr); chained || method.Sel.Pos() > method.X.End()+1 {
				return method.Sel
			}
		}
	}
	return site
}

// operands returns the expressions that a site passes on.
func (r reading) operands(site ast.Node) []ast.Expr {
	switch site := site.(type) {
	case *ast.KeyValueExpr:
		return []ast.Expr{site.Key, site.Value}
	case *ast.AssignStmt:
		if index, ok := site.Lhs[0].(*ast.IndexExpr); ok {
			return append([]ast.Expr{index.Index}, site.Rhs...)
		}
		return site.Rhs
	case *ast.CallExpr:
		if method, ok := site.Fun.(*ast.SelectorExpr); ok {
			if _, isName := method.X.(*ast.Ident); !isName && anchor(site) == site {
				return append([]ast.Expr{method.X}, site.Args...)
			}
		}
		return site.Args
	case ast.Expr:
		return []ast.Expr{site}
	}
	return nil
}

// forwards reports whether all that a site passes on came to it in local variables.
func (r reading) forwards(site ast.Node) bool {
	operands := r.operands(site)
	if call, ok := site.(*ast.CallExpr); ok && call.Ellipsis.IsValid() {
		return true
	} else if ok && len(operands) == 0 {
		// An element such as newRoom() names what it registers.
		return r.Prog.DeclOf(r.Prog.Start(site).File, call.Fun) == nil
	}
	if _, isCall := site.(*ast.CallExpr); !isCall && len(operands) > 1 {
		operands = operands[:1] // Of a map entry, it is the key that counts.
	}
	file := r.Prog.Start(site).File
	return !slices.ContainsFunc(operands, func(operand ast.Expr) bool {
		usesLocal, own := false, map[string]bool{}
		ast.Inspect(operand, func(node ast.Node) bool {
			// The parameters of a function literal are not passed on.
			if param, ok := node.(*ast.Field); ok {
				for _, name := range param.Names {
					own[name.Name] = true
				}
			}
			return true
		})
		visitNames(operand, func(name ast.Expr) {
			if selector, ok := name.(*ast.SelectorExpr); ok {
				name = selector.X
			}
			usesLocal = usesLocal || !own[name.(*ast.Ident).Name] && isLocalName(file, name.(*ast.Ident).Name)
		})
		return !usesLocal
	})
}

// spellsName reports whether the first operands hold the end of a name as a literal.
func spellsName(operands []ast.Expr, name string) bool {
	found := false
	for _, operand := range operands[:min(len(operands), 3)] {
		ast.Inspect(operand, func(node ast.Node) bool {
			if lit, ok := node.(*ast.BasicLit); ok && lit.Kind == token.STRING && len(lit.Value) > 2 {
				found = found || strings.HasSuffix(name, lit.Value[1:len(lit.Value)-1])
			}
			_, isFunc := node.(*ast.FuncLit)
			return !isFunc
		})
	}
	return found
}

// visitNames calls visit for each name, and each selection from a name, that an expression uses.
func visitNames(expr ast.Node, visit func(ast.Expr)) {
	ast.Inspect(expr, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			visit(node)
		case *ast.SelectorExpr:
			if _, ok := node.X.(*ast.Ident); ok {
				visit(node)
			} else {
				visitNames(node.X, visit)
			}
			return false
		case *ast.KeyValueExpr:
			visitNames(node.Value, visit)
			return false
		}
		return true
	})
}

func isLocalName(file *load.File, name string) bool {
	if file.Package.Lookup(name) != nil || types.Universe.Lookup(name) != nil {
		return false
	}
	_, imported := file.ImportNamed(name)
	return !imported
}
