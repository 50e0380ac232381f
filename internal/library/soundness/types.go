package soundness

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfreg/tfreg/internal/library/offer"
)

// elementTypes reports a list, set or map in t that has no element type. The
// subject is what has the type.
func (c checker) elementTypes(at offer.Place, subject string, t tftypes.Type) {
	lacksElementType := func(t tftypes.Type) bool {
		element, isCollection := elementType(t)
		// The framework sends a missing type as dynamic, and refuses a collection
		// whose elements really are dynamic.
		return isCollection && (element == nil || c.Framework && isDynamic(element))
	}
	if contains(t, lacksElementType) {
		c.unsoundOnce(at, subject+" has a list, set or map with no element type", "set its ElemType or ElementType")
	}
}

func hasDynamic(t tftypes.Type) bool { return contains(t, isDynamic) }

func isDynamic(t tftypes.Type) bool { return tftypes.DynamicPseudoType.Equal(t) }

// contains reports whether t, or any type inside it, matches.
func contains(t tftypes.Type, matches func(tftypes.Type) bool) bool {
	if t == nil {
		return false
	}
	var inner []tftypes.Type
	switch t := t.(type) {
	case tftypes.Tuple:
		inner = t.ElementTypes
	case tftypes.Object:
		inner = slices.Collect(maps.Values(t.AttributeTypes))
	default:
		if element, isCollection := elementType(t); isCollection {
			inner = []tftypes.Type{element}
		}
	}
	return matches(t) || slices.ContainsFunc(inner, func(t tftypes.Type) bool { return contains(t, matches) })
}

func elementType(t tftypes.Type) (element tftypes.Type, isCollection bool) {
	switch t := t.(type) {
	case tftypes.List:
		return t.ElementType, true
	case tftypes.Set:
		return t.ElementType, true
	case tftypes.Map:
		return t.ElementType, true
	default:
		return nil, false
	}
}
