package function

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	actual "github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
)

type MetadataRequest struct{}

type MetadataResponse struct{ Name string }

type Function interface {
	Metadata(context.Context, MetadataRequest, *MetadataResponse)
	Definition(context.Context, DefinitionRequest, *DefinitionResponse)
	Run(context.Context, actual.RunRequest, *actual.RunResponse)
}

type DefinitionRequest struct{}

type DefinitionResponse struct {
	Definition  Definition
	Diagnostics diag.Diagnostics
}

type Definition struct {
	Parameters        []any
	VariadicParameter any
	Return            any

	Summary, Description, MarkdownDescription, DeprecationMessage string
}

// parameter and result have the fields of every parameter and result. Custom is the interface of its custom types.
type (
	parameter[Custom any] struct {
		Name, Description, MarkdownDescription string
		AllowNullValue, AllowUnknownValues     bool
		ElementType                            attr.Type
		AttributeTypes                         map[string]attr.Type
		CustomType                             Custom
		Validators                             []any
	}
	result[Custom any] struct {
		ElementType    attr.Type
		AttributeTypes map[string]attr.Type
		CustomType     Custom
	}
)

type (
	BoolParameter    parameter[basetypes.BoolTypable]
	DynamicParameter parameter[basetypes.DynamicTypable]
	Float32Parameter parameter[basetypes.Float32Typable]
	Float64Parameter parameter[basetypes.Float64Typable]
	Int32Parameter   parameter[basetypes.Int32Typable]
	Int64Parameter   parameter[basetypes.Int64Typable]
	ListParameter    parameter[basetypes.ListTypable]
	MapParameter     parameter[basetypes.MapTypable]
	NumberParameter  parameter[basetypes.NumberTypable]
	ObjectParameter  parameter[basetypes.ObjectTypable]
	SetParameter     parameter[basetypes.SetTypable]
	StringParameter  parameter[basetypes.StringTypable]

	BoolReturn    result[basetypes.BoolTypable]
	DynamicReturn result[basetypes.DynamicTypable]
	Float32Return result[basetypes.Float32Typable]
	Float64Return result[basetypes.Float64Typable]
	Int32Return   result[basetypes.Int32Typable]
	Int64Return   result[basetypes.Int64Typable]
	ListReturn    result[basetypes.ListTypable]
	MapReturn     result[basetypes.MapTypable]
	NumberReturn  result[basetypes.NumberTypable]
	ObjectReturn  result[basetypes.ObjectTypable]
	SetReturn     result[basetypes.SetTypable]
	StringReturn  result[basetypes.StringTypable]
)
