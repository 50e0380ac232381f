package iptypes

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/customtypes"
)

type semanticEquality = customtypes.SemanticEquality

type (
	IPAddressType struct{ basetypes.StringType }
	IPAddress     struct {
		basetypes.StringValue
		semanticEquality
	}
)

func (IPAddressType) Equal(other attr.Type) bool           { return customtypes.Is[IPAddressType](other) }
func (IPAddressType) ValueType(context.Context) attr.Value { return IPAddress{} }
func (IPAddress) Type(context.Context) attr.Type           { return IPAddressType{} }

type (
	IPv4AddressType struct{ basetypes.StringType }
	IPv4Address     struct{ basetypes.StringValue }
)

func (IPv4AddressType) Equal(other attr.Type) bool           { return customtypes.Is[IPv4AddressType](other) }
func (IPv4AddressType) ValueType(context.Context) attr.Value { return IPv4Address{} }
func (IPv4Address) Type(context.Context) attr.Type           { return IPv4AddressType{} }

type (
	IPv6AddressType struct{ basetypes.StringType }
	IPv6Address     struct {
		basetypes.StringValue
		semanticEquality
	}
)

func (IPv6AddressType) Equal(other attr.Type) bool           { return customtypes.Is[IPv6AddressType](other) }
func (IPv6AddressType) ValueType(context.Context) attr.Value { return IPv6Address{} }
func (IPv6Address) Type(context.Context) attr.Type           { return IPv6AddressType{} }
