// Package rules judges what servers offer, as Terraform and terraform-plugin-mux
// would. Each fault is added to the server that should change.
package rules

import (
	"context"
	"fmt"

	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/typename"
	"github.com/tfreg/tfreg/registry/registrytest/internal/served"
)

// Apply runs every rule on the servers of one provider.
func Apply(ctx context.Context, servers []*served.Server) {
	for _, s := range servers {
		checkServer(s)
		if len(s.Faults) == 0 {
			s.Faults = s.Refusal
		}
	}
	checkRegisteredAreServed(servers)
	checkConfigExists(servers)
	checkListResources(servers)
	checkNamesServedOnce(servers)
	checkSchemasAgree(ctx, servers)
	checkFickleAttributes(servers)
}

// A checker applies the rules that concern one server alone.
type checker struct {
	*served.Server
	// refused holds the places that the server's own SDK has found fault with.
	refused map[served.Place]served.Cause
}

func checkServer(s *served.Server) {
	c := checker{s, make(map[served.Place]served.Cause)}
	for _, f := range s.Faults {
		if f.Cause == served.FrameworkCheck || f.Cause == served.SDKv2Check {
			c.refused[f.Place] = f.Cause
		}
	}

	c.schema(served.Place{Schema: served.ConfigSchema}, s.Config)
	c.schema(served.Place{Schema: served.MetaSchema}, s.Meta)
	for _, t := range s.Types {
		at := t.Place()
		if err := typename.Validate(t.Name); err != nil && !s.Reported(at) {
			s.Report(at, served.BadRegistration, err.Error(), "rename it")
		}
		if t.Kind == kind.StateStore && s.Protocol5 {
			s.Report(at, served.NeedsProtocol6, "protocol 5 has no state stores", "serve protocol 6")
		}
		c.schema(at, t.Schema)
		c.identity(at.In(served.IdentitySchema), t.Identity)
		c.function(at, t.Function)
	}
}

// unsound reports a fault in a schema. SDKv2's check covers the same ground as
// Terraform's, so an attribute that it has refused is not reported again.
func (c checker) unsound(at served.Place, message, fix string) {
	if at.Path == "" || c.refused[at] != served.SDKv2Check {
		c.Report(at, served.UnsoundSchema, message, fix)
	}
}

// unsoundOnce is unsound for the rules that the framework also checks.
func (c checker) unsoundOnce(at served.Place, message, fix string) {
	if c.refused[at] == "" {
		c.unsound(at, message, fix)
	}
}

func checkRegisteredAreServed(servers []*served.Server) {
	isServed := make(map[served.Place]bool)
	for _, s := range servers {
		for _, t := range s.Types {
			isServed[t.Place()] = true
		}
	}
	for _, s := range servers {
		for at := range s.Registered {
			if !isServed[at] && !s.Partial {
				s.Report(at, served.NotServed, "it is registered, but the provider doesn't serve it",
					fmt.Sprintf("have the provider's %s method return the registry's list; one left over from before hides the embedded registry's", at.Kind.Info().Method()))
			}
		}
	}
}

func checkConfigExists(servers []*served.Server) {
	for _, s := range servers {
		if s.Config != nil || s.Partial || s.Refusal != nil {
			return
		}
	}
	servers[0].Report(served.Place{Schema: served.ConfigSchema}, served.UnsoundSchema,
		"GetProviderSchema returned none", "return one, even if its block is empty")
}

// checkListResources finds the list resources that no query can use.
func checkListResources(servers []*served.Server) {
	hasIdentity := make(map[string]bool)
	for _, s := range servers {
		if s.Partial {
			return
		}
		for _, t := range s.Types {
			if t.Kind == kind.Resource {
				hasIdentity[t.Name] = hasIdentity[t.Name] || t.Identity != nil || t.Schema == nil // What could not be read may have one.
			}
		}
	}
	for _, s := range servers {
		for _, t := range s.Types {
			if t.Kind != kind.ListResource {
				continue
			}
			switch identity, managed := hasIdentity[t.Name]; {
			case !managed && !s.Reported(t.Place()):
				s.Report(t.Place(), served.UnsoundSchema, "no managed resource has this name", "serve the resource that it lists, or pass the server that does")
			case managed && !identity:
				s.Report(t.Place(), served.UnsoundSchema, "the managed resource of this name has no identity", "give that resource an identity schema")
			}
		}
	}
}
