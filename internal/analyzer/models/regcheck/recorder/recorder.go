// Package recorder holds the registrations that the models of tfreg's packages take.
// It finds no fault with them: the analyzer hands them to the library's own judge.
package recorder

import (
	"context"
	"maps"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/statestore"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/reader"
)

// A Set has a list for each kind, so that an unknown in one leaves the others alone.
type Set struct {
	Resources          List[resource.Resource]
	DataSources        List[datasource.DataSource]
	EphemeralResources List[ephemeral.EphemeralResource]
	ListResources      List[list.ListResource]
	Actions            List[action.Action]
	Functions          List[function.Function]
	StateStores        List[statestore.StateStore]

	SDKResources, SDKDataSources List[*schema.Resource]

	Renames []Rename
	closed  bool
}

// Open returns the set, to register in. Like the library, it panics once a registry has read the set.
func (s *Set) Open() *Set {
	if s.closed {
		panic("a type is registered after the provider first used the set")
	}
	return s
}

// Names returns the names that are registered for a kind.
func (s *Set) Names(kind string) []string {
	switch kind {
	case "resource":
		return append(s.Resources.names(), s.SDKResources.names()...)
	case "data_source":
		return append(s.DataSources.names(), s.SDKDataSources.names()...)
	case "ephemeral_resource":
		return s.EphemeralResources.names()
	case "list_resource":
		return s.ListResources.names()
	case "action":
		return s.Actions.names()
	case "function":
		return s.Functions.names()
	case "state_store":
		return s.StateStores.names()
	}
	return nil
}

// A Source is one call that made a registry.
type Source struct {
	// Set is nil if the source stands for a nil or zero registry that another was made from.
	Set *Set
	// Provider is the framework's provider, or the name that sdkv2init was given.
	Provider  any
	IsDefault bool
	// Prefixes has, by kind, what the provider's wrapper puts before names.
	Prefixes map[string]string
	// Call is the place of the call, from reader.Here.
	Call any
}

// OrMissing returns the sources of a registry that another is made from.
func OrMissing(sources []Source) []Source {
	if len(sources) == 0 {
		return []Source{{Call: reader.Here()}}
	}
	return sources
}

// WithPrefix returns a source like s, with a prefix for one kind.
func (s Source) WithPrefix(kind, prefix string) Source {
	prefixes := map[string]string{}
	maps.Copy(prefixes, s.Prefixes)
	prefixes[kind], s.Prefixes = prefix, prefixes
	return s
}

// Use reports the use of a registry, closes its sets, and returns the sources that have one.
func Use(registry any, sdk string, sources []Source) (present []Source) {
	reader.Used(registry, sdk)
	for _, source := range sources {
		if source.Set != nil {
			source.Set.closed = true
			present = append(present, source)
		}
	}
	return present
}

// A List is the registrations of one kind.
type List[T any] []*entry[T]

// An entry is one registration. One from a slice has no name of its own.
type entry[T any] struct {
	SDK, Kind, Style, Name string
	Factory                func() T
}

// Add registers a factory.
func (l *List[T]) Add(sdk, kind, style, name string, factory func() T) {
	e := &entry[T]{sdk, kind, style, name, factory}
	reader.Registered(e)
	*l = append(*l, e)
}

// AddMap registers each factory of a map, in the map style.
func (l *List[T]) AddMap(sdk, kind string, factories map[string]func() T) {
	for name, factory := range factories {
		l.Add(sdk, kind, "mapreg", name, factory)
	}
}

func (l List[T]) names() (names []string) {
	for _, e := range l {
		name := e.Name
		if e.SDK == "framework" && e.Style == "joined" {
			name = intrinsic.Unknown[string]("the name of a joined registration")
		}
		names = append(names, name)
	}
	return names
}

// AppendFactories appends the factories that the framework is given.
func (l List[T]) AppendFactories(factories []func() T, prefix string) []func() T {
	for _, e := range l {
		factories = append(factories, served[T]{e, prefix}.instantiate)
	}
	return factories
}

// A served is an entry in a registry, which may have a prefix for its kind.
type served[T any] struct {
	e      *entry[T]
	prefix string
}

func (s served[T]) instantiate() T {
	var instance T
	if s.e.Factory != nil {
		instance = s.e.Factory()
	}
	firstName := ""
	if helper, ok := any(instance).(interface {
		claim(key, prefix string) string
	}); ok && s.e.Style != "joined" {
		firstName = helper.claim(s.e.Name, s.prefix)
	}
	reader.Instantiated(s.e, instance, firstName)
	return instance
}

// Named is the part of an instance that takes its name from the registration.
type Named struct{ key, prefix string }

func (n *Named) TypeName() string { return n.key }

// MetadataName returns the name that n's Metadata method gives.
func MetadataName(n *Named) string { return strings.TrimPrefix(n.key, n.prefix) }

func (n *Named) claim(key, prefix string) string {
	if n.key == "" {
		n.key, n.prefix = key, prefix
	}
	return n.key
}

// FillMap puts the types of one kind into an SDKv2 provider's map, and the markers of their renames.
func FillMap(types map[string]*schema.Resource, kind string, list List[*schema.Resource], renames []Rename) {
	for _, e := range list {
		var instance *schema.Resource
		if e.Factory != nil {
			instance = e.Factory()
		}
		reader.Instantiated(e, instance, "")
		types[e.Name] = instance
	}
	for _, r := range renames {
		if r.Kind == kind {
			types[reader.MarkerName(r)] = &schema.Resource{}
		}
	}
}

// A Rename says that the type now named To was named From.
type Rename struct {
	Kind, From, To string
	Retired        bool
}

// Rename records a rename.
func (s *Set) Rename(kind, from, to string, retired bool) {
	s.Renames = append(s.Renames, Rename{kind, from, to, retired})
}

// RenameAll records the renames of the map style.
func (s *Set) RenameAll(resources, dataSources, retired map[string]string) {
	for from, to := range resources {
		s.Rename("resource", from, to, false)
	}
	for from, to := range dataSources {
		s.Rename("data_source", from, to, false)
	}
	for from, to := range retired {
		s.Rename("resource", from, to, true)
	}
}

// A ResourceMarker stands for a rename in a framework provider's list of resources.
type ResourceMarker struct {
	resource.Resource
	Rename Rename
}

func (m ResourceMarker) New() resource.Resource { return m }

func (m ResourceMarker) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = reader.MarkerName(m.Rename)
}

func (ResourceMarker) Schema(context.Context, resource.SchemaRequest, *resource.SchemaResponse) {}

// A DataSourceMarker is the same for data sources.
type DataSourceMarker struct {
	datasource.DataSource
	Rename Rename
}

func (m DataSourceMarker) New() datasource.DataSource { return m }

func (m DataSourceMarker) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = reader.MarkerName(m.Rename)
}

func (DataSourceMarker) Schema(context.Context, datasource.SchemaRequest, *datasource.SchemaResponse) {
}
