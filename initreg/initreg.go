// Package initreg lets each file of a provider register its own type from init.
//
// Choose it for a large provider, or a generated one: adding a type touches one
// new file and no shared line. The price is global state, and that a package
// which nothing imports registers nothing. For most providers package mapreg is
// simpler.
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

	"github.com/tfreg/tfreg/internal/library/intake"
	"github.com/tfreg/tfreg/registry"
)

var defaultSet = Set{exclusive: true}

// RegisterResource adds a resource to the default set, under its full name:
// "campus_room", not "room". It does not call the factory.
//
// A bad registration, such as a duplicate, does not panic. It makes the provider
// fail with an error: see [registry.Registry.Err]. RegisterResource panics only
// if a provider has already used the set, since the type could never be served.
func RegisterResource(name string, factory func() resource.Resource) {
	defaultSet.add(registry.Resource, name, factory, intake.Caller())
}

// RegisterDataSource is [RegisterResource] for a data source.
func RegisterDataSource(name string, factory func() datasource.DataSource) {
	defaultSet.add(registry.DataSource, name, factory, intake.Caller())
}

// RegisterEphemeralResource is [RegisterResource] for an ephemeral resource.
func RegisterEphemeralResource(name string, factory func() ephemeral.EphemeralResource) {
	defaultSet.add(registry.EphemeralResource, name, factory, intake.Caller())
}

// RegisterListResource is [RegisterResource] for a list resource.
func RegisterListResource(name string, factory func() list.ListResource) {
	defaultSet.add(registry.ListResource, name, factory, intake.Caller())
}

// RegisterAction is [RegisterResource] for an action.
func RegisterAction(name string, factory func() action.Action) {
	defaultSet.add(registry.Action, name, factory, intake.Caller())
}

// RegisterFunction is [RegisterResource] for a function. Its name has no prefix.
func RegisterFunction(name string, factory func() function.Function) {
	defaultSet.add(registry.Function, name, factory, intake.Caller())
}

// RegisterStateStore is [RegisterResource] for a state store.
func RegisterStateStore(name string, factory func() statestore.StateStore) {
	defaultSet.add(registry.StateStore, name, factory, intake.Caller())
}

// Registry returns a registry of the default set, for p to embed. The set is read
// on the registry's first use, so it does not matter which initializer runs first.
//
// It may be called any number of times, as tests do. But the first provider to
// use the default set owns it, and one with another type name gets an error.
func Registry(p provider.Provider) *registry.Registry {
	return defaultSet.registry(p, intake.Caller())
}
