package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/list"
	actual "github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/metaschema"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/statestore"
)

type MetadataRequest struct{}

type MetadataResponse struct{ TypeName string }

type Provider interface {
	Metadata(context.Context, MetadataRequest, *MetadataResponse)
	Schema(context.Context, SchemaRequest, *SchemaResponse)
	Configure(context.Context, actual.ConfigureRequest, *actual.ConfigureResponse)
	DataSources(context.Context) []func() datasource.DataSource
	Resources(context.Context) []func() resource.Resource
}

type ProviderWithActions interface {
	Provider
	Actions(context.Context) []func() action.Action
}

type ProviderWithConfigValidators interface {
	Provider
	ConfigValidators(context.Context) []actual.ConfigValidator
}

type ProviderWithEphemeralResources interface {
	Provider
	EphemeralResources(context.Context) []func() ephemeral.EphemeralResource
}

type ProviderWithFunctions interface {
	Provider
	Functions(context.Context) []func() function.Function
}

type ProviderWithListResources interface {
	Provider
	ListResources(context.Context) []func() list.ListResource
}

type ProviderWithMetaSchema interface {
	Provider
	MetaSchema(context.Context, MetaSchemaRequest, *MetaSchemaResponse)
}

type ProviderWithStateStores interface {
	Provider
	StateStores(context.Context) []func() statestore.StateStore
}

type ProviderWithValidateConfig interface {
	Provider
	ValidateConfig(context.Context, actual.ValidateConfigRequest, *actual.ValidateConfigResponse)
}

type SchemaRequest struct{}

type SchemaResponse struct {
	Schema      schema.Schema
	Diagnostics diag.Diagnostics
}

type MetaSchemaRequest struct{}

type MetaSchemaResponse struct {
	Schema      metaschema.Schema
	Diagnostics diag.Diagnostics
}
