package registry

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/statestore"

	"github.com/tfreg/tfreg/internal/library/core"
	"github.com/tfreg/tfreg/internal/library/judge"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/registry/registration"
)

// A family is what differs between the kinds. T is the framework's interface.
type family[T any] struct {
	kind kind.Kind
	// nameOf asks an instance for its name, as the framework does.
	nameOf  func(ctx context.Context, instance T, providerName string) string
	standIn func(failure) T
	// marker is nil for a kind that cannot be renamed.
	marker func(name string) T
}

var (
	resources = family[resource.Resource]{
		kind:    kind.Resource,
		nameOf:  resourceName[resource.Resource],
		standIn: func(f failure) resource.Resource { return failedResource{f} },
		marker:  newMarkerResource,
	}
	dataSources = family[datasource.DataSource]{
		kind: kind.DataSource,
		nameOf: func(ctx context.Context, d datasource.DataSource, providerName string) string {
			return ask(ctx, d.Metadata, datasource.MetadataRequest{ProviderTypeName: providerName}).TypeName
		},
		standIn: func(f failure) datasource.DataSource { return failedDataSource{f} },
		marker:  newMarkerDataSource,
	}
	ephemeralResources = family[ephemeral.EphemeralResource]{
		kind: kind.EphemeralResource,
		nameOf: func(ctx context.Context, e ephemeral.EphemeralResource, providerName string) string {
			return ask(ctx, e.Metadata, ephemeral.MetadataRequest{ProviderTypeName: providerName}).TypeName
		},
		standIn: func(f failure) ephemeral.EphemeralResource { return failedEphemeralResource{f} },
	}
	listResources = family[list.ListResource]{
		kind:    kind.ListResource,
		nameOf:  resourceName[list.ListResource],
		standIn: func(f failure) list.ListResource { return failedResource{f} },
	}
	actions = family[action.Action]{
		kind: kind.Action,
		nameOf: func(ctx context.Context, a action.Action, providerName string) string {
			return ask(ctx, a.Metadata, action.MetadataRequest{ProviderTypeName: providerName}).TypeName
		},
		standIn: func(f failure) action.Action { return failedAction{f} },
	}
	functions = family[function.Function]{
		kind: kind.Function,
		nameOf: func(ctx context.Context, f function.Function, _ string) string {
			return ask(ctx, f.Metadata, function.MetadataRequest{}).Name
		},
		standIn: func(f failure) function.Function { return failedFunction{f} },
	}
	stateStores = family[statestore.StateStore]{
		kind: kind.StateStore,
		nameOf: func(ctx context.Context, s statestore.StateStore, providerName string) string {
			return ask(ctx, s.Metadata, statestore.MetadataRequest{ProviderTypeName: providerName}).TypeName
		},
		standIn: func(f failure) statestore.StateStore { return failedStateStore{f} },
	}
)

var probes = map[kind.Kind]func(ctx context.Context, r *core.Record, providerName string){
	kind.Resource:          resources.probe,
	kind.DataSource:        dataSources.probe,
	kind.EphemeralResource: ephemeralResources.probe,
	kind.ListResource:      listResources.probe,
	kind.Action:            actions.probe,
	kind.Function:          functions.probe,
	kind.StateStore:        stateStores.probe,
}

func probe(ctx context.Context, r *core.Record, providerName string) {
	probes[r.Kind](ctx, r, providerName)
}

func resourceName[T interface {
	Metadata(context.Context, resource.MetadataRequest, *resource.MetadataResponse)
}](ctx context.Context, r T, providerName string) string {
	return ask(ctx, r.Metadata, resource.MetadataRequest{ProviderTypeName: providerName}).TypeName
}

// ask calls a method of the framework's usual shape and returns its response.
func ask[Request, Response any](ctx context.Context, method func(context.Context, Request, *Response), req Request) (resp Response) {
	method(ctx, req, &resp)
	return resp
}

// factories returns what the framework gets for this kind.
func (f family[T]) factories(result *core.Result) []func() T {
	if err := result.Err(); err != nil {
		return f.standIns(result.Named(f.kind), err)
	}
	records, markers := result.Records(f.kind), result.Markers(f.kind)
	factories := make([]func() T, 0, len(records)+len(markers))
	for _, r := range records {
		factories = append(factories, r.Served.(func() T))
	}
	for _, name := range markers {
		factories = append(factories, func() T { return f.marker(name) })
	}
	return factories
}

// probe calls r's factory once, and asks the instance for its name.
func (f family[T]) probe(ctx context.Context, r *core.Record, providerName string) {
	factory := r.Factory.(func() T)
	if factory == nil {
		r.Fail(registration.NilFactory, "")
		return
	}
	instance := factory()
	if core.IsNil(instance) {
		r.Fail(registration.NilInstance, "")
		return
	}

	r.Step = judge.InMetadata
	if helper, ok := any(instance).(nameable); ok && r.Element == 0 {
		if first := helper.claimName(r); first != r.Key {
			r.Fail(registration.SharedInstance, first)
			return
		}
		factory = naming(factory, r)
	}
	r.Facts.GoType = reflect.TypeOf(instance).String()
	r.Facts.Metadata = f.nameOf(ctx, instance, providerName)
	r.Served = factory
}

// naming returns a factory whose every instance knows its name. The instance
// itself is returned, never a wrapper, so it keeps its optional interfaces.
func naming[T any](factory func() T, r *core.Record) func() T {
	return func() T {
		instance := factory()
		if helper, ok := any(instance).(nameable); ok {
			helper.claimName(r)
		}
		return instance
	}
}
