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
)

type Map struct {
	Resources          Resources
	DataSources        DataSources
	EphemeralResources EphemeralResources
	ListResources      ListResources
	Actions            Actions
	Functions          Functions
	StateStores        StateStores
}

func New(_ provider.Provider, m Map) *registry.Registry {
	s := &recorder.Set{}
	take(&s.Resources, "resource", m.Resources)
	take(&s.DataSources, "data_source", m.DataSources)
	take(&s.EphemeralResources, "ephemeral_resource", m.EphemeralResources)
	take(&s.ListResources, "list_resource", m.ListResources)
	take(&s.Actions, "action", m.Actions)
	take(&s.Functions, "function", m.Functions)
	take(&s.StateStores, "state_store", m.StateStores)
	return registry.FromSet(s)
}

func take[T any](l *recorder.List[T], kind string, factories map[string]func() T) {
	for name, factory := range factories {
		l.Add(kind, "mapreg", name, factory)
	}
}
