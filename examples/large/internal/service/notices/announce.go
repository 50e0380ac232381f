// Package notices registers the types for notice boards.
package notices

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/action/schema"

	"github.com/tfreg/tfreg/examples/internal/campus"
	"github.com/tfreg/tfreg/examples/internal/plumbing"
	"github.com/tfreg/tfreg/initreg"
	"github.com/tfreg/tfreg/registry"
)

func init() { initreg.RegisterAction("campus_announce", newAnnounce) }

// announce replaces the text on a notice board.
type announce struct {
	registry.NamedAction
	notices campus.Table[campus.Notice]
}

func newAnnounce() action.Action { return &announce{} }

func (*announce) Schema(_ context.Context, _ action.SchemaRequest, resp *action.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"name": schema.StringAttribute{Required: true, Description: "The notice board."},
		"text": schema.StringAttribute{Required: true},
	}
}

func (a *announce) Configure(_ context.Context, req action.ConfigureRequest, _ *action.ConfigureResponse) {
	a.notices = plumbing.Table[campus.Notice](req.ProviderData)
}

func (a *announce) Invoke(ctx context.Context, req action.InvokeRequest, resp *action.InvokeResponse) {
	var notice campus.Notice
	resp.Diagnostics.Append(req.Config.Get(ctx, &notice)...)
	if !resp.Diagnostics.HasError() {
		plumbing.Failed(&resp.Diagnostics, a.notices.Put(&notice))
	}
}
