package served

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/tfreg/tfreg/registry"
)

// ReadFramework reads a framework provider.
func (s *Server) ReadFramework(ctx context.Context, p provider.Provider) {
	s.Label, s.NeedsFlags = fmt.Sprintf("framework %T", p), true
	if !s.Guard(Place{}, "the provider's Metadata", func() { s.Provider = call(ctx, p.Metadata, provider.MetadataRequest{}).TypeName }) {
		s.Partial = true // No type's name can be told.
		return
	}
	if embedded, ok := p.(Registry); ok && s.Registry == nil {
		s.Registry = embedded
	}
	if s.Ask(ctx, providerserver.NewProtocol6(p)()) {
		return
	}

	s.StartOver()
	s.readProviderSchemas(ctx, p)
	var last Place
	for _, e := range s.entries(ctx, p) {
		t := Type{Kind: e.Kind, Name: e.Name}
		if t.Name == "" {
			s.Partial = true
			continue
		}
		s.Guard(t.Place(), "the factory", func() { s.readType(ctx, &t, e.Factory) })
		if t.Place() != last { // A duplicate is checked, but served once.
			s.Types = append(s.Types, t)
		}
		last = t.Place()
	}
}

// entries returns the types that p means to serve, sorted, and records the
// faults in its lists.
func (s *Server) entries(ctx context.Context, p provider.Provider) []registry.Entry {
	l := &lister{Server: s}
	lists := registry.Slices{
		Resources:   factories(ctx, l, registry.Resource, p.Resources),
		DataSources: factories(ctx, l, registry.DataSource, p.DataSources),
	}
	if p, ok := p.(provider.ProviderWithEphemeralResources); ok {
		lists.EphemeralResources = factories(ctx, l, registry.EphemeralResource, p.EphemeralResources)
	}
	if p, ok := p.(provider.ProviderWithListResources); ok {
		lists.ListResources = factories(ctx, l, registry.ListResource, p.ListResources)
	}
	if p, ok := p.(provider.ProviderWithActions); ok {
		lists.Actions = factories(ctx, l, registry.Action, p.Actions)
	}
	if p, ok := p.(provider.ProviderWithFunctions); ok {
		lists.Functions = factories(ctx, l, registry.Function, p.Functions)
	}
	if p, ok := p.(provider.ProviderWithStateStores); ok {
		lists.StateStores = factories(ctx, l, registry.StateStore, p.StateStores)
	}

	listed := registry.FromSlices(p, lists)
	for _, f := range registrationFaults(listed) {
		// It was registered just above, which is of no interest.
		f.Sources = slices.DeleteFunc(f.Sources, func(p registry.Place) bool { return p.Role == registered })
		s.Faults = append(s.Faults, f)
	}

	entries := listed.Entries()
	switch {
	case len(l.withheld) == 0:
	case s.Registry == nil || s.Registry.Err() == nil: // The bad registry is out of sight.
		s.Faults, s.Partial = append(s.Faults, s.Refusal...), true
	default:
		for _, e := range s.Registry.Entries() {
			if slices.Contains(l.withheld, e.Kind) {
				entries = append(entries, e)
			}
		}
		slices.SortStableFunc(entries, compareEntries)
	}
	return entries
}

// A lister calls a provider's methods that list its types.
type lister struct {
	*Server
	// withheld holds the kinds for which a bad registry gave stand-ins.
	withheld []registry.Kind
}

// factories returns the provider's list of one kind, without stand-ins.
func factories[T any](ctx context.Context, l *lister, k registry.Kind, list func(context.Context) []func() T) []func() T {
	var all []func() T
	if !l.Guard(Place{Kind: k}, "the provider's "+k.Info().Method(), func() { all = list(ctx) }) {
		l.Partial = true
	}
	own := slices.DeleteFunc(slices.Clone(all), makesStandIn)
	if len(own) < len(all) {
		l.withheld = append(l.withheld, k)
	}
	return own
}

// makesStandIn reports whether the factory is one that a bad registry serves in
// place of a real one. Package registry implements the kinds for nothing else.
func makesStandIn[T any](factory func() T) (standIn bool) {
	Try(func() {
		standIn = reflect.TypeOf(factory()).PkgPath() == reflect.TypeFor[registry.Registry]().PkgPath()
	})
	return standIn
}
