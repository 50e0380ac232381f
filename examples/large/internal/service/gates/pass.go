// Package gates registers the types for getting in.
package gates

import (
	"context"
	"crypto/rand"
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/tfreg/tfreg/examples/internal/campus"
	"github.com/tfreg/tfreg/examples/internal/plumbing"
	"github.com/tfreg/tfreg/initreg"
	"github.com/tfreg/tfreg/registry"
)

func init() { initreg.RegisterEphemeralResource("campus_gate_pass", newPass) }

// pass is a visitor's pass that lasts for one run of Terraform.
type pass struct {
	registry.NamedEphemeralResource
	passes campus.Table[campus.Pass]
}

func newPass() ephemeral.EphemeralResource { return &pass{} }

// privateKey is where Open leaves the pass for Close.
const privateKey = "pass"

func (*pass) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"visitor": schema.StringAttribute{Required: true},
		"code":    schema.StringAttribute{Computed: true, Sensitive: true},
	}
}

func (p *pass) Configure(_ context.Context, req ephemeral.ConfigureRequest, _ *ephemeral.ConfigureResponse) {
	p.passes = plumbing.Table[campus.Pass](req.ProviderData)
}

func (p *pass) Open(ctx context.Context, req ephemeral.OpenRequest, resp *ephemeral.OpenResponse) {
	issued := campus.Pass{Code: rand.Text()}
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("visitor"), &issued.Visitor)...)
	if resp.Diagnostics.HasError() || plumbing.Failed(&resp.Diagnostics, p.passes.Create(&issued)) {
		return
	}
	resp.Diagnostics.Append(resp.Result.SetAttribute(ctx, path.Root("code"), issued.Code)...)
	if private, err := json.Marshal(issued); !plumbing.Failed(&resp.Diagnostics, err) {
		resp.Diagnostics.Append(resp.Private.SetKey(ctx, privateKey, private)...)
	}
}

func (p *pass) Close(ctx context.Context, req ephemeral.CloseRequest, resp *ephemeral.CloseResponse) {
	private, diags := req.Private.GetKey(ctx, privateKey)
	resp.Diagnostics.Append(diags...)
	var issued campus.Pass
	if !plumbing.Failed(&resp.Diagnostics, json.Unmarshal(private, &issued)) {
		issued.Revoked = true
		plumbing.Failed(&resp.Diagnostics, p.passes.Put(&issued))
	}
}
