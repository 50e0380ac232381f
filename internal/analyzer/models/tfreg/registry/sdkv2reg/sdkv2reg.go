package sdkv2reg

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/reader"
	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/recorder"
	"github.com/tfreg/tfreg/internal/analyzer/models/tfreg/registry/registration"
)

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

func (r *Registry) use() []recorder.Source { return recorder.Use(r, "sdkv2", r.all()) }

// Err finds nothing, so that the evaluation goes on. The analyzer reports the registry's problems.
func (r *Registry) Err() error {
	r.use()
	return nil
}

func (r *Registry) Entries() []registration.Entry { return registration.Entries(r.use()) }

func (r *Registry) Lookup(kind registration.Kind, name string) (registration.Entry, error) {
	return registration.Lookup(r.use(), kind, name)
}

func (r *Registry) ResourcesMap() map[string]*schema.Resource {
	types := map[string]*schema.Resource{}
	for _, source := range r.use() {
		recorder.FillMap(types, "resource", source.Set.SDKResources, source.Set.Renames)
	}
	return types
}

func (r *Registry) DataSourcesMap() map[string]*schema.Resource {
	types := map[string]*schema.Resource{}
	for _, source := range r.use() {
		recorder.FillMap(types, "data_source", source.Set.SDKDataSources, source.Set.Renames)
	}
	return types
}

type Maps struct{ Resources, DataSources map[string]*schema.Resource }

func FromMaps(m Maps) *Registry {
	s := &recorder.Set{}
	join(&s.SDKResources, "resource", m.Resources)
	join(&s.SDKDataSources, "data_source", m.DataSources)
	return From(recorder.Source{Set: s})
}

func join(l *recorder.List[*schema.Resource], kind string, values map[string]*schema.Resource) {
	for name, value := range values {
		l.Add("sdkv2", kind, "joined", name, func() *schema.Resource { return value })
	}
}
