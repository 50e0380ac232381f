package rules

import (
	"fmt"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// HiddenMethod finds an optional interface that the framework cannot see.
var HiddenMethod = &Rule{
	Name:     "hidden-method",
	Severity: Warning,
	Needs:    inventory.HiddenMethods,
	Summary:  "A wrapper hides an optional method of what it wraps.",
	Doc: `The framework finds methods such as ImportState, ModifyPlan and Configure by a type
assertion on the value that it is given. A wrapper that embeds resource.Resource
has only that interface's methods, so the others are silently never called. The
same happens to the methods of a pointer, when the factory returns a value.

The rule looks at every framework type, and at the provider itself. It passes over
a method that the wrapper calls from one of its own.

Add the method to the wrapper, and pass the call on. If only some of the wrapped
types have it, choose a wrapper by a type assertion: a resource with an
IdentitySchema method must have an identity.`,
	check: func(p *pass) {
		for _, h := range p.Hidden {
			f := Finding{Kind: h.Kind, Name: h.Name, Position: h.Position}
			var methods []string
			for _, method := range h.Methods {
				methods = append(methods, method.Message)
				f.Related = append(f.Related, inventory.Note{Message: method.Message + " is declared here", Position: method.Position})
			}
			why := fmt.Sprintf("a %s is served, and not a pointer to one", h.GoName)
			if f.Cure = "return a pointer from the factory"; h.Wrapper.Name != "" {
				why = fmt.Sprintf("%s is wrapped in %s", h.GoName, h.Wrapper.Name)
				f.Cure = "give the wrapper each such method, and pass the call on"
				f.Related = append(f.Related, inventory.Note{Message: "the wrapper is declared here", Position: h.Wrapper.Position})
			}
			f.Message = fmt.Sprintf("the framework never calls %s of %s, because %s", strings.Join(methods, " or "), describe(h.Key), why)
			p.report(f)
		}
	},
}
