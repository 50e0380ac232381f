// Package servertest is the part of package registrytest that links no SDK: the
// check itself, its problems, and servers that are read through the protocol.
//
// Most tests need only registrytest (the framework) or sdkv2test (SDKv2).
package servertest

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/offer"
	"github.com/tfreg/tfreg/internal/library/soundness"
	"github.com/tfreg/tfreg/internal/library/typename"
	"github.com/tfreg/tfreg/registry/registration"
)

// Check fails the test, with a list of every problem, unless the provider will
// load. Several servers are checked as the parts of one muxed provider.
func Check(t testing.TB, server Server, muxedWith ...Server) {
	t.Helper()
	if err := Verify(t.Context(), server, muxedWith...); err != nil {
		t.Error(err)
	}
}

// Verify is [Check] without a test. It returns nil for a sound provider, and
// otherwise [Problems].
func Verify(ctx context.Context, server Server, muxedWith ...Server) error {
	var servers []*offer.Server
	for i, part := range append([]Server{server}, muxedWith...) {
		s := new(offer.Server)
		offer.ReadPublic(ctx, part, s)
		s.ReadMarkers()
		s.ReadRegistry()
		s.Label = fmt.Sprintf("server %d (%s)", i+1, s.Label)
		servers = append(servers, s)
	}
	soundness.Check(ctx, servers)

	var problems Problems
	name := providerName(servers)
	for _, s := range servers {
		for _, f := range s.Faults {
			p := Problem{
				Provider: name, Kind: registration.Kind(f.Kind), Name: f.Name, Schema: f.Schema, Path: f.Path,
				Cause: Cause(f.Cause), Message: f.Message, Fix: f.Fix, Places: sources(f, s, servers),
			}
			if len(servers) > 1 {
				p.Server = s.Label
			}
			problems = append(problems, p)
		}
	}
	if len(problems) == 0 {
		return nil
	}
	slices.SortStableFunc(problems, compare)
	return slices.CompactFunc(problems, func(a, b Problem) bool { return a.Error() == b.Error() })
}

// sources returns the lines that registered the type at fault in s.
func sources(f offer.Fault, s *offer.Server, servers []*offer.Server) []registration.Place {
	places := slices.Clone(f.Sources)
	if len(places) > 0 || f.Name == "" {
		return places
	}
	for _, other := range servers {
		if other == s || f.Cause == offer.MuxConflict {
			places = append(places, other.Registered[offer.Place{Kind: f.Kind, Name: f.Name}]...)
		}
	}
	return places
}

// providerName returns the name that a server gives itself. The protocol has no
// such thing, so failing that it is the prefix that most types share, if any.
func providerName(servers []*offer.Server) string {
	var names []string
	for _, s := range servers {
		if s.Provider != "" {
			return s.Provider
		}
		for _, t := range s.Types {
			if t.Kind != kind.Function {
				names = append(names, t.Name)
			}
		}
	}
	return typename.CommonPrefix(names)
}
