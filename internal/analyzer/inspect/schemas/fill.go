package schemas

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/offer"
)

// A filler completes a tree from the protocol's form of its schema, as Terraform would read that.
type filler struct {
	extended                 bool
	sendsDeprecationMessages bool
	// isEarlySDK says that nothing is sent as deprecated, and that only attributes have descriptions.
	isEarlySDK bool
	// markdown says that every description that is not empty is Markdown.
	markdown bool
}

// fill reports whether there was a schema to fill the tree from.
func (f filler) fill(s *tfschema.Schema, from offer.Type) bool {
	switch {
	case s.Function != nil && from.Function != nil:
		f.function(s, from.Function)
	case s.Function == nil && from.Schema != nil && from.Schema.Block != nil && !hasAmbiguousName(from.Schema.Block):
		s.Version = from.Schema.Version
		s.Docs = f.block(&s.Attributes, from.Schema.Block)
	default:
		return false
	}
	if id := s.Identity; id != nil && from.Identity != nil {
		id.Version = from.Identity.Version
		for _, from := range from.Identity.IdentityAttributes {
			if a := id.Attributes[from.Name]; a != nil {
				a.Type, a.Description, a.Required, a.Optional = ctyType(from.Type), from.Description, from.RequiredForImport, from.OptionalForImport
			}
		}
	}
	s.ZeroUnknown()
	return true
}

// hasAmbiguousName reports whether an attribute and a block have one name, at any depth. Terraform refuses that.
func hasAmbiguousName(block *tfprotov6.SchemaBlock) bool {
	if block == nil || len(block.BlockTypes) == 0 {
		return false
	}
	isBlock := make(map[string]bool, len(block.BlockTypes))
	for _, nested := range block.BlockTypes {
		if isBlock[nested.TypeName] = true; hasAmbiguousName(nested.Block) {
			return true
		}
	}
	return slices.ContainsFunc(block.Attributes, func(a *tfprotov6.SchemaAttribute) bool { return isBlock[a.Name] })
}

func (f filler) docs(description string, kind tfprotov6.StringKind, deprecated bool, message string) tfschema.Docs {
	if !f.sendsDeprecationMessages {
		message = ""
	}
	return tfschema.Docs{
		Description: description, Markdown: kind == tfprotov6.StringKindMarkdown || f.markdown && description != "",
		Deprecated: deprecated && !f.isEarlySDK, DeprecationMessage: message,
	}
}

// node returns the attribute of a name. One that the SDK has added is new.
func node(attributes *tfschema.Attributes, name string) *tfschema.Attribute {
	if *attributes == nil {
		*attributes = tfschema.Attributes{}
	}
	if (*attributes)[name] == nil {
		(*attributes)[name] = &tfschema.Attribute{Optional: true}
	}
	return (*attributes)[name]
}

var blockNestings = map[tfprotov6.SchemaNestedBlockNestingMode]tfschema.Nesting{
	tfprotov6.SchemaNestedBlockNestingModeSingle: tfschema.Single, tfprotov6.SchemaNestedBlockNestingModeGroup: tfschema.Group,
	tfprotov6.SchemaNestedBlockNestingModeList: tfschema.List, tfprotov6.SchemaNestedBlockNestingModeSet: tfschema.Set,
	tfprotov6.SchemaNestedBlockNestingModeMap: tfschema.Map,
}

var objectNestings = map[tfprotov6.SchemaObjectNestingMode]tfschema.Nesting{
	tfprotov6.SchemaObjectNestingModeSingle: tfschema.Single, tfprotov6.SchemaObjectNestingModeList: tfschema.List,
	tfprotov6.SchemaObjectNestingModeSet: tfschema.Set, tfprotov6.SchemaObjectNestingModeMap: tfschema.Map,
}

// invalidNesting is what Terraform prints for any other nesting mode.
const invalidNesting = "invalid"

