package rules

import (
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// Undocumented finds a served type that has no page.
var Undocumented = &Rule{
	Name:     "undocumented",
	Severity: Warning,
	Needs:    inventory.Pages,
	Summary:  "A served type has no documentation page, and other types have.",
	Doc: `Users find a type through its page. The rule reads the pages that stray-page
reads, and is silent on a provider that documents no type there.

A second name needs no page of its own: the old name of a renamed type, or one that
has the implementation of a documented type.

Write the page, or generate it with tfplugindocs.`,
	check: func(p *pass) {
		for _, m := range p.manuals() {
			if len(m.Documented) == 0 {
				continue
			}
			documented := map[implementation]bool{}
			for key := range m.Documented {
				documented[implementationOf(m.entries[key])] = true
			}
			for _, r := range m.entries {
				isUnsure := slices.ContainsFunc(m.owners, func(o inventory.Provider) bool { return !o.Complete(r.Kind) })
				hasWorseFault := r.Mismatch != nil || p.misspelt[r.Key()]
				if !documented[implementationOf(r)] && r.AliasOf == "" && !isUnsure && !hasWorseFault {
					p.reportEntry(r, "has no documentation page", "write the page, or generate it")
				}
			}
		}
	},
}

// An implementation is what the several names of one type share.
type implementation struct {
	inventory.Key
	definition inventory.Position
}

// implementationOf has no name in its key if the type's declaration is known.
func implementationOf(r inventory.Registration) implementation {
	if r.GoName != "" {
		r.Name = ""
	}
	return implementation{r.Key(), r.Definition}
}
