package rules

import (
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// UnknownType finds an example that uses a type which is not served.
var UnknownType = &Rule{
	Name:     "unknown-type",
	Severity: Warning,
	Needs:    inventory.ExampleUses,
	Summary:  "An example uses a type that the provider does not serve.",
	Doc: `Examples become a provider's documentation, and they outlive renamed and removed
types. The rule reads the .tf, .tofu and .tfquery.hcl files under the examples
folder that is nearest to the main package, within its module. A provider that is
itself in an examples folder has the files of its own folder.

It reports each block whose type has the provider's prefix and is not served as
that kind, and each call of an unserved provider function. It passes over a block
that picks another provider with the provider argument, and over a kind whose list
is incomplete. Of a file with a syntax error it reads as much as parses.

Correct the name or delete the example. For a type that is served only on
request, select that variant with --env or --tags.`,
	check: func(p *pass) {
		byPackage := map[string]inventory.Provider{}
		for _, provider := range p.Providers {
			byPackage[provider.Package] = provider
		}
		for _, examples := range p.Examples {
			var owners []inventory.Provider
			for _, pkg := range examples.Providers {
				if provider, ok := byPackage[pkg]; ok {
					owners = append(owners, provider)
				}
			}
			if len(owners) > 0 {
				reportUnserved(p, examples.Unserved, owners)
			}
		}
	},
}

func reportUnserved(p *pass, uses []inventory.Use, owners []inventory.Provider) {
	served := namesOf(owners...)
	cure := "correct or delete the example"
	if slices.ContainsFunc(owners, func(o inventory.Provider) bool { return len(o.Env) > 0 }) {
		cure += ", unless a variable turns the type on: then pass it with --env"
	}
	for _, use := range uses {
		message := "the provider serves no " + use.Kind.Describe(use.Name)
		if others := kindsOf(use.Name, served); others != "" {
			message += "; it serves that name as: " + others
		}
		p.report(Finding{
			Message: message, Kind: use.Kind, Name: use.Name, Position: use.Position,
			Cure: served[use.Kind].suggest(use.Name) + cure,
		})
	}
}

func kindsOf(name string, lists map[kind.Kind]names) string {
	var nouns []string
	for _, info := range kind.All() {
		if lists[info.Kind].has(name) {
			nouns = append(nouns, info.Noun)
		}
	}
	return strings.Join(nouns, ", ")
}
