package registry

import (
	"context"
	"errors"
	"go/token"
	"slices"
	"sort"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/statestore"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/recorder"
)

type Registry struct{ sets []*recorder.Set }

// FromSet is for the models of mapreg and initreg.
func FromSet(s *recorder.Set) *Registry { return &Registry{[]*recorder.Set{s}} }

func (r *Registry) Err() error { return nil }

func (r *Registry) Resources(context.Context) (factories []func() resource.Resource) {
	for _, s := range r.sets {
		factories = s.Resources.AppendFactories(factories)
	}
	return factories
}

func (r *Registry) DataSources(context.Context) (factories []func() datasource.DataSource) {
	for _, s := range r.sets {
		factories = s.DataSources.AppendFactories(factories)
	}
	return factories
}

func (r *Registry) EphemeralResources(context.Context) (factories []func() ephemeral.EphemeralResource) {
	for _, s := range r.sets {
		factories = s.EphemeralResources.AppendFactories(factories)
	}
	return factories
}

func (r *Registry) ListResources(context.Context) (factories []func() list.ListResource) {
	for _, s := range r.sets {
		factories = s.ListResources.AppendFactories(factories)
	}
	return factories
}

func (r *Registry) Actions(context.Context) (factories []func() action.Action) {
	for _, s := range r.sets {
		factories = s.Actions.AppendFactories(factories)
	}
	return factories
}

func (r *Registry) Functions(context.Context) (factories []func() function.Function) {
	for _, s := range r.sets {
		factories = s.Functions.AppendFactories(factories)
	}
	return factories
}

func (r *Registry) StateStores(context.Context) (factories []func() statestore.StateStore) {
	for _, s := range r.sets {
		factories = s.StateStores.AppendFactories(factories)
	}
	return factories
}

type Kind string

const (
	Resource          Kind = "resource"
	DataSource        Kind = "data_source"
	EphemeralResource Kind = "ephemeral_resource"
	ListResource      Kind = "list_resource"
	Action            Kind = "action"
	Function          Kind = "function"
	StateStore        Kind = "state_store"
)

type Entry struct {
	Kind                 Kind
	Name                 string
	Position, Definition token.Position
	Factory              any
}

func describe(kind Kind, name string) Entry {
	position := intrinsic.Unknown[token.Position]("the position of a registration")
	return Entry{kind, name, position, position, intrinsic.Unknown[any]("the factory of an entry")}
}

func (r *Registry) names(kind Kind) (names []string) {
	for _, s := range r.sets {
		names = append(names, s.Names(string(kind))...)
	}
	return names
}

func (r *Registry) Entries() (all []Entry) {
	for _, kind := range []Kind{Resource, DataSource, EphemeralResource, ListResource, Action, Function, StateStore} {
		names := r.names(kind)
		sort.Strings(names)
		for _, name := range names {
			all = append(all, describe(kind, name))
		}
	}
	return all
}

func (r *Registry) Lookup(kind Kind, name string) (Entry, error) {
	if slices.Contains(r.names(kind), name) {
		return describe(kind, name), nil
	}
	return Entry{}, errors.New("not registered")
}

func Merge(registries ...*Registry) *Registry {
	merged := &Registry{}
	for _, r := range registries {
		merged.sets = append(merged.sets, r.sets...)
	}
	return merged
}

type Slices struct {
	Resources          []func() resource.Resource
	DataSources        []func() datasource.DataSource
	EphemeralResources []func() ephemeral.EphemeralResource
	ListResources      []func() list.ListResource
	Actions            []func() action.Action
	Functions          []func() function.Function
	StateStores        []func() statestore.StateStore
}

func FromSlices(_ provider.Provider, lists Slices) *Registry {
	s := &recorder.Set{}
	join(&s.Resources, "resource", lists.Resources)
	join(&s.DataSources, "data_source", lists.DataSources)
	join(&s.EphemeralResources, "ephemeral_resource", lists.EphemeralResources)
	join(&s.ListResources, "list_resource", lists.ListResources)
	join(&s.Actions, "action", lists.Actions)
	join(&s.Functions, "function", lists.Functions)
	join(&s.StateStores, "state_store", lists.StateStores)
	return FromSet(s)
}

func join[T any](l *recorder.List[T], kind string, factories []func() T) {
	for _, factory := range factories {
		l.Add(kind, "joined", "", factory)
	}
}

type named = recorder.Named

type NamedResource struct{ named }

func (n *NamedResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = n.TypeName()
}

type NamedDataSource struct{ named }

func (n *NamedDataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = n.TypeName()
}

type NamedEphemeralResource struct{ named }

func (n *NamedEphemeralResource) Metadata(_ context.Context, _ ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = n.TypeName()
}

type NamedListResource struct{ named }

func (n *NamedListResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = n.TypeName()
}

type NamedAction struct{ named }

func (n *NamedAction) Metadata(_ context.Context, _ action.MetadataRequest, resp *action.MetadataResponse) {
	resp.TypeName = n.TypeName()
}

type NamedFunction struct{ named }

func (n *NamedFunction) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = n.TypeName()
}

type NamedStateStore struct{ named }

func (n *NamedStateStore) Metadata(_ context.Context, _ statestore.MetadataRequest, resp *statestore.MetadataResponse) {
	resp.TypeName = n.TypeName()
}
