package rules

import "github.com/tfreg/tfreg/internal/analyzer/inventory"

// DroppedEntry finds an entry that a loop leaves out of the list.
var DroppedEntry = &Rule{
	Name:     "dropped-entry",
	Severity: Warning,
	Needs:    inventory.DroppedEntries,
	Summary:  "An entry is written in a list, and a loop leaves it out.",
	Doc: `Many providers build their list in a loop that checks each entry, and skips a bad
one with no more than a log line. The provider loads, and the type is missing.

The rule reports an entry whose name is not served, if the loop that passed over it
registered others. It is silent on an entry that an environment variable or a link
flag could turn on, and on a kind whose list is incomplete.

Mend what makes the loop skip the entry, or delete the entry.`,
	check: func(p *pass) {
		for _, d := range p.Dropped {
			p.reportEntry(inventory.Registration{Kind: d.Kind, Name: d.Name, Position: d.Position},
				"is written in the list, and is not served", "mend what makes the loop skip it, or delete it",
				inventory.Note{Message: "this loop leaves it out", Position: d.Loop})
		}
	},
}
