package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfreg/tfreg/examples/internal/campus"
	"github.com/tfreg/tfreg/examples/internal/plumbing"
)

// lockersData predates tfreg, so it has a Metadata method of its own. That can
// stay when it moves from the slice to a key.
type lockersData struct{ lockers campus.Table[campus.Locker] }

func newLockersData() datasource.DataSource { return &lockersData{} }

func (*lockersData) Metadata(_ context.Context, req datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_lockers"
}

func (*lockersData) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"holders": schema.MapAttribute{Computed: true, ElementType: types.StringType},
	}
}

func (d *lockersData) Configure(_ context.Context, req datasource.ConfigureRequest, _ *datasource.ConfigureResponse) {
	d.lockers = plumbing.Table[campus.Locker](req.ProviderData)
}

func (d *lockersData) Read(ctx context.Context, _ datasource.ReadRequest, resp *datasource.ReadResponse) {
	lockers, err := d.lockers.List()
	if plumbing.Failed(&resp.Diagnostics, err) {
		return
	}
	holders := map[string]string{}
	for _, locker := range lockers {
		holders[locker.Name] = locker.Holder
	}
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("holders"), holders)...)
}
