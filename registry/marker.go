package registry

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/tfreg/tfreg/internal/library/core"
)

// A marker carries a rename to the server, as package marker explains. Its
// schema is one that the framework passes and Terraform refuses.

func markerFailure(name string) failure {
	return failure{name, diag.NewErrorDiagnostic(core.Summary, name)}
}

// markerResource embeds an interface, which hides the stand-in's identity.
type markerResource struct{ resource.Resource }

func newMarkerResource(name string) resource.Resource {
	return markerResource{failedResource{markerFailure(name)}}
}

func (markerResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Version = -1
}

type markerDataSource struct{ failedDataSource }

func newMarkerDataSource(name string) datasource.DataSource {
	return markerDataSource{failedDataSource{markerFailure(name)}}
}

// Schema has an impossible attribute, since the framework gives a data source no version.
func (markerDataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]datasourceschema.Attribute{
		"rename": datasourceschema.BoolAttribute{Required: true, Computed: true},
	}
}
