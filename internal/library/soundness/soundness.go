// Package soundness judges what servers offer, as Terraform and
// terraform-plugin-mux would. It takes plain data and calls none of a provider's
// code, so the data may come from a running provider or from its source.
package soundness

import (
	"context"

	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/offer"
	"github.com/tfreg/tfreg/internal/library/typename"
)

// Check runs every rule on the servers of one provider. It adds each fault to the
// server that should change.
func Check(ctx context.Context, servers []*offer.Server) {
	for _, s := range servers {
		checkServer(s)
		if len(s.Faults) == 0 {
			s.Faults = s.Refusal
		}
	}
	checkRegisteredAreServed(servers)
	checkRenames(servers)
	checkConfigExists(servers)
	checkListResources(servers)
	checkNamesServedOnce(servers)
	checkSchemasAgree(ctx, servers)
	checkRequiredUntilSet(servers)
}

// A checker applies the rules that concern one server alone.
type checker struct {
	*offer.Server
	// refused holds the places that the server's own SDK has found fault with.
	refused map[offer.Place]offer.Cause
}

func checkServer(s *offer.Server) {
	c := checker{s, make(map[offer.Place]offer.Cause)}
	for _, f := range s.Faults {
		if f.Cause == offer.FrameworkCheck || f.Cause == offer.SDKv2Check {
			c.refused[f.Place] = f.Cause
		}
	}

	c.schema(offer.Place{Schema: offer.ConfigSchema}, s.Config)
	c.schema(offer.Place{Schema: offer.MetaSchema}, s.Meta)
	for _, t := range s.Types {
		at := t.Place()
		if err := typename.Validate(t.Name); err != nil && !s.Reported(at) {
			s.Report(at, offer.BadRegistration, err.Error(), "rename it")
		}
		if t.Kind == kind.StateStore && s.Protocol5 {
			s.Report(at, offer.NeedsProtocol6, "protocol 5 has no state stores", "serve protocol 6")
		}
		c.schema(at, t.Schema)
		c.identity(at.In(offer.IdentitySchema), t.Identity)
		c.function(at, t.Function)
	}
}

// unsound reports a fault in a schema. SDKv2's check covers the same ground as
// Terraform's, so an attribute that it has refused is not reported again.
func (c checker) unsound(at offer.Place, message, fix string) {
	if at.Path == "" || c.refused[at] != offer.SDKv2Check {
		c.Report(at, offer.UnsoundSchema, message, fix)
	}
}

// unsoundOnce is unsound for the rules that the framework also checks.
func (c checker) unsoundOnce(at offer.Place, message, fix string) {
	if c.refused[at] == "" {
		c.unsound(at, message, fix)
	}
}

func checkConfigExists(servers []*offer.Server) {
	for _, s := range servers {
		if s.Config != nil || s.Partial || s.Refusal != nil {
			return
		}
	}
	servers[0].Report(offer.Place{Schema: offer.ConfigSchema}, offer.UnsoundSchema,
		"GetProviderSchema returned none", "return one, even if its block is empty")
}

// checkListResources finds the list resources that no query can use.
func checkListResources(servers []*offer.Server) {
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
				s.Report(t.Place(), offer.UnsoundSchema, "no managed resource has this name", "serve the resource that it lists, or pass the server that does")
			case managed && !identity:
				s.Report(t.Place(), offer.UnsoundSchema, "the managed resource of this name has no identity", "give that resource an identity schema")
			}
		}
	}
}
