package list

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	actual "github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/list/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

type ListResource interface {
	Metadata(context.Context, resource.MetadataRequest, *resource.MetadataResponse)
	ListResourceConfigSchema(context.Context, ListResourceSchemaRequest, *ListResourceSchemaResponse)
	List(context.Context, actual.ListRequest, *actual.ListResultsStream)
}

type ListResourceWithConfigValidators interface {
	ListResource
	ListResourceConfigValidators(context.Context) []actual.ConfigValidator
}

type ListResourceWithConfigure interface {
	ListResource
	Configure(context.Context, resource.ConfigureRequest, *resource.ConfigureResponse)
}

type ListResourceWithRawV5Schemas interface {
	ListResource
	RawV5Schemas(context.Context, RawV5SchemaRequest, *RawV5SchemaResponse)
}

type ListResourceWithRawV6Schemas interface {
	ListResource
	RawV6Schemas(context.Context, RawV6SchemaRequest, *RawV6SchemaResponse)
}

type ListResourceWithValidateConfig interface {
	ListResource
	ValidateListResourceConfig(context.Context, actual.ValidateConfigRequest, *actual.ValidateConfigResponse)
}

type ListResourceSchemaRequest struct{}

type ListResourceSchemaResponse struct {
	Schema      schema.Schema
	Diagnostics diag.Diagnostics
}

type (
	RawV5SchemaRequest  struct{}
	RawV5SchemaResponse struct {
		ProtoV5Schema         *tfprotov5.Schema
		ProtoV5IdentitySchema *tfprotov5.ResourceIdentitySchema
	}
	RawV6SchemaRequest  struct{}
	RawV6SchemaResponse struct {
		ProtoV6Schema         *tfprotov6.Schema
		ProtoV6IdentitySchema *tfprotov6.ResourceIdentitySchema
	}
)
