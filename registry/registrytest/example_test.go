package registrytest_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/tfreg/tfreg/registry/registrytest"
)

func ExampleVerify() {
	fmt.Println(registrytest.Verify(context.Background(), registrytest.Framework6(campus{})))
	// Output:
	// 1 problem:
	// provider "campus", resource "campus_room", attribute "door.code": both Required and Computed are set
	// 	fix: remove Computed, or use Optional with Computed
}

// Which types would force protocol 6?
func ExampleFramework5() {
	var problems registrytest.Problems
	errors.As(registrytest.Verify(context.Background(), registrytest.Framework5(campus{})), &problems)
	for _, p := range problems {
		if p.Cause == registrytest.NeedsProtocol6 {
			fmt.Println(p.Kind, p.Name, p.Path)
		}
	}
	// Output: resource campus_room door
}

type campus struct{ provider.Provider }

func (campus) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "campus"
}

func (campus) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (campus) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (campus) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return room{} }}
}

type room struct{ resource.Resource }

func (room) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "campus_room"
}

func (room) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"door": schema.SingleNestedAttribute{Optional: true, Attributes: map[string]schema.Attribute{
			"code": schema.StringAttribute{Required: true, Computed: true},
		}},
	}
}
