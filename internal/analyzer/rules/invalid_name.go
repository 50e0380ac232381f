package rules

import (
	"github.com/tfreg/tfreg/internal/library/typename"
	"github.com/tfreg/tfreg/registry/registration"
)

// InvalidName finds a name that no configuration can use.
var InvalidName = &Rule{
	Name:     "invalid-name",
	Severity: Error,
	Summary:  "A name is one that no configuration can use.",
	Doc: `A type's name must be an HCL identifier: a letter or an underscore, and then
letters, digits, underscores and dashes. tfreg makes the same test at run time.
Conventions are left to the rule "prefix".

Rename the type. An empty name often comes from a Metadata method that never
sets the response's field.`,
	check: func(p *pass) {
		for _, provider := range p.Providers {
			p.reportUnlisted(provider, registration.InvalidName, 1)
			for _, r := range provider.Registrations {
				if err := typename.Validate(r.Name); err != nil {
					p.reportEntry(r, "cannot be used: "+err.Error(), "rename it")
				}
			}
		}
	},
}
