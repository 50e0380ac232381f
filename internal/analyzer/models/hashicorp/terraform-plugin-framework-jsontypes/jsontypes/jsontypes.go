package jsontypes

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/customtypes"
)

type semanticEquality = customtypes.SemanticEquality

type (
	ExactType struct{ basetypes.StringType }
	Exact     struct{ basetypes.StringValue }
)

func (ExactType) Equal(other attr.Type) bool           { return customtypes.Is[ExactType](other) }
func (ExactType) ValueType(context.Context) attr.Value { return Exact{} }
func (Exact) Type(context.Context) attr.Type           { return ExactType{} }

type (
	NormalizedType struct{ basetypes.StringType }
	Normalized     struct {
		basetypes.StringValue
		semanticEquality
	}
)

func (NormalizedType) Equal(other attr.Type) bool           { return customtypes.Is[NormalizedType](other) }
func (NormalizedType) ValueType(context.Context) attr.Value { return Normalized{} }
func (Normalized) Type(context.Context) attr.Type           { return NormalizedType{} }
