package statestore

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	actual "github.com/hashicorp/terraform-plugin-framework/statestore"
	"github.com/hashicorp/terraform-plugin-framework/statestore/schema"
)

type MetadataRequest struct{ ProviderTypeName string }

type MetadataResponse struct{ TypeName string }

type StateStore interface {
	Metadata(context.Context, MetadataRequest, *MetadataResponse)
	Schema(context.Context, SchemaRequest, *SchemaResponse)
	Initialize(context.Context, actual.InitializeRequest, *actual.InitializeResponse)
	GetStates(context.Context, actual.GetStatesRequest, *actual.GetStatesResponse)
	DeleteState(context.Context, actual.DeleteStateRequest, *actual.DeleteStateResponse)
	Lock(context.Context, actual.LockRequest, *actual.LockResponse)
	Unlock(context.Context, actual.UnlockRequest, *actual.UnlockResponse)
	Read(context.Context, actual.ReadRequest, *actual.ReadResponse)
	Write(context.Context, actual.WriteRequest, *actual.WriteResponse)
}

type StateStoreWithConfigValidators interface {
	StateStore
	ConfigValidators(context.Context) []actual.ConfigValidator
}

type StateStoreWithConfigure interface {
	StateStore
	Configure(context.Context, actual.ConfigureRequest, *actual.ConfigureResponse)
}

type StateStoreWithValidateConfig interface {
	StateStore
	ValidateConfig(context.Context, actual.ValidateConfigRequest, *actual.ValidateConfigResponse)
}

type SchemaRequest struct{}

type SchemaResponse struct {
	Schema      schema.Schema
	Diagnostics diag.Diagnostics
}
