package reflect

import (
	"iter"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

type Kind uint

const (
	Invalid Kind = iota
	Bool
	Int
	Int8
	Int16
	Int32
	Int64
	Uint
	Uint8
	Uint16
	Uint32
	Uint64
	Uintptr
	Float32
	Float64
	Complex64
	Complex128
	Array
	Chan
	Func
	Interface
	Map
	Pointer
	Slice
	String
	Struct
	UnsafePointer

	Ptr = Pointer
)

func (k Kind) String() string { panic("native") }

// A Type is one of the evaluator's own, which has these methods. Any other is unknown.
type Type interface {
	AssignableTo(Type) bool
	Comparable() bool
	Elem() Type
	Field(int) StructField
	FieldByName(string) (StructField, bool)
	Fields() iter.Seq[StructField]
	Implements(Type) bool
	In(int) Type
	Key() Type
	Kind() Kind
	Len() int
	Name() string
	NumField() int
	NumIn() int
	NumOut() int
	Out(int) Type
	PkgPath() string
	String() string
}

func TypeOf(v any) Type         { panic("native") }
func PointerTo(t Type) Type     { panic("native") }
func SliceOf(t Type) Type       { panic("native") }
func MapOf(key, elem Type) Type { panic("native") }
func DeepEqual(a, b any) bool   { panic("native") }

func PtrTo(t Type) Type    { return PointerTo(t) }
func TypeFor[T any]() Type { return TypeOf((*T)(nil)).Elem() }

type StructTag string

func (t StructTag) Get(key string) string            { panic("native") }
func (t StructTag) Lookup(key string) (string, bool) { panic("native") }

type StructField struct {
	Name, PkgPath string
	Type          Type
	Tag           StructTag
	Index         []int
	Anonymous     bool
}

func (f StructField) IsExported() bool { return f.PkgPath == "" }

// allFields returns the fields of a struct, each followed by those that it embeds.
func allFields(t Type, index []int, enclosing []Type) (all []StructField) {
	if slices.Contains(enclosing, t) {
		return nil
	}
	for i := range t.NumField() {
		f := t.Field(i)
		f.Index = append(slices.Clip(index), i)
		all = append(all, f)
		if !f.Anonymous {
			continue
		}
		inner := f.Type
		if inner.Kind() == Pointer {
			inner = inner.Elem()
		}
		if inner.Kind() == Struct {
			all = append(all, allFields(inner, f.Index, append(slices.Clip(enclosing), t))...)
		}
	}
	return all
}

func VisibleFields(t Type) (visible []StructField) {
	all := allFields(t, nil, nil)
	type place struct {
		name  string
		depth int
	}
	count := map[place]int{}
	for _, f := range all {
		count[place{f.Name, len(f.Index)}]++
	}
	for _, f := range all {
		rivals := 0
		for depth := range len(f.Index) {
			rivals += count[place{f.Name, depth + 1}]
		}
		if rivals == 1 {
			visible = append(visible, f)
		}
	}
	return visible
}

func typeFields(t Type) iter.Seq[StructField] {
	return func(yield func(StructField) bool) {
		for i := 0; i < t.NumField() && yield(t.Field(i)); {
			i++
		}
	}
}

// ownField returns the index of a struct's own field or -1, and whether the struct embeds anything.
func ownField(t Type, name string) (index int, embeds bool) { panic("native") }

// typeFieldByName and typeFields are methods of a Type.
func typeFieldByName(t Type, name string) (StructField, bool) {
	if i, embeds := ownField(t, name); i >= 0 {
		return t.Field(i), true
	} else if !embeds {
		return StructField{}, false
	}
	for _, f := range VisibleFields(t) {
		if f.Name == name {
			return f, true
		}
	}
	return StructField{}, false
}

// The evaluator's values carry their own types, so the code below can treat any variable as
// an *any, and any slice or map as one of any. cast only tells the compiler so.
func cast[T any](v any) T { panic("native") }

func misuse(method string)           { panic("native") }
func variable(t Type) *any           { panic("native") }
func convert(t Type, v any) any      { panic("native") }
func build(t Type, sizes ...int) any { panic("native") }
func field(owner *any, i int) *any   { panic("native") }
func method(v any, name string) any  { panic("native") }
func call(fn any, args ...any) []any { panic("native") }

// A Value is the variable that a pointer leads to.
type Value struct {
	typ         Type
	pointer     *any
	addressable bool
	// hidden marks what lies in an unexported field, and embedded an unexported field whose own fields are not hidden.
	hidden, embedded bool
}

// hold returns a Value of a type with a copy of v.
func hold(t Type, v any) Value {
	pointer := variable(t)
	*pointer = v
	return Value{typ: t, pointer: pointer}
}

func ValueOf(v any) Value {
	if !intrinsic.IsKnown(v) {
		return intrinsic.UnknownFrom[Value](TypeOf(v))
	} else if v == nil {
		return Value{}
	}
	return hold(TypeOf(v), v)
}

func Zero(t Type) Value { return Value{typ: t, pointer: variable(t)} }
func New(t Type) Value  { return hold(PointerTo(t), variable(t)) }

func MakeMap(t Type) Value                         { return hold(t, build(t)) }
func MakeMapWithSize(t Type, _ int) Value          { return MakeMap(t) }
func MakeSlice(t Type, length, capacity int) Value { return hold(t, build(t, length, capacity)) }

func Append(s Value, values ...Value) Value {
	list := cast[[]any](*s.pointer)
	for _, v := range values {
		list = append(list, *v.pointer)
	}
	return hold(s.typ, list)
}

func Indirect(v Value) Value {
	if v.Kind() == Pointer {
		return v.Elem()
	}
	return v
}

// require panics, as the real package does if it is misused.
func require(ok bool, method string) {
	if !ok {
		misuse(method)
	}
}

func (v Value) is(first, last Kind) bool {
	kind := v.typ.Kind()
	return first <= kind && kind <= last
}

func (v Value) isReadOnly() bool { return v.hidden || v.embedded }

// part returns a Value for a variable that v leads to.
func (v Value) part(t Type, pointer *any, addressable bool) Value {
	return Value{typ: t, pointer: pointer, addressable: addressable, hidden: v.isReadOnly()}
}

func (v Value) IsValid() bool      { return v.typ != nil }
func (v Value) CanAddr() bool      { return v.addressable }
func (v Value) CanSet() bool       { return v.addressable && !v.isReadOnly() }
func (v Value) CanInterface() bool { return !v.isReadOnly() }

func (v Value) Kind() Kind {
	if v.typ == nil {
		return Invalid
	}
	return v.typ.Kind()
}

func (v Value) Type() Type {
	if v.typ == nil {
		misuse("Type")
	}
	return v.typ
}

func (v Value) Interface() any {
	if v.typ == nil || v.hidden || v.embedded {
		misuse("Interface")
	}
	return *v.pointer
}

func (v Value) IsNil() bool {
	require(v.is(Chan, Slice), "IsNil")
	return *v.pointer == nil
}

func (v Value) IsZero() bool { return *v.pointer == *variable(v.Type()) }

func (v Value) Addr() Value {
	require(v.addressable, "Addr")
	return v.part(PointerTo(v.typ), hold(PointerTo(v.typ), v.pointer).pointer, false)
}

func (v Value) Elem() Value {
	switch kind := v.typ.Kind(); {
	case kind != Pointer && kind != Interface:
		misuse("Elem")
	case *v.pointer == nil:
		return Value{}
	case kind == Interface:
		inner := ValueOf(*v.pointer)
		return v.part(inner.typ, inner.pointer, false)
	}
	return Value{v.typ.Elem(), cast[*any](*v.pointer), true, v.hidden, v.embedded}
}

func (v Value) NumField() int { return v.typ.NumField() }

func (v Value) Field(i int) Value {
	f := v.typ.Field(i)
	unexported := f.PkgPath != ""
	return Value{f.Type, field(v.pointer, i), v.addressable, v.hidden || unexported && !f.Anonymous, unexported && f.Anonymous}
}

func (v Value) Fields() iter.Seq2[StructField, Value] {
	return func(yield func(StructField, Value) bool) {
		for i := 0; i < v.NumField() && yield(v.typ.Field(i), v.Field(i)); {
			i++
		}
	}
}

func (v Value) FieldByIndex(index []int) Value {
	for _, i := range index {
		v = Indirect(v).Field(i)
	}
	return v
}

func (v Value) FieldByName(name string) Value {
	if i, _ := ownField(v.Type(), name); i >= 0 {
		return v.Field(i)
	}
	if f, found := typeFieldByName(v.Type(), name); found {
		return v.FieldByIndex(f.Index)
	}
	return Value{}
}

func (v Value) Len() int { return len(cast[[]any](*v.pointer)) }

func (v Value) Index(i int) Value {
	if v.Kind() == String {
		return ValueOf(v.String()[i])
	}
	return v.part(v.typ.Elem(), &cast[[]any](*v.pointer)[i], v.addressable || v.Kind() == Slice)
}

func (v Value) Slice(low, high int) Value {
	t := v.typ
	if v.Kind() == Array {
		require(v.addressable, "Slice")
		t = SliceOf(t.Elem())
	}
	return v.part(t, hold(t, cast[[]any](*v.pointer)[low:high]).pointer, false)
}

func (v Value) MapKeys() []Value {
	keys := []Value{}
	for key := range cast[map[any]any](*v.pointer) {
		keys = append(keys, v.part(v.typ.Key(), hold(v.typ.Key(), key).pointer, false))
	}
	return keys
}

func (v Value) MapIndex(key Value) Value {
	if element, found := cast[map[any]any](*v.pointer)[*key.pointer]; found {
		return v.part(v.typ.Elem(), hold(v.typ.Elem(), element).pointer, false)
	}
	return Value{}
}

func (v Value) SetMapIndex(key, element Value) {
	if entries := cast[map[any]any](*v.pointer); element.IsValid() {
		entries[*key.pointer] = *element.pointer
	} else {
		delete(entries, *key.pointer)
	}
}

type MapIter struct {
	of   Value
	keys []Value
	next int
}

func (v Value) MapRange() *MapIter { return &MapIter{of: v, keys: v.MapKeys()} }

func (it *MapIter) Key() Value   { return it.keys[it.next-1] }
func (it *MapIter) Value() Value { return it.of.MapIndex(it.Key()) }

func (it *MapIter) Next() bool {
	for it.next++; it.next <= len(it.keys) && !it.Value().IsValid(); {
		it.next++
	}
	return it.next <= len(it.keys)
}

func (v Value) Bool() bool     { return read[bool](v, Bool, Bool) }
func (v Value) Int() int64     { return read[int64](v, Int, Int64) }
func (v Value) Uint() uint64   { return read[uint64](v, Uint, Uintptr) }
func (v Value) Float() float64 { return read[float64](v, Float32, Float64) }

func (v Value) String() string {
	if v.typ == nil {
		return "<invalid Value>"
	} else if v.Kind() != String {
		return "<" + v.typ.String() + " Value>"
	}
	return read[string](v, String, String)
}

// read returns v, whose kind must be in a range, as a T.
func read[T any](v Value, first, last Kind) T {
	require(v.is(first, last), "Int, or a method like it")
	return cast[T](convert(TypeFor[T](), *v.pointer))
}

func (v Value) Set(w Value) {
	require(v.CanSet() && w.IsValid() && !w.isReadOnly(), "Set")
	*v.pointer = *w.pointer
}

func (v Value) SetBool(b bool)     { v.write(b, Bool, Bool) }
func (v Value) SetInt(n int64)     { v.write(n, Int, Int64) }
func (v Value) SetUint(n uint64)   { v.write(n, Uint, Uintptr) }
func (v Value) SetFloat(f float64) { v.write(f, Float32, Float64) }
func (v Value) SetString(s string) { v.write(s, String, String) }
func (v Value) SetZero()           { v.Set(Zero(v.typ)) }

func (v Value) write(x any, first, last Kind) {
	require(v.CanSet() && v.is(first, last), "SetInt, or a method like it")
	*v.pointer = convert(v.typ, x)
}

func (v Value) Convert(t Type) Value {
	return v.part(t, hold(t, convert(t, *v.pointer)).pointer, false)
}

func (v Value) MethodByName(name string) Value { return ValueOf(method(*v.pointer, name)) }

func (v Value) Call(in []Value) (out []Value) {
	var args []any
	for _, arg := range in {
		args = append(args, *arg.pointer)
	}
	results := call(*v.pointer, args...)
	for i := range v.typ.NumOut() {
		out = append(out, hold(v.typ.Out(i), results[i]))
	}
	return out
}
