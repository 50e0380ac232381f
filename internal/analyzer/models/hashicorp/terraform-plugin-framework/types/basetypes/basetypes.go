package basetypes

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	actual "github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

const realTypes = "BoolValue Int32Value Int64Value StringValue"

// The interfaces of custom types and of their values.
type (
	BoolTypable interface {
		attr.Type
		ValueFromBool(context.Context, actual.BoolValue) (actual.BoolValuable, diag.Diagnostics)
	}
	BoolValuable interface {
		attr.Value
		ToBoolValue(context.Context) (actual.BoolValue, diag.Diagnostics)
	}
	DynamicTypable interface {
		attr.Type
		ValueFromDynamic(context.Context, actual.DynamicValue) (actual.DynamicValuable, diag.Diagnostics)
	}
	DynamicValuable interface {
		attr.Value
		ToDynamicValue(context.Context) (actual.DynamicValue, diag.Diagnostics)
	}
	Float32Typable interface {
		attr.Type
		ValueFromFloat32(context.Context, actual.Float32Value) (actual.Float32Valuable, diag.Diagnostics)
	}
	Float32Valuable interface {
		attr.Value
		ToFloat32Value(context.Context) (actual.Float32Value, diag.Diagnostics)
	}
	Float64Typable interface {
		attr.Type
		Validate(context.Context, tftypes.Value, path.Path) diag.Diagnostics
		ValueFromFloat64(context.Context, actual.Float64Value) (actual.Float64Valuable, diag.Diagnostics)
	}
	Float64Valuable interface {
		attr.Value
		ToFloat64Value(context.Context) (actual.Float64Value, diag.Diagnostics)
	}
	Int32Typable interface {
		attr.Type
		ValueFromInt32(context.Context, actual.Int32Value) (actual.Int32Valuable, diag.Diagnostics)
	}
	Int32Valuable interface {
		attr.Value
		ToInt32Value(context.Context) (actual.Int32Value, diag.Diagnostics)
	}
	Int64Typable interface {
		attr.Type
		Validate(context.Context, tftypes.Value, path.Path) diag.Diagnostics
		ValueFromInt64(context.Context, actual.Int64Value) (actual.Int64Valuable, diag.Diagnostics)
	}
	Int64Valuable interface {
		attr.Value
		ToInt64Value(context.Context) (actual.Int64Value, diag.Diagnostics)
	}
	ListTypable interface {
		attr.Type
		ValueFromList(context.Context, actual.ListValue) (actual.ListValuable, diag.Diagnostics)
	}
	ListValuable interface {
		attr.Value
		ToListValue(context.Context) (actual.ListValue, diag.Diagnostics)
	}
	MapTypable interface {
		attr.Type
		ValueFromMap(context.Context, actual.MapValue) (actual.MapValuable, diag.Diagnostics)
	}
	MapValuable interface {
		attr.Value
		ToMapValue(context.Context) (actual.MapValue, diag.Diagnostics)
	}
	NumberTypable interface {
		attr.Type
		ValueFromNumber(context.Context, actual.NumberValue) (actual.NumberValuable, diag.Diagnostics)
	}
	NumberValuable interface {
		attr.Value
		ToNumberValue(context.Context) (actual.NumberValue, diag.Diagnostics)
	}
	ObjectTypable interface {
		attr.Type
		ValueFromObject(context.Context, actual.ObjectValue) (actual.ObjectValuable, diag.Diagnostics)
	}
	ObjectValuable interface {
		attr.Value
		ToObjectValue(context.Context) (actual.ObjectValue, diag.Diagnostics)
	}
	SetTypable interface {
		attr.Type
		ValueFromSet(context.Context, actual.SetValue) (actual.SetValuable, diag.Diagnostics)
	}
	SetValuable interface {
		attr.Value
		ToSetValue(context.Context) (actual.SetValue, diag.Diagnostics)
	}
	StringTypable interface {
		attr.Type
		ValueFromString(context.Context, actual.StringValue) (actual.StringValuable, diag.Diagnostics)
	}
	StringValuable interface {
		attr.Value
		ToStringValue(context.Context) (actual.StringValue, diag.Diagnostics)
	}
	StringValuableWithSemanticEquals interface {
		StringValuable
		StringSemanticEquals(context.Context, actual.StringValuable) (bool, diag.Diagnostics)
	}
)

