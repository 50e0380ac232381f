package rules

import "github.com/tfreg/tfreg/internal/analyzer/inventory"

// DuplicateInTable finds a name that is overwritten in a table which the list looks up.
var DuplicateInTable = &Rule{
	Name:     "duplicate-in-table",
	Severity: Error,
	Needs:    inventory.Verdicts,
	Summary:  "A name is stored more than once in a table that the list looks up.",
	Doc: `Some providers write each name in the list, and look its implementation up in a
table that init functions fill. The list is then right, and if two of those store
one name, an implementation is silently lost. Such a table decides no name, so
"regcheck list" does not evaluate it, and the rule duplicate cannot see it.

Remove or rename all the registrations but one.`,
	check: func(p *pass) {
		for _, places := range p.Overwritten {
			reportDuplicate(p, places)
		}
	},
}
