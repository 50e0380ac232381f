package registry

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/statestore"
)

// A family is what differs between the kinds. T is the framework's interface.
type family[T any] struct {
	kind Kind
	// nameOf asks an instance for its name, as the framework does.
	nameOf  func(ctx context.Context, instance T, providerName string) string
	standIn func(failure) T
}

var (
	resources = family[resource.Resource]{
		kind:    Resource,
		nameOf:  resourceName[resource.Resource],
		standIn: func(f failure) resource.Resource { return failedResource{f} },
	}
	dataSources = family[datasource.DataSource]{
		kind: DataSource,
		nameOf: func(ctx context.Context, d datasource.DataSource, providerName string) string {
			return ask(ctx, d.Metadata, datasource.MetadataRequest{ProviderTypeName: providerName}).TypeName
		},
		standIn: func(f failure) datasource.DataSource { return failedDataSource{f} },
	}
	ephemeralResources = family[ephemeral.EphemeralResource]{
		kind: EphemeralResource,
		nameOf: func(ctx context.Context, e ephemeral.EphemeralResource, providerName string) string {
			return ask(ctx, e.Metadata, ephemeral.MetadataRequest{ProviderTypeName: providerName}).TypeName
		},
		standIn: func(f failure) ephemeral.EphemeralResource { return failedEphemeralResource{f} },
	}
	listResources = family[list.ListResource]{
		kind:    ListResource,
		nameOf:  resourceName[list.ListResource],
		standIn: func(f failure) list.ListResource { return failedResource{f} },
	}
	actions = family[action.Action]{
		kind: Action,
		nameOf: func(ctx context.Context, a action.Action, providerName string) string {
			return ask(ctx, a.Metadata, action.MetadataRequest{ProviderTypeName: providerName}).TypeName
		},
		standIn: func(f failure) action.Action { return failedAction{f} },
	}
	functions = family[function.Function]{
		kind: Function,
		nameOf: func(ctx context.Context, f function.Function, _ string) string {
			return ask(ctx, f.Metadata, function.MetadataRequest{}).Name
		},
		standIn: func(f failure) function.Function { return failedFunction{f} },
	}
	stateStores = family[statestore.StateStore]{
		kind: StateStore,
		nameOf: func(ctx context.Context, s statestore.StateStore, providerName string) string {
			return ask(ctx, s.Metadata, statestore.MetadataRequest{ProviderTypeName: providerName}).TypeName
		},
		standIn: func(f failure) statestore.StateStore { return failedStateStore{f} },
	}
)

var probes = map[Kind]func(ctx context.Context, r *record, providerName string) error{
	Resource:          resources.probe,
	DataSource:        dataSources.probe,
	EphemeralResource: ephemeralResources.probe,
	ListResource:      listResources.probe,
	Action:            actions.probe,
	Function:          functions.probe,
	StateStore:        stateStores.probe,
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
func (f family[T]) factories(s *snapshot) []func() T {
	if err := s.err(); err != nil {
		return f.standIns(s.names(f.kind), err)
	}
	records := s.ofKind(f.kind)
	factories := make([]func() T, len(records))
	for i, r := range records {
		factories[i] = r.served.(func() T)
	}
	return factories
}

// probe calls r's factory once and fills in r.name and r.served. An error
// completes a sentence whose subject is the type.
func (f family[T]) probe(ctx context.Context, r *record, providerName string) (err error) {
	factory := r.Factory.(func() T)
	if factory == nil {
		return errors.New("has a nil factory")
	}
	doing := "has a factory that"
	defer catch(&err, &doing)
	instance := factory()
	if isNil(instance) {
		return errors.New("has a factory that returns nil")
	}

	doing = "has a Metadata method that"
	if helper, ok := any(instance).(nameable); ok && r.keyed() {
		if first := helper.claimName(&r.Name); first != r.name {
			return sharedInstanceError{first}
		}
		factory = naming(factory, &r.Name)
	}
	name := f.nameOf(ctx, instance, providerName)
	r.served = factory
	switch {
	case name == "" && !r.keyed():
		return fmt.Errorf("gets no name from the Metadata method of %T; give it one there, or register it under a key", instance)
	case !r.keyed():
		r.name = name
	case name == "" && r.name != "":
		return fmt.Errorf("gets no name from the Metadata method of %T; give it one there, or embed registry.Named%s in that type and return a pointer",
			instance, f.kind.Info().Interface)
	case name != r.name:
		return fmt.Errorf("is named %q by the Metadata method of %T; make the key and Metadata agree", name, instance)
	}
	return nil
}

// naming returns a factory whose every instance knows its name. The instance
// itself is returned, never a wrapper, so it keeps its optional interfaces.
func naming[T any](factory func() T, name *string) func() T {
	return func() T {
		instance := factory()
		if helper, ok := any(instance).(nameable); ok {
			helper.claimName(name)
		}
		return instance
	}
}

func isNil(v any) bool {
	value := reflect.ValueOf(v)
	return !value.IsValid() || value.Kind() == reflect.Pointer && value.IsNil()
}
