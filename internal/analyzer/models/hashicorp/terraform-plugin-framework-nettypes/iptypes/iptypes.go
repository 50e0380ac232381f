package iptypes

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/customtypes"
)

type (
	IPAddressType struct{ basetypes.StringType }
	IPAddress     struct {
		basetypes.StringValue
		customtypes.SemanticEquality
	}
)

func (IPAddressType) ValueType(context.Context) attr.Value { return IPAddress{} }
func (IPAddress) Type(context.Context) attr.Type           { return IPAddressType{} }

type (
	IPv4AddressType struct{ basetypes.StringType }
	IPv4Address     struct{ basetypes.StringValue }
)

func (IPv4AddressType) ValueType(context.Context) attr.Value { return IPv4Address{} }
func (IPv4Address) Type(context.Context) attr.Type           { return IPv4AddressType{} }

type (
	IPv6AddressType struct{ basetypes.StringType }
	IPv6Address     struct {
		basetypes.StringValue
		customtypes.SemanticEquality
	}
)

func (IPv6AddressType) ValueType(context.Context) attr.Value { return IPv6Address{} }
func (IPv6Address) Type(context.Context) attr.Type           { return IPv6AddressType{} }
