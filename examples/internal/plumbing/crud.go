package plumbing

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfreg/tfreg/examples/internal/campus"
)

// CRUD is all of a resource but its name and its schema. T is its model, and the
// schema must have a "name" made by [NameAttribute].
type CRUD[T campus.Record] struct{ Table campus.Table[T] }

var namePath = path.Root("name")

// NameAttribute returns the attribute that holds a record's key.
func NameAttribute() schema.Attribute {
	return schema.StringAttribute{
		Required:      true,
		PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
	}
}

// Configure implements resource.ResourceWithConfigure.
func (c *CRUD[T]) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	c.Table = Table[T](req.ProviderData)
}

// Create implements resource.Resource.
func (c *CRUD[T]) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	record := planned[T](ctx, req.Plan, &resp.Diagnostics)
	if !resp.Diagnostics.HasError() && !Failed(&resp.Diagnostics, c.Table.Create(&record)) {
		resp.Diagnostics.Append(save(ctx, record, &resp.State, resp.Identity)...)
	}
}

// Read implements resource.Resource.
func (c *CRUD[T]) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var name string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, namePath, &name)...)
	if resp.Diagnostics.HasError() {
		return
	}
	record, err := c.Table.Get(name)
	if errors.Is(err, campus.ErrNotFound) {
		resp.State.RemoveResource(ctx)
		// The framework wants an identity even now, and OpenTofu sends none.
		resp.Diagnostics.Append(identify(ctx, name, resp.Identity)...)
	} else if !Failed(&resp.Diagnostics, err) {
		resp.Diagnostics.Append(save(ctx, record, &resp.State, resp.Identity)...)
	}
}

// Update implements resource.Resource.
func (c *CRUD[T]) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	record := planned[T](ctx, req.Plan, &resp.Diagnostics)
	if !resp.Diagnostics.HasError() && !Failed(&resp.Diagnostics, c.Table.Put(&record)) {
		resp.Diagnostics.Append(save(ctx, record, &resp.State, resp.Identity)...)
	}
}

// Delete implements resource.Resource.
func (c *CRUD[T]) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var name string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, namePath, &name)...)
	if !resp.Diagnostics.HasError() {
		Failed(&resp.Diagnostics, c.Table.Delete(name))
	}
}

// ImportState implements resource.ResourceWithImportState.
func (*CRUD[T]) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughWithIdentity(ctx, namePath, namePath, req, resp)
}

// planned returns the planned record. What is still unknown is for the campus to
// choose, and so is left out.
func planned[T any](ctx context.Context, plan tfsdk.Plan, diags *diag.Diagnostics) (record T) {
	known, err := tftypes.Transform(plan.Raw, func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if !v.IsKnown() {
			v = tftypes.NewValue(v.Type(), nil)
		}
		return v, nil
	})
	if !Failed(diags, err) {
		plan.Raw = known
		diags.Append(plan.Get(ctx, &record)...)
	}
	return record
}

func save(ctx context.Context, record campus.Record, state *tfsdk.State, identity *tfsdk.ResourceIdentity) diag.Diagnostics {
	return append(state.Set(ctx, record), identify(ctx, record.Key(), identity)...)
}

// identify sets the identity of a resource that has one.
func identify(ctx context.Context, name string, identity *tfsdk.ResourceIdentity) diag.Diagnostics {
	if identity == nil {
		return nil
	}
	return identity.SetAttribute(ctx, namePath, name)
}
