package registry

import (
	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/statestore"

	"github.com/tfreg/tfreg/internal/library/intake"
)

// Merge returns a registry with the types of all the given ones, which stay as
// they are. No registry overrides another: a name in two of them is a duplicate.
// They must all be for providers of one type name, and none may be nil.
func Merge(registries ...*Registry) *Registry {
	site := intake.Caller()
	var sources []intake.Source
	for _, r := range registries {
		own := (*intake.Pending)(r).Sources()
		if len(own) == 0 {
			own = []intake.Source{{Site: site}} // reported by verify
		}
		sources = append(sources, own...)
	}
	return (*Registry)(intake.New(sources...))
}

// Slices holds factories in the framework's own form, without names.
type Slices struct {
	Resources          []func() resource.Resource
	DataSources        []func() datasource.DataSource
	EphemeralResources []func() ephemeral.EphemeralResource
	ListResources      []func() list.ListResource
	Actions            []func() action.Action
	Functions          []func() function.Function
	StateStores        []func() statestore.StateStore
}

// FromSlices returns a registry of a copy of the slices, each type under the
// name that its own Metadata gives. With [Merge], it lets a provider move to
// either style one type at a time.
func FromSlices(p provider.Provider, s Slices) *Registry {
	site := intake.Caller()
	all := appendSlice(nil, Resource, s.Resources, site)
	all = appendSlice(all, DataSource, s.DataSources, site)
	all = appendSlice(all, EphemeralResource, s.EphemeralResources, site)
	all = appendSlice(all, ListResource, s.ListResources, site)
	all = appendSlice(all, Action, s.Actions, site)
	all = appendSlice(all, Function, s.Functions, site)
	all = appendSlice(all, StateStore, s.StateStores, site)
	return (*Registry)(intake.New(intake.Fixed(p, site, all)))
}

func appendSlice[T any](all []*intake.Registration, k Kind, factories []func() T, site intake.Site) []*intake.Registration {
	for i, factory := range factories {
		all = append(all, &intake.Registration{Kind: k, Element: i + 1, Factory: factory, Site: site})
	}
	return all
}
