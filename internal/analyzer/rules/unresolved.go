package rules

// Unresolved reports each place where the analysis could not tell.
var Unresolved = &Rule{
	Name:     "unresolved",
	Severity: Error,
	Summary:  "The list depends on something that the source does not tell.",
	Doc: `regcheck runs none of the provider's code. When a name, a condition or a call
that could change the list stays unknown, it lists what it knows, marks the list
as incomplete, and reports the place.

The finding gives the cure. When a dependency's source is absent, that is one
"go mod download" command. Silencing or disabling this rule does not make a list
complete: "regcheck count" still exits with 1.`,
	check: func(p *pass) {
		for _, provider := range p.Providers {
			for _, gap := range provider.Gaps {
				if gap.Stop == nil || !p.runs(stopsAtStart) {
					p.report(Finding{Message: gap.Reason, Kind: gap.Kind, Position: gap.Position, Related: gap.Related, Cure: gap.Cure})
				}
			}
		}
	},
}
