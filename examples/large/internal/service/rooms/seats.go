package rooms

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/tfreg/tfreg/examples/internal/campus"
	"github.com/tfreg/tfreg/examples/internal/plumbing"
	"github.com/tfreg/tfreg/initreg"
	"github.com/tfreg/tfreg/registry"
)

func init() { initreg.RegisterDataSource("campus_seats", newSeats) }

// seats counts the seats of all rooms.
type seats struct {
	registry.NamedDataSource
	rooms campus.Table[campus.Room]
}

func newSeats() datasource.DataSource { return &seats{} }

func (*seats) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{"total": schema.Int64Attribute{Computed: true}}
}

func (s *seats) Configure(_ context.Context, req datasource.ConfigureRequest, _ *datasource.ConfigureResponse) {
	s.rooms = plumbing.Table[campus.Room](req.ProviderData)
}

func (s *seats) Read(ctx context.Context, _ datasource.ReadRequest, resp *datasource.ReadResponse) {
	all, err := s.rooms.List()
	if plumbing.Failed(&resp.Diagnostics, err) {
		return
	}
	var total int64
	for _, r := range all {
		total += r.Seats
	}
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("total"), total)...)
}
