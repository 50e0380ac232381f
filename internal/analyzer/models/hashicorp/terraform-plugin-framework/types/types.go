package types

import "github.com/hashicorp/terraform-plugin-framework/types/basetypes"

type (
	Bool    = basetypes.BoolValue
	Dynamic = basetypes.DynamicValue
	Float32 = basetypes.Float32Value
	Float64 = basetypes.Float64Value
	Int32   = basetypes.Int32Value
	Int64   = basetypes.Int64Value
	List    = basetypes.ListValue
	Map     = basetypes.MapValue
	Number  = basetypes.NumberValue
	Object  = basetypes.ObjectValue
	Set     = basetypes.SetValue
	String  = basetypes.StringValue

	ListType   = basetypes.ListType
	MapType    = basetypes.MapType
	ObjectType = basetypes.ObjectType
	SetType    = basetypes.SetType
	TupleType  = basetypes.TupleType
)

var (
	BoolType    = basetypes.BoolType{}
	Int32Type   = basetypes.Int32Type{}
	Int64Type   = basetypes.Int64Type{}
	Float32Type = basetypes.Float32Type{}
	Float64Type = basetypes.Float64Type{}
	StringType  = basetypes.StringType{}
	NumberType  = basetypes.NumberType{}
	DynamicType = basetypes.DynamicType{}
)

// The real package has these as functions.
var (
	BoolNull        = basetypes.NewBoolNull
	BoolUnknown     = basetypes.NewBoolUnknown
	BoolValue       = basetypes.NewBoolValue
	DynamicNull     = basetypes.NewDynamicNull
	DynamicUnknown  = basetypes.NewDynamicUnknown
	DynamicValue    = basetypes.NewDynamicValue
	Float32Null     = basetypes.NewFloat32Null
	Float32Unknown  = basetypes.NewFloat32Unknown
	Float32Value    = basetypes.NewFloat32Value
	Float64Null     = basetypes.NewFloat64Null
	Float64Unknown  = basetypes.NewFloat64Unknown
	Float64Value    = basetypes.NewFloat64Value
	Int32Null       = basetypes.NewInt32Null
	Int32Unknown    = basetypes.NewInt32Unknown
	Int32Value      = basetypes.NewInt32Value
	Int64Null       = basetypes.NewInt64Null
	Int64Unknown    = basetypes.NewInt64Unknown
	Int64Value      = basetypes.NewInt64Value
	ListNull        = basetypes.NewListNull
	ListUnknown     = basetypes.NewListUnknown
	ListValue       = basetypes.NewListValue
	ListValueFrom   = basetypes.NewListValueFrom
	SetValueFrom    = basetypes.NewSetValueFrom
	ListValueMust   = basetypes.NewListValueMust
	MapNull         = basetypes.NewMapNull
	MapUnknown      = basetypes.NewMapUnknown
	MapValue        = basetypes.NewMapValue
	MapValueMust    = basetypes.NewMapValueMust
	NumberNull      = basetypes.NewNumberNull
	NumberUnknown   = basetypes.NewNumberUnknown
	NumberValue     = basetypes.NewNumberValue
	ObjectNull      = basetypes.NewObjectNull
	ObjectUnknown   = basetypes.NewObjectUnknown
	ObjectValue     = basetypes.NewObjectValue
	ObjectValueMust = basetypes.NewObjectValueMust
	SetNull         = basetypes.NewSetNull
	SetUnknown      = basetypes.NewSetUnknown
	SetValue        = basetypes.NewSetValue
	SetValueMust    = basetypes.NewSetValueMust
	StringNull      = basetypes.NewStringNull
	StringUnknown   = basetypes.NewStringUnknown
	StringValue     = basetypes.NewStringValue
)
