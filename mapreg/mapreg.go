// Package mapreg registers a provider's types in one map that the provider owns.
//
// It is the default style: the whole list is in one place, the compiler refuses
// a repeated key, and there is no global state. Choose package initreg instead
// when so many people add types at once that the map is a source of merge
// conflicts.
package mapreg

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/statestore"

	"github.com/tfreg/tfreg/internal/library/intake"
	"github.com/tfreg/tfreg/registry"
)

// A Map holds a provider's factories, by kind and then by full name:
// "campus_room", not "room". A function's name has no prefix.
type Map struct {
	Resources          Resources
	DataSources        DataSources
	EphemeralResources EphemeralResources
	ListResources      ListResources
	Actions            Actions
	Functions          Functions
	StateStores        StateStores
}

// Resources maps the name of a resource to its factory.
type Resources map[string]func() resource.Resource

// DataSources maps the name of a data source to its factory.
type DataSources map[string]func() datasource.DataSource

// EphemeralResources maps the name of an ephemeral resource to its factory.
type EphemeralResources map[string]func() ephemeral.EphemeralResource

// ListResources maps the name of a list resource to its factory.
type ListResources map[string]func() list.ListResource

// Actions maps the name of an action to its factory.
type Actions map[string]func() action.Action

// Functions maps the name of a function to its factory.
type Functions map[string]func() function.Function

// StateStores maps the name of a state store to its factory.
type StateStores map[string]func() statestore.StateStore

// New returns a registry of a copy of m, for p to embed. It calls no factory and
// no method of p, and never panics: see [registry.Registry.Err].
func New(p provider.Provider, m Map) *registry.Registry {
	site := intake.Caller()
	all := appendMap(nil, registry.Resource, m.Resources, site)
	all = appendMap(all, registry.DataSource, m.DataSources, site)
	all = appendMap(all, registry.EphemeralResource, m.EphemeralResources, site)
	all = appendMap(all, registry.ListResource, m.ListResources, site)
	all = appendMap(all, registry.Action, m.Actions, site)
	all = appendMap(all, registry.Function, m.Functions, site)
	all = appendMap(all, registry.StateStore, m.StateStores, site)
	return (*registry.Registry)(intake.New(intake.Fixed(p, site, all)))
}

func appendMap[T any](all []*intake.Registration, k registry.Kind, factories map[string]func() T, site intake.Site) []*intake.Registration {
	all = slices.Grow(all, len(factories))
	for name, factory := range factories {
		all = append(all, &intake.Registration{Kind: k, Name: name, Factory: factory, Site: site})
	}
	return all
}
