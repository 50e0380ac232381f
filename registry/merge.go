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

	"github.com/tfreg/tfreg/internal/library/core"
	"github.com/tfreg/tfreg/internal/library/fwsource"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// Merge returns a registry with the types of all the given ones, which stay as
// they are. No registry overrides another: a name in two of them is a duplicate.
// They must all be for providers of one type name, and none may be nil.
func Merge(registries ...*Registry) *Registry {
	return core.Merge(core.Caller(), registries)
}

// PrefixedByWrapper returns a registry like r, for a provider whose own wrapper
// puts prefix before the name that each type of these kinds gives in its Metadata.
//
// Keys stay the names that Terraform serves. With the prefix "campus_", the type
// under "campus_room" must call itself "room", and [NamedResource] and its
// siblings do so. A wrapper that leaves names alone needs no declaration.
func (r *Registry) PrefixedByWrapper(prefix string, kinds ...Kind) *Registry {
	var sources []core.Source
	for _, source := range core.Of(r).Sources(core.Caller()) {
		for _, k := range kinds {
			source = source.WithPrefix(kind.Kind(k), prefix)
		}
		sources = append(sources, source)
	}
	return core.New[Registry](sources...)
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
	set, site := new(core.Set), core.Caller()
	core.AddSlice(set, kind.Resource, s.Resources, site)
	core.AddSlice(set, kind.DataSource, s.DataSources, site)
	core.AddSlice(set, kind.EphemeralResource, s.EphemeralResources, site)
	core.AddSlice(set, kind.ListResource, s.ListResources, site)
	core.AddSlice(set, kind.Action, s.Actions, site)
	core.AddSlice(set, kind.Function, s.Functions, site)
	core.AddSlice(set, kind.StateStore, s.StateStores, site)
	return core.New[Registry](fwsource.New(p, set, site))
}
