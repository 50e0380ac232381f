package rules

import (
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

const stopsAtStart = "stops-at-start"

// StopsAtStart finds a panic or an exit on the way to the schemas.
var StopsAtStart = &Rule{
	Name:     stopsAtStart,
	Severity: Error,
	Needs:    inventory.Schemas,
	Summary:  "The provider panics or exits before Terraform has its schemas.",
	Doc: `Terraform starts a provider and asks for all its schemas before it does anything
else. So one nil factory, one failed lookup that ends in log.Fatal, or one panic in
a Schema method stops every user, who sees only that the plugin did not respond.

The rule reports a stop that depends on nothing unknown. The provider starts with
no environment variable set. "regcheck list" evaluates no schema, and shows the
stops that it does meet as "unresolved".

Mend the fault. If the provider needs a variable to start, give it with --env.`,
	check: func(p *pass) {
		for _, provider := range p.Providers {
			for _, gap := range provider.Gaps {
				if gap.Stop != nil {
					message := strings.TrimSuffix("the provider stops here as it starts: "+gap.Stop.Message, ": ")
					p.report(Finding{Message: message, Position: gap.Position, Cure: gap.Cure})
				}
			}
		}
	},
}
