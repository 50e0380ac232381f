package resource

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	actual "github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
)

type MetadataRequest struct{ ProviderTypeName string }

type MetadataResponse struct{ TypeName string }

type Resource interface {
	Metadata(context.Context, MetadataRequest, *MetadataResponse)
	Schema(context.Context, SchemaRequest, *SchemaResponse)
	Create(context.Context, actual.CreateRequest, *actual.CreateResponse)
	Read(context.Context, actual.ReadRequest, *actual.ReadResponse)
	Update(context.Context, actual.UpdateRequest, *actual.UpdateResponse)
	Delete(context.Context, actual.DeleteRequest, *actual.DeleteResponse)
}

type ResourceWithConfigValidators interface {
	Resource
	ConfigValidators(context.Context) []actual.ConfigValidator
}

type ResourceWithConfigure interface {
	Resource
	Configure(context.Context, actual.ConfigureRequest, *actual.ConfigureResponse)
}

type ResourceWithIdentity interface {
	Resource
	IdentitySchema(context.Context, IdentitySchemaRequest, *IdentitySchemaResponse)
}

type ResourceWithImportState interface {
	Resource
	ImportState(context.Context, actual.ImportStateRequest, *actual.ImportStateResponse)
}

type ResourceWithModifyPlan interface {
	Resource
	ModifyPlan(context.Context, actual.ModifyPlanRequest, *actual.ModifyPlanResponse)
}

type ResourceWithMoveState interface {
	Resource
	MoveState(context.Context) []actual.StateMover
}

type ResourceWithUpgradeIdentity interface {
	Resource
	UpgradeIdentity(context.Context) map[int64]actual.IdentityUpgrader
}

type ResourceWithUpgradeState interface {
	Resource
	UpgradeState(context.Context) map[int64]actual.StateUpgrader
}

type ResourceWithValidateConfig interface {
	Resource
	ValidateConfig(context.Context, actual.ValidateConfigRequest, *actual.ValidateConfigResponse)
}

type SchemaRequest struct{}

type SchemaResponse struct {
	Schema      schema.Schema
	Diagnostics diag.Diagnostics
}

type IdentitySchemaRequest struct{}

type IdentitySchemaResponse struct {
	IdentitySchema identityschema.Schema
	Diagnostics    diag.Diagnostics
}
