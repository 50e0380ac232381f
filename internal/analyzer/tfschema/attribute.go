package tfschema

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
)

// Attributes are the attributes and the blocks of one object, by name. If the
// object's [FactAttributes] is unknown, it may have more than these.
type Attributes map[string]*Attribute

// All yields the attributes at every depth, parents first and sorted by name.
// A path joins the names with dots: "door.width".
func (as Attributes) All() iter.Seq2[string, *Attribute] {
	return func(yield func(string, *Attribute) bool) { as.walk("", yield) }
}

// At returns the attribute at a path, or nil.
func (as Attributes) At(path string) (a *Attribute) {
	for name := range strings.SplitSeq(path, ".") {
		if a = as[name]; a == nil {
			return nil
		}
		as = a.Attributes
	}
	return a
}

func (as Attributes) walk(prefix string, yield func(string, *Attribute) bool) bool {
	for _, name := range slices.Sorted(maps.Keys(as)) {
		a := as[name]
		if !yield(prefix+name, a) || len(a.Attributes) > 0 && !a.Attributes.walk(prefix+name+".", yield) {
			return false
		}
	}
	return true
}

// An Attribute is an attribute or a nested block. With [FactAll] unknown,
// nothing is known of it, not even that it exists.
type Attribute struct {
	Unknown
	Docs
	Form Form
	// Type is set for the form Typed, and Nesting for the other two.
	Type    cty.Type
	Nesting Nesting
	// Attributes are those of a Nested attribute or a Block. As an extended fact, a
	// Typed attribute has them too if its provider describes the objects in it.
	Attributes Attributes

	// Terraform is not told these of a Block, so there they are extended facts.
	// A Block that is not Required is Optional.
	Required, Optional, Computed, Sensitive, WriteOnly bool
	// MinItems and MaxItems are the limits on a Block that Terraform itself
	// enforces, or 0. Constraints has those that the provider enforces.
	MinItems, MaxItems int64

	// The rest are extended facts.

	// Position is the attribute's name where it is declared. It is zero for what an SDK adds by itself.
	Position filepos.Position
	Replaces Replacement
	// Default is the value when the configuration has none, on a machine where
	// none of the variables in DefaultEnv is set.
	Default    Value
	DefaultEnv []string
	// SuppressesDiff says that the provider may take two different values to be the same.
	SuppressesDiff bool
	// Suppressors names the functions or the custom type that do so, sorted.
	Suppressors []string
	// PlanModifiers names the plan modifiers that the facts above do not cover, sorted.
	PlanModifiers []string
	// Constraints is nil if any value of the right type is allowed.
	Constraints *Constraints
	Relations
}

// A Form is the way in which an attribute is declared to Terraform.
type Form uint8

// The forms.
const (
	// Typed is an attribute with a type: name = value.
	Typed Form = iota
	// Nested is an attribute with attributes of its own: name = { ... }.
	Nested
	// Block is a nested block: name { ... }.
	Block
)

// Nesting tells how many objects a nested attribute or block holds, and in what.
type Nesting string

// The nestings, as Terraform's JSON spells them.
const (
	Single Nesting = "single"
	Group  Nesting = "group"
	List   Nesting = "list"
	Set    Nesting = "set"
	Map    Nesting = "map"
)

// A Replacement tells when a change to an attribute replaces its resource.
// A greater one replaces it in more cases.
type Replacement uint8

// The replacements.
const (
	Never Replacement = iota
	// Sometimes leaves the decision to the provider's code.
	Sometimes
	// IfConfigured replaces unless the attribute is taken out of the configuration.
	IfConfigured
	Always
)

// Relations tie an attribute to others. Each other one is a path from the root of
// the schema, as [Attributes.All] gives it. All lists are sorted. A conflict
// or a group shows on each attribute that has a part in it, wherever it was declared.
type Relations struct {
	// ConflictsWith must not be set along with this attribute, and RequiredWith must.
	ConflictsWith, RequiredWith []string
	// ExactlyOneOf and AtLeastOneOf are groups, each of which has this attribute too.
	ExactlyOneOf, AtLeastOneOf [][]string
}
