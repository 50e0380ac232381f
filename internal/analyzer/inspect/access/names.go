package access

import (
	"go/ast"
	goconstant "go/constant"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// This file tells what an expression stands for. The function's own names are the walker's, and all others the evaluator's.

// factsOf returns what is known of an expression in the present scope.
func (w *walker) factsOf(expr ast.Expr) facts {
	locals := w.locals
	return facts{
		handle: w.handleOf(expr), isData: w.isData(expr), reread: w.rereader(expr),
		typ:      func() *eval.Type { return w.typeOf(locals, expr) },
		constant: func() constant { return w.constantOf(locals, expr) },
	}
}

// unlessReassigned keeps a variable's constant only if the function never writes the variable again.
func (w *walker) unlessReassigned(name *ast.Ident, f facts) facts {
	if given := f.constant; given != nil {
		f.constant = func() constant {
			declared := w.prog.Span(name)
			if slices.ContainsFunc(w.prog.Span(w.body.Block).Find(name.Name), func(mention load.Span) bool {
				use, _ := mention.Use()
				return mention != declared && use == load.Written
			}) {
				return constant{}
			}
			return given()
		}
	}
	return f
}

// fromCaller notes, when a fact about an argument is asked for, that the summary holds for this call only.
func fromCaller[T any](w *walker, fact func() T) func() T {
	if fact == nil {
		return nil
	}
	return func() T {
		w.isSpecific = true
		return fact()
	}
}

// structAmong gives a parameter's declared type if that is a struct. For an interface or a type parameter, it gives the argument's.
func (w *walker) structAmong(declared, given func() *eval.Type) func() *eval.Type {
	return func() *eval.Type {
		if _, isStruct := w.m.FieldsOf(declared()); isStruct {
			return declared()
		}
		return call(given)
	}
}

func (w *walker) handleOf(expr ast.Expr) handle {
	switch e := expr.(type) {
	case *ast.Ident:
		if l := w.locals.find(e.Name); l != nil {
			return l.handle
		}
	case *ast.SelectorExpr:
		return w.handleOf(e.X).member(e.Sel.Name)
	case *ast.ParenExpr:
		return w.handleOf(e.X)
	case *ast.StarExpr:
		return w.handleOf(e.X)
	case *ast.UnaryExpr:
		return w.handleOf(e.X)
	}
	return handle{}
}

func (w *walker) lazyType(expr ast.Expr) func() *eval.Type {
	locals := w.locals
	return func() *eval.Type { return w.resolveType(locals, expr) }
}

// resolveType returns the type that a type expression stands for, without its pointers, or nil.
func (w *walker) resolveType(locals *local, expr ast.Expr) *eval.Type {
	if star, ok := expr.(*ast.StarExpr); ok {
		return w.resolveType(locals, star.X)
	}
	for l := locals; l != nil; l = l.next {
		if name, ok := expr.(*ast.Ident); l.isType && ok && name.Name == l.name {
			return call(l.typ)
		} else if l.isType && len(w.prog.Span(expr).Find(l.name)) > 0 {
			return nil // The evaluator would take that name for another type.
		}
	}
	return w.body.ResolveType(expr)
}

func call[T any](f func() T) (result T) {
	if f == nil {
		return result
	}
	return f()
}

// typeOf returns the static type of a variable, a literal or a call's first result, without its pointers, or nil.
func (w *walker) typeOf(locals *local, expr ast.Expr) *eval.Type {
	switch e := ast.Unparen(expr).(type) {
	case *ast.Ident:
		if l := locals.find(e.Name); l != nil {
			return call(l.typ)
		}
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return w.typeOf(locals, e.X)
		}
	case *ast.StarExpr:
		return w.typeOf(locals, e.X)
	case *ast.CompositeLit:
		return w.resolveType(locals, e.Type)
	case *ast.CallExpr:
		if name, ok := e.Fun.(*ast.Ident); ok && (name.Name == "new" || name.Name == "make") && len(e.Args) > 0 {
			return w.resolveType(locals, e.Args[0])
		}
		// Whichever function is called here, it has the same result types.
		defer func(isSpecific bool) { w.isSpecific = isSpecific }(w.isSpecific)
		if fn := w.callee(locals, e.Fun); fn != nil && fn.Decl != nil && !fn.Decl.IsGeneric() && len(w.m.ResultTypes(fn.Decl)) > 0 {
			return w.m.ResultTypes(fn.Decl)[0].Base()
		}
	}
	return nil
}

