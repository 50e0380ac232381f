package inspect

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// findSDK reports the functions and variables that yield a whole SDKv2 resource or data source, and are not used.
func (s *survey) findSDK(decls []*load.Decl) {
	load.Each(decls, func(decl *load.Decl) { _, _ = decl.Syntax() }) // What does not parse is not finished.
	var whole []*load.Decl
	for _, decl := range decls {
		fields := s.fieldsOf(decl, nil)
		_, reads := fields.find("Read")
		create, creates := fields.find("Create")
		_, deletes := fields.find("Delete")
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

// resourceFields are the fields that are set in an SDKv2 resource, each with its function if that is a declared one.
type resourceFields map[string]*load.Decl

// find looks for an operation, such as Read, under each of its names.
func (f resourceFields) find(operation string) (*load.Decl, bool) {
	for _, suffix := range []string{"", "Context", "WithoutTimeout"} {
		if function, ok := f[operation+suffix]; ok {
			return function, true
		}
	}
	return nil, false
}

// fieldsOf returns the fields of the resource that a declaration yields. callers guards against recursion.
func (s *survey) fieldsOf(decl *load.Decl, callers []*load.Decl) resourceFields {
	if decl == nil || slices.Contains(callers, decl) || decl.Tok != token.VAR && !s.isResource(decl.File, firstResult(decl)) {
		return nil
	}
	syntax, err := decl.Syntax()
	if err != nil {
		return nil
	}
	fields := resourceFields{}
	set := func(field, value ast.Expr) {
		if fields[eval.LastName(field)] = s.declOf(decl.File, value); eval.LastName(value) == "nil" {
			delete(fields, eval.LastName(field))
		}
	}
	var yield func(ast.Expr)
	yield = func(expr ast.Expr) {
		if lit := literalOf(expr); lit != nil && s.isResource(decl.File, lit.Type) {
			for _, element := range lit.Elts {
				if field, ok := element.(*ast.KeyValueExpr); ok {
					set(field.Key, field.Value)
				}
			}
		} else if call, ok := expr.(*ast.CallExpr); ok {
			// A literal is there to be wrapped. Another function's result may be only borrowed from.
			for _, arg := range call.Args {
				if literalOf(arg) != nil {
					yield(arg)
				}
			}
			maps.Copy(fields, s.fieldsOf(s.callee(decl.File, call), append(callers, decl)))
		}
	}
	results := resultNames(syntax)
	eachStatement(syntax, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.ReturnStmt:
			for _, result := range node.Results {
				yield(result)
			}
		case *ast.ValueSpec:
			if len(node.Values) > 0 && (decl.Tok == token.VAR || results[node.Names[0].Name]) {
				yield(node.Values[0])
			}
		case *ast.AssignStmt:
			if field, ok := node.Lhs[0].(*ast.SelectorExpr); ok && results[eval.LastName(field.X)] {
				set(field, node.Rhs[0])
			} else if results[eval.LastName(node.Lhs[0])] {
				yield(node.Rhs[0])
			}
		}
	})
	return fields
}

// callee returns the local function that a call is of or, going by its name, a method of the same package.
func (s *survey) callee(file *load.File, call *ast.CallExpr) *load.Decl {
	function := call.Fun
	if generic, ok := function.(*ast.IndexExpr); ok {
		function = generic.X
	}
	selector, isSelected := function.(*ast.SelectorExpr)
	if decl := s.declOf(file, function); decl != nil || !isSelected {
		return decl
	}
	if _, imported := file.ImportNamed(eval.LastName(selector.X)); !imported {
		for decl := range file.Package.Decls {
			if decl.Receiver != "" && decl.Name() == selector.Sel.Name {
				return decl
			}
		}
	}
	return nil
}

// resultNames returns the variables that a function returns, as they are or
// through calls, as opposed to those that hold a part of its result.
func resultNames(function ast.Node) map[string]bool {
	names := map[string]bool{}
	var add func(ast.Expr)
	add = func(expr ast.Expr) {
		switch expr := expr.(type) {
		case *ast.Ident:
			names[expr.Name] = true
		case *ast.UnaryExpr:
			add(expr.X)
		case *ast.CallExpr:
			for _, arg := range expr.Args {
				add(arg)
			}
		}
	}
	var statements []ast.Node
	eachStatement(function, func(node ast.Node) { statements = append(statements, node) })
	for _, node := range slices.Backward(statements) {
		switch node := node.(type) {
		case *ast.ReturnStmt:
			if len(node.Results) > 0 {
				add(node.Results[0])
			}
		case *ast.ValueSpec:
			if len(node.Values) > 0 && names[node.Names[0].Name] {
				add(node.Values[0])
			}
		case *ast.AssignStmt:
			if names[eval.LastName(node.Lhs[0])] {
				add(node.Rhs[0])
			}
		}
	}
	return names
}

// eachStatement visits the statements and specs of a declaration, but not those of its function literals.
func eachStatement(decl ast.Node, visit func(ast.Node)) {
	ast.Inspect(decl, func(node ast.Node) bool {
		_, isExpr := node.(ast.Expr)
		if !isExpr {
			visit(node)
		}
		return !isExpr
	})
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
		return isFunc || strings.HasSuffix(eval.LastName(param.Type), "Func") || s.isResource(decl.File, param.Type)
	})
}
