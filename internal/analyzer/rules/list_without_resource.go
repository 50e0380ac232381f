package rules

import "github.com/tfreg/tfreg/internal/library/kind"

// ListWithoutResource finds a list resource that has nothing to list.
var ListWithoutResource = &Rule{
	Name:     "list-without-resource",
	Severity: Error,
	Summary:  "A list resource has no managed resource of its name.",
	Doc: `A list resource finds instances of the managed resource that has the same name,
and cannot work without it. That resource may be on any of the muxed servers, and
of any SDK. The rule is silent while the list of resources is incomplete.

Register the managed resource, or give the list resource its name.`,
	check: func(p *pass) {
		for _, provider := range p.Providers {
			if !provider.Complete(kind.Resource) {
				continue
			}
			resources := namesOf(provider)[kind.Resource]
			// Where a key and a Metadata method disagree, that is the one fault.
			disputed := map[string]bool{}
			for _, r := range provider.Registrations {
				if r.Mismatch != nil {
					disputed[r.Name], disputed[r.Mismatch.Name] = true, true
				}
			}
			for _, r := range provider.Registrations {
				if r.Kind == kind.ListResource && !resources.has(r.Name) && !disputed[r.Name] {
					p.reportEntry(r, "has no managed resource of that name",
						resources.suggest(r.Name)+"register the resource, or rename the list resource")
				}
			}
		}
	},
}
