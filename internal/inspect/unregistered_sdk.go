package inspect

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/inventory"
	"github.com/tfreg/tfreg/internal/kind"
	"github.com/tfreg/tfreg/internal/load"
)

// findSDK reports the functions and variables that yield a whole SDKv2 resource or data source, and are not used.
func (s *survey) findSDK(decls []*load.Decl) {
	load.Each(decls, func(decl *load.Decl) { _, _ = decl.Syntax() }) // What does not parse is not finished.
	var whole []*load.Decl
	for _, decl := range decls {
		ops := s.operations(decl, nil)
		_, reads := ops["Read"]
		create, creates := ops["Create"]
		_, deletes := ops["Delete"]
		if !reads || creates != deletes || s.isWrapper(decl) || s.isCopy(decl, create) {
			continue
		}
		if s.unserved[decl], whole = kind.DataSource, append(whole, decl); creates {
			s.unserved[decl] = kind.Resource
		}
	}
	for _, decl := range whole {
		if !s.isUsed(decl, s.unserved[decl], true) {
			s.report(s.unserved[decl], inventory.SDKv2, "", decl, nil)
		}
	}
}

// isCopy reports whether a resource is mentioned, and has the Create function
// of one that is served. It is a copy of that one, made for its schema.
func (s *survey) isCopy(decl, create *load.Decl) bool {
	return create != nil && len(s.mentionersOf(decl)) > 0 &&
		slices.ContainsFunc(s.mentionersOf(create), func(user *load.Decl) bool { return slices.Contains(s.served[user], kind.Resource) })
}

// operations returns those of Create, Read and Delete that are set in the resource
// that a declaration yields, each with its function if that is a declared one.
// A nested block has none. callers guards against recursion.
func (s *survey) operations(decl *load.Decl, callers []*load.Decl) map[string]*load.Decl {
	if decl == nil || slices.Contains(callers, decl) || decl.Tok != token.VAR && !s.isResource(decl.File, firstResult(decl)) {
		return nil
	}
	syntax, err := decl.Syntax()
	if err != nil {
		return nil
	}
	ops := map[string]*load.Decl{}
	set := func(field, value ast.Expr) {
		name := strings.TrimSuffix(strings.TrimSuffix(lastName(field), "Context"), "WithoutTimeout")
		if lastName(value) == "nil" {
			delete(ops, name)
		} else if name == "Create" || name == "Read" || name == "Delete" {
			ops[name] = s.declOf(decl.File, value)
		}
	}
	// Only what is returned or put into a variable can be the result, as opposed to a part of it.
	yield := func(expr ast.Expr) {
		if lit := literalOf(expr); lit != nil && s.isResource(decl.File, lit.Type) {
			for _, element := range lit.Elts {
				if field, ok := element.(*ast.KeyValueExpr); ok {
					set(field.Key, field.Value)
				}
			}
		} else if call, ok := expr.(*ast.CallExpr); ok {
			maps.Copy(ops, s.operations(s.declOf(decl.File, call.Fun), append(callers, decl)))
		}
	}
	returned := returnedNames(syntax)
	ast.Inspect(syntax, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ReturnStmt:
			for _, result := range node.Results {
				yield(result)
			}
		case *ast.ValueSpec:
			if len(node.Values) > 0 && (decl.Tok == token.VAR || returned[node.Names[0].Name]) {
				yield(node.Values[0])
			}
		case *ast.AssignStmt:
			if field, ok := node.Lhs[0].(*ast.SelectorExpr); ok && returned[lastName(field.X)] {
				set(field, node.Rhs[0])
			} else if returned[lastName(node.Lhs[0])] {
				yield(node.Rhs[0])
			}
		}
		_, isExpr := node.(ast.Expr)
		return !isExpr
	})
	return ops
}

// returnedNames returns the names that stand in a function's own return statements.
func returnedNames(function ast.Node) map[string]bool {
	names := map[string]bool{}
	ast.Inspect(function, func(node ast.Node) bool {
		if ret, ok := node.(*ast.ReturnStmt); ok && len(ret.Results) > 0 {
			result := ret.Results[0]
			if address, ok := result.(*ast.UnaryExpr); ok {
				result = address.X
			}
			if id, ok := result.(*ast.Ident); ok {
				names[id.Name] = true
			}
		}
		_, isExpr := node.(ast.Expr)
		return !isExpr
	})
	return names
}

// isResource reports whether a type is SDKv2's Resource, or a provider's own stand-in of that name.
func (s *survey) isResource(file *load.File, t ast.Expr) bool {
	importPath, name := s.resolve(file, t)
	return name == "Resource" && (isSDKSchema(importPath) || s.prog.IsLocal(importPath))
}

// isWrapper reports whether a function is given a resource or a function to build its result from.
func (s *survey) isWrapper(decl *load.Decl) bool {
	if decl.Tok != token.FUNC {
		return false
	}
	signature, err := decl.Signature()
	return err != nil || slices.ContainsFunc(signature.Params.List, func(param *ast.Field) bool {
		_, isFunc := param.Type.(*ast.FuncType)
		return isFunc || strings.HasSuffix(lastName(param.Type), "Func") || s.isResource(decl.File, param.Type)
	})
}