// The types. Each embeds anyType last, so that a literal without keys still fits.
type (
	BoolType    struct{ anyType }
	DynamicType struct{ anyType }
	Float32Type struct{ anyType }
	Float64Type struct{ anyType }
	Int32Type   struct{ anyType }
	Int64Type   struct{ anyType }
	NumberType  struct{ anyType }
	StringType  struct{ anyType }
	ListType    struct {
		ElemType attr.Type
		anyType
	}
	MapType struct {
		ElemType attr.Type
		anyType
	}
	SetType struct {
		ElemType attr.Type
		anyType
	}
	ObjectType struct {
		AttrTypes map[string]attr.Type
		anyType
	}
	TupleType struct {
		ElemTypes []attr.Type
		anyType
	}
)

// anyType has the methods of a type that no schema depends on.
type anyType struct{}

func (anyType) String() string { return intrinsic.Unknown[string]("the name of a type") }

func (anyType) ValueFromTerraform(context.Context, tftypes.Value) (attr.Value, error) {
	return converted[attr.Value](), converted[error]()
}

func (anyType) ApplyTerraform5AttributePathStep(tftypes.AttributePathStep) (any, error) {
	return converted[any](), converted[error]()
}

func (Float64Type) Validate(context.Context, tftypes.Value, path.Path) diag.Diagnostics {
	return converted[diag.Diagnostics]()
}

func (Int64Type) Validate(context.Context, tftypes.Value, path.Path) diag.Diagnostics {
	return converted[diag.Diagnostics]()
}

func converted[T any]() T { return intrinsic.Unknown[T]("a conversion of a framework value") }

func (BoolType) Equal(other attr.Type) bool    { return is[BoolType](other) }
func (DynamicType) Equal(other attr.Type) bool { return is[DynamicType](other) }
func (Float32Type) Equal(other attr.Type) bool { return is[Float32Type](other) }
func (Float64Type) Equal(other attr.Type) bool { return is[Float64Type](other) }
func (Int32Type) Equal(other attr.Type) bool   { return is[Int32Type](other) }
func (Int64Type) Equal(other attr.Type) bool   { return is[Int64Type](other) }
func (NumberType) Equal(other attr.Type) bool  { return is[NumberType](other) }
func (StringType) Equal(other attr.Type) bool  { return is[StringType](other) }

func is[T any](t attr.Type) bool {
	_, ok := t.(T)
	return ok
}

func (t ListType) Equal(other attr.Type) bool {
	o, ok := other.(ListType)
	return ok && t.ElemType != nil && t.ElemType.Equal(o.ElemType)
}

func (t MapType) Equal(other attr.Type) bool {
	o, ok := other.(MapType)
	return ok && t.ElemType != nil && t.ElemType.Equal(o.ElemType)
}

func (t SetType) Equal(other attr.Type) bool {
	o, ok := other.(SetType)
	return ok && t.ElemType != nil && t.ElemType.Equal(o.ElemType)
}

func (t ObjectType) Equal(other attr.Type) bool {
	o, ok := other.(ObjectType)
	return ok && maps.EqualFunc(t.AttrTypes, o.AttrTypes, areEqual)
}

func (t TupleType) Equal(other attr.Type) bool {
	o, ok := other.(TupleType)
	return ok && slices.EqualFunc(t.ElemTypes, o.ElemTypes, areEqual)
}

func areEqual(a, b attr.Type) bool { return a.Equal(b) }

