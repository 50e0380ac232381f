package rules

import (
	"fmt"
	"strings"

	"github.com/tfreg/tfreg/internal/library/typename"
)

// Prefix finds a name that Terraform would not attribute to its provider.
var Prefix = &Rule{
	Name:     "prefix",
	Severity: Warning,
	Summary:  "A name does not start with the provider's prefix.",
	Doc: `Terraform picks a block's provider by the first word of its type, up to the
first underscore. For a name such as campusroom or _room, that word is not campus,
so each block would need a provider argument. Terraform ignores the case of that
word, so Campus_room does work, but users must spell it so, against all custom.
The bare prefix is a good name, as http is in the provider http, and functions
have no prefix.

The prefix is the first word of the provider's name. If no type has that one, and
most types share another, as those of campus-beta might share campus, that other
one is the prefix.

Rename the type. If it has been released, that strands its users' state, so
consider silencing the finding instead.`,
	check: func(p *pass) {
		for _, provider := range p.Providers {
			prefix := provider.Prefix()
			for _, r := range provider.Registrations {
				if prefix != "" && r.TakesPrefix() && typename.Prefix(r.Name) != prefix {
					p.reportEntry(r, fmt.Sprintf("does not start with %q, the provider's prefix", prefix+"_"),
						fmt.Sprintf("rename it, say to %q", withPrefix(prefix, r.Name)))
				}
			}
		}
	},
}

func withPrefix(prefix, name string) string {
	if len(name) >= len(prefix) && strings.EqualFold(name[:len(prefix)], prefix) {
		name = name[len(prefix):]
	}
	return strings.TrimRight(prefix+"_"+strings.TrimLeft(name, "_-"), "_")
}
