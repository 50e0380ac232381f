package eval

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// A Type is a Go type, resolved no further than it has been needed.
type Type struct {
	// Package and Name are set for a named type, and Decl if its source was read.
	Package, Name string
	Decl          *load.Decl

	kind      typeKind
	basic     *types.Basic
	elem, key *Type
	length    int // of an array, or -1
	fields    []field
	args      []*Type
	// syntax is what a named type stands for, or a func or interface type.
	syntax ast.Expr
	scope  scope

	resolve    func() *Type
	underlying *Type
	pointer    *Type // to a named type, once asked for
}

type typeKind uint8

const (
	opaqueKind typeKind = iota // nothing is known of it
	namedKind
	basicKind
	pointerKind
	sliceKind
	arrayKind
	mapKind
	structKind
	funcKind
	interfaceKind
	chanKind
)

type field struct {
	name     string
	embedded bool
	typ      *Type
}

var (
	basicTypes = func() map[string]*Type {
		table := map[string]*Type{}
		for _, basic := range types.Typ[types.Bool : types.String+1] {
			table[basic.Name()] = &Type{Name: basic.Name(), kind: basicKind, basic: basic}
		}
		table["byte"], table["rune"] = table["uint8"], table["int32"]
		return table
	}()
	intType    = basicTypes["int"]
	stringType = basicTypes["string"]
	anyType    = &Type{kind: interfaceKind}
	errorType  = &Type{Name: "error", kind: interfaceKind}
	opaqueType = &Type{}

	defaultTypes = [...]*Type{
		constant.Bool: basicTypes["bool"], constant.String: stringType, constant.Int: intType,
		constant.Float: basicTypes["float64"], constant.Complex: basicTypes["complex128"],
	}
)

// under returns the underlying type. An absent type is opaque.
func (t *Type) under() *Type {
	switch {
	case t == nil:
		return opaqueType
	case t.kind != namedKind:
		return t
	case t.underlying == nil:
		t.underlying = opaqueType // A type that is defined as itself stays so.
		t.underlying = t.resolve().under()
	}
	return t.underlying
}

func (t *Type) is(kind typeKind) bool { return t.under().kind == kind }

// Elem returns the type that a pointer, slice, array or map leads to, or nil.
func (t *Type) Elem() *Type { return t.under().elem }

// IsMap reports whether t is a map type.
func (t *Type) IsMap() bool { return t.is(mapKind) }

// IsFunc reports whether t is a function type.
func (t *Type) IsFunc() bool { return t.is(funcKind) }

// Is reports whether t is the named type of a package.
func (t *Type) Is(importPath, name string) bool {
	return t != nil && t.Name == name && t.Package == importPath
}

// Base returns the type that t points to, or t.
func (t *Type) Base() *Type {
	if t != nil && t.kind == pointerKind {
		return t.elem
	}
	return t
}

// String spells the type as package reflect would, as far as names go.
func (t *Type) String() string {
	switch {
	case t == nil:
		return "?"
	case t.Decl != nil:
		return t.Decl.File.Package.Name + "." + t.Name
	case t.Package != "":
		return path.Base(t.Package) + "." + t.Name
	case t.kind == pointerKind:
		return "*" + t.elem.String()
	case t.kind == sliceKind:
		return "[]" + t.elem.String()
	case t.kind == arrayKind:
		return "[" + strconv.Itoa(t.length) + "]" + t.elem.String()
	case t.kind == mapKind:
		return "map[" + t.key.String() + "]" + t.elem.String()
	}
	return cmp.Or(t.Name, "?")
}

// resolveType resolves a type expression.
func (m *Machine) resolveType(sc scope, expr ast.Expr) *Type {
	if _, isName := expr.(*ast.Ident); isName || sc.hasTypes() {
		return m.buildType(sc, expr)
	}
	t := m.types[expr]
	if t == nil {
		t = m.buildType(sc, expr)
		m.types[expr] = t
	}
	return t
}

