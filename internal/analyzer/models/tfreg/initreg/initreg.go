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

func (s *Set) Registry(p provider.Provider) *registry.Registry {
	return registry.From(recorder.Source{Set: &s.set, Provider: p, IsDefault: s == &std})
}

func (s *Set) RegisterResource(name string, factory func() resource.Resource) {
	s.set.Open().Resources.Add("framework", "resource", "initreg", name, factory)
}

func (s *Set) RegisterDataSource(name string, factory func() datasource.DataSource) {
	s.set.Open().DataSources.Add("framework", "data_source", "initreg", name, factory)
}

func (s *Set) RegisterEphemeralResource(name string, factory func() ephemeral.EphemeralResource) {
	s.set.Open().EphemeralResources.Add("framework", "ephemeral_resource", "initreg", name, factory)
}

func (s *Set) RegisterListResource(name string, factory func() list.ListResource) {
	s.set.Open().ListResources.Add("framework", "list_resource", "initreg", name, factory)
}

func (s *Set) RegisterAction(name string, factory func() action.Action) {
	s.set.Open().Actions.Add("framework", "action", "initreg", name, factory)
}

func (s *Set) RegisterFunction(name string, factory func() function.Function) {
	s.set.Open().Functions.Add("framework", "function", "initreg", name, factory)
}

func (s *Set) RegisterStateStore(name string, factory func() statestore.StateStore) {
	s.set.Open().StateStores.Add("framework", "state_store", "initreg", name, factory)
}

func (s *Set) RenameResource(from, to string)   { s.set.Open().Rename("resource", from, to, false) }
func (s *Set) RenameDataSource(from, to string) { s.set.Open().Rename("data_source", from, to, false) }
func (s *Set) RetireResource(from, to string)   { s.set.Open().Rename("resource", from, to, true) }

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
	RenameResource            = std.RenameResource
	RenameDataSource          = std.RenameDataSource
	RetireResource            = std.RetireResource
)
