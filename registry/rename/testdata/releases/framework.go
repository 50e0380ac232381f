package releases

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dataschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/tfreg/tfreg/initreg"
	"github.com/tfreg/tfreg/internal/harness/stub"
	"github.com/tfreg/tfreg/registry"
)

// Framework returns a release on the framework.
func Framework(r Release) provider.Provider {
	set := initreg.NewSet()
	if name, _ := r.names(); r != Empty {
		set.RegisterResource(name, func() resource.Resource { return &room{release: r} })
		set.RegisterDataSource(name, func() datasource.DataSource { return &roomData{} })
		r.declareRenames(set)
	}
	p := &stub.Provider{Name: "campus"}
	p.Registry = set.Registry(p)
	return p
}

type room struct {
	registry.NamedResource
	release Release
}

func (r Release) frameworkSchema() schema.Schema {
	_, attribute := r.names()
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id":      schema.StringAttribute{Computed: true},
		attribute: schema.Int64Attribute{Required: true},
	}}
	if r != First {
		s.Version = 1
	}
	return s
}

func (r *room) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.release.frameworkSchema()
}

func (*room) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema = identityschema.Schema{
		Version:    1,
		Attributes: map[string]identityschema.Attribute{"key": identityschema.StringAttribute{RequiredForImport: true}},
	}
}

func (*room) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	prior := First.frameworkSchema()
	return map[int64]resource.StateUpgrader{0: {
		PriorSchema: &prior,
		StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
			type current struct {
				ID   string `tfsdk:"id"`
				Size int64  `tfsdk:"seats"`
			}
			var old struct {
				ID   string `tfsdk:"id"`
				Size int64  `tfsdk:"size"`
			}
			resp.Diagnostics.Append(req.State.Get(ctx, &old)...)
			resp.Diagnostics.Append(resp.State.Set(ctx, current(old))...)
		},
	}}
}

func (*room) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = req.Plan.Raw
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("id"), "a")...)
	resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, path.Root("key"), "a")...)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, "token", []byte(`"secret"`))...)
}

func (*room) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, path.Root("key"), "a")...)
}

func (*room) Update(context.Context, resource.UpdateRequest, *resource.UpdateResponse) {}

func (*room) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

type roomData struct{ registry.NamedDataSource }

func (*roomData) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]dataschema.Attribute{"id": dataschema.StringAttribute{Computed: true}}
}

func (*roomData) Read(ctx context.Context, _ datasource.ReadRequest, resp *datasource.ReadResponse) {
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("id"), "found")...)
}
