package hwtypes

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/customtypes"
)

type (
	MACAddressType struct{ basetypes.StringType }
	MACAddress     struct {
		basetypes.StringValue
		customtypes.SemanticEquality
	}
)

func (MACAddressType) ValueType(context.Context) attr.Value { return MACAddress{} }
func (MACAddress) Type(context.Context) attr.Type           { return MACAddressType{} }
