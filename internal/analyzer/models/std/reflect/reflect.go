package reflect

import "reflect"

type Kind string

const (
	Invalid   Kind = "invalid"
	Bool      Kind = "bool"
	Int       Kind = "int"
	Int32     Kind = "int32"
	Int64     Kind = "int64"
	Float64   Kind = "float64"
	String    Kind = "string"
	Array     Kind = "array"
	Chan      Kind = "chan"
	Func      Kind = "func"
	Interface Kind = "interface"
	Map       Kind = "map"
	Pointer   Kind = "ptr"
	Ptr       Kind = "ptr"
	Slice     Kind = "slice"
	Struct    Kind = "struct"
)

func TypeOf(v any) reflect.Type          { panic("native") }
func newOf(t reflect.Type) any           { panic("native") }
func elemOf(t reflect.Type) reflect.Type { panic("native") }
func kindOf(t reflect.Type) string       { panic("native") }
func nameOf(t reflect.Type) string       { panic("native") }
func packageOf(t reflect.Type) string    { panic("native") }
func stringOf(t reflect.Type) string     { panic("native") }
func load(pointer any) any               { panic("native") }
func store(pointer, v any)               { panic("native") }
func isNil(v any) bool                   { panic("native") }

func TypeFor[T any]() reflect.Type { return elemOf(TypeOf(new(T))) }

// A description has the methods of a reflect.Type.
type description struct{ t reflect.Type }

func describe(t reflect.Type) description { return description{t} }

func (d description) Elem() reflect.Type { return elemOf(d.t) }
func (d description) Kind() Kind         { return Kind(kindOf(d.t)) }
func (d description) Name() string       { return nameOf(d.t) }
func (d description) PkgPath() string    { return packageOf(d.t) }
func (d description) String() string     { return stringOf(d.t) }

// A Value is what pointer leads to.
type Value struct{ pointer any }

func ValueOf(v any) Value       { return Value{&v} }
func New(t reflect.Type) Value  { return ValueOf(newOf(t)) }
func Zero(t reflect.Type) Value { return Value{newOf(t)} }

func Indirect(v Value) Value {
	if v.Kind() == Pointer {
		return v.Elem()
	}
	return v
}

func (v Value) Interface() any     { return load(v.pointer) }
func (v Value) Type() reflect.Type { return TypeOf(v.Interface()) }
func (v Value) Elem() Value        { return Value{v.Interface()} }
func (v Value) Addr() Value        { return ValueOf(v.pointer) }
func (v Value) IsNil() bool        { return isNil(v.Interface()) }
func (v Value) IsValid() bool      { return !isNil(v.pointer) && v.Interface() != nil }
func (v Value) Set(w Value)        { store(v.pointer, w.Interface()) }

func (v Value) Kind() Kind {
	if !v.IsValid() {
		return Invalid
	}
	return Kind(kindOf(v.Type()))
}
