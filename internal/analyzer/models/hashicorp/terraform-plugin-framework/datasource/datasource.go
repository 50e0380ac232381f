package datasource

import (
	"context"

	actual "github.com/hashicorp/terraform-plugin-framework/datasource"
)

type MetadataRequest struct{ ProviderTypeName string }

type MetadataResponse struct{ TypeName string }

type DataSource interface {
	Metadata(context.Context, MetadataRequest, *MetadataResponse)
	Schema(context.Context, actual.SchemaRequest, *actual.SchemaResponse)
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
