// Package fwschema is what the models of the framework's schema packages share.
// It takes the place of the framework's internal package of that name.
package fwschema

import (
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
)

// A provider cannot name these interfaces, so they need only the methods that the models call.
type (
	Attribute             interface{ GetType() attr.Type }
	Block                 interface{ Type() attr.Type }
	NestedAttributeObject any
	NestedBlockObject     any
	UnderlyingAttributes  = map[string]Attribute
)

type NestingMode uint8

const (
	NestingModeSingle NestingMode = iota + 1
	NestingModeList
	NestingModeSet
	NestingModeMap
)

type BlockNestingMode uint8

const (
	BlockNestingModeList BlockNestingMode = iota + 1
	BlockNestingModeSet
	BlockNestingModeSingle
)

// Widen copies a map of one package's attributes or blocks.
func Widen[To, From any](from map[string]From) map[string]To {
	to := make(map[string]To, len(from))
	for name, value := range from {
		to[name], _ = any(value).(To)
	}
	return to
}

// CustomOr returns a custom type if there is one.
func CustomOr[T attr.Type](custom, own T) T {
	if any(custom) != nil {
		return custom
	}
	return own
}

// ObjectOf returns the type of an object that has attributes and blocks.
func ObjectOf[A Attribute, B Block](attributes map[string]A, blocks map[string]B) basetypes.ObjectType {
	types := make(map[string]attr.Type, len(attributes)+len(blocks))
	for name, attribute := range attributes {
		types[name] = attribute.GetType()
	}
	for name, block := range blocks {
		types[name] = block.Type()
	}
	return basetypes.ObjectType{AttrTypes: types}
}
