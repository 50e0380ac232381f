package oracle_test

import (
	"fmt"
	"strings"

	"github.com/tfreg/tfreg/internal/library/kind"
)

// A schemaPlace is where in a schema a site is. The zero value is outside any.
type schemaPlace struct {
	// Part names the ways to write an entry's value, such as "sdk-attribute".
	Part string
	// Owner is the framework's package for what has the schema: "resource", "provider".
	Owner string
	// Level counts the maps of attributes around the site, and the collections around a type.
	Level int
	// Target is an expression that an "edit" changes.
	Target string
	// Suffix ends the name of a "framework-struct": "Attribute", "Parameter" or "Return".
	Suffix string
	// Family is the framework's word for the type of an attribute: "String".
	Family string
}

// Of returns a site for a map, one level down, whose values are written as a part.
func (s *site) Of(part string) *site {
	s.mayPuzzle = s.puzzlesInSchemas && s.Chance(25)
	return s.with(func(c *site) { c.Part, c.Level, c.depth = part, s.Level+1, 5+s.Level })
}

// Confusing is true now and then, if the schemas may use what the engine does not model.
func (s *site) Confusing() bool { return s.puzzlesInSchemas && s.Chance(60) }

// Inner returns a site for the elements of a collection.
func (s *site) Inner() *site { return s.with(func(c *site) { c.Level++ }) }

// Nests is true ever less often as schemas nest, which keeps them small.
func (s *site) Nests() bool { return s.Chance(130 - 45*s.Level) }

func (s *site) partType() string {
	return map[string]string{
		"sdk-attribute":       "*schema.Schema",
		"framework-attribute": s.Schema() + ".Attribute",
		"framework-block":     s.Schema() + ".Block",
		"protocol-attribute":  "*" + s.Proto() + ".SchemaAttribute",
		"protocol-block":      "*" + s.Proto() + ".SchemaNestedBlock",
	}[s.Part]
}

// Schema is the name under which the owner's schema package is imported, and Proto the protocol's package.
func (s *site) Schema() string { return s.Owner + "schema" }
func (s *site) Proto() string  { return fmt.Sprint("tfprotov", s.Protocol) }

// For returns a site for a schema that no kind has, such as the provider's.
func (s *site) For(owner string) *site { return s.with(func(c *site) { c.Owner = owner }) }

// Owners returns a site, with a new name, for each kind that the protocol has.
func (s *site) Owners() (sites []*site) {
	for _, k := range kind.All() {
		if k.Kind != kind.StateStore || s.Protocol == 6 {
			sites = append(sites, s.Entry().with(func(c *site) { c.Kind, c.Owner = &k, k.Package }))
		}
	}
	return sites
}

// SchemaMethod is the name of the method that gives the owner's schema, and SchemaParams are its parameters.
func (s *site) SchemaMethod() string {
	if s.Owner == "list" {
		return "ListResourceConfigSchema"
	}
	return "Schema"
}

func (s *site) SchemaParams() string {
	types := s.Owner + "." + strings.Replace(s.SchemaMethod(), "Config", "", 1)
	return fmt.Sprintf("ctx context.Context, req %sRequest, resp *%[1]sResponse", types)
}

func (s *site) Editing(target string) *site { return s.with(func(c *site) { c.Target = target }) }
func (s *site) As(suffix string) *site      { return s.with(func(c *site) { c.Suffix = suffix }) }
func (s *site) Typed(family string) *site   { return s.with(func(c *site) { c.Family = family }) }

// Lower is the family as the names of the framework's packages spell it.
func (s *site) Lower() string { return strings.ToLower(s.Family) }
