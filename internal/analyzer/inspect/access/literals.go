package access

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
)

// This file finds the keys that reach a call through a literal: a map, a slice or a function.

// collection returns the keys of a map literal, or the items of a slice literal.
func (w *walker) collection(locals *local, lit *ast.CompositeLit) (c constant) {
	_, isMap := lit.Type.(*ast.MapType)
	elements, _ := w.prog.Elements(lit) // What does not parse uses nothing.
	for _, element := range elements {
		switch pair, isPair := element.(*ast.KeyValueExpr); {
		case !isPair:
			c.items = append(c.items, w.constantOf(locals, element))
		case isMap || isStringLiteral(pair.Key): // Any other key may be the name of a field.
			c.keys = append(c.keys, w.constantOf(locals, pair.Key))
		}
	}
	if len(c.keys) > 0 && w.mayDelete() {
		c.keys = nil
	}
	return c
}

func isStringLiteral(expr ast.Expr) bool {
	lit, ok := expr.(*ast.BasicLit)
	return ok && lit.Kind == token.STRING
}

// mayDelete reports whether the function may take keys out of a map.
func (w *walker) mayDelete() bool {
	body := w.prog.Span(w.body.Block)
	return len(body.Find("delete")) > 0 || len(body.Find("DeleteFunc")) > 0
}

// choicesOf returns the strings that a variable of a loop is sure to take, unless the loop picks among them.
func (w *walker) choicesOf(locals *local, loop *ast.RangeStmt, name *ast.Ident) []constant {
	if w.isTested(loop.Body, name.Name) || w.mayDelete() {
		return nil
	}
	ranged := w.constantOf(locals, loop.X)
	if loop.Key == name {
		return ranged.keys
	}
	return ranged.items
}

// isTested reports whether a variable may decide what runs in a block: it is used as more than a key or a part of a message.
func (w *walker) isTested(block *ast.BlockStmt, name string) (tested bool) {
	isVariable := func(expr ast.Expr) bool { id, ok := expr.(*ast.Ident); return ok && id.Name == name }
	ast.Inspect(block, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.ReturnStmt:
			return false // It may name the key in an error.
		case *ast.CallExpr:
			method, isMethod := n.Fun.(*ast.SelectorExpr)
			if isMethod && slices.ContainsFunc(n.Args, isVariable) && (w.handleOf(method.X).class == data || strings.HasSuffix(method.Sel.Name, "f")) {
				return false // It is a key, or goes into a format.
			}
		case *ast.Ident:
			tested = tested || n.Name == name
		}
		return !tested
	})
	return tested
}

// noteNestedKeys notes the keys of the maps that are written out in the value of a block.
func (w *walker) noteNestedKeys(keyArg, value ast.Expr) {
	lit, isLiteral := value.(*ast.CompositeLit)
	if !isLiteral {
		return
	}
	block, _ := eval.AsString(w.constantOf(w.locals, keyArg).value)
	for _, item := range w.collection(w.locals, lit).items {
		for _, key := range item.keys {
			if name, _ := eval.AsString(key.value); block != "" && name != "" {
				w.note(use{site: site{node: key.node, key: block + ".0." + name}, method: "Set"})
			}
		}
	}
}

// rereader returns the reread of a function literal whose first parameter may be a key, or nil.
func (w *walker) rereader(expr ast.Expr) func([]facts) {
	lit, ok := expr.(*ast.FuncLit)
	if !ok || lit.Type.Params.NumFields() == 0 || eval.LastName(lit.Type.Params.List[0].Type) != "string" {
		return nil
	}
	atLiteral := w.locals
	return func(args []facts) {
		atCall := w.locals
		w.locals = atLiteral
		w.closure(lit, args)
		w.locals = atCall
	}
}
