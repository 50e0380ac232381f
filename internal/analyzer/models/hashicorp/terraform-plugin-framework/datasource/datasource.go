package datasource

import (
	"context"

	actual "github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/diag"
)

type MetadataRequest struct{ ProviderTypeName string }

type MetadataResponse struct{ TypeName string }

type DataSource interface {
	Metadata(context.Context, MetadataRequest, *MetadataResponse)
	Schema(context.Context, SchemaRequest, *SchemaResponse)
	Read(context.Context, actual.ReadRequest, *actual.ReadResponse)
}

type DataSourceWithConfigValidators interface {
	DataSource
	ConfigValidators(context.Context) []actual.ConfigValidator
}

type DataSourceWithConfigure interface {
	DataSource
	Configure(context.Context, actual.ConfigureRequest, *actual.ConfigureResponse)
}

type DataSourceWithValidateConfig interface {
	DataSource
	ValidateConfig(context.Context, actual.ValidateConfigRequest, *actual.ValidateConfigResponse)
}

type SchemaRequest struct{}

type SchemaResponse struct {
	Schema      schema.Schema
	Diagnostics diag.Diagnostics
}