func (BoolType) TerraformType(context.Context) tftypes.Type    { return tftypes.Bool }
func (Int32Type) TerraformType(context.Context) tftypes.Type   { return tftypes.Number }
func (Int64Type) TerraformType(context.Context) tftypes.Type   { return tftypes.Number }
func (Float32Type) TerraformType(context.Context) tftypes.Type { return tftypes.Number }
func (Float64Type) TerraformType(context.Context) tftypes.Type { return tftypes.Number }
func (StringType) TerraformType(context.Context) tftypes.Type  { return tftypes.String }
func (NumberType) TerraformType(context.Context) tftypes.Type  { return tftypes.Number }
func (DynamicType) TerraformType(context.Context) tftypes.Type { return tftypes.DynamicPseudoType }

func (t ListType) TerraformType(ctx context.Context) tftypes.Type {
	return tftypes.List{ElementType: t.ElemType.TerraformType(ctx)}
}

func (t MapType) TerraformType(ctx context.Context) tftypes.Type {
	return tftypes.Map{ElementType: t.ElemType.TerraformType(ctx)}
}

func (t SetType) TerraformType(ctx context.Context) tftypes.Type {
	return tftypes.Set{ElementType: t.ElemType.TerraformType(ctx)}
}

func (t ObjectType) TerraformType(ctx context.Context) tftypes.Type {
	types := map[string]tftypes.Type{}
	for name, typ := range t.AttrTypes {
		types[name] = typ.TerraformType(ctx)
	}
	return tftypes.Object{AttributeTypes: types}
}

func (t TupleType) TerraformType(ctx context.Context) tftypes.Type {
	types := []tftypes.Type{}
	for _, typ := range t.ElemTypes {
		types = append(types, typ.TerraformType(ctx))
	}
	return tftypes.Tuple{ElementTypes: types}
}

func (BoolType) ValueType(context.Context) attr.Value     { return BoolValue{} }
func (DynamicType) ValueType(context.Context) attr.Value  { return DynamicValue{} }
func (Float32Type) ValueType(context.Context) attr.Value  { return Float32Value{} }
func (Float64Type) ValueType(context.Context) attr.Value  { return Float64Value{} }
func (Int32Type) ValueType(context.Context) attr.Value    { return Int32Value{} }
func (Int64Type) ValueType(context.Context) attr.Value    { return Int64Value{} }
func (NumberType) ValueType(context.Context) attr.Value   { return NumberValue{} }
func (StringType) ValueType(context.Context) attr.Value   { return StringValue{} }
func (t ListType) ValueType(context.Context) attr.Value   { return NewListNull(t.ElemType) }
func (t MapType) ValueType(context.Context) attr.Value    { return NewMapNull(t.ElemType) }
func (t SetType) ValueType(context.Context) attr.Value    { return NewSetNull(t.ElemType) }
func (t ObjectType) ValueType(context.Context) attr.Value { return NewObjectNull(t.AttrTypes) }
func (TupleType) ValueType(context.Context) attr.Value    { return converted[attr.Value]() }

func (BoolType) ValueFromBool(_ context.Context, v BoolValue) (attr.Value, diag.Diagnostics) {
	return v, nil
}
func (DynamicType) ValueFromDynamic(_ context.Context, v DynamicValue) (attr.Value, diag.Diagnostics) {
	return v, nil
}
func (Float32Type) ValueFromFloat32(_ context.Context, v Float32Value) (attr.Value, diag.Diagnostics) {
	return v, nil
}
func (Float64Type) ValueFromFloat64(_ context.Context, v Float64Value) (attr.Value, diag.Diagnostics) {
	return v, nil
}
func (Int32Type) ValueFromInt32(_ context.Context, v Int32Value) (attr.Value, diag.Diagnostics) {
	return v, nil
}
func (Int64Type) ValueFromInt64(_ context.Context, v Int64Value) (attr.Value, diag.Diagnostics) {
	return v, nil
}
func (ListType) ValueFromList(_ context.Context, v ListValue) (attr.Value, diag.Diagnostics) {
	return v, nil
}
func (MapType) ValueFromMap(_ context.Context, v MapValue) (attr.Value, diag.Diagnostics) {
	return v, nil
}
func (NumberType) ValueFromNumber(_ context.Context, v NumberValue) (attr.Value, diag.Diagnostics) {
	return v, nil
}
func (ObjectType) ValueFromObject(_ context.Context, v ObjectValue) (attr.Value, diag.Diagnostics) {
	return v, nil
}
func (SetType) ValueFromSet(_ context.Context, v SetValue) (attr.Value, diag.Diagnostics) {
	return v, nil
}
func (StringType) ValueFromString(_ context.Context, v StringValue) (attr.Value, diag.Diagnostics) {
	return v, nil
}

