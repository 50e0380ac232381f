package timetypes

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/customtypes"
)

type semanticEquality = customtypes.SemanticEquality

type (
	GoDurationType struct{ basetypes.StringType }
	GoDuration     struct {
		basetypes.StringValue
		semanticEquality
	}
)

func (GoDurationType) Equal(other attr.Type) bool           { return customtypes.Is[GoDurationType](other) }
func (GoDurationType) ValueType(context.Context) attr.Value { return GoDuration{} }
func (GoDuration) Type(context.Context) attr.Type           { return GoDurationType{} }

type (
	RFC3339Type struct{ basetypes.StringType }
	RFC3339     struct {
		basetypes.StringValue
		semanticEquality
	}
)

func (RFC3339Type) Equal(other attr.Type) bool           { return customtypes.Is[RFC3339Type](other) }
func (RFC3339Type) ValueType(context.Context) attr.Value { return RFC3339{} }
func (RFC3339) Type(context.Context) attr.Type           { return RFC3339Type{} }
