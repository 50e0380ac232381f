package function

import (
	"context"

	actual "github.com/hashicorp/terraform-plugin-framework/function"
)

type MetadataRequest struct{}

type MetadataResponse struct{ Name string }

type Function interface {
	Metadata(context.Context, MetadataRequest, *MetadataResponse)
	Definition(context.Context, actual.DefinitionRequest, *actual.DefinitionResponse)
	Run(context.Context, actual.RunRequest, *actual.RunResponse)
}
