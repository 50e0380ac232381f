package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/tfreg/tfreg/examples/internal/campus"
	"github.com/tfreg/tfreg/examples/internal/plumbing"
	"github.com/tfreg/tfreg/registry"
)

type roomData struct {
	registry.NamedDataSource
	rooms campus.Table[campus.Room]
}

func newRoomData() datasource.DataSource { return &roomData{} }

func (*roomData) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"name":  schema.StringAttribute{Required: true},
		"seats": schema.Int64Attribute{Computed: true},
	}
}

func (d *roomData) Configure(_ context.Context, req datasource.ConfigureRequest, _ *datasource.ConfigureResponse) {
	d.rooms = plumbing.Table[campus.Room](req.ProviderData)
}

func (d *roomData) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var name string
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("name"), &name)...)
	if resp.Diagnostics.HasError() {
		return
	}
	if found, err := d.rooms.Get(name); !plumbing.Failed(&resp.Diagnostics, err) {
		resp.Diagnostics.Append(resp.State.Set(ctx, found)...)
	}
}
