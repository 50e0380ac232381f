package action

import (
	"context"

	actual "github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/action/schema"
	"github.com/hashicorp/terraform-plugin-framework/diag"
)

type MetadataRequest struct{ ProviderTypeName string }

type MetadataResponse struct{ TypeName string }

type Action interface {
	Schema(context.Context, SchemaRequest, *SchemaResponse)
	Metadata(context.Context, MetadataRequest, *MetadataResponse)
	Invoke(context.Context, actual.InvokeRequest, *actual.InvokeResponse)
}

type ActionWithConfigValidators interface {
	Action
	ConfigValidators(context.Context) []actual.ConfigValidator
}

type ActionWithConfigure interface {
	Action
	Configure(context.Context, actual.ConfigureRequest, *actual.ConfigureResponse)
}

type ActionWithModifyPlan interface {
	Action
	ModifyPlan(context.Context, actual.ModifyPlanRequest, *actual.ModifyPlanResponse)
}

type ActionWithValidateConfig interface {
	Action
	ValidateConfig(context.Context, actual.ValidateConfigRequest, *actual.ValidateConfigResponse)
}

type SchemaRequest struct{}

type SchemaResponse struct {
	Schema      schema.Schema
	Diagnostics diag.Diagnostics
}
