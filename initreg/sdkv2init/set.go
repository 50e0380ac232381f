package sdkv2init

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/internal/library/core"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/registry/sdkv2reg"
)

// A Set collects registrations apart from the default set. Unlike that one, it
// may serve providers of different names. The zero value is ready to use, and a
// Set is safe for concurrent use. It must not be copied.
type Set struct{ set core.Set }

// NewSet returns an empty set.
func NewSet() *Set { return new(Set) }

// RegisterResource is like the function [RegisterResource], for s.
func (s *Set) RegisterResource(name string, factory func() *schema.Resource) {
	s.set.Add(style, kind.Resource, name, factory, core.Caller())
}

// RegisterDataSource is like the function [RegisterDataSource], for s.
func (s *Set) RegisterDataSource(name string, factory func() *schema.Resource) {
	s.set.Add(style, kind.DataSource, name, factory, core.Caller())
}

// RenameResource is like the function [RenameResource], for s.
func (s *Set) RenameResource(from, to string) {
	s.set.AddRename(style, core.Rename{Kind: kind.Resource, From: from, To: to, Site: core.Caller()})
}

// RenameDataSource is like the function [RenameDataSource], for s.
func (s *Set) RenameDataSource(from, to string) {
	s.set.AddRename(style, core.Rename{Kind: kind.DataSource, From: from, To: to, Site: core.Caller()})
}

// RetireResource is like the function [RetireResource], for s.
func (s *Set) RetireResource(from, to string) {
	s.set.AddRename(style, core.Rename{Kind: kind.Resource, From: from, To: to, Retired: true, Site: core.Caller()})
}

// Registry returns a registry of s, for the provider of that type name. The set
// is read on the registry's first use, and registering in it after that panics.
func (s *Set) Registry(providerName string) *sdkv2reg.Registry {
	return newRegistry(providerName, &s.set, core.Caller())
}

func newRegistry(providerName string, set *core.Set, site core.Site) *sdkv2reg.Registry {
	return core.New[sdkv2reg.Registry](core.Source{Set: set, Site: site, ProviderName: func(context.Context) string { return providerName }})
}