func (f filler) block(into *tfschema.Attributes, from *tfprotov6.SchemaBlock) tfschema.Docs {
	if from == nil {
		return tfschema.Docs{}
	}
	f.attributes(into, from.Attributes)
	for _, from := range from.BlockTypes {
		a := node(into, from.TypeName)
		a.Form, a.Nesting, a.MinItems, a.MaxItems = tfschema.Block, cmp.Or(blockNestings[from.Nesting], invalidNesting), from.MinItems, from.MaxItems
		if a.Docs = f.block(&a.Attributes, from.Block); !f.extended {
			a.Required, a.Optional, a.Computed, a.Sensitive, a.WriteOnly = a.MinItems > 0, a.MinItems == 0, false, false, false
		}
	}
	if f.isEarlySDK {
		return tfschema.Docs{}
	}
	return f.docs(from.Description, from.DescriptionKind, from.Deprecated, from.DeprecationMessage)
}

func (f filler) attributes(into *tfschema.Attributes, all []*tfprotov6.SchemaAttribute) {
	for _, from := range all {
		a := node(into, from.Name)
		a.Docs = f.docs(from.Description, from.DescriptionKind, from.Deprecated, from.DeprecationMessage)
		a.Required, a.Optional, a.Computed, a.Sensitive, a.WriteOnly = from.Required, from.Optional, from.Computed, from.Sensitive, from.WriteOnly
		if nested := from.NestedType; nested != nil {
			a.Form, a.Nesting = tfschema.Nested, cmp.Or(objectNestings[nested.Nesting], invalidNesting)
			f.attributes(&a.Attributes, nested.Attributes)
		} else if a.Type = ctyType(from.Type); f.extended {
			typeMembers(a)
		} else {
			a.Attributes, a.Unknown = nil, a.Without(tfschema.FactAttributes)
		}
	}
}

// typeMembers gives the attributes that describe the objects in a typed attribute their parts of its type.
func typeMembers(a *tfschema.Attribute) {
	object := a.Type
	for object != cty.NilType && object.IsCollectionType() {
		object = object.ElementType()
	}
	for name, member := range a.Attributes {
		if object.IsObjectType() && object.HasAttribute(name) {
			member.Type = object.AttributeType(name)
		}
		typeMembers(member)
	}
}

func (f filler) function(s *tfschema.Schema, from *tfprotov6.Function) {
	s.Docs = tfschema.Docs{Description: from.Description, Deprecated: from.DeprecationMessage != "", DeprecationMessage: from.DeprecationMessage}
	to := s.Function
	if to.Summary = from.Summary; from.Return != nil {
		to.Return = ctyType(from.Return.Type)
	}
	parameter := func(to *tfschema.Parameter, from *tfprotov6.FunctionParameter) {
		if to != nil && from != nil {
			to.Name, to.Description, to.Nullable, to.Type = from.Name, from.Description, from.AllowNullValue, ctyType(from.Type)
		}
	}
	for i := range min(len(to.Parameters), len(from.Parameters)) {
		parameter(to.Parameters[i], from.Parameters[i])
	}
	parameter(to.Variadic, from.VariadicParameter)
}

// ctyType returns a type as Terraform has it. A missing part is dynamic, and a missing type is none.
func ctyType(t tftypes.Type) cty.Type {
	part := func(t tftypes.Type) cty.Type {
		if t == nil {
			return cty.DynamicPseudoType
		}
		return ctyType(t)
	}
	switch t := t.(type) {
	case nil:
		return cty.NilType
	case tftypes.List:
		return cty.List(part(t.ElementType))
	case tftypes.Set:
		return cty.Set(part(t.ElementType))
	case tftypes.Map:
		return cty.Map(part(t.ElementType))
	case tftypes.Tuple:
		parts := make([]cty.Type, len(t.ElementTypes))
		for i, element := range t.ElementTypes {
			parts[i] = part(element)
		}
		return cty.Tuple(parts)
	case tftypes.Object:
		parts := make(map[string]cty.Type, len(t.AttributeTypes))
		for name, attribute := range t.AttributeTypes {
			parts[name] = part(attribute)
		}
		optional := slices.DeleteFunc(slices.Collect(maps.Keys(t.OptionalAttributes)), func(name string) bool {
			_, exists := parts[name]
			return !exists
		})
		return cty.ObjectWithOptionalAttrs(parts, optional)
	}
	switch {
	case t.Is(tftypes.String):
		return cty.String
	case t.Is(tftypes.Number):
		return cty.Number
	case t.Is(tftypes.Bool):
		return cty.Bool
	default:
		return cty.DynamicPseudoType
	}
}
