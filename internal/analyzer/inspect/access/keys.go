package access

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/internal/analyzer/inspect/schemas"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/offer"
	"github.com/tfreg/tfreg/internal/library/typename"
)

// A node is an object of a schema: its attributes, and what is unknown of it.
type node struct {
	tfschema.Unknown
	attributes tfschema.Attributes
	part       inventory.Part
}

// rootNode returns the root of the schema that a use is of. Nothing is known of an identity that a type lacks.
func rootNode(unit *schemas.Unit, u use) node {
	root := node{unit.Tree.Unknown, unit.Tree.Attributes, inventory.Part{Kind: unit.Kind, Name: unit.Name}}
	if id := unit.Tree.Identity; u.isIdentity && id != nil {
		root.Unknown, root.attributes, root.part.Schema = id.Unknown, id.Attributes, offer.IdentitySchema
	} else if u.isIdentity {
		return node{Unknown: tfschema.Unknown{tfschema.FactAll: {}}}
	}
	return root
}

// child returns the node of an attribute, which need not exist.
func (n node) child(name string) node {
	child := node{part: n.part}
	if child.part.Path = strings.TrimPrefix(n.part.Path+"."+name, "."); n.attributes[name] != nil {
		child.Unknown, child.attributes = n.attributes[name].Unknown, n.attributes[name].Attributes
	}
	return child
}

// checkKey returns what is wrong with a key, or nil if the schema has it or may.
func checkKey(unit *schemas.Unit, u use) *inventory.BadKey {
	n, steps := rootNode(unit, u), []string{u.key}
	if u.inner != "" && n.attributes[u.key] != nil {
		return checkInnerNames(n.child(u.key), n.attributes[u.key], u)
	}
	var attributes map[string]*schema.Schema
	if resource := unit.Replica.SDKv2; resource != nil {
		attributes, steps = resource.Schema, strings.Split(u.key, ".")
	}
	// In SDKv2, an index stands between the name of a block and a name in it.
	for ; n.Gap(tfschema.FactAttributes) == nil; steps = steps[2:] {
		name := steps[0]
		if n.attributes[name] == nil {
			return &inventory.BadKey{Part: n.child(name).part, Key: u.key}
		}
		block := blockOf(attributes[name])
		if n = n.child(name); block == nil || len(steps) < 2 || n.Gap(tfschema.FactType) != nil {
			break
		} else if block.Schema[steps[1]] != nil {
			return &inventory.BadKey{Part: n.child(steps[1]).part, Key: u.key, LacksIndex: true}
		} else if len(steps) == 2 {
			break
		}
		attributes = block.Schema
	}
	return nil
}

// checkInnerNames is checkKey for the rest of a framework path, as far as it leads through nested attributes and blocks.
func checkInnerNames(n node, parent *tfschema.Attribute, u use) *inventory.BadKey {
	for name := range strings.SplitSeq(u.inner, ".") {
		if parent.Form == tfschema.Typed || n.Gap(tfschema.FactAttributes) != nil {
			break
		}
		if parent, n = n.attributes[name], n.child(name); parent == nil {
			return &inventory.BadKey{Part: n.part, Key: u.key + "." + u.inner}
		}
	}
	return nil
}

// nearest returns the attribute that the missing name of a key may be a slip for, or nothing.
func (m misfit) nearest() string {
	siblings, steps := rootNode(m.unit, m.use).attributes, strings.Split(m.badKey.Path, ".")
	if parent := siblings.At(strings.Join(steps[:len(steps)-1], ".")); parent != nil {
		siblings = parent.Attributes
	}
	nearest, _ := typename.Nearest(steps[len(steps)-1], slices.Collect(maps.Keys(siblings)))
	return nearest
}

// blockOf returns the objects that a list or a set holds, or nil.
func blockOf(s *schema.Schema) *schema.Resource {
	if s == nil || s.Type != schema.TypeList && s.Type != schema.TypeSet {
		return nil
	}
	block, _ := s.Elem.(*schema.Resource)
	return block
}
