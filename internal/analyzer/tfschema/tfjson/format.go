// Package tfjson writes and reads schemas in the JSON of `terraform providers schema -json`.
//
// regcheck adds two things to that format. The top-level key "unresolved" points
// at each value that is unknown, and a node's key "extended" holds its extended
// facts. docs/schema.md describes both.
package tfjson

import (
	"encoding/json"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
)

const formatVersion = "1.0"

// The keys that pointers pass through.
const (
	keyProvider   = "provider"
	keyIdentities = "resource_identity_schemas"
	keyBlock      = "block"
	keyAttributes = "attributes"
	keyBlocks     = "block_types"
	keyNested     = "nested_type"
	keyExtended   = "extended"
	keyRules      = "constraints"
	keyElements   = "elements"
	keyKeys       = "keys"
	// keyMore ends a pointer that stands for an object's further members.
	keyMore = "-"
)

// sectionOf returns the key under which a provider has the types of a kind.
func sectionOf(k kind.Kind) string {
	if k == kind.Function {
		return "functions"
	}
	return string(k) + "_schemas"
}

// identityKeys has the keys of the two facts that an identity's attributes spell in their own way.
var identityKeys = map[tfschema.Fact]string{
	tfschema.FactRequired: "required_for_import",
	tfschema.FactOptional: "optional_for_import",
}

var replacementNames = []string{
	tfschema.Never: "", tfschema.Sometimes: "sometimes", tfschema.IfConfigured: "if_configured", tfschema.Always: "always",
}

// The types below have their fields in Terraform's order, so that the output is the same text.

type unresolved struct {
	// Provider is set only in a document with several providers.
	Provider string           `json:"provider,omitempty"`
	Pointer  string           `json:"pointer"`
	Message  string           `json:"message"`
	Cure     string           `json:"cure"`
	Position filepos.Position `json:"position"`
}

// A schema is that of any type, identity or function, which each use some of the fields.
type schema struct {
	Version    *int64                `json:"version,omitempty"`
	Block      *block                `json:"block,omitempty"`
	Attributes map[string]*attribute `json:"attributes,omitempty"`

	Description        string          `json:"description,omitempty"`
	Summary            string          `json:"summary,omitempty"`
	DeprecationMessage string          `json:"deprecation_message,omitempty"`
	ReturnType         json.RawMessage `json:"return_type,omitempty"`
	Parameters         []*parameter    `json:"parameters,omitempty"`
	VariadicParameter  *parameter      `json:"variadic_parameter,omitempty"`

	Extended *schemaExtension `json:"extended,omitempty"`
}

type schemaExtension struct {
	SDK          string           `json:"sdk,omitempty"`
	Position     filepos.Position `json:"position,omitzero"`
	Importable   bool             `json:"importable,omitempty"`
	Upgraders    []int64          `json:"upgraders,omitempty"`
	ModifiesPlan bool             `json:"modifies_plan,omitempty"`
	Validators   []string         `json:"validators,omitempty"`
}

type docs struct {
	Description        string `json:"description,omitempty"`
	DescriptionKind    string `json:"description_kind,omitempty"`
	Deprecated         bool   `json:"deprecated,omitempty"`
	DeprecationMessage string `json:"deprecation_message,omitempty"`
}

type flags struct {
	Required  bool `json:"required,omitempty"`
	Optional  bool `json:"optional,omitempty"`
	Computed  bool `json:"computed,omitempty"`
	Sensitive bool `json:"sensitive,omitempty"`
	WriteOnly bool `json:"write_only,omitempty"`
}

type block struct {
	Attributes map[string]*attribute `json:"attributes,omitempty"`
	BlockTypes map[string]*blockType `json:"block_types,omitempty"`
	docs
}

type blockType struct {
	NestingMode tfschema.Nesting    `json:"nesting_mode,omitempty"`
	Block       *block              `json:"block,omitempty"`
	MinItems    int64               `json:"min_items,omitempty"`
	MaxItems    int64               `json:"max_items,omitempty"`
	Extended    *attributeExtension `json:"extended,omitempty"`
}

type attribute struct {
	Type       json.RawMessage `json:"type,omitempty"`
	NestedType *nestedType     `json:"nested_type,omitempty"`
	docs
	flags
	RequiredForImport bool                `json:"required_for_import,omitempty"`
	OptionalForImport bool                `json:"optional_for_import,omitempty"`
	Extended          *attributeExtension `json:"extended,omitempty"`
}

type nestedType struct {
	Attributes  map[string]*attribute `json:"attributes,omitempty"`
	NestingMode tfschema.Nesting      `json:"nesting_mode,omitempty"`
}

type parameter struct {
	Name        string              `json:"name,omitempty"`
	Description string              `json:"description,omitempty"`
	IsNullable  bool                `json:"is_nullable,omitempty"`
	Type        json.RawMessage     `json:"type,omitempty"`
	Extended    *attributeExtension `json:"extended,omitempty"`
}

type attributeExtension struct {
	Position filepos.Position `json:"position,omitzero"`
	// flags are those of a block.
	flags
	Replaces       string          `json:"replaces,omitempty"`
	Default        json.RawMessage `json:"default,omitempty"`
	DefaultEnv     []string        `json:"default_env,omitempty"`
	SuppressesDiff bool            `json:"suppresses_diff,omitempty"`
	Suppressors    []string        `json:"suppressors,omitempty"`
	PlanModifiers  []string        `json:"plan_modifiers,omitempty"`
	Constraints    *constraints    `json:"constraints,omitempty"`
	ConflictsWith  []string        `json:"conflicts_with,omitempty"`
	RequiredWith   []string        `json:"required_with,omitempty"`
	ExactlyOneOf   [][]string      `json:"exactly_one_of,omitempty"`
	AtLeastOneOf   [][]string      `json:"at_least_one_of,omitempty"`
	// Attributes describe the objects inside an attribute that has a type.
	Attributes map[string]*attribute `json:"attributes,omitempty"`
}

type constraints struct {
	OneOf      []json.RawMessage `json:"one_of,omitzero"`
	IgnoreCase bool              `json:"ignore_case,omitempty"`
	NoneOf     []json.RawMessage `json:"none_of,omitempty"`
	Integer    bool              `json:"integer,omitempty"`
	Is32Bit    bool              `json:"is_32_bit,omitempty"`
	Range      tfschema.Bounds   `json:"range,omitzero"`
	Length     tfschema.Bounds   `json:"length,omitzero"`
	Items      tfschema.Bounds   `json:"items,omitzero"`
	Patterns   []string          `json:"patterns,omitempty"`
	Validators []string          `json:"validators,omitempty"`
	Elements   *constraints      `json:"elements,omitempty"`
	Keys       *constraints      `json:"keys,omitempty"`
}
