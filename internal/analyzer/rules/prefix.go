package rules

import (
	"fmt"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/typename"
)

// Prefix finds a name that Terraform would not attribute to its provider.
var Prefix = &Rule{
	Name:     "prefix",
	Severity: Warning,
	Summary:  "A name does not start with the provider's prefix.",
	Doc: `Terraform picks a block's provider by the first word of its type, up to the
first underscore. For a name such as campusroom, Campus_room or _room, that word
is not campus. The bare prefix is a good name, as http is in the provider http,
and functions have no prefix.

The prefix is the first word of the provider's name. If no type has that one, and
most types share another, as those of campus-beta might share campus, that other
one is the prefix.

Rename the type. If it has been released, that strands its users' state, so
consider silencing the finding instead.`,
	check: func(p *pass) {
		for _, provider := range p.Providers {
			prefix := prefixOf(provider)
			for _, r := range provider.Registrations {
				if prefix != "" && takesPrefix(r) && firstWord(r.Name) != prefix {
					p.reportEntry(r, fmt.Sprintf("does not start with %q, the provider's prefix", prefix+"_"),
						fmt.Sprintf("rename it, say to %q", withPrefix(prefix, r.Name)))
				}
			}
		}
	},
}

// takesPrefix leaves out the names that InvalidName reports.
func takesPrefix(r inventory.Registration) bool {
	return r.Kind != kind.Function && typename.Validate(r.Name) == nil
}

// prefixOf returns the first word of the provider's types, or nothing if it cannot be told.
func prefixOf(provider inventory.Provider) string {
	own, total := firstWord(provider.Name), 0
	counts := map[string]int{}
	for _, r := range provider.Registrations {
		if takesPrefix(r) {
			counts[firstWord(r.Name)]++
			total++
		}
	}
	if counts[own] > 0 {
		return own
	}
	for word, n := range counts {
		// A word that only adds to the provider's name, or changes its case, is a shared slip.
		slip := word == "" || own != "" && strings.HasPrefix(strings.ToLower(word), own)
		if n > 1 && n > total/2 && !slip {
			return word
		}
	}
	return own
}

func firstWord(name string) string {
	word, _, _ := strings.Cut(name, "_")
	return word
}

func withPrefix(prefix, name string) string {
	if len(name) >= len(prefix) && strings.EqualFold(name[:len(prefix)], prefix) {
		name = name[len(prefix):]
	}
	return strings.TrimRight(prefix+"_"+strings.TrimLeft(name, "_-"), "_")
}
