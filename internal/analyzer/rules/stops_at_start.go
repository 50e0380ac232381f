package rules

import (
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

const stopsAtStart = "stops-at-start"

// StopsAtStart finds a panic or an exit on the way to the schemas.
var StopsAtStart = &Rule{
	Name:     stopsAtStart,
	Severity: Error,
	Needs:    inventory.Verdicts,
	Summary:  "The provider panics or exits before Terraform has its schemas.",
	Doc: `Terraform starts a provider and asks for all its schemas before it does anything
else. So one nil factory, one failed lookup that ends in log.Fatal, or one panic in
a Schema method stops every user, who sees only that the plugin did not respond.

A server that speaks the protocol itself also stops Terraform with an error diagnostic,
a nil in a schema, or no schema for the provider block.

The rule reports a stop that depends on nothing unknown. The provider starts with
no environment variable set. "regcheck list" evaluates no schema, and shows the
stops that it does meet as "unresolved".

Mend the fault. If the provider needs a variable to start, give it with --env.`,
	check: func(p *pass) {
		stops := slices.Clone(p.Stops)
		for _, provider := range p.Providers {
			for _, gap := range provider.Gaps {
				if gap.Stop != nil {
					stops = append(stops, *gap.Stop)
				}
			}
		}
		for _, stop := range stops {
			p.report(Finding{
				Message: strings.TrimSuffix("the provider stops here as it starts: "+stop.Message, ": "), Position: stop.Position,
				Cure: "fix the fault; if the provider needs a variable to start, give it with --env",
			})
		}
	},
}
