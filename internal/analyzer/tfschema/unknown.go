package tfschema

import (
	"cmp"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
)

// A Gap tells why a value is unknown. Many values may share one.
type Gap struct {
	// Message says what could not be told, and Cure what to do about it.
	Message, Cure string
	Position      filepos.Position
}

// Unknown has the facts of one node that could not be told.
type Unknown map[Fact]*Gap

// Gap returns why a fact is unknown, or nil if it is known.
func (u Unknown) Gap(fact Fact) *Gap { return cmp.Or(u[FactAll], u[fact]) }

// Mark records that a fact is unknown, unless gap is nil. The first gap stays.
func (u *Unknown) Mark(fact Fact, gap *Gap) {
	if gap == nil || (*u)[fact] != nil {
		return
	}
	if *u == nil {
		*u = Unknown{}
	}
	(*u)[fact] = gap
}

// Without returns a copy of u in which some facts are known.
func (u Unknown) Without(facts ...Fact) (rest Unknown) {
	for fact, gap := range u {
		if !slices.Contains(facts, fact) {
			rest.Mark(fact, gap)
		}
	}
	return rest
}

// A Fact names a field of a node. Its text is the field's key in JSON.
type Fact string

// The facts that Terraform's JSON has.
const (
	// FactAll is the whole node, and all below it.
	FactAll Fact = "*"
	// FactAttributes is whether the node has more attributes and blocks than it shows.
	FactAttributes Fact = "attributes"
	// FactForm comes only with FactAll, and adds that the node may be an attribute or a block.
	FactForm Fact = "form"

	FactDescription        Fact = "description"
	FactMarkdown           Fact = "description_kind"
	FactDeprecated         Fact = "deprecated"
	FactDeprecationMessage Fact = "deprecation_message"
	FactVersion            Fact = "version"
	FactIdentity           Fact = "identity"

	FactType      Fact = "type"
	FactNesting   Fact = "nesting_mode"
	FactRequired  Fact = "required"
	FactOptional  Fact = "optional"
	FactComputed  Fact = "computed"
	FactSensitive Fact = "sensitive"
	FactWriteOnly Fact = "write_only"
	FactMinItems  Fact = "min_items"
	FactMaxItems  Fact = "max_items"

	FactSummary    Fact = "summary"
	FactParameters Fact = "parameters"
	FactVariadic   Fact = "variadic_parameter"
	FactReturn     Fact = "return_type"
	FactName       Fact = "name"
	FactNullable   Fact = "is_nullable"
)

// The extended facts.
const (
	FactImportable   Fact = "importable"
	FactUpgraders    Fact = "upgraders"
	FactModifiesPlan Fact = "modifies_plan"

	FactReplaces       Fact = "replaces"
	FactDefault        Fact = "default"
	FactDefaultEnv     Fact = "default_env"
	FactSuppressesDiff Fact = "suppresses_diff"
	FactPlanModifiers  Fact = "plan_modifiers"
	FactConflictsWith  Fact = "conflicts_with"
	FactRequiredWith   Fact = "required_with"
	FactExactlyOneOf   Fact = "exactly_one_of"
	FactAtLeastOneOf   Fact = "at_least_one_of"

	// These are facts of [Constraints].

	FactOneOf      Fact = "one_of"
	FactNoneOf     Fact = "none_of"
	FactRange      Fact = "range"
	FactLength     Fact = "length"
	FactItems      Fact = "items"
	FactPatterns   Fact = "patterns"
	FactValidators Fact = "validators"
)
