package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"

	"github.com/tfreg/tfreg/examples/internal/campus"
	"github.com/tfreg/tfreg/examples/internal/plumbing"
	"github.com/tfreg/tfreg/registry"
)

type gate struct {
	registry.NamedResource
	plumbing.CRUD[campus.Gate]
}

func newGate() resource.Resource { return &gate{} }

func (*gate) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"name": plumbing.NameAttribute(),
		"hours": schema.ListNestedAttribute{
			Description:   "When the gate is open. Leave it out for the usual hours, or set [] for never.",
			Optional:      true,
			Computed:      true,
			PlanModifiers: []planmodifier.List{listplanmodifier.UseStateForUnknown()},
			NestedObject: schema.NestedAttributeObject{
				Attributes: map[string]schema.Attribute{
					"opens":  schema.StringAttribute{Required: true},
					"closes": schema.StringAttribute{Required: true},
				},
			},
		},
	}
}