func (t ListType) ElementType() attr.Type                 { return t.ElemType }
func (ListType) WithElementType(elem attr.Type) attr.Type { return ListType{ElemType: elem} }
func (t MapType) ElementType() attr.Type                  { return t.ElemType }
func (MapType) WithElementType(elem attr.Type) attr.Type  { return MapType{ElemType: elem} }
func (t SetType) ElementType() attr.Type                  { return t.ElemType }
func (SetType) WithElementType(elem attr.Type) attr.Type  { return SetType{ElemType: elem} }
func (t ObjectType) AttributeTypes() map[string]attr.Type { return t.AttrTypes }
func (ObjectType) WithAttributeTypes(types map[string]attr.Type) attr.Type {
	return ObjectType{AttrTypes: types}
}

// state is the first field of every value, and has the methods that they share.
type state uint8

const (
	null state = iota
	unknown
	known
)

func (s state) IsNull() bool    { return s == null }
func (s state) IsUnknown() bool { return s == unknown }
func (state) Equal(attr.Value) bool {
	return intrinsic.Unknown[bool]("a comparison of framework values")
}
func (state) String() string { return intrinsic.Unknown[string]("the text of a framework value") }

func (state) ToTerraformValue(context.Context) (tftypes.Value, error) {
	return converted[tftypes.Value](), converted[error]()
}

func (s state) format(verb string, value any) string {
	switch s {
	case null:
		return "<null>"
	case unknown:
		return "<unknown>"
	default:
		return fmt.Sprintf(verb, value)
	}
}

// The values. The analyzer reads a default from the fields state and value.
type (
	BoolValue struct {
		state
		value bool
	}
	Int32Value struct {
		state
		value int32
	}
	Int64Value struct {
		state
		value int64
	}
	Float32Value struct {
		state
		value float32
	}
	Float64Value struct {
		state
		value float64
	}
	StringValue struct {
		state
		value string
	}
	NumberValue struct {
		state
		value *big.Float
	}
	DynamicValue struct {
		state
		value attr.Value
	}
	ListValue struct {
		state
		value []attr.Value
		of    attr.Type
	}
	SetValue struct {
		state
		value []attr.Value
		of    attr.Type
	}
	MapValue struct {
		state
		value map[string]attr.Value
		of    attr.Type
	}
	ObjectValue struct {
		state
		value map[string]attr.Value
		of    map[string]attr.Type
	}
)

func NewBoolNull() BoolValue                                                  { return BoolValue{} }
func NewBoolUnknown() BoolValue                                               { return BoolValue{state: unknown} }
func NewBoolValue(value bool) BoolValue                                       { return BoolValue{known, value} }
func (BoolValue) Type(context.Context) attr.Type                              { return BoolType{} }
func (v BoolValue) ToBoolValue(context.Context) (BoolValue, diag.Diagnostics) { return v, nil }
func (v BoolValue) ValueBool() bool                                           { return v.value }
func (v BoolValue) String() string                                            { return v.format("%t", v.value) }

func NewInt32Null() Int32Value                                                   { return Int32Value{} }
func NewInt32Unknown() Int32Value                                                { return Int32Value{state: unknown} }
func NewInt32Value(value int32) Int32Value                                       { return Int32Value{known, value} }
func (Int32Value) Type(context.Context) attr.Type                                { return Int32Type{} }
func (v Int32Value) ToInt32Value(context.Context) (Int32Value, diag.Diagnostics) { return v, nil }
func (v Int32Value) ValueInt32() int32                                           { return v.value }
func (v Int32Value) String() string                                              { return v.format("%d", v.value) }