func (m *Machine) buildType(sc scope, expr ast.Expr) *Type {
	m.descend()
	defer func() { m.depth-- }()
	switch e := expr.(type) {
	case *ast.ParenExpr:
		return m.resolveType(sc, e.X)
	case *ast.StarExpr:
		return pointerTo(m.resolveType(sc, e.X))
	case *ast.Ellipsis:
		return &Type{kind: sliceKind, elem: m.resolveType(sc, e.Elt)}
	case *ast.ArrayType:
		t := &Type{kind: sliceKind, elem: m.resolveType(sc, e.Elt)}
		if e.Len != nil {
			t.kind, t.length = arrayKind, -1
			if _, counted := e.Len.(*ast.Ellipsis); !counted {
				if n, ok := asInt(m.evalIn(sc, e.Len)); ok && n >= 0 {
					t.length = n
				}
			}
		}
		return t
	case *ast.MapType:
		return &Type{kind: mapKind, key: m.resolveType(sc, e.Key), elem: m.resolveType(sc, e.Value)}
	case *ast.ChanType:
		return &Type{kind: chanKind}
	case *ast.FuncType:
		return &Type{kind: funcKind, syntax: e, scope: sc}
	case *ast.InterfaceType:
		return &Type{kind: interfaceKind, syntax: e, scope: sc}
	case *ast.StructType:
		t := &Type{kind: structKind}
		for _, f := range e.Fields.List {
			typ := m.resolveType(sc, f.Type)
			if len(f.Names) == 0 {
				name, _ := typeArguments(unstar(f.Type))
				t.fields = append(t.fields, field{LastName(name), true, typ})
			}
			for _, name := range f.Names {
				t.fields = append(t.fields, field{name.Name, false, typ})
			}
		}
		return t
	case *ast.IndexExpr:
		return m.instantiate(m.resolveType(sc, e.X), m.resolveTypes(sc, e.Index))
	case *ast.IndexListExpr:
		return m.instantiate(m.resolveType(sc, e.X), m.resolveTypes(sc, e.Indices...))
	case *ast.Ident, *ast.SelectorExpr:
		return asType(m.named(sc, expr))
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

func (m *Machine) resolveTypes(sc scope, exprs ...ast.Expr) []*Type {
	list := make([]*Type, len(exprs))
	for i, expr := range exprs {
		list[i] = m.resolveType(sc, expr)
	}
	return list
}

// fieldTypes returns the type of each parameter or result in a list.
func (m *Machine) fieldTypes(sc scope, list *ast.FieldList) []*Type {
	var result []*Type
	for _, f := range fieldsOf(list) {
		for range max(len(f.Names), 1) {
			result = append(result, m.resolveType(sc, f.Type))
		}
	}
	return result
}

func fieldsOf(list *ast.FieldList) []*ast.Field {
	if list == nil {
		return nil
	}
	return list.List
}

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

// declareType returns the type that a spec declares. decl is nil inside a function.
func (m *Machine) declareType(sc scope, spec *ast.TypeSpec, decl *load.Decl) *Type {
	if spec.Assign.IsValid() && spec.TypeParams == nil {
		return m.resolveType(sc, spec.Type)
	}
	t := &Type{Package: sc.file.Package.Path, Name: spec.Name.Name, Decl: decl, kind: namedKind, syntax: spec.Type, scope: sc}
	t.resolve = func() *Type { return m.resolveType(t.scope, spec.Type) }
	if spec.TypeParams != nil {
		m.generics[t] = &generic{spec: spec, scope: sc}
	}
	return t
}

// TypeOf returns a value's dynamic type, or nil.
func (m *Machine) TypeOf(v Value) *Type {
	switch v := v.(type) {
	case Scalar:
		return cmp.Or(v.typ, defaultTypes[v.Kind()])
	case Nil:
		return v.typ
	case Pointer:
		elem := v.cell.typ
		// Of a pointer to an untyped pointer, one more level is told: the chain may be a cycle.
		if inner, isPointer := v.cell.value.(Pointer); elem == nil && isPointer {
			elem = m.TypeOf(Pointer{&Cell{typ: inner.cell.typ, value: withoutPointer(inner.cell.value)}})
		} else if elem == nil {
			elem = m.TypeOf(v.cell.value)
		}
		return pointerTo(cmp.Or(elem, opaqueType))
	case *Struct:
		return v.typ
	case Slice:
		return v.typ
	case Map:
		return v.typ
	case *Unknown:
		return v.typ
	case *Func:
		if v.typ != nil || v.Decl == nil && v.lit == nil {
			return v.typ
		}
		var signature *ast.FuncType
		if v.lit != nil {
			signature = v.lit.Type
		} else {
			signature = must(v.Decl.Signature())
		}
		return &Type{kind: funcKind, syntax: signature, scope: m.bindTypeParams(v, nil, false)}
	}
	return nil
}

func pointerTo(t *Type) *Type {
	if t.kind != namedKind {
		return &Type{kind: pointerKind, elem: t} // It may be predeclared, and shared with other machines.
	} else if t.pointer == nil {
		t.pointer = &Type{kind: pointerKind, elem: t}
	}
	return t.pointer
}

func withoutPointer(v Value) Value {
	if _, isPointer := v.(Pointer); isPointer {
		return nil
	}
	return v
}

// identical reports whether two types are the same. It is not sure where
// either has a part that is opaque.
func (m *Machine) identical(a, b *Type) (same, sure bool) {
	switch {
	case a == nil || b == nil || a == opaqueType || b == opaqueType:
		return false, false
	case a == b:
		return true, true
	case a.kind == opaqueKind || b.kind == opaqueKind:
		same = a.Is(b.Package, b.Name)
		return same, same || a.Decl != nil || b.Decl != nil
	case a.Name != "" || b.Name != "" || a.kind != b.kind || a.length != b.length:
		return false, true
	}
	same = slices.EqualFunc(a.fields, b.fields, func(f, g field) bool { return f.name == g.name })
	if a.kind == interfaceKind {
		x, _ := m.methodNames(a)
		y, _ := m.methodNames(b)
		same = slices.Equal(x, y)
	}
	as, bs := m.components(a), m.components(b)
	if !same || len(as) != len(bs) {
		return false, true
	}
	for i := range as {
		if same, sure := m.identical(as[i], bs[i]); !same {
			return false, sure
		}
	}
	return true, a.kind != chanKind
}

// components returns the types that an unnamed type is made of.
func (m *Machine) components(t *Type) []*Type {
	if signature, ok := t.syntax.(*ast.FuncType); ok && t.kind == funcKind {
		return slices.Concat(m.fieldTypes(t.scope, signature.Params), []*Type{anyType}, m.fieldTypes(t.scope, signature.Results))
	}
	list := slices.DeleteFunc([]*Type{t.key, t.elem}, func(t *Type) bool { return t == nil })
	for _, f := range t.fields {
		list = append(list, f.typ)
	}
	return list
}

// id is the same text for identical types.
func (m *Machine) id(t *Type) string {
	m.descend()
	defer func() { m.depth-- }()
	parts := t.args
	if t.Name == "" {
		parts = m.components(t)
	}
	ids := []string{t.Package, t.Name, strconv.Itoa(int(t.kind)), strconv.Itoa(t.length)}
	if t.kind == namedKind {
		ids = append(ids, strconv.Itoa(int(t.syntax.Pos())))
	}
	for _, part := range parts {
		ids = append(ids, m.id(part))
	}
	id := "(" + strings.Join(ids, " ") + ")"
	m.spend(len(id))
	return id
}
