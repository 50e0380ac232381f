package cidrtypes

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/customtypes"
)

type semanticEquality = customtypes.SemanticEquality

type (
	IPPrefixType struct{ basetypes.StringType }
	IPPrefix     struct {
		basetypes.StringValue
		semanticEquality
	}
)

func (IPPrefixType) Equal(other attr.Type) bool           { return customtypes.Is[IPPrefixType](other) }
func (IPPrefixType) ValueType(context.Context) attr.Value { return IPPrefix{} }
func (IPPrefix) Type(context.Context) attr.Type           { return IPPrefixType{} }

type (
	IPv4PrefixType struct{ basetypes.StringType }
	IPv4Prefix     struct{ basetypes.StringValue }
)

func (IPv4PrefixType) Equal(other attr.Type) bool           { return customtypes.Is[IPv4PrefixType](other) }
func (IPv4PrefixType) ValueType(context.Context) attr.Value { return IPv4Prefix{} }
func (IPv4Prefix) Type(context.Context) attr.Type           { return IPv4PrefixType{} }

type (
	IPv6PrefixType struct{ basetypes.StringType }
	IPv6Prefix     struct {
		basetypes.StringValue
		semanticEquality
	}
)

func (IPv6PrefixType) Equal(other attr.Type) bool           { return customtypes.Is[IPv6PrefixType](other) }
func (IPv6PrefixType) ValueType(context.Context) attr.Value { return IPv6Prefix{} }
func (IPv6Prefix) Type(context.Context) attr.Type           { return IPv6PrefixType{} }
