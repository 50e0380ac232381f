package jsontypes

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/customtypes"
)

type (
	ExactType struct{ basetypes.StringType }
	Exact     struct{ basetypes.StringValue }
)

func (ExactType) ValueType(context.Context) attr.Value { return Exact{} }
func (Exact) Type(context.Context) attr.Type           { return ExactType{} }

type (
	NormalizedType struct{ basetypes.StringType }
	Normalized     struct {
		basetypes.StringValue
		customtypes.SemanticEquality
	}
)

func (NormalizedType) ValueType(context.Context) attr.Value { return Normalized{} }
func (Normalized) Type(context.Context) attr.Type           { return NormalizedType{} }
