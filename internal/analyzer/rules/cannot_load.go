package rules

import (
	"cmp"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/registry/registration"
)

// CannotLoad finds what tfreg or an SDK refuses as the provider starts.
var CannotLoad = &Rule{
	Name:     "cannot-load",
	Severity: Error,
	Summary:  "The provider builds, and would refuse to load.",
	Doc: `regcheck gives a tfreg registry to the same code that judges it at run time, so
the message is the one that Terraform's user would see. The faults are:

- A registry was never set, was given a nil provider, or was merged from a nil
  registry or from those of different providers.
- A factory is nil, returns nil, or returns one instance for several names.
- A rename leads to no registered type, or its old name is still registered.
- A registry has renames, and the server is not wrapped in rename.Protocol5 or
  rename.Protocol6.
- A framework provider has a state store, and is served with protocol 5.
- The framework's ServeOpts have an address that is not hostname/namespace/type, or
  a protocol version other than 5 and 6.

Duplicated, invalid and mismatched names have rules of their own.`,
	check: func(p *pass) {
		for _, provider := range p.Providers {
			for _, problem := range provider.Problems {
				if problem.Cause != registration.Duplicate && problem.Cause != registration.InvalidName {
					p.reportProblem(problem)
				}
			}
		}
	},
}

// reportProblem adds a problem as a finding of the rule.
func (p *pass) reportProblem(problem inventory.Problem) {
	p.report(Finding{
		Message: problem.Message, Kind: problem.Kind, Name: problem.Name, Position: problem.Position, Related: problem.Related,
		Cure: cmp.Or(problem.Cure, "correct the registration, or delete it"),
	})
}

// reportUnlisted adds the problems of one cause that the provider's list does not show.
// It shows those of a name that it has at least some number of times.
func (p *pass) reportUnlisted(provider inventory.Provider, cause registration.Cause, times int) {
	if len(provider.Problems) == 0 {
		return
	}
	types := provider.Types()
	for _, problem := range provider.Problems {
		if problem.Cause == cause && len(types[problem.Key]) < times {
			p.reportProblem(problem)
		}
	}
}
