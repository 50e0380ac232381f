package eval

import (
	"go/ast"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// A typeTable resolves type expressions on demand, and remembers the results.
type typeTable struct {
	names  nameResolver
	budget *budget

	types      map[ast.Expr]*Type
	signatures map[*ast.FuncType]signatureTypes
	results    map[*load.Decl][]*Type
	generics   map[*Type]*generic
	members    map[memberKey]member
	// locals has the types that functions declare, by their ids.
	locals map[string]*Type
}

// A nameResolver is what a typeTable needs of the evaluator: types refer to names and to constants.
type nameResolver interface {
	named(sc scope, name ast.Expr) Value
	evalIn(sc scope, constant ast.Expr) Value
	mayHaveAnyMember(opaque *Type) bool
}

func newTypeTable(names nameResolver, b *budget) *typeTable {
	return &typeTable{
		names:      names,
		budget:     b,
		locals:     map[string]*Type{},
		types:      map[ast.Expr]*Type{},
		signatures: map[*ast.FuncType]signatureTypes{},
		results:    map[*load.Decl][]*Type{},
		generics:   map[*Type]*generic{},
		members:    map[memberKey]member{},
	}
}

// resolveType resolves a type expression.
func (tt *typeTable) resolveType(sc scope, expr ast.Expr) *Type {
	if _, isName := expr.(*ast.Ident); isName || sc.hasTypes {
		return tt.buildType(sc, expr)
	}
	if name, ok := expr.(*ast.SelectorExpr); ok {
		if t, isKnown := tt.names.named(sc, name).(*Type); isKnown {
			return t
		}
	}
	t := tt.types[expr]
	if t == nil {
		// Most literals of a schema are evaluated once, so to remember their types would only fill the table.
		if t = tt.buildType(sc, expr); !t.isRemembered() {
			tt.types[expr] = t
		}
	}
	return t
}

func (tt *typeTable) buildType(sc scope, expr ast.Expr) *Type {
	tt.budget.descend()
	defer tt.budget.ascend()
	switch e := expr.(type) {
	case *ast.ParenExpr:
		return tt.resolveType(sc, e.X)
	case *ast.StarExpr:
		return pointerTo(tt.resolveType(sc, e.X))
	case *ast.Ellipsis:
		return sliceOf(tt.resolveType(sc, e.Elt))
	case *ast.ArrayType:
		elem := tt.resolveType(sc, e.Elt)
		if e.Len == nil {
			return sliceOf(elem)
		}
		t := &Type{kind: arrayKind, elem: elem, length: -1}
		if _, counted := e.Len.(*ast.Ellipsis); !counted {
			if n, ok := asInt(tt.names.evalIn(sc, e.Len)); ok && n >= 0 {
				t.length = n
			}
		}
		return t
	case *ast.MapType:
		return mapOf(tt.resolveType(sc, e.Key), tt.resolveType(sc, e.Value))
	case *ast.ChanType:
		return &Type{kind: chanKind}
	case *ast.FuncType:
		return &Type{kind: funcKind, syntax: e, scope: sc.kept()}
	case *ast.InterfaceType:
		return &Type{kind: interfaceKind, syntax: e, scope: sc.kept()}
	case *ast.StructType:
		t := &Type{kind: structKind, scope: sc.kept()}
		for _, f := range e.Fields.List {
			typ := tt.resolveType(sc, f.Type)
			if len(f.Names) == 0 {
				name, _ := typeArguments(unstar(f.Type))
				t.fields = append(t.fields, field{name: LastName(name), embedded: true, typ: typ, node: f})
			}
			for _, name := range f.Names {
				t.fields = append(t.fields, field{name: name.Name, typ: typ, node: f})
			}
		}
		return t
	case *ast.IndexExpr:
		return tt.instantiate(tt.resolveType(sc, e.X), tt.resolveTypes(sc, e.Index))
	case *ast.IndexListExpr:
		return tt.instantiate(tt.resolveType(sc, e.X), tt.resolveTypes(sc, e.Indices...))
	case *ast.Ident, *ast.SelectorExpr:
		return asType(tt.names.named(sc, expr))
	}
	return opaqueType
}

// asType returns the type that a name stands for.
func asType(v Value) *Type {
	switch v := v.(type) {
	case *Type:
		return v
	case *Unknown:
		if v.Why == Outside {
			return &Type{Package: v.Package, Name: v.Subject}
		}
	}
	return opaqueType
}

func (tt *typeTable) resolveTypes(sc scope, exprs ...ast.Expr) []*Type {
	list := make([]*Type, len(exprs))
	for i, expr := range exprs {
		list[i] = tt.resolveType(sc, expr)
	}
	return list
}

// fieldTypes returns the type of each parameter or result in a list.
func (tt *typeTable) fieldTypes(sc scope, list *ast.FieldList) []*Type {
	var result []*Type
	for _, f := range fieldsOf(list) {
		for range max(len(f.Names), 1) {
			result = append(result, tt.resolveType(sc, f.Type))
		}
	}
	return result
}

// declareType returns the type that a spec declares. decl is nil inside a function.
func (tt *typeTable) declareType(sc scope, spec *ast.TypeSpec, decl *load.Decl) *Type {
	if spec.Assign.IsValid() && spec.TypeParams == nil {
		return tt.resolveType(sc, spec.Type)
	}
	t := &Type{Package: sc.file.Package.Path, Name: spec.Name.Name, Decl: decl, kind: namedKind, syntax: spec.Type, scope: sc.kept()}
	if decl == nil {
		// Each call of a function declares the same type, unless its type arguments differ.
		t.within = tt.idsOfTypesIn(sc)
		if earlier := tt.locals[tt.id(t)]; earlier != nil {
			return earlier
		}
		tt.locals[tt.id(t)] = t
	}
	t.resolve = func() *Type { return tt.resolveType(t.scope, spec.Type) }
	if spec.TypeParams != nil {
		tt.generics[t] = &generic{spec: spec, scope: sc}
	}
	return t
}

// idsOfTypesIn identifies the type arguments that a scope binds.
func (tt *typeTable) idsOfTypesIn(sc scope) (ids string) {
	for b := sc.vars; b != nil; b = b.next {
		if t, isType := b.cell.value.(*Type); isType && !t.isLocalCalled(b.name) {
			ids += tt.id(t)
		}
	}
	return ids
}

func (t *Type) isLocalCalled(name string) bool {
	return t.kind == namedKind && t.Decl == nil && t.Name == name
}

// signatureTypes are the types of a function's parameters and results.
type signatureTypes struct{ params, results []*Type }

func (tt *typeTable) typesOf(sc scope, signature *ast.FuncType) signatureTypes {
	types, cached := tt.signatures[signature]
	if !cached {
		types = signatureTypes{tt.fieldTypes(sc, signature.Params), tt.fieldTypes(sc, signature.Results)}
		if !sc.hasTypes {
			tt.signatures[signature] = types
		}
	}
	return types
}

// ParamTypes returns a function's parameter types, without parsing its body.
func (tt *typeTable) ParamTypes(decl *load.Decl) []*Type {
	return tt.fieldTypes(scope{file: decl.File}, must(decl.Signature()).Params)
}

// ResultTypes returns a function's result types, without parsing its body.
func (tt *typeTable) ResultTypes(decl *load.Decl) []*Type {
	results, ok := tt.results[decl]
	if !ok {
		results = tt.fieldTypes(scope{file: decl.File}, must(decl.Signature()).Results)
		tt.results[decl] = results
	}
	return results
}

// Signature returns the types of a function type's parameters and results.
func (tt *typeTable) Signature(t *Type) (params, results []*Type) {
	if signature, ok := t.under().syntax.(*ast.FuncType); ok {
		return tt.fieldTypes(t.under().scope, signature.Params), tt.fieldTypes(t.under().scope, signature.Results)
	}
	return nil, nil
}
