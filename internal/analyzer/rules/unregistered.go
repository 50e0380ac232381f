package rules

import (
	"fmt"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// Unregistered finds a finished implementation that nothing serves.
var Unregistered = &Rule{
	Name:     "unregistered",
	Severity: Warning,
	Needs:    inventory.Implementations,
	Summary:  "A finished implementation is served by no provider.",
	Doc: `A framework type has every method of its kind, or a function returns a whole
SDKv2 resource, and no list has it. A whole kind is lost in this way when the
provider's method is misspelt, as in EphemeralResource for EphemeralResources,
or has another signature: the framework never calls it, and the compiler cannot
know. Where a provider adapts an interface of its own, a type counts if it has the
methods that the served ones share.

Embedded base types, wrappers, nested SDKv2 blocks, old schemas kept for state
upgrades, test helpers and types behind a feature flag or a build tag are not
findings. So the rule passes over whatever a served type of the same kind refers
to, and over a kind whose list is incomplete. That a test uses an implementation,
or that a data source borrows a resource's schema, does not excuse it.

Register the implementation, or delete it.`,
	check: func(p *pass) {
		served := namesOf(p.Providers...)
		for _, impl := range p.Unregistered {
			info := impl.Kind.Info()
			what := "this " + info.Noun
			if impl.Name != "" {
				what = impl.Kind.Describe(impl.Name)
			}
			f := Finding{
				Message: fmt.Sprintf("%s is implemented by %s, but no provider serves it", what, impl.GoName),
				Kind:    impl.Kind, Name: impl.Name, Position: impl.Position,
				Cure: "register it, or delete it",
			}
			if method := impl.Misspelt; method.Message != "" {
				f.Related = []inventory.Note{{
					Message:  fmt.Sprintf("the method %s lists it, but the framework never calls that method", method.Message),
					Position: method.Position,
				}}
				f.Cure = "rename the method to " + info.Method()
				if method.Message == info.Method() {
					f.Cure = fmt.Sprintf("declare it as %s(context.Context) []func() %s.%s, on the type that is served: a value lacks its pointer's methods",
						info.Method(), info.Package, info.Interface)
				}
			} else if served[impl.Kind].has(impl.Name) {
				f.Message = fmt.Sprintf("%s is served, but not by %s, which also implements it", what, impl.GoName)
				f.Cure = "serve this implementation in the other's place, or delete it"
			}
			p.report(f)
		}
	},
}
