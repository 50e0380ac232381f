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

// A Set collects registrations apart from the default set. Unlike that one, it
// may serve providers of different names. The zero value is ready to use, and a
// Set is safe for concurrent use. It must not be copied.
type Set struct{ set core.Set }

// NewSet returns an empty set.
func NewSet() *Set { return new(Set) }

// RegisterResource is like the function [RegisterResource], for s.
func (s *Set) RegisterResource(name string, factory func() resource.Resource) {
	s.set.Add(style, kind.Resource, name, factory, core.Caller())
}

// RegisterDataSource is like the function [RegisterDataSource], for s.
func (s *Set) RegisterDataSource(name string, factory func() datasource.DataSource) {
	s.set.Add(style, kind.DataSource, name, factory, core.Caller())
}

// RegisterEphemeralResource is like the function [RegisterEphemeralResource], for s.
func (s *Set) RegisterEphemeralResource(name string, factory func() ephemeral.EphemeralResource) {
	s.set.Add(style, kind.EphemeralResource, name, factory, core.Caller())
}

// RegisterListResource is like the function [RegisterListResource], for s.
func (s *Set) RegisterListResource(name string, factory func() list.ListResource) {
	s.set.Add(style, kind.ListResource, name, factory, core.Caller())
}

// RegisterAction is like the function [RegisterAction], for s.
func (s *Set) RegisterAction(name string, factory func() action.Action) {
	s.set.Add(style, kind.Action, name, factory, core.Caller())
}

// RegisterFunction is like the function [RegisterFunction], for s.
func (s *Set) RegisterFunction(name string, factory func() function.Function) {
	s.set.Add(style, kind.Function, name, factory, core.Caller())
}

// RegisterStateStore is like the function [RegisterStateStore], for s.
func (s *Set) RegisterStateStore(name string, factory func() statestore.StateStore) {
	s.set.Add(style, kind.StateStore, name, factory, core.Caller())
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

// Registry returns a registry of s, for p to embed. The set is read on the
// registry's first use, and registering in it after that panics.
func (s *Set) Registry(p provider.Provider) *registry.Registry {
	return core.New[registry.Registry](fwsource.New(p, &s.set, core.Caller()))
}
