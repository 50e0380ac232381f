package registry

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/statestore"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/reader"
	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/recorder"
	"github.com/tfreg/tfreg/internal/analyzer/models/tfreg/registry/registration"
)

type (
	Kind  = registration.Kind
	Entry = registration.Entry
)

const (
	Resource          = registration.Resource
	DataSource        = registration.DataSource
	EphemeralResource = registration.EphemeralResource
	ListResource      = registration.ListResource
	Action            = registration.Action
	Function          = registration.Function
	StateStore        = registration.StateStore
)

var ErrNotRegistered = registration.ErrNotRegistered

type Registry struct{ sources []recorder.Source }

// From is for the models of the two styles.
func From(source recorder.Source) *Registry {
	source.Call = reader.Here()
	return &Registry{[]recorder.Source{source}}
}

func Merge(registries ...*Registry) *Registry {
	merged := &Registry{}
	for _, r := range registries {
		merged.sources = append(merged.sources, recorder.OrMissing(r.all())...)
	}
	return merged
}

func (r *Registry) all() []recorder.Source {
	if r == nil {
		return nil
	}
	return r.sources
}

func (r *Registry) use() []recorder.Source { return recorder.Use(r, "framework", r.all()) }

// Err finds nothing, so that the evaluation goes on. The analyzer reports the registry's problems.
func (r *Registry) Err() error {
	r.use()
	return nil
}

func (r *Registry) Entries() []registration.Entry { return registration.Entries(r.use()) }

func (r *Registry) Lookup(kind registration.Kind, name string) (registration.Entry, error) {
	return registration.Lookup(r.use(), kind, name)
}

func (r *Registry) PrefixedByWrapper(prefix string, kinds ...Kind) *Registry {
	prefixed := &Registry{}
	for _, source := range recorder.OrMissing(r.all()) {
		for _, kind := range kinds {
			source = source.WithPrefix(string(kind), prefix)
		}
		prefixed.sources = append(prefixed.sources, source)
	}
	return prefixed
}

func (r *Registry) Resources(context.Context) (factories []func() resource.Resource) {
	for _, source := range r.use() {
		factories = source.Set.Resources.AppendFactories(factories, source.Prefixes["resource"])
		for _, rename := range source.Set.Renames {
			if rename.Kind == "resource" {
				factories = append(factories, recorder.ResourceMarker{Rename: rename}.New)
			}
		}
	}
	reader.SortByName(factories)
	return factories
}

func (r *Registry) DataSources(context.Context) (factories []func() datasource.DataSource) {
	for _, source := range r.use() {
		factories = source.Set.DataSources.AppendFactories(factories, source.Prefixes["data_source"])
		for _, rename := range source.Set.Renames {
			if rename.Kind == "data_source" {
				factories = append(factories, recorder.DataSourceMarker{Rename: rename}.New)
			}
		}
	}
	reader.SortByName(factories)
	return factories
}

func (r *Registry) EphemeralResources(context.Context) (factories []func() ephemeral.EphemeralResource) {
	for _, source := range r.use() {
		factories = source.Set.EphemeralResources.AppendFactories(factories, source.Prefixes["ephemeral_resource"])
	}
	reader.SortByName(factories)
	return factories
}

func (r *Registry) ListResources(context.Context) (factories []func() list.ListResource) {
	for _, source := range r.use() {
		factories = source.Set.ListResources.AppendFactories(factories, source.Prefixes["list_resource"])
	}
	reader.SortByName(factories)
	return factories
}

func (r *Registry) Actions(context.Context) (factories []func() action.Action) {
	for _, source := range r.use() {
		factories = source.Set.Actions.AppendFactories(factories, source.Prefixes["action"])
	}
	reader.SortByName(factories)
	return factories
}

func (r *Registry) Functions(context.Context) (factories []func() function.Function) {
	for _, source := range r.use() {
		factories = source.Set.Functions.AppendFactories(factories, source.Prefixes["function"])
	}
	reader.SortByName(factories)
	return factories
}

func (r *Registry) StateStores(context.Context) (factories []func() statestore.StateStore) {
	for _, source := range r.use() {
		factories = source.Set.StateStores.AppendFactories(factories, source.Prefixes["state_store"])
	}
	reader.SortByName(factories)
	return factories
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

func FromSlices(p provider.Provider, lists Slices) *Registry {
	s := &recorder.Set{}
	join(&s.Resources, "resource", lists.Resources)
	join(&s.DataSources, "data_source", lists.DataSources)
	join(&s.EphemeralResources, "ephemeral_resource", lists.EphemeralResources)
	join(&s.ListResources, "list_resource", lists.ListResources)
	join(&s.Actions, "action", lists.Actions)
	join(&s.Functions, "function", lists.Functions)
	join(&s.StateStores, "state_store", lists.StateStores)
	return From(recorder.Source{Set: s, Provider: p})
}

func join[T any](l *recorder.List[T], kind string, factories []func() T) {
	for _, factory := range factories {
		l.Add("framework", kind, "joined", "", factory)
	}
}

type named = recorder.Named

type NamedResource struct{ named }

func (n *NamedResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = recorder.MetadataName(&n.named)
}

type NamedDataSource struct{ named }

func (n *NamedDataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = recorder.MetadataName(&n.named)
}

type NamedEphemeralResource struct{ named }

func (n *NamedEphemeralResource) Metadata(_ context.Context, _ ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = recorder.MetadataName(&n.named)
}

type NamedListResource struct{ named }

func (n *NamedListResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = recorder.MetadataName(&n.named)
}

type NamedAction struct{ named }

func (n *NamedAction) Metadata(_ context.Context, _ action.MetadataRequest, resp *action.MetadataResponse) {
	resp.TypeName = recorder.MetadataName(&n.named)
}

type NamedFunction struct{ named }

func (n *NamedFunction) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = recorder.MetadataName(&n.named)
}

type NamedStateStore struct{ named }

func (n *NamedStateStore) Metadata(_ context.Context, _ statestore.MetadataRequest, resp *statestore.MetadataResponse) {
	resp.TypeName = recorder.MetadataName(&n.named)
}
