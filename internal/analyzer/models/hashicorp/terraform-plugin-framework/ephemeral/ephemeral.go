package ephemeral

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	actual "github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
)

type MetadataRequest struct{ ProviderTypeName string }

type MetadataResponse struct{ TypeName string }

type EphemeralResource interface {
	Metadata(context.Context, MetadataRequest, *MetadataResponse)
	Schema(context.Context, SchemaRequest, *SchemaResponse)
	Open(context.Context, actual.OpenRequest, *actual.OpenResponse)
}

type EphemeralResourceWithClose interface {
	EphemeralResource
	Close(context.Context, actual.CloseRequest, *actual.CloseResponse)
}

type EphemeralResourceWithConfigValidators interface {
	EphemeralResource
	ConfigValidators(context.Context) []actual.ConfigValidator
}

type EphemeralResourceWithConfigure interface {
	EphemeralResource
	Configure(context.Context, actual.ConfigureRequest, *actual.ConfigureResponse)
}

type EphemeralResourceWithRenew interface {
	EphemeralResource
	Renew(context.Context, actual.RenewRequest, *actual.RenewResponse)
}

type EphemeralResourceWithValidateConfig interface {
	EphemeralResource
	ValidateConfig(context.Context, actual.ValidateConfigRequest, *actual.ValidateConfigResponse)
}

type SchemaRequest struct{}

type SchemaResponse struct {
	Schema      schema.Schema
	Diagnostics diag.Diagnostics
}
