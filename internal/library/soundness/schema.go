package soundness

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/offer"
)

// validatedAtLoad reports whether Terraform runs its InternalValidate on the schema when
// it loads the provider. It doesn't for the provider's own schemas, actions and
// state stores, so there only what breaks on use is a fault.
func validatedAtLoad(at offer.Place) bool {
	switch at.Kind {
	case kind.Resource, kind.DataSource, kind.EphemeralResource, kind.ListResource:
		return true
	default:
		return false
	}
}

// contents tells what a block or nested attribute holds, at any depth.
type contents struct{ dynamic, writeOnly bool }

func (c *contents) add(other contents) {
	c.dynamic = c.dynamic || other.dynamic
	c.writeOnly = c.writeOnly || other.writeOnly
}

func (c checker) schema(at offer.Place, schema *tfprotov6.Schema) {
	if schema == nil {
		return
	}
	if at.Kind == kind.Resource || at.Kind == kind.DataSource || at.Schema == offer.ConfigSchema {
		c.version(at, schema.Version)
	}
	c.block(at, schema.Block)
	if schema.Block != nil {
		c.reservedNames(at, schema.Block.Attributes)
	}
}

// metaArguments returns the arguments that Terraform takes for itself, in the
// block of configuration that the schema at root describes.
func metaArguments(root offer.Place) []string {
	switch {
	case root.Schema == offer.ConfigSchema:
		return []string{"alias", "count", "depends_on", "for_each", "source", "version"}
	case root.Kind == kind.Resource, root.Kind == kind.DataSource, root.Kind == kind.EphemeralResource:
		return []string{"count", "depends_on", "for_each", "provider"}
	default: // The others are configured in a block of their own.
		return nil
	}
}

func (c checker) reservedNames(root offer.Place, attributes []*tfprotov6.SchemaAttribute) {
	reserved := metaArguments(root)
	for _, a := range attributes {
		if a != nil && a.Required && slices.Contains(reserved, a.Name) {
			c.unsoundOnce(root.Child(a.Name), "the attribute is Required, but Terraform takes an argument of this name for itself", "rename it")
		}
	}
}

func (c checker) deprecation(at offer.Place, deprecated bool, message string) {
	if message != "" && !deprecated && validatedAtLoad(at) {
		c.unsound(at, "DeprecationMessage is set, but Deprecated is not", "set Deprecated, or remove the message")
	}
}

func (c checker) version(at offer.Place, version int64) {
	if version < 0 {
		c.unsound(at, fmt.Sprintf("the schema's version is %d", version), "count versions from 0")
	}
}

func (c checker) block(at offer.Place, block *tfprotov6.SchemaBlock) contents {
	if block == nil {
		c.unsound(at, "Block is nil", "set it, even if it is empty")
		return contents{}
	}
	c.deprecation(at, block.Deprecated, block.DeprecationMessage)
	held := c.attributes(at, block.Attributes)
	for _, nested := range block.BlockTypes {
		if nested == nil {
			c.unsound(at, "BlockTypes holds a nil", "remove it")
			continue
		}
		at := at.Child(nested.TypeName)
		for _, a := range block.Attributes {
			if a != nil && a.Name == nested.TypeName {
				c.unsound(at, "an attribute and a block have this name", "remove or rename one")
			}
		}
		held.add(c.nestedBlock(at, nested))
	}
	return held
}

// blockName is what Terraform demands of a block's name. It demands nothing of
// an attribute's.
var blockName = regexp.MustCompile(`^[a-z0-9_]+$`)

