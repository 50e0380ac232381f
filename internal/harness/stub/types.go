package stub

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/statestore"

	"github.com/tfreg/tfreg/registry"
)

// Resource is a stub of its kind.
type Resource struct {
	registry.NamedResource
	unwrittenResource
}

type unwrittenResource struct{ resource.Resource }

// NewResource is the factory of [Resource].
func NewResource() resource.Resource { return &Resource{} }

// Schema implements resource.Resource.
func (*Resource) Schema(context.Context, resource.SchemaRequest, *resource.SchemaResponse) {}

// DataSource is a stub of its kind.
type DataSource struct {
	registry.NamedDataSource
	unwrittenDataSource
}

type unwrittenDataSource struct{ datasource.DataSource }

// NewDataSource is the factory of [DataSource].
func NewDataSource() datasource.DataSource { return &DataSource{} }

// Schema implements datasource.DataSource.
func (*DataSource) Schema(context.Context, datasource.SchemaRequest, *datasource.SchemaResponse) {}

// EphemeralResource is a stub of its kind.
type EphemeralResource struct {
	registry.NamedEphemeralResource
	unwrittenEphemeralResource
}

type unwrittenEphemeralResource struct{ ephemeral.EphemeralResource }

// NewEphemeralResource is the factory of [EphemeralResource].
func NewEphemeralResource() ephemeral.EphemeralResource { return &EphemeralResource{} }

// Schema implements ephemeral.EphemeralResource.
func (*EphemeralResource) Schema(context.Context, ephemeral.SchemaRequest, *ephemeral.SchemaResponse) {
}

// ListResource is a stub of its kind.
type ListResource struct {
	registry.NamedListResource
	unwrittenListResource
}

type unwrittenListResource struct{ list.ListResource }

// NewListResource is the factory of [ListResource].
func NewListResource() list.ListResource { return &ListResource{} }

// ListResourceConfigSchema implements list.ListResource.
func (*ListResource) ListResourceConfigSchema(context.Context, list.ListResourceSchemaRequest, *list.ListResourceSchemaResponse) {
}

// Action is a stub of its kind.
type Action struct {
	registry.NamedAction
	unwrittenAction
}

type unwrittenAction struct{ action.Action }

// NewAction is the factory of [Action].
func NewAction() action.Action { return &Action{} }

// Schema implements action.Action.
func (*Action) Schema(context.Context, action.SchemaRequest, *action.SchemaResponse) {}

// Function is a stub of its kind.
type Function struct {
	registry.NamedFunction
	unwrittenFunction
}

type unwrittenFunction struct{ function.Function }

// NewFunction is the factory of [Function].
func NewFunction() function.Function { return &Function{} }

// Definition implements function.Function.
func (*Function) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition.Return = function.StringReturn{}
}

// StateStore is a stub of its kind.
type StateStore struct {
	registry.NamedStateStore
	unwrittenStateStore
}

type unwrittenStateStore struct{ statestore.StateStore }

// NewStateStore is the factory of [StateStore].
func NewStateStore() statestore.StateStore { return &StateStore{} }

// Schema implements statestore.StateStore.
func (*StateStore) Schema(context.Context, statestore.SchemaRequest, *statestore.SchemaResponse) {}
