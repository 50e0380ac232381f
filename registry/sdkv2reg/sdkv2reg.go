// Package sdkv2reg is the immutable list of an SDKv2 provider's types. It links
// nothing of the framework.
//
// Make a [Registry] with package sdkv2map (maps, the default) or package sdkv2init
// (each file registers itself), and take the provider's two maps from it:
//
//	&schema.Provider{ResourcesMap: types.ResourcesMap(), DataSourcesMap: types.DataSourcesMap()}
//
// Come to this package to combine registries with each other ([Merge]) or with
// maps that the provider already has ([FromMaps]).
//
// # Bad registrations
//
// A provider with any bad registration serves nothing. [Registry.Err] lists every
// problem with its places. The map of the kind at fault then holds stand-ins, with
// which Terraform refuses to load the provider and prints the same text, and the
// provider's InternalValidate method fails. No error has to be checked for that.
package sdkv2reg

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/internal/library/core"
	"github.com/tfreg/tfreg/internal/library/judge"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/registry/registration"
)

// A Registry holds an SDKv2 provider's resources and data sources.
//
// It is safe for concurrent use, and may serve any number of providers. A nil or
// zero Registry is a bad one, with an error that says so.
type Registry struct {
	opaque //nolint:unused // Package core reaches it through its promoted method.
}

type opaque = core.Opaque //nolint:unused // The alias keeps the field unexported.

// Merge returns a registry with the types of all the given ones, which stay as
// they are. No registry overrides another: a name in two of them is a duplicate.
// None may be nil.
func Merge(registries ...*Registry) *Registry {
	return core.Merge(core.Caller(), registries)
}

// Maps holds finished values, as a schema.Provider does.
type Maps struct {
	Resources   map[string]*schema.Resource
	DataSources map[string]*schema.Resource
}

// FromMaps returns a registry of a copy of the maps. With [Merge], it lets a
// provider move to either style one type at a time.
//
// The values themselves are not copied, so call it for each provider that is built.
func FromMaps(m Maps) *Registry {
	set, site := new(core.Set), core.Caller()
	core.AddMap(set, kind.Resource, m.Resources, site)
	core.AddMap(set, kind.DataSource, m.DataSources, site)
	return core.New[Registry](core.Source{Set: set, Site: site})
}

// ResourcesMap calls the factory of each resource, and returns a new map for the
// field of that name in schema.Provider. The caller may wrap, change, add and
// delete its entries.
//
// The map also has one entry for each rename: see package
// [github.com/tfreg/tfreg/registry/rename].
func (r *Registry) ResourcesMap() map[string]*schema.Resource { return r.build(kind.Resource) }

// DataSourcesMap is [Registry.ResourcesMap] for the data sources.
func (r *Registry) DataSourcesMap() map[string]*schema.Resource { return r.build(kind.DataSource) }

// Err returns nil if every registration is sound, and otherwise a
// [*registration.Error] with all the problems.
//
// The first call to Err, Entries or Lookup calls every factory once.
func (r *Registry) Err() error { return r.result().Err() }

// Entries returns every registration, sorted by kind and then by name. Bad ones
// are included, and a duplicate appears once for each place.
func (r *Registry) Entries() []registration.Entry { return r.result().Entries() }

// Lookup returns the first entry of that kind and name. If there is none, the
// error wraps [registration.ErrNotRegistered] and suggests what may have been meant.
func (r *Registry) Lookup(k registration.Kind, name string) (registration.Entry, error) {
	return r.result().Lookup(kind.Kind(k), name)
}

func (r *Registry) result() *core.Result {
	return core.Of(r).Result(context.Background(), core.SDK{SDKv2: true, Probe: keepFactory})
}

func (r *Registry) build(k kind.Kind) map[string]*schema.Resource {
	result := core.Of(r).Build(context.Background(), core.SDK{SDKv2: true, Probe: keepValue}, k)
	if err := result.Err(); err != nil {
		return standIns(k, result.Named(k), err)
	}
	records, markers := result.Records(k), result.Markers(k)
	values := make(map[string]*schema.Resource, len(records)+len(markers))
	for _, record := range records {
		values[record.Key] = record.Served.(*schema.Resource)
	}
	for _, name := range markers {
		values[name] = refused()
	}
	return values
}

// keepValue is the probe for a map. It serves the value that the factory returns.
func keepValue(_ context.Context, r *core.Record, _ string) {
	value, finished := r.Factory.(*schema.Resource)
	if finished {
		r.Step = judge.InValue
	} else if factory := r.Factory.(func() *schema.Resource); factory != nil {
		value = factory()
	} else {
		r.Fail(registration.NilFactory, "")
		return
	}
	if value == nil {
		r.Fail(registration.NilInstance, "")
		return
	}
	r.Served = value
}

// keepFactory is the probe for the entries. It lets go of the value, since each
// provider must get one of its own.
func keepFactory(ctx context.Context, r *core.Record, providerName string) {
	if keepValue(ctx, r, providerName); r.Served == nil {
		return
	}
	r.Served = r.Factory
	if value, finished := r.Factory.(*schema.Resource); finished {
		r.Served = func() *schema.Resource { return value }
	}
}