func (c checker) nestedBlock(at offer.Place, block *tfprotov6.SchemaNestedBlock) contents {
	held := c.block(at, block.Block)

	var limitsFit bool
	var limitsFix string
	switch least, most := block.MinItems, block.MaxItems; block.Nesting {
	case tfprotov6.SchemaNestedBlockNestingModeSingle:
		limitsFit, limitsFix = least == most && (least == 0 || least == 1), "make both 0, or both 1"
	case tfprotov6.SchemaNestedBlockNestingModeList, tfprotov6.SchemaNestedBlockNestingModeSet:
		limitsFit, limitsFix = least >= 0 && (most == 0 || most >= least), "make MinItems at least 0, and MaxItems 0 or at least MinItems"
	case tfprotov6.SchemaNestedBlockNestingModeMap, tfprotov6.SchemaNestedBlockNestingModeGroup:
		limitsFit, limitsFix = least == 0 && most == 0, "make both 0"
	default:
		c.unsound(at, "the block has no valid nesting mode", "set Nesting")
		return held
	}
	if !validatedAtLoad(at) {
		return held
	}

	if !limitsFit {
		c.unsound(at, fmt.Sprintf("MinItems %d and MaxItems %d don't suit nesting mode %s", block.MinItems, block.MaxItems, block.Nesting), limitsFix)
	}
	if !blockName.MatchString(block.TypeName) {
		c.unsoundOnce(at, "a block's name can hold only lower-case letters, digits and underscores", "rename it")
	}
	if block.Nesting == tfprotov6.SchemaNestedBlockNestingModeSet {
		c.set(at, held)
	}
	return held
}

func (c checker) set(at offer.Place, held contents) {
	if held.dynamic {
		c.unsoundOnce(at, "the set holds an attribute of dynamic type", "make it a list, or give the attribute a fixed type")
	}
	if held.writeOnly {
		c.unsoundOnce(at, "the set holds a write-only attribute", "make it a list, or move the attribute out")
	}
}

func (c checker) attributes(parent offer.Place, attributes []*tfprotov6.SchemaAttribute) (held contents) {
	for _, a := range attributes {
		if a == nil {
			c.unsound(parent, "Attributes holds a nil", "remove it")
			continue
		}
		at := parent.Child(a.Name)
		c.flags(at, a)
		c.deprecation(at, a.Deprecated, a.DeprecationMessage)
		c.elementTypes(at, "the attribute", a.Type)
		held.add(contents{dynamic: hasDynamic(a.Type), writeOnly: a.WriteOnly})

		switch {
		case a.Type == nil && a.NestedType == nil:
			c.unsound(at, "the attribute has no type", "set Type or NestedType")
		case a.Type != nil && a.NestedType != nil:
			c.unsound(at, "both Type and NestedType are set", "remove one")
		}
		if a.NestedType != nil {
			held.add(c.nestedAttribute(at, a.NestedType))
		}
	}
	return held
}

func (c checker) flags(at offer.Place, a *tfprotov6.SchemaAttribute) {
	if !a.Required && !a.Optional && !a.Computed && (validatedAtLoad(at) || c.Framework) {
		c.unsound(at, "none of Required, Optional and Computed is set", "set one, or Optional with Computed")
	}
	if a.Required && a.Optional && (validatedAtLoad(at) || a.WriteOnly && c.Framework) {
		c.unsound(at, "both Required and Optional are set", "remove one")
	}
	if a.Required && a.Computed && validatedAtLoad(at) {
		c.unsound(at, "both Required and Computed are set", "remove Computed, or use Optional with Computed")
	}
	if a.WriteOnly && a.Computed {
		c.unsound(at, "both WriteOnly and Computed are set", "remove Computed: a write-only value is never stored")
	}
}

func (c checker) nestedAttribute(at offer.Place, object *tfprotov6.SchemaObject) contents {
	if c.Protocol5 {
		c.Report(at, offer.NeedsProtocol6, "protocol 5 has no nested attributes", "serve protocol 6, or use a block or an attribute of object type")
	}
	held := c.attributes(at, object.Attributes)
	if !validatedAtLoad(at) {
		return held
	}
	switch object.Nesting {
	case tfprotov6.SchemaObjectNestingModeSingle, tfprotov6.SchemaObjectNestingModeList, tfprotov6.SchemaObjectNestingModeMap:
	case tfprotov6.SchemaObjectNestingModeSet:
		c.set(at, held)
	default:
		c.unsound(at, "the nested attribute has no valid nesting mode", "set Nesting")
	}
	return held
}
