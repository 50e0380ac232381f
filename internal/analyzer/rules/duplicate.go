package rules

import (
	"fmt"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/registry/registration"
)

// Duplicate finds a name that is registered more than once.
var Duplicate = &Rule{
	Name:     "duplicate",
	Severity: Error,
	Summary:  "A name is registered more than once.",
	Doc: `The framework, mux and tfreg refuse to load such a provider. A plain Go map
says nothing: it keeps the last entry, and the other implementation is lost.

One finding shows every place of the name, whether in one list, in several
packages or on several muxed servers. When one line registers the name twice,
the finding also shows the calls that led there. Each kind has names of its own,
so a resource and a data source may share one.

Remove or rename all the registrations but one.`,
	check: func(p *pass) {
		for _, provider := range p.Providers {
			p.reportUnlisted(provider, registration.Duplicate, 2)
			provider.Registrations = slices.Concat(provider.Registrations, provider.Collisions)
			for _, places := range provider.Types() {
				if len(places) > 1 {
					reportDuplicate(p, places)
				}
			}
		}
	},
}

func reportDuplicate(p *pass, places inventory.Places) {
	predicate := "is registered twice"
	if len(places) > 2 {
		predicate = fmt.Sprintf("is registered %d times", len(places))
	}
	switch {
	case slices.ContainsFunc(places, func(r inventory.Registration) bool { return r.Server != places[0].Server }):
		predicate += ", on different muxed servers"
	case places.Winner().Style != inventory.Plain: // tfreg refuses both.
	case places[len(places)-1].Overwritten:
		predicate += ", and the later entry is dropped"
	case slices.ContainsFunc(places, func(r inventory.Registration) bool { return r.Overwritten }):
		predicate += ", and a later entry overwrites an earlier one"
	}

	related := []inventory.Note{{Message: "first registered here", Position: places[0].Position}}
	for _, r := range places[2:] {
		related = append(related, inventory.Note{Message: "also registered here", Position: r.Position})
	}
	related = append(related, differingCalls(places)...)
	p.reportEntry(places[1], predicate, "remove or rename all but one", withoutRepeats(related)...)
}

// differingCalls tells apart the places that share a line, by the innermost
// call in which their ways differ.
func differingCalls(places inventory.Places) []inventory.Note {
	var notes []inventory.Note
	firstVia := map[line][]inventory.Position{}
	for _, r := range places {
		first, seen := firstVia[lineOf(r.Position)]
		if !seen {
			firstVia[lineOf(r.Position)] = r.Via
			continue
		}
		depth := 0
		for depth < min(len(first), len(r.Via)) && first[depth] == r.Via[depth] {
			depth++
		}
		if depth < len(first) {
			notes = append(notes, inventory.Note{Message: "first reached through this call", Position: first[depth]})
		}
		if depth < len(r.Via) {
			notes = append(notes, inventory.Note{Message: "reached again through this call", Position: r.Via[depth]})
		}
	}
	return notes
}

func withoutRepeats(notes []inventory.Note) []inventory.Note {
	seen := map[inventory.Note]bool{}
	return slices.DeleteFunc(notes, func(n inventory.Note) bool {
		repeat := seen[n]
		seen[n] = true
		return repeat
	})
}
