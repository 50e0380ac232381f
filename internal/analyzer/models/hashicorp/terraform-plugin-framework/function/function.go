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

// The shapes of parameters and results. Custom is the interface of their custom types.
type (
	scalarParameter[Custom any] struct {
		CustomType                             Custom
		Name, Description, MarkdownDescription string
		AllowNullValue, AllowUnknownValues     bool
		Validators                             []any
	}
	scalarReturn[Custom any]        struct{ CustomType Custom }
	collectionParameter[Custom any] struct {
		ElementType                            attr.Type
		CustomType                             Custom
		Name, Description, MarkdownDescription string
		AllowNullValue, AllowUnknownValues     bool
		Validators                             []any
	}
	collectionReturn[Custom any] struct {
		ElementType attr.Type
		CustomType  Custom
	}
	objectParameter[Custom any] struct {
		AttributeTypes                         map[string]attr.Type
		CustomType                             Custom
		Name, Description, MarkdownDescription string
		AllowNullValue, AllowUnknownValues     bool
		Validators                             []any
	}
	objectReturn[Custom any] struct {
		AttributeTypes map[string]attr.Type
		CustomType     Custom
	}
)

type (
	BoolParameter    scalarParameter[basetypes.BoolTypable]
	DynamicParameter scalarParameter[basetypes.DynamicTypable]
	Float32Parameter scalarParameter[basetypes.Float32Typable]
	Float64Parameter scalarParameter[basetypes.Float64Typable]
	Int32Parameter   scalarParameter[basetypes.Int32Typable]
	Int64Parameter   scalarParameter[basetypes.Int64Typable]
	ListParameter    collectionParameter[basetypes.ListTypable]
	MapParameter     collectionParameter[basetypes.MapTypable]
	NumberParameter  scalarParameter[basetypes.NumberTypable]
	ObjectParameter  objectParameter[basetypes.ObjectTypable]
	SetParameter     collectionParameter[basetypes.SetTypable]
	StringParameter  scalarParameter[basetypes.StringTypable]

	BoolReturn    scalarReturn[basetypes.BoolTypable]
	DynamicReturn scalarReturn[basetypes.DynamicTypable]
	Float32Return scalarReturn[basetypes.Float32Typable]
	Float64Return scalarReturn[basetypes.Float64Typable]
	Int32Return   scalarReturn[basetypes.Int32Typable]
	Int64Return   scalarReturn[basetypes.Int64Typable]
	ListReturn    collectionReturn[basetypes.ListTypable]
	MapReturn     collectionReturn[basetypes.MapTypable]
	NumberReturn  scalarReturn[basetypes.NumberTypable]
	ObjectReturn  objectReturn[basetypes.ObjectTypable]
	SetReturn     collectionReturn[basetypes.SetTypable]
	StringReturn  scalarReturn[basetypes.StringTypable]
)
