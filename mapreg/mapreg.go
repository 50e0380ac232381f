// Package mapreg registers a provider's types in one map that the provider owns.
//
// It is the default style: the whole list is in one place, the compiler refuses
// a repeated key, and there is no global state. Choose package initreg instead
// when so many people add types at once that the map is a source of merge
// conflicts. For SDKv2, see package [github.com/tfreg/tfreg/mapreg/sdkv2map].
package mapreg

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

	// RenamedResources and RenamedDataSources keep serving each old name, with a
	// warning that gives the new one, and let a moved block change the type.
	// RetiredResources is for an old name that only moved blocks may still use.
	//
	// The provider's server must be wrapped by package
	// [github.com/tfreg/tfreg/registry/rename], or Terraform refuses to load it.
	RenamedResources   Renames
	RenamedDataSources Renames
	RetiredResources   Renames
}

// Renames maps an old name to the new one, which is in the same registry.
type Renames map[string]string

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
	set, site := new(core.Set), core.Caller()
	core.AddMap(set, kind.Resource, m.Resources, site)
	core.AddMap(set, kind.DataSource, m.DataSources, site)
	core.AddMap(set, kind.EphemeralResource, m.EphemeralResources, site)
	core.AddMap(set, kind.ListResource, m.ListResources, site)
	core.AddMap(set, kind.Action, m.Actions, site)
	core.AddMap(set, kind.Function, m.Functions, site)
	core.AddMap(set, kind.StateStore, m.StateStores, site)
	core.AddRenames(set, m.RenamedResources, m.RenamedDataSources, m.RetiredResources, site)
	return core.New[registry.Registry](fwsource.New(p, set, site))
}
