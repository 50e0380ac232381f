// Package fwoffer reads what a framework provider offers.
package fwoffer

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/tfreg/tfreg/internal/library/core"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/offer"
	"github.com/tfreg/tfreg/registry"
	"github.com/tfreg/tfreg/registry/rename"
)

// Read reads a framework provider into s.
func Read(ctx context.Context, s *offer.Server, p provider.Provider) {
	if p == nil {
		s.ReportNil()
		return
	}
	reader{s}.readProvider(ctx, p)
}

type reader struct{ *offer.Server }

func (s reader) readProvider(ctx context.Context, p provider.Provider) {
	s.Label, s.Framework = fmt.Sprintf("framework %T", p), true
	if !s.Guard(offer.Place{}, "the provider's Metadata", func() { s.Provider = call(ctx, p.Metadata, provider.MetadataRequest{}).TypeName }) {
		s.Partial = true // No type's name can be told.
		return
	}
	if embedded, ok := p.(offer.Registry); ok && s.Registry == nil {
		s.Registry = embedded
	}
	if s.Ask(ctx, providerserver.NewProtocol6(p)()) {
		return
	}

	s.StartOver()
	s.readProviderSchemas(ctx, p)
	var last offer.Place
	for _, e := range s.entries(ctx, p) {
		t := offer.Type{Kind: kind.Kind(e.Kind), Name: e.Name}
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
func (s reader) entries(ctx context.Context, p provider.Provider) []registry.Entry {
	l := &lister{Server: s.Server}
	lists := registry.Slices{
		Resources:   factories(ctx, l, kind.Resource, p.Resources),
		DataSources: factories(ctx, l, kind.DataSource, p.DataSources),
	}
	if p, ok := p.(provider.ProviderWithEphemeralResources); ok {
		lists.EphemeralResources = factories(ctx, l, kind.EphemeralResource, p.EphemeralResources)
	}
	if p, ok := p.(provider.ProviderWithListResources); ok {
		lists.ListResources = factories(ctx, l, kind.ListResource, p.ListResources)
	}
	if p, ok := p.(provider.ProviderWithActions); ok {
		lists.Actions = factories(ctx, l, kind.Action, p.Actions)
	}
	if p, ok := p.(provider.ProviderWithFunctions); ok {
		lists.Functions = factories(ctx, l, kind.Function, p.Functions)
	}
	if p, ok := p.(provider.ProviderWithStateStores); ok {
		lists.StateStores = factories(ctx, l, kind.StateStore, p.StateStores)
	}

	listed := registry.FromSlices(p, lists)
	for _, f := range offer.RegistrationFaults(listed.Err()) {
		// It was registered just above, which is of no interest.
		f.Sources = slices.DeleteFunc(f.Sources, func(p registry.Place) bool { return p.Role == core.Registered })
		s.Faults = append(s.Faults, f)
	}

	entries := listed.Entries()
	switch {
	case len(l.withheld) == 0:
	case s.Registry == nil || s.Registry.Err() == nil: // The bad registry is out of sight.
		s.Faults, s.Partial = append(s.Faults, s.Refusal...), true
	default:
		for _, e := range s.Registry.Entries() {
			if slices.Contains(l.withheld, kind.Kind(e.Kind)) {
				entries = append(entries, e)
			}
		}
		slices.SortStableFunc(entries, compareEntries)
	}
	return entries
}

// A lister calls a provider's methods that list its types.
type lister struct {
	*offer.Server
	// withheld holds the kinds for which a bad registry gave stand-ins.
	withheld []kind.Kind
}

// factories returns the provider's list of one kind, without stand-ins and markers.
func factories[T any](ctx context.Context, l *lister, k kind.Kind, list func(context.Context) []func() T) []func() T {
	var all []func() T
	if !l.Guard(offer.Place{Kind: k}, "the provider's "+k.Info().Method(), func() { all = list(ctx) }) {
		l.Partial = true
	}
	var own []func() T
	for _, factory := range all {
		var instance any
		var name string
		offer.Try(func() {
			instance = factory()
			name = renamableName(ctx, instance)
		})
		switch {
		case rename.IsMarker(name):
			l.Types = append(l.Types, offer.Type{Kind: k, Name: name})
		case !isStandIn(instance):
			own = append(own, factory)
		case !slices.Contains(l.withheld, k):
			l.withheld = append(l.withheld, k)
		}
	}
	return own
}

// renamableName returns the name of an instance of a kind that can have markers.
func renamableName(ctx context.Context, instance any) string {
	switch instance := instance.(type) {
	case resource.Resource:
		return call(ctx, instance.Metadata, resource.MetadataRequest{}).TypeName
	case datasource.DataSource:
		return call(ctx, instance.Metadata, datasource.MetadataRequest{}).TypeName
	default:
		return ""
	}
}

// isStandIn reports whether a bad registry serves instance in place of a real
// one. Apart from markers, package registry implements the kinds for nothing else.
func isStandIn(instance any) bool {
	return instance != nil && reflect.TypeOf(instance).PkgPath() == reflect.TypeFor[registry.Registry]().PkgPath()
}

func compareEntries(a, b registry.Entry) int {
	return cmp.Or(kind.Compare(kind.Kind(a.Kind), kind.Kind(b.Kind)), cmp.Compare(a.Name, b.Name))
}
