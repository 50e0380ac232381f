package eval

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"slices"
)

// A generic is a generic type's declaration and its instances so far.
type generic struct {
	spec      *ast.TypeSpec
	scope     scope
	instances map[string]*Type
}

// instantiate applies type arguments. Equal arguments give the same *Type.
func (tt *typeTable) instantiate(t *Type, args []*Type) *Type {
	g := tt.generics[t]
	if g == nil {
		return t
	}
	key := tt.id(&Type{Name: t.Name, args: args})
	if instance := g.instances[key]; instance != nil {
		return instance
	}
	sc := withTypes(t.scope, fieldNames(g.spec.TypeParams), args)
	if g.spec.Assign.IsValid() {
		return tt.resolveType(sc, g.spec.Type)
	}
	instance := &Type{Package: t.Package, Name: t.Name, Decl: t.Decl, kind: namedKind, args: args, syntax: t.syntax, scope: sc}
	instance.resolve = func() *Type { return tt.resolveType(sc, g.spec.Type) }
	if g.instances == nil {
		g.instances = map[string]*Type{}
	}
	g.instances[key] = instance
	return instance
}

// withTypes binds type parameters. Those without an argument are opaque.
func withTypes(sc scope, names []string, args []*Type) scope {
	for i, name := range names {
		t := opaqueType
		if i < len(args) {
			t = cmp.Or(args[i], t)
		}
		sc.bind(name, Cell{value: t})
	}
	return sc
}

// bindTypeParams returns fn's scope with its own and its receiver's type
// parameters bound. What is not given is inferred from the arguments' values.
func (m *Machine) bindTypeParams(fn *Func, args []Value, packed bool) scope {
	if fn.Decl == nil || !fn.Decl.IsGeneric() {
		return fn.scope
	}
	decl := m.funcDecl(fn.Decl)
	if recv := fieldsOf(decl.Recv); len(recv) > 0 {
		_, params := typeArguments(unstar(recv[0].Type))
		names := make([]string, len(params))
		for i, param := range params {
			names[i] = LastName(param)
		}
		return withTypes(fn.scope, names, cmp.Or(m.TypeOf(fn.recv).Base(), opaqueType).args)
	}
	in := inference{m, fn.scope, fieldNames(decl.Type.TypeParams), nil}
	in.types = make([]*Type, len(in.names))
	copy(in.types, fn.typeArgs)
	// An untyped constant decides only what no typed argument does, and the widest one comes first.
	rank := func(v Value) int {
		if s, ok := v.(Scalar); ok && !s.isTyped() {
			return int(constant.Complex + 1 - s.Kind())
		}
		return 0
	}
	params, constraints := fieldExprs(decl.Type.Params), fieldExprs(decl.Type.TypeParams)
	for r := 0; r <= int(constant.Complex) && len(params) > 0; r++ {
		for i, arg := range args {
			param := params[min(i, len(params)-1)]
			if rest, variadic := param.(*ast.Ellipsis); variadic && packed {
				param = &ast.ArrayType{Elt: rest.Elt}
			} else if variadic {
				param = rest.Elt
			}
			if rank(arg) == r {
				in.unify(param, cmp.Or(fn.argTypes.at(i), m.TypeOf(arg)))
				in.unifyCores(constraints)
			}
		}
	}
	for i, constraint := range constraints {
		in.constrain(i, constraint)
	}
	return withTypes(fn.scope, in.names, in.types)
}

// withArgumentTypes returns fn for a call whose arguments have some interface types.
func withArgumentTypes(fn *Func, interfaces interfaceTypes) *Func {
	if interfaces == nil || fn.Decl == nil || !fn.Decl.IsGeneric() {
		return fn
	}
	generic := *fn
	generic.argTypes = interfaces
	return &generic
}

// An inference finds the type arguments of one call.
type inference struct {
	m     *Machine
	scope scope
	names []string
	types []*Type
}

// unify learns what it can from expr being the type t.
func (in inference) unify(expr ast.Expr, t *Type) {
	if t == nil || t == opaqueType {
		return
	}
	u := t.under()
	switch e := expr.(type) {
	case *ast.Ident:
		if i := slices.Index(in.names, e.Name); i >= 0 && in.types[i] == nil {
			in.types[i] = t
		}
	case *ast.StarExpr:
		in.unify(e.X, u.elem)
	case *ast.ArrayType:
		in.unify(e.Elt, u.elem)
	case *ast.MapType:
		in.unify(e.Key, u.key)
		in.unify(e.Value, u.elem)
	case *ast.IndexExpr, *ast.IndexListExpr:
		name, args := typeArguments(e)
		if g := in.m.generics[in.m.resolveType(in.scope, name)]; g != nil && t.args == nil {
			// The argument has the shape of the generic type without being of it, as an iterator often has.
			shape := inference{in.m, g.scope, fieldNames(g.spec.TypeParams), make([]*Type, g.spec.TypeParams.NumFields())}
			in.m.descend()
			shape.unify(g.spec.Type, t)
			in.m.ascend()
			in.unifyAll(args, shape.types)
		}
		in.unifyAll(args, t.args)
	case *ast.FuncType:
		if signature, ok := u.syntax.(*ast.FuncType); ok {
			in.unifyAll(fieldExprs(e.Params), in.m.fieldTypes(u.scope, signature.Params))
			in.unifyAll(fieldExprs(e.Results), in.m.fieldTypes(u.scope, signature.Results))
		}
	}
}

func (in inference) unifyAll(exprs []ast.Expr, types []*Type) {
	for i := range min(len(exprs), len(types)) {
		in.unify(exprs[i], types[i])
	}
}

// unifyCores learns E from an S that is known, in [S ~[]E, E any]. That comes before what a later argument suggests.
func (in inference) unifyCores(constraints []ast.Expr) {
	for i, constraint := range constraints {
		if core := coreType(constraint); core != nil {
			in.unify(core, in.types[i])
		}
	}
}

// constrain applies a constraint that admits one shape of type, as in
// [S ~[]E] and [T any, P interface{ *T }], in whichever direction is open.
func (in inference) constrain(i int, constraint ast.Expr) {
	sc := withTypes(in.scope, in.names, in.types)
	if core := coreType(constraint); core != nil && in.types[i] != nil {
		in.unify(core, in.types[i])
	} else if core != nil {
		in.types[i] = in.m.resolveType(sc, core)
	} else if u := in.m.resolveType(sc, constraint).under(); in.types[i] == nil && u.kind == interfaceKind {
		if core := coreType(u.syntax); core != nil {
			in.types[i] = in.m.resolveType(u.scope, core)
		}
	}
}

func coreType(constraint ast.Expr) ast.Expr {
	switch e := constraint.(type) {
	case *ast.StarExpr, *ast.ArrayType, *ast.MapType:
		return e
	case *ast.UnaryExpr:
		if e.Op == token.TILDE {
			return coreType(e.X)
		}
	case *ast.InterfaceType:
		for _, f := range e.Methods.List {
			if core := coreType(f.Type); core != nil {
				return core
			}
		}
	}
	return nil
}
