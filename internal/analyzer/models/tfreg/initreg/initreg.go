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

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/recorder"
	"github.com/tfreg/tfreg/internal/analyzer/models/tfreg/registry"
)

type Set struct{ set recorder.Set }

func NewSet() *Set { return &Set{} }

func (s *Set) Registry(provider.Provider) *registry.Registry { return registry.FromSet(&s.set) }

func (s *Set) RegisterResource(name string, factory func() resource.Resource) {
	s.set.Resources.Add("resource", "initreg", name, factory)
}

func (s *Set) RegisterDataSource(name string, factory func() datasource.DataSource) {
	s.set.DataSources.Add("data_source", "initreg", name, factory)
}

func (s *Set) RegisterEphemeralResource(name string, factory func() ephemeral.EphemeralResource) {
	s.set.EphemeralResources.Add("ephemeral_resource", "initreg", name, factory)
}

func (s *Set) RegisterListResource(name string, factory func() list.ListResource) {
	s.set.ListResources.Add("list_resource", "initreg", name, factory)
}

func (s *Set) RegisterAction(name string, factory func() action.Action) {
	s.set.Actions.Add("action", "initreg", name, factory)
}

func (s *Set) RegisterFunction(name string, factory func() function.Function) {
	s.set.Functions.Add("function", "initreg", name, factory)
}

func (s *Set) RegisterStateStore(name string, factory func() statestore.StateStore) {
	s.set.StateStores.Add("state_store", "initreg", name, factory)
}

var std Set

var (
	Registry                  = std.Registry
	RegisterResource          = std.RegisterResource
	RegisterDataSource        = std.RegisterDataSource
	RegisterEphemeralResource = std.RegisterEphemeralResource
	RegisterListResource      = std.RegisterListResource
	RegisterAction            = std.RegisterAction
	RegisterFunction          = std.RegisterFunction
	RegisterStateStore        = std.RegisterStateStore
)
