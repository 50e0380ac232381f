package schemadiff

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// The rules about the shape of a value.
var (
	TypeChanged = &rules.Rule{
		Name: "type-changed", Severity: rules.Breaking,
		Summary: "An attribute, a function's parameter or its result has another type.",
		Doc: `Expressions that give or use the value fail, and stored state may no longer decode. That holds between
a list and a set too: one is indexed, and the other ignores order.`,
	}
	NestingChanged = &rules.Rule{
		Name: "nesting-changed", Severity: rules.Breaking,
		Summary: "A block or nested attribute is nested in another way, or one has become the other.",
		Doc: "`door { ... }` and `door = { ... }` are different syntax, and `door[0].width` needs a list." + ` A read-only
attribute is never written, so it may change its form as long as its value keeps its type.`,
	}
)

// compareShape reports whether the value has kept its shape, so that the rest can be compared.
// The fields of objects are not part of the shape: they are compared as attributes.
func (a attributePair) compareShape() bool {
	if !a.knows(tfschema.FactType, tfschema.FactNesting) {
		return false
	}
	before, after := a.base.shape(), a.head.shape()
	switch {
	case before != after && a.base.Form != tfschema.Typed && a.head.Form != tfschema.Typed:
		a.report(NestingChanged, "was nested as %s, and is now nested as %s", a.base.Nesting, a.head.Nesting)
		return false
	case before != after:
		a.report(TypeChanged, "changes its type from %s to %s", before, after)
		return false
	case !a.base.isConfigurable() || !a.head.isConfigurable():
	case a.base.takesBlockSyntax() && !a.head.takesBlockSyntax() && a.isBlockSyntaxUsual():
		a.report(NestingChanged, "can no longer be written as a block")
	case a.base.Form != tfschema.Block && a.head.Form == tfschema.Block:
		a.report(NestingChanged, "was an attribute, and must now be written as a block")
	}
	return true
}

// takesBlockSyntax reports whether the attribute can be written as blocks. Terraform
// allows that for a list or set of objects, for the sake of SDKv2's ConfigModeAttr.
func (a *attribute) takesBlockSyntax() bool {
	isSequence := a.Form == tfschema.Typed && a.Type != cty.NilType && (a.Type.IsListType() || a.Type.IsSetType())
	return a.Form == tfschema.Block || isSequence && a.Type.ElementType().IsObjectType()
}

// isBlockSyntaxUsual reports whether the base's users are told to write blocks.
func (a attributePair) isBlockSyntaxUsual() bool {
	return a.base.Form == tfschema.Block || a.base.isSDKv2
}

// shape gives the attribute's type, without the fields of its objects: "list of object".
func (a *attribute) shape() string {
	switch {
	case a.Form == tfschema.Typed:
		return describe(a.Type)
	case a.Nesting == tfschema.Single || a.Nesting == tfschema.Group:
		return "object"
	}
	return string(a.Nesting) + " of object"
}

// describe gives a type in words, without the fields of its objects.
func describe(t cty.Type) string {
	switch {
	case t == cty.NilType:
		return "nothing"
	case t.IsTupleType():
		var elements []string
		for _, element := range t.TupleElementTypes() {
			elements = append(elements, describe(element))
		}
		return "tuple of (" + strings.Join(elements, ", ") + ")"
	}
	return t.FriendlyName()
}
