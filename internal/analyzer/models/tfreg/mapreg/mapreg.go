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

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/recorder"
	"github.com/tfreg/tfreg/internal/analyzer/models/tfreg/registry"
)

type (
	Resources          map[string]func() resource.Resource
	DataSources        map[string]func() datasource.DataSource
	EphemeralResources map[string]func() ephemeral.EphemeralResource
	ListResources      map[string]func() list.ListResource
	Actions            map[string]func() action.Action
	Functions          map[string]func() function.Function
	StateStores        map[string]func() statestore.StateStore
	Renames            map[string]string
)

type Map struct {
	Resources          Resources
	DataSources        DataSources
	EphemeralResources EphemeralResources
	ListResources      ListResources
	Actions            Actions
	Functions          Functions
	StateStores        StateStores

	RenamedResources, RenamedDataSources, RetiredResources Renames
}

func New(p provider.Provider, m Map) *registry.Registry {
	s := &recorder.Set{}
	s.Resources.AddMap("framework", "resource", m.Resources)
	s.DataSources.AddMap("framework", "data_source", m.DataSources)
	s.EphemeralResources.AddMap("framework", "ephemeral_resource", m.EphemeralResources)
	s.ListResources.AddMap("framework", "list_resource", m.ListResources)
	s.Actions.AddMap("framework", "action", m.Actions)
	s.Functions.AddMap("framework", "function", m.Functions)
	s.StateStores.AddMap("framework", "state_store", m.StateStores)
	s.RenameAll(m.RenamedResources, m.RenamedDataSources, m.RetiredResources)
	return registry.From(recorder.Source{Set: s, Provider: p})
}
