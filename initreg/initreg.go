// Package initreg lets each file of a provider register its own type from init.
//
// Choose it for a large provider, or a generated one: adding a type touches one
// new file and no shared line. The price is global state, and that a package
// which nothing imports registers nothing. For most providers package mapreg is
// simpler. For SDKv2, see package [github.com/tfreg/tfreg/initreg/sdkv2init].
//
// The package-level functions use a default [Set], which belongs to one provider.
// Code that may share a process with other providers, under a bridge for
// example, should declare a Set of its own.
package initreg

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

// style is how a panic names this package.
const style = "initreg"

var defaultSet = core.Set{Default: true}

// RegisterResource adds a resource to the default set, under its full name:
// "campus_room", not "room". It does not call the factory.
//
// A bad registration, such as a duplicate, does not panic. It makes the provider
// fail with an error: see [registry.Registry.Err]. RegisterResource panics only
// if a provider has already used the set, since the type could never be served.
func RegisterResource(name string, factory func() resource.Resource) {
	defaultSet.Add(style, kind.Resource, name, factory, core.Caller())
}

// RegisterDataSource is [RegisterResource] for a data source.
func RegisterDataSource(name string, factory func() datasource.DataSource) {
	defaultSet.Add(style, kind.DataSource, name, factory, core.Caller())
}

// RegisterEphemeralResource is [RegisterResource] for an ephemeral resource.
func RegisterEphemeralResource(name string, factory func() ephemeral.EphemeralResource) {
	defaultSet.Add(style, kind.EphemeralResource, name, factory, core.Caller())
}

// RegisterListResource is [RegisterResource] for a list resource.
func RegisterListResource(name string, factory func() list.ListResource) {
	defaultSet.Add(style, kind.ListResource, name, factory, core.Caller())
}

// RegisterAction is [RegisterResource] for an action.
func RegisterAction(name string, factory func() action.Action) {
	defaultSet.Add(style, kind.Action, name, factory, core.Caller())
}

// RegisterFunction is [RegisterResource] for a function. Its name has no prefix.
func RegisterFunction(name string, factory func() function.Function) {
	defaultSet.Add(style, kind.Function, name, factory, core.Caller())
}

// RegisterStateStore is [RegisterResource] for a state store.
func RegisterStateStore(name string, factory func() statestore.StateStore) {
	defaultSet.Add(style, kind.StateStore, name, factory, core.Caller())
}

// RenameResource says that the resource now named to, which is in the same
// registry, was named from. The old name is still served, with a warning that
// gives the new one, and a moved block can change the one type to the other.
//
// The provider's server must be wrapped by package
// [github.com/tfreg/tfreg/registry/rename], or Terraform refuses to load it.
func RenameResource(from, to string) {
	defaultSet.AddRename(style, core.Rename{Kind: kind.Resource, From: from, To: to, Site: core.Caller()})
}

// RenameDataSource is [RenameResource] for a data source.
func RenameDataSource(from, to string) {
	defaultSet.AddRename(style, core.Rename{Kind: kind.DataSource, From: from, To: to, Site: core.Caller()})
}

// RetireResource takes the place of [RenameResource] in a later release. The old
// name is no longer served, and a moved block from it still works.
func RetireResource(from, to string) {
	defaultSet.AddRename(style, core.Rename{Kind: kind.Resource, From: from, To: to, Retired: true, Site: core.Caller()})
}

// Registry returns a registry of the default set, for p to embed. The set is read
// on the registry's first use, so it does not matter which initializer runs first.
//
// It may be called any number of times, as tests do. But the first provider to
// use the default set owns it, and one with another type name gets an error.
func Registry(p provider.Provider) *registry.Registry {
	return core.New[registry.Registry](fwsource.New(p, &defaultSet, core.Caller()))
}