func NewInt64Null() Int64Value                                                   { return Int64Value{} }
func NewInt64Unknown() Int64Value                                                { return Int64Value{state: unknown} }
func NewInt64Value(value int64) Int64Value                                       { return Int64Value{known, value} }
func (Int64Value) Type(context.Context) attr.Type                                { return Int64Type{} }
func (v Int64Value) ToInt64Value(context.Context) (Int64Value, diag.Diagnostics) { return v, nil }
func (v Int64Value) ValueInt64() int64                                           { return v.value }
func (v Int64Value) String() string                                              { return v.format("%d", v.value) }

func NewFloat32Null() Float32Value                                                     { return Float32Value{} }
func NewFloat32Unknown() Float32Value                                                  { return Float32Value{state: unknown} }
func NewFloat32Value(value float32) Float32Value                                       { return Float32Value{known, value} }
func (Float32Value) Type(context.Context) attr.Type                                    { return Float32Type{} }
func (v Float32Value) ToFloat32Value(context.Context) (Float32Value, diag.Diagnostics) { return v, nil }
func (v Float32Value) ValueFloat32() float32                                           { return v.value }
func (v Float32Value) String() string                                                  { return v.format("%f", v.value) }

func NewFloat64Null() Float64Value                                                     { return Float64Value{} }
func NewFloat64Unknown() Float64Value                                                  { return Float64Value{state: unknown} }
func NewFloat64Value(value float64) Float64Value                                       { return Float64Value{known, value} }
func (Float64Value) Type(context.Context) attr.Type                                    { return Float64Type{} }
func (v Float64Value) ToFloat64Value(context.Context) (Float64Value, diag.Diagnostics) { return v, nil }
func (v Float64Value) ValueFloat64() float64                                           { return v.value }
func (v Float64Value) String() string                                                  { return v.format("%f", v.value) }

func NewStringNull() StringValue                                                    { return StringValue{} }
func NewStringUnknown() StringValue                                                 { return StringValue{state: unknown} }
func NewStringValue(value string) StringValue                                       { return StringValue{known, value} }
func (StringValue) Type(context.Context) attr.Type                                  { return StringType{} }
func (v StringValue) ToStringValue(context.Context) (StringValue, diag.Diagnostics) { return v, nil }
func (v StringValue) ValueString() string                                           { return v.value }
func (v StringValue) String() string                                                { return v.format("%q", v.value) }

func NewNumberNull() NumberValue                                                    { return NumberValue{} }
func NewNumberUnknown() NumberValue                                                 { return NumberValue{state: unknown} }
func NewNumberValue(value *big.Float) NumberValue                                   { return NumberValue{known, value} }
func (NumberValue) Type(context.Context) attr.Type                                  { return NumberType{} }
func (v NumberValue) ToNumberValue(context.Context) (NumberValue, diag.Diagnostics) { return v, nil }

func NewDynamicNull() DynamicValue                                                     { return DynamicValue{} }
func NewDynamicUnknown() DynamicValue                                                  { return DynamicValue{state: unknown} }
func NewDynamicValue(value attr.Value) DynamicValue                                    { return DynamicValue{known, value} }
func (DynamicValue) Type(context.Context) attr.Type                                    { return DynamicType{} }
func (v DynamicValue) ToDynamicValue(context.Context) (DynamicValue, diag.Diagnostics) { return v, nil }

func NewListNull(of attr.Type) ListValue                                      { return ListValue{of: of} }
func NewListUnknown(of attr.Type) ListValue                                   { return ListValue{state: unknown, of: of} }
func NewListValueMust(of attr.Type, value []attr.Value) ListValue             { return ListValue{known, value, of} }
func (v ListValue) Type(context.Context) attr.Type                            { return ListType{ElemType: v.of} }
func (v ListValue) ToListValue(context.Context) (ListValue, diag.Diagnostics) { return v, nil }
func (v ListValue) ElementType(context.Context) attr.Type                     { return v.of }
func (v ListValue) Elements() []attr.Value                                    { return slices.Clone(v.value) }

