package schemadiff

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// sdkv2 is the name of the SDK whose habits a comparison has to see through.
const sdkv2 = "sdkv2"

// An attribute is an attribute or a block of one side as its users see it, whichever
// SDK declares it. The root of a schema is one too.
type attribute struct {
	tfschema.Attribute
	path     string
	parent   *attribute
	children map[string]*attribute
	// isSDKv2 says that the type is known to be served by SDKv2.
	isSDKv2 bool
	// isImplied says that it is only a field of its parent's object type, with no flags of its own.
	isImplied bool
}

func (c *comparison) root(s *tfschema.Schema) *attribute {
	root := &attribute{isSDKv2: s.SDK == sdkv2}
	root.Attribute = tfschema.Attribute{Unknown: s.Unknown, Form: tfschema.Block, Required: true, Attributes: s.Attributes}
	c.addChildren(root)
	// SDKv2 calls the id that it adds optional, and refuses a configuration that sets it.
	if id := root.children["id"]; id != nil && isAddedID(id, s) {
		id.Optional = false
	}
	return root
}

func isAddedID(id *attribute, s *tfschema.Schema) bool {
	mayBeSDKv2 := s.SDK == sdkv2 || s.SDK == ""
	isDeclared := id.Position.File != "" && id.Position != s.Position
	return mayBeSDKv2 && id.Optional && id.Computed && !isDeclared
}

func (c *comparison) addChildren(parent *attribute) {
	declared := parent.Attributes
	implied := parent.Form == tfschema.Typed && (len(declared) == 0 || !c.extended)
	if implied {
		declared = fieldsOf(parent.Type)
	}
	if len(declared) == 0 {
		return
	}
	parent.children = make(map[string]*attribute, len(declared))
	for name, a := range declared {
		child := &attribute{Attribute: *a, path: name, parent: parent, isSDKv2: parent.isSDKv2, isImplied: implied}
		if parent.path != "" {
			child.path = parent.path + "." + name
		}
		if a.Form == tfschema.Block {
			// Without extended facts, only the least count tells that a block is required.
			child.Required = a.MinItems > 0 || a.Required && c.extended
			child.Optional = !child.Required
			child.Computed, child.Sensitive, child.WriteOnly = a.Computed && c.extended, a.Sensitive && c.extended, a.WriteOnly && c.extended
		}
		c.addChildren(child)
		if child.isBlockOfOutputs() {
			child.Optional, child.Computed = false, true
		}
		if child.isSDKv2 && !child.isPrimitive() {
			child.Default, child.DefaultEnv = "", nil // SDKv2 plans with no default of a collection.
		}
		parent.children[name] = child
	}
}

// isBlockOfOutputs reports whether the attribute is an optional block in which nothing can be set.
// Under protocol 5 that is the framework's only way to describe read-only objects.
func (a *attribute) isBlockOfOutputs() bool {
	if a.Form != tfschema.Block || a.Required || len(a.children) == 0 || a.Gap(tfschema.FactAttributes) != nil {
		return false
	}
	return !a.hasChild((*attribute).isSettable)
}

func (a *attribute) hasChild(is func(*attribute) bool) bool {
	for _, child := range a.children {
		if is(child) {
			return true
		}
	}
	return false
}

func (a *attribute) isPrimitive() bool {
	return a.Form == tfschema.Typed && (a.Type == cty.NilType || a.Type.IsPrimitiveType())
}

// fieldsOf returns the fields of the objects in a type as attributes.
func fieldsOf(t cty.Type) tfschema.Attributes {
	for t != cty.NilType && t.IsCollectionType() {
		t = t.ElementType()
	}
	if t == cty.NilType || !t.IsObjectType() {
		return nil
	}
	fields := tfschema.Attributes{}
	for name, field := range t.AttributeTypes() {
		fields[name] = &tfschema.Attribute{Type: field, Optional: true}
	}
	return fields
}

// about returns the subject for an attribute of the head, given what the base does not know of it.
func (s *schemaPair) about(a *attribute, unknownInBase tfschema.Unknown) *subject {
	// An attribute with no line of its own is at the nearest one that has.
	placed := a
	for placed.Position.File == "" && placed.parent != nil {
		placed = placed.parent
	}
	return s.part(a.noun(), a.path, placed.Position, sides{unknownInBase, a.Unknown})
}

func (a *attribute) noun() string {
	if a.Form == tfschema.Block {
		return "block"
	}
	return "attribute"
}

// isConfigurable reports whether a configuration may be able to set the attribute.
func (a *attribute) isConfigurable() bool {
	return a.isSettable() && (a.parent == nil || a.parent.isConfigurable())
}

// isSettable is isConfigurable by the attribute's own flags alone.
func (a *attribute) isSettable() bool {
	return a.Required || a.Optional || a.Gap(tfschema.FactRequired) != nil || a.Gap(tfschema.FactOptional) != nil
}

// holds reports whether is holds for the attribute or for one that it is inside.
func (a *attribute) holds(is func(*attribute) bool) bool {
	return a != nil && (is(a) || a.parent.holds(is))
}

// index adds all that is inside the attribute to a map by path, and returns the map.
func (a *attribute) index(byPath map[string]*attribute) map[string]*attribute {
	for _, child := range a.children {
		byPath[child.path] = child
		child.index(byPath)
	}
	return byPath
}
