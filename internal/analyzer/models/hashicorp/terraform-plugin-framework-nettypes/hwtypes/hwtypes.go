package hwtypes

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/customtypes"
)

type semanticEquality = customtypes.SemanticEquality

type (
	MACAddressType struct{ basetypes.StringType }
	MACAddress     struct {
		basetypes.StringValue
		semanticEquality
	}
)

func (MACAddressType) Equal(other attr.Type) bool           { return customtypes.Is[MACAddressType](other) }
func (MACAddressType) ValueType(context.Context) attr.Value { return MACAddress{} }
func (MACAddress) Type(context.Context) attr.Type           { return MACAddressType{} }
