package registrytest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tfreg/tfreg/registry"
	"github.com/tfreg/tfreg/registry/registrytest/internal/rules"
	"github.com/tfreg/tfreg/registry/registrytest/internal/served"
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
	var servers []*served.Server
	for i, read := range append([]Server{server}, muxedWith...) {
		s := new(served.Server)
		read(ctx, s)
		s.ReadRegistry()
		s.Label = fmt.Sprintf("server %d (%s)", i+1, s.Label)
		servers = append(servers, s)
	}
	rules.Apply(ctx, servers)

	var problems Problems
	name := providerName(servers)
	for _, s := range servers {
		for _, f := range s.Faults {
			p := Problem{
				Provider: name, Kind: f.Kind, Name: f.Name, Schema: f.Schema, Path: f.Path,
				Cause: f.Cause, Message: f.Message, Fix: f.Fix, Places: sources(f, s, servers),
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
func sources(f served.Fault, s *served.Server, servers []*served.Server) []registry.Place {
	places := slices.Clone(f.Sources)
	if len(places) > 0 || f.Name == "" {
		return places
	}
	for _, other := range servers {
		if other == s || f.Cause == MuxConflict {
			places = append(places, other.Registered[served.Place{Kind: f.Kind, Name: f.Name}]...)
		}
	}
	return places
}

// providerName returns the name that a server gives itself. The protocol has no
// such thing, so failing that it is the commonest prefix of the types.
func providerName(servers []*served.Server) string {
	commonest, counts := "", make(map[string]int)
	for _, s := range servers {
		if s.Provider != "" {
			return s.Provider
		}
		for _, t := range s.Types {
			if t.Kind == registry.Function {
				continue
			}
			prefix, _, _ := strings.Cut(t.Name, "_")
			counts[prefix]++
			if lead := counts[prefix] - counts[commonest]; lead > 0 || lead == 0 && prefix < commonest {
				commonest = prefix
			}
		}
	}
	return commonest
}
