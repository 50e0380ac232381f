// Package tfschema is a provider's schemas as one tree of plain data, which knows no SDK.
//
// The tree has all that `terraform providers schema -json` prints, and the
// extended facts that it leaves out, such as defaults and allowed values.
//
// Any value may be unknown. Each node embeds an [Unknown] that says which of its
// fields are, and why. An unknown field holds its zero value, so ask before
// trusting one:
//
//	if gap := attribute.Gap(tfschema.FactDefault); gap != nil {
//		// gap.Message says why attribute.Default could not be told.
//	}
package tfschema

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A Provider is all the schemas of one provider.
type Provider struct {
	// Address is the provider's key in Terraform's JSON: "registry.terraform.io/acme/campus".
	Address string
	// Extended says that the extended facts are filled in. Without it they are
	// all zero, and no gap marks them.
	Extended bool
	// Config is the schema of the provider block.
	Config *Schema
	// Types has each type's schema, by kind and name.
	Types map[kind.Kind]map[string]*Schema
	// Incomplete has the kinds that may have more types than Types shows.
	Incomplete map[kind.Kind]*Gap
}

// All returns the provider block's schema and every type's, in no order. A nil provider has none.
func (p *Provider) All() []*Schema {
	if p == nil {
		return nil
	}
	all := []*Schema{p.Config}
	for _, types := range p.Types {
		all = slices.AppendSeq(all, maps.Values(types))
	}
	return all
}

// Add puts a type's schema into p.
func (p *Provider) Add(k kind.Kind, name string, s *Schema) {
	if p.Types == nil {
		p.Types = map[kind.Kind]map[string]*Schema{}
	}
	if p.Types[k] == nil {
		p.Types[k] = map[string]*Schema{}
	}
	p.Types[k][name] = s
}

// A Schema describes one type, or the provider block. With [FactAll] unknown,
// the type exists and nothing else is known of it.
type Schema struct {
	Unknown
	Docs
	Version int64
	// Attributes has the attributes and the blocks. A function has none.
	Attributes Attributes
	// Identity is nil unless the type is a resource that has one.
	Identity *Identity
	// Function is nil unless the type is a function.
	Function *Function

	// The rest are extended facts.

	// SDK is "framework", "sdkv2" or "protocol".
	SDK string
	// Position is the type's implementation.
	Position   filepos.Position
	Importable bool
	// Upgraders are the older versions whose state the resource upgrades, sorted.
	Upgraders []int64
	// ModifiesPlan says that the resource has code of its own that sees the whole
	// plan. It may replace the resource, or hide a change, where no attribute says so.
	ModifiesPlan bool
	// Validators names the validators of the whole configuration that no attribute's Relations cover, sorted.
	// With FactValidators unknown, any attribute may have further Relations.
	Validators []string
}

// Docs is what a schema or an attribute tells its users.
type Docs struct {
	Description string
	// Markdown says that Description is Markdown, and not plain text.
	Markdown   bool
	Deprecated bool
	// DeprecationMessage is empty if the provider's SDK is too old to send it.
	DeprecationMessage string
}

// An Identity is the attributes that identify a resource. Their Required and
// Optional say whether an import needs them.
type Identity struct {
	Unknown
	Version    int64
	Attributes Attributes
	// Upgraders, an extended fact, are the older versions that the resource upgrades, sorted.
	Upgraders []int64
}

// A Function is the signature of a provider-defined function.
type Function struct {
	Unknown
	Summary    string
	Parameters []*Parameter
	// Variadic is the last parameter, if it takes any number of arguments.
	Variadic *Parameter
	Return   cty.Type
}

// A Parameter is one parameter of a function.
type Parameter struct {
	Unknown
	Name, Description string
	Type              cty.Type
	Nullable          bool

	// The rest are extended facts.

	Position    filepos.Position
	Constraints *Constraints
}
