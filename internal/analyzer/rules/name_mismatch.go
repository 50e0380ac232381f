package rules

import (
	"fmt"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// NameMismatch finds a key that its Metadata method contradicts.
var NameMismatch = &Rule{
	Name:     "name-mismatch",
	Severity: Error,
	Summary:  "A tfreg key differs from the name that Metadata gives.",
	Doc: `The framework takes a type's name from its Metadata method, never from a key.
tfreg refuses to serve a provider in which the two disagree.

Make them agree. Or delete the method and embed the helper of that kind, such as
registry.NamedResource, which supplies the name from the key.`,
	check: func(p *pass) {
		for _, provider := range p.Providers {
			for _, r := range provider.Registrations {
				if r.Mismatch == nil {
					continue
				}
				p.reportEntry(r,
					fmt.Sprintf("is named %q by its Metadata method", r.Mismatch.Name),
					fmt.Sprintf("make the two agree, or replace the method by embedding registry.Named%s", r.Kind.Info().Interface),
					inventory.Note{Message: "Metadata names it here", Position: r.Mismatch.Position})
			}
		}
	},
}
