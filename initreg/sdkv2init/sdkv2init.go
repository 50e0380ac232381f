// Package sdkv2init lets each file of an SDKv2 provider register its own type
// from init. It is package initreg for SDKv2, and links nothing of the framework.
//
//	func init() { sdkv2init.RegisterResource("campus_locker", resourceLocker) }
//
// The provider takes its two maps from the registry:
//
//	types := sdkv2init.Registry("campus")
//	return &schema.Provider{ResourcesMap: types.ResourcesMap(), DataSourcesMap: types.DataSourcesMap()}
//
// The package-level functions use a default [Set], which belongs to one provider
// and is not initreg's. Code that may share a process with other providers, under
// a bridge for example, should declare a Set of its own.
package sdkv2init

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/internal/library/core"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/registry/sdkv2reg"
)

// style is how a panic names this package.
const style = "sdkv2init"

var defaultSet = core.Set{Default: true}

// RegisterResource adds a resource to the default set, under its full name:
// "campus_locker", not "locker". It does not call the factory.
//
// A bad registration, such as a duplicate, does not panic. It makes the provider
// fail with an error: see [sdkv2reg.Registry.Err]. RegisterResource panics only
// if a provider has already used the set, since the type could never be served.
func RegisterResource(name string, factory func() *schema.Resource) {
	defaultSet.Add(style, kind.Resource, name, factory, core.Caller())
}

// RegisterDataSource is [RegisterResource] for a data source.
func RegisterDataSource(name string, factory func() *schema.Resource) {
	defaultSet.Add(style, kind.DataSource, name, factory, core.Caller())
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

// Registry returns a registry of the default set, for the provider of that type
// name: "campus". The set is read when a method of the registry is first called,
// which must be after the init functions have run.
//
// It may be called any number of times, as tests do. But the first provider to
// use the default set owns it, and one with another name gets an error.
func Registry(providerName string) *sdkv2reg.Registry {
	return newRegistry(providerName, &defaultSet, core.Caller())
}
