package lockers

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/tfreg/tfreg/examples/internal/campus"
	"github.com/tfreg/tfreg/examples/internal/plumbing"
	"github.com/tfreg/tfreg/initreg"
	"github.com/tfreg/tfreg/registry"
)

func init() { initreg.RegisterListResource("campus_locker", newLockerList) }

// lockerList finds the existing lockers for terraform query.
type lockerList struct {
	registry.NamedListResource
	lockers campus.Table[campus.Locker]
}

func newLockerList() list.ListResource { return &lockerList{} }

func (*lockerList) ListResourceConfigSchema(context.Context, list.ListResourceSchemaRequest, *list.ListResourceSchemaResponse) {
}

func (l *lockerList) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	l.lockers = plumbing.Table[campus.Locker](req.ProviderData)
}

func (l *lockerList) List(ctx context.Context, req list.ListRequest, stream *list.ListResultsStream) {
	var diags diag.Diagnostics
	all, err := l.lockers.List()
	if plumbing.Failed(&diags, err) {
		stream.Results = list.ListResultsStreamDiagnostics(diags)
		return
	}
	results := make([]list.ListResult, len(all))
	for i, found := range all {
		result := req.NewListResult(ctx)
		result.DisplayName = found.Holder + "'s locker"
		result.Diagnostics.Append(result.Identity.SetAttribute(ctx, path.Root("name"), found.Name)...)
		result.Diagnostics.Append(result.Resource.Set(ctx, found)...)
		results[i] = result
	}
	stream.Results = slices.Values(results)
}
