package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/tfreg/tfreg/examples/internal/campus"
	"github.com/tfreg/tfreg/examples/internal/plumbing"
	"github.com/tfreg/tfreg/initreg"
	"github.com/tfreg/tfreg/registry"
)

func init() { initreg.RegisterResource("campus_notice", newNotice) }

type notice struct {
	registry.NamedResource
	plumbing.CRUD[campus.Notice]
}

func newNotice() resource.Resource { return &notice{} }

func (*notice) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"name": plumbing.NameAttribute(),
		"text": schema.StringAttribute{Required: true},
	}
}
