package rewrite

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// findEntryWrappers returns the functions that most entries of the new type's kind each call
// around their own factory or value, as in guard(newRoom). The outermost comes first.
func (a *addition) findEntryWrappers(s *sdk) []excerpt {
	served := a.registrationsOf(s, a.Kind)
	var found []excerpt
	uses := map[*load.Decl]int{}
	for _, f := range a.filesOf(served) {
		ast.PreorderStack(f.Syntax, nil, func(node ast.Node, stack []ast.Node) bool {
			call, ok := node.(*ast.CallExpr)
			if !ok || len(call.Args) != 1 {
				return true
			}
			if decl := a.declOf(f, call.Fun); decl != nil && served.isInOneEntry(f, append(stack, call)) && a.wrapsEntry(decl) {
				if uses[decl]++; uses[decl] == 1 {
					found = append(found, excerpt{f, call.Fun})
				}
			}
			return true
		})
	}
	return slices.DeleteFunc(found, func(function excerpt) bool {
		n := uses[a.declOf(function.file, function.expr)]
		return n < 2 || n <= len(served)/2
	})
}

// isInOneEntry reports whether the last node of a path from the file is part of the code of exactly one registration.
func (rs registrations) isInOneEntry(f *sourceFile, path []ast.Node) bool {
	for _, node := range slices.Backward(path) {
		if made := rs.within(f, node); len(made) > 0 {
			_, isExpression := node.(ast.Expr)
			_, isAssignment := node.(*ast.AssignStmt)
			return len(made) == 1 && (isExpression || isAssignment)
		}
	}
	return false
}

// wrapsEntry reports whether a function takes one entry of the new type's SDK and kind, and returns another.
func (a *addition) wrapsEntry(decl *load.Decl) bool {
	f, node := a.syntaxOf(decl)
	fn, ok := node.(*ast.FuncDecl)
	if !ok || fn.Type.Params.NumFields() != 1 || fn.Type.Results.NumFields() != 1 {
		return false
	}
	isEntry := func(fields *ast.FieldList) bool {
		typ := excerpt{f, fields.List[0].Type}
		if a.SDK == inventory.SDKv2 {
			return a.isResourcePointer(typ)
		}
		result, ok := a.resultOfFactory(typ)
		return ok && isInterfaceOf(a.Kind, result)
	}
	return isEntry(fn.Type.Params) && isEntry(fn.Type.Results)
}

// wrapIn returns the text of an entry inside the entry wrappers, as a file must spell them.
func (a *addition) wrapIn(f *sourceFile, text string) string {
	for _, function := range slices.Backward(a.entryWrappers) {
		if reason := a.whyNotIn(f.folder, function); reason != "" {
			a.fail(fmt.Errorf("%s cannot wrap the new entry in %s, as most others are: %s", a.relative(f.Path), function, reason))
		}
		text = function.textIn(f) + "(" + text + ")"
	}
	return text
}

// factoryIn returns the new entry's factory as a file must spell it.
func (a *addition) factoryIn(f *sourceFile) string {
	if a.SDK == inventory.SDKv2 && len(a.entryWrappers) > 0 {
		return factoryOf(f, a.valueIn(f))
	}
	return a.wrapIn(f, a.constructorIn(f))
}

// valueIn returns the new entry of a plain SDKv2 map as a file must spell it.
func (a *addition) valueIn(f *sourceFile) string { return a.wrapIn(f, a.constructorIn(f)+"()") }
