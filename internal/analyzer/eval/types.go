package eval

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/types"
	"path"
	"reflect"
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
	// within identifies the type arguments of the function that declares a local type.
	within string
	// syntax is what a named type stands for, or a func or interface type. A struct type has only the scope.
	syntax ast.Expr
	scope  scope

	// real is set for an opaque type of the standard library whose value real code made.
	real reflect.Type

	resolve    func() *Type
	underlying *Type
	// pointer, slice and byString are *T, []T and map[string]T, once asked for, if the type is declared.
	pointer, slice, byString *Type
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
	// node is its declaration.
	node *ast.Field
	// unset is the cell that fieldToRead shares.
	unset *Cell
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
	boolType   = basicTypes["bool"]
	anyType    = &Type{kind: interfaceKind}
	errorType  = &Type{Name: "error", kind: interfaceKind}
	opaqueType = &Type{}

	defaultTypes = [...]*Type{
		constant.Bool: boolType, constant.String: stringType, constant.Int: intType,
		constant.Float: basicTypes["float64"], constant.Complex: basicTypes["complex128"],
	}
)

// under returns the underlying type. An absent type is opaque.
func (t *Type) under() *Type {
	if t != nil && t.kind != namedKind {
		return t
	}
	return t.underNamed()
}

// underNamed is the part of under that the compiler need not inline.
func (t *Type) underNamed() *Type {
	if t == nil {
		return opaqueType
	} else if t.underlying == nil {
		t.underlying = opaqueType // A type that is defined as itself stays so.
		t.underlying = t.resolve().under()
	}
	return t.underlying
}

func (t *Type) is(kind typeKind) bool { return t.under().kind == kind }

// Elem returns the type that a pointer, slice, array or map leads to, or nil.
func (t *Type) Elem() *Type { return t.under().elem }

// fieldIndex returns the index of a struct's own field, or -1.
func (t *Type) fieldIndex(name string) int {
	fields := t.under().fields
	for i := range fields {
		if fields[i].name == name {
			return i
		}
	}
	return -1
}

// HasField reports whether t is a struct with a field of such a type.
func (t *Type) HasField(such func(*Type) bool) bool {
	return slices.ContainsFunc(t.under().fields, func(f field) bool { return such(f.typ) })
}

// IsMap reports whether t is a map type.
func (t *Type) IsMap() bool { return t.is(mapKind) }

// IsBasic reports whether t is a boolean, numeric or string type.
func (t *Type) IsBasic() bool { return t.is(basicKind) }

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

// TypeOf returns a value's dynamic type, or nil.
func (m *Machine) TypeOf(v Value) *Type {
	switch v := v.(type) {
	case Scalar:
		if v.typ == nil {
			return defaultTypes[v.Kind()]
		}
		return v.typ
	case Nil:
		return v.typ
	case Pointer:
		elem := v.cell.typ
		// A chain of pointers may be a cycle, so only one more level of it is followed.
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
	case Bytes:
		return v.typ
	case Host:
		return m.typeOfHost(v)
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

// isDeclared reports whether t is a named type or a pointer to one. Those belong to one machine.
func (t *Type) isDeclared() bool { return t != nil && t.Base().kind == namedKind }

func sliceOf(elem *Type) *Type {
	if !elem.isDeclared() {
		return &Type{kind: sliceKind, elem: elem}
	} else if elem.slice == nil {
		elem.slice = &Type{kind: sliceKind, elem: elem}
	}
	return elem.slice
}

func mapOf(key, elem *Type) *Type {
	if key != stringType || !elem.isDeclared() {
		return &Type{kind: mapKind, key: key, elem: elem}
	} else if elem.byString == nil {
		elem.byString = &Type{kind: mapKind, key: key, elem: elem}
	}
	return elem.byString
}

// isRemembered reports whether t is a slice or a map type that its element type remembers.
func (t *Type) isRemembered() bool {
	return t.elem != nil && (t == t.elem.slice || t == t.elem.byString)
}

func withoutPointer(v Value) Value {
	if _, isPointer := v.(Pointer); isPointer {
		return nil
	}
	return v
}

// identical reports whether two types are the same, and whether that is sure.
// It is not where either type has an opaque part.
func (tt *typeTable) identical(a, b *Type) (same, sure bool) {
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
	if f, ok := a.syntax.(*ast.FuncType); ok {
		g, ok := b.syntax.(*ast.FuncType)
		same = !ok || isVariadic(f) == isVariadic(g)
	}
	if a.kind == interfaceKind {
		x, _ := tt.methodNames(a)
		y, _ := tt.methodNames(b)
		same = slices.Equal(x, y)
	}
	as, bs := tt.components(a), tt.components(b)
	if !same || len(as) != len(bs) {
		return false, true
	}
	for i := range as {
		if same, sure := tt.identical(as[i], bs[i]); !same {
			return false, sure
		}
	}
	return true, a.kind != chanKind
}

// components returns the types that an unnamed type is made of.
func (tt *typeTable) components(t *Type) []*Type {
	if signature, ok := t.syntax.(*ast.FuncType); ok && t.kind == funcKind {
		return slices.Concat(tt.fieldTypes(t.scope, signature.Params), []*Type{anyType}, tt.fieldTypes(t.scope, signature.Results))
	}
	list := slices.DeleteFunc([]*Type{t.key, t.elem}, func(t *Type) bool { return t == nil })
	for _, f := range t.fields {
		list = append(list, f.typ)
	}
	return list
}

// id returns a text that is the same for identical types.
func (tt *typeTable) id(t *Type) string {
	tt.budget.descend()
	defer tt.budget.ascend()
	parts := t.args
	if t.Name == "" {
		parts = tt.components(t)
	}
	ids := []string{t.Package, t.Name, strconv.Itoa(int(t.kind)), strconv.Itoa(t.length)}
	if t.kind == namedKind {
		ids = append(ids, strconv.Itoa(int(t.syntax.Pos())), t.within)
	}
	for _, part := range parts {
		ids = append(ids, tt.id(part))
	}
	id := "(" + strings.Join(ids, " ") + ")"
	tt.budget.spend(len(id))
	return id
}
