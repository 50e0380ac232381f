package rules

import (
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// UnknownType finds an example that uses a type which is not served.
var UnknownType = &Rule{
	Name:     "unknown-type",
	Severity: Warning,
	Needs:    inventory.Examples | inventory.Pages,
	Summary:  "An example uses a type that the provider does not serve.",
	Doc: `Examples become a provider's documentation, and they outlive renamed and removed
types. The rule reads the .tf, .tofu, .tf.json, .tofu.json and .tfquery.hcl files
under the examples folder that is nearest to the main package, within its module.
A provider that is itself in an examples folder has the files of its own folder.
It also reads the blocks of configuration in the pages that stray-page reads,
and in the index page.

It reports each block whose type has the provider's prefix, in any case, and is
not served as that kind. The type of an import block is that of its "to". Outside
JSON, it also reports each call of an unserved provider function. It passes over a
block that picks another provider with the provider argument, and over a kind whose
list is incomplete. Of a file with a syntax error it reads as much as parses.

The slip may be in the registration. If nothing else spells a served name, and a
page or the implementation's Go name agrees with the example, then the one finding
is at the registration.

Correct the name or delete the example. For a type that is served only on
request, select that variant with --env or --tags.`,
	check: func(p *pass) {
		for _, m := range p.manuals() {
			// A stray page is one fault, however often its examples use its type.
			strays := map[string]inventory.Key{}
			for _, stray := range m.Strays {
				strays[stray.Position.File] = stray.Key
			}
			p.reportUnserved(m, slices.DeleteFunc(slices.Clone(m.Unserved), func(use inventory.Use) bool {
				return strays[use.Position.File] == use.Key && p.runs(strayPage)
			}), "example")
		}
	},
}