// typeOfModel is typeOf, and also knows the type of a struct's field.
func (w *walker) typeOfModel(expr ast.Expr) *eval.Type {
	if address, ok := expr.(*ast.UnaryExpr); ok && address.Op == token.AND {
		expr = address.X
	}
	selector, ok := expr.(*ast.SelectorExpr)
	if !ok {
		return w.typeOf(w.locals, expr)
	}
	fields, _ := w.m.FieldsOf(w.typeOfModel(selector.X))
	if i := slices.IndexFunc(fields, func(f eval.Field) bool { return f.Name == selector.Sel.Name }); i >= 0 {
		return fields[i].Type.Base()
	}
	return nil
}

// constantOf returns the string or the function that an expression is sure to be. Its value is nil if there is none.
func (w *walker) constantOf(locals *local, expr ast.Expr) constant {
	switch e := ast.Unparen(expr).(type) {
	case *ast.BasicLit:
		if text := goconstant.MakeFromLiteral(e.Value, e.Kind, 0); text.Kind() == goconstant.String {
			return constant{value: eval.String(goconstant.StringVal(text)), node: e}
		}
	case *ast.BinaryExpr:
		left, isLeftKnown := eval.AsString(w.constantOf(locals, e.X).value)
		if right, isKnown := eval.AsString(w.constantOf(locals, e.Y).value); isLeftKnown && isKnown && e.Op == token.ADD {
			return constant{value: eval.String(left + right), node: e}
		}
	case *ast.CallExpr:
		return w.constantCall(locals, e)
	case *ast.CompositeLit:
		return w.collection(locals, e)
	case *ast.IndexExpr:
		return w.instance(locals, e.X, e.Index)
	case *ast.IndexListExpr:
		return w.instance(locals, e.X, e.Indices...)
	case *ast.Ident, *ast.SelectorExpr:
		return w.named(locals, e)
	}
	return constant{}
}

// indexVerb matches a step of a key that a format leaves to a number.
var indexVerb = regexp.MustCompile(`\.%d\b`)

// constantCall returns the key in string(key), and in fmt.Sprintf("door.%d.width", i) with 0 for each index.
func (w *walker) constantCall(locals *local, e *ast.CallExpr) constant {
	if len(e.Args) == 0 {
		return constant{}
	}
	if name, ok := e.Fun.(*ast.Ident); ok && name.Name == "string" {
		return w.constantOf(locals, e.Args[0])
	}
	if w.isFunction(locals, e.Fun, "fmt", "Sprintf") {
		format, _ := eval.AsString(w.constantOf(locals, e.Args[0]).value)
		if key := indexVerb.ReplaceAllString(format, ".0"); key != format && !strings.Contains(key, "%") {
			return constant{value: eval.String(key), node: e.Args[0]}
		}
	}
	return constant{}
}

// isFunction reports whether an expression names a function of a package.
func (w *walker) isFunction(locals *local, expr ast.Expr, importPath, name string) bool {
	selector, ok := expr.(*ast.SelectorExpr)
	if !ok || selector.Sel.Name != name {
		return false
	}
	qualifier, ok := selector.X.(*ast.Ident)
	if !ok || locals.find(qualifier.Name) != nil {
		return false
	}
	imported, _ := w.prog.Span(expr).File.ImportNamed(qualifier.Name)
	return imported == importPath
}

// named returns the value of a name, or of a chain of selectors that starts outside the function or at its receiver.
func (w *walker) named(locals *local, expr ast.Expr) constant {
	root := rootOf(expr)
	if root == nil {
		return constant{}
	}
	switch l := locals.find(root.Name); {
	case l == nil:
	case l.isReceiver:
		// A method that the receiver's type declares is the same for every receiver.
		method, ok := expr.(*ast.SelectorExpr)
		w.isSpecific = w.isSpecific || !ok || method.X != root || w.m.MethodOf(call(l.typ), method.Sel.Name) == nil
	case root == expr:
		return call(l.constant)
	default:
		return constant{}
	}
	return constant{value: w.body.Value(expr), node: expr}
}

// instance returns a generic function with the type arguments that an expression gives it.
func (w *walker) instance(locals *local, generic ast.Expr, arguments ...ast.Expr) constant {
	fn, ok := w.constantOf(locals, generic).value.(*eval.Func)
	if !ok {
		return constant{}
	}
	types := make([]*eval.Type, len(arguments))
	for i, argument := range arguments {
		types[i] = w.resolveType(locals, argument)
	}
	return constant{value: fn.WithTypeArguments(types), node: generic}
}

func rootOf(expr ast.Expr) *ast.Ident {
	switch e := expr.(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return rootOf(e.X)
	}
	return nil
}

// callee returns the function that a call calls, or nil.
func (w *walker) callee(locals *local, fun ast.Expr) *eval.Func {
	if fn, ok := w.constantOf(locals, fun).value.(*eval.Func); ok {
		return fn
	}
	if method, ok := fun.(*ast.SelectorExpr); ok {
		return w.m.MethodOf(w.typeOf(locals, method.X), method.Sel.Name)
	}
	return nil
}
