package initreg

import (
	"fmt"
	"sync"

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

// A Set collects registrations apart from the default set. Unlike that one, it
// may serve providers of different names. The zero value is ready to use, and a
// Set is safe for concurrent use. It must not be copied.
type Set struct {
	exclusive bool // to providers named owner

	mu            sync.Mutex
	registrations []*intake.Registration
	used          bool
	owner         string // the first provider to use the set
}

// NewSet returns an empty set.
func NewSet() *Set { return new(Set) }

// RegisterResource is like the function [RegisterResource], for s.
func (s *Set) RegisterResource(name string, factory func() resource.Resource) {
	s.add(registry.Resource, name, factory, intake.Caller())
}

// RegisterDataSource is like the function [RegisterDataSource], for s.
func (s *Set) RegisterDataSource(name string, factory func() datasource.DataSource) {
	s.add(registry.DataSource, name, factory, intake.Caller())
}

// RegisterEphemeralResource is like the function [RegisterEphemeralResource], for s.
func (s *Set) RegisterEphemeralResource(name string, factory func() ephemeral.EphemeralResource) {
	s.add(registry.EphemeralResource, name, factory, intake.Caller())
}

// RegisterListResource is like the function [RegisterListResource], for s.
func (s *Set) RegisterListResource(name string, factory func() list.ListResource) {
	s.add(registry.ListResource, name, factory, intake.Caller())
}

// RegisterAction is like the function [RegisterAction], for s.
func (s *Set) RegisterAction(name string, factory func() action.Action) {
	s.add(registry.Action, name, factory, intake.Caller())
}

// RegisterFunction is like the function [RegisterFunction], for s.
func (s *Set) RegisterFunction(name string, factory func() function.Function) {
	s.add(registry.Function, name, factory, intake.Caller())
}

// RegisterStateStore is like the function [RegisterStateStore], for s.
func (s *Set) RegisterStateStore(name string, factory func() statestore.StateStore) {
	s.add(registry.StateStore, name, factory, intake.Caller())
}

// Registry returns a registry of s, for p to embed. The set is read on the
// registry's first use, and registering in it after that panics.
func (s *Set) Registry(p provider.Provider) *registry.Registry {
	return s.registry(p, intake.Caller())
}

func (s *Set) add(k registry.Kind, name string, factory any, site intake.Site) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.used {
		panic(fmt.Sprintf("initreg: %s was registered after provider %q first used the set; register it from an init function",
			k.Describe(name), s.owner))
	}
	s.registrations = append(s.registrations, &intake.Registration{Kind: k, Name: name, Factory: factory, Site: site})
}

func (s *Set) registry(p provider.Provider, site intake.Site) *registry.Registry {
	return (*registry.Registry)(intake.New(intake.Source{Provider: p, Site: site, Load: s.load}))
}

// load closes the set, which is why its slice can be shared.
func (s *Set) load(providerName string) ([]*intake.Registration, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.used {
		s.used, s.owner = true, providerName
	}
	if s.exclusive && providerName != s.owner {
		return nil, fmt.Errorf("uses initreg's default set, which belongs to provider %q; give each provider an initreg.Set of its own", s.owner)
	}
	return s.registrations, nil
}