func NewListValue(of attr.Type, value []attr.Value) (ListValue, diag.Diagnostics) {
	return NewListValueMust(of, value), nil
}

func NewSetNull(of attr.Type) SetValue                                     { return SetValue{of: of} }
func NewSetUnknown(of attr.Type) SetValue                                  { return SetValue{state: unknown, of: of} }
func NewSetValueMust(of attr.Type, value []attr.Value) SetValue            { return SetValue{known, value, of} }
func (v SetValue) Type(context.Context) attr.Type                          { return SetType{ElemType: v.of} }
func (v SetValue) ToSetValue(context.Context) (SetValue, diag.Diagnostics) { return v, nil }
func (v SetValue) ElementType(context.Context) attr.Type                   { return v.of }
func (v SetValue) Elements() []attr.Value                                  { return slices.Clone(v.value) }

func NewSetValue(of attr.Type, value []attr.Value) (SetValue, diag.Diagnostics) {
	return NewSetValueMust(of, value), nil
}

func NewMapNull(of attr.Type) MapValue    { return MapValue{of: of} }
func NewMapUnknown(of attr.Type) MapValue { return MapValue{state: unknown, of: of} }
func NewMapValueMust(of attr.Type, value map[string]attr.Value) MapValue {
	return MapValue{known, value, of}
}
func (v MapValue) Type(context.Context) attr.Type                          { return MapType{ElemType: v.of} }
func (v MapValue) ToMapValue(context.Context) (MapValue, diag.Diagnostics) { return v, nil }
func (v MapValue) ElementType(context.Context) attr.Type                   { return v.of }
func (v MapValue) Elements() map[string]attr.Value                         { return maps.Clone(v.value) }

func NewMapValue(of attr.Type, value map[string]attr.Value) (MapValue, diag.Diagnostics) {
	return NewMapValueMust(of, value), nil
}

func NewObjectNull(of map[string]attr.Type) ObjectValue { return ObjectValue{of: of} }
func NewObjectUnknown(of map[string]attr.Type) ObjectValue {
	return ObjectValue{state: unknown, of: of}
}
func NewObjectValueMust(of map[string]attr.Type, value map[string]attr.Value) ObjectValue {
	return ObjectValue{known, value, of}
}
func (v ObjectValue) Type(context.Context) attr.Type                                { return ObjectType{AttrTypes: v.of} }
func (v ObjectValue) ToObjectValue(context.Context) (ObjectValue, diag.Diagnostics) { return v, nil }
func (v ObjectValue) AttributeTypes(context.Context) map[string]attr.Type           { return maps.Clone(v.of) }
func (v ObjectValue) Attributes() map[string]attr.Value                             { return maps.Clone(v.value) }

func NewObjectValue(of map[string]attr.Type, value map[string]attr.Value) (ObjectValue, diag.Diagnostics) {
	return NewObjectValueMust(of, value), nil
}

func NewListValueFrom(_ context.Context, of attr.Type, elements any) (ListValue, diag.Diagnostics) {
	values, ok := valuesFrom(elements)
	if !ok {
		return converted[ListValue](), converted[diag.Diagnostics]()
	}
	return NewListValue(of, values)
}

func NewSetValueFrom(_ context.Context, of attr.Type, elements any) (SetValue, diag.Diagnostics) {
	values, ok := valuesFrom(elements)
	if !ok {
		return converted[SetValue](), converted[diag.Diagnostics]()
	}
	return NewSetValue(of, values)
}

// valuesFrom converts a slice of strings that is not nil, and reports whether it was given one.
func valuesFrom(elements any) ([]attr.Value, bool) {
	texts, ok := elements.([]string)
	values := []attr.Value{}
	for _, text := range texts {
		values = append(values, any(NewStringValue(text)).(attr.Value))
	}
	return values, ok && texts != nil
}
