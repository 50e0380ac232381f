package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/tfreg/tfreg/examples/internal/campus"
	"github.com/tfreg/tfreg/examples/internal/plumbing"
	"github.com/tfreg/tfreg/registry"
)

type room struct {
	registry.NamedResource
	plumbing.CRUD[campus.Room]
}

func newRoom() resource.Resource { return &room{} }

func (*room) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"name":  plumbing.NameAttribute(),
		"seats": schema.Int64Attribute{Required: true},
	}
}
