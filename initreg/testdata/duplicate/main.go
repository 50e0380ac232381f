// This provider is faulty on purpose: two files register campus_room.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/tfreg/tfreg/initreg"
	"github.com/tfreg/tfreg/registry"
)

func main() {
	err := providerserver.Serve(context.Background(), newProvider, providerserver.ServeOpts{Address: "example.com/tfreg/campus"})
	if err != nil {
		log.Fatal(err)
	}
}

type campusProvider struct{ *registry.Registry }

func newProvider() provider.Provider {
	p := &campusProvider{}
	p.Registry = initreg.Registry(p)
	return p
}

func (*campusProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "campus"
}

func (*campusProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (*campusProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}

// inert is a resource that has no attributes and does nothing.
type inert struct{ registry.NamedResource }

func (*inert) Schema(context.Context, resource.SchemaRequest, *resource.SchemaResponse) {}
func (*inert) Create(context.Context, resource.CreateRequest, *resource.CreateResponse) {}
func (*inert) Read(context.Context, resource.ReadRequest, *resource.ReadResponse)       {}
func (*inert) Update(context.Context, resource.UpdateRequest, *resource.UpdateResponse) {}
func (*inert) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}
