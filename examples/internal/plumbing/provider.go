// Package plumbing is what the example providers share that has nothing to do
// with registration: the provider's settings, and create, read, update and delete.
package plumbing

import (
	"cmp"
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfreg/tfreg/examples/internal/campus"
)

// Address is the source address of every example provider.
const Address = campus.Address

// Provider is the part of a provider that a registry does not supply.
type Provider struct{}

// Metadata implements provider.Provider.
func (Provider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "campus"
}

// Schema implements provider.Provider.
func (Provider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"path": schema.StringAttribute{Optional: true, Description: campus.PathDescription},
	}
}

// Configure implements provider.Provider. It gives every kind a campus.Client.
func (Provider) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	var file types.String
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("path"), &file)...)
	if file.IsUnknown() {
		resp.Diagnostics.AddAttributeError(path.Root("path"), "Unknown Path", "The path must be known before apply.")
		return
	}
	client := campus.Client(cmp.Or(file.ValueString(), campus.DefaultPath))
	resp.ResourceData = client
	resp.DataSourceData = client
	resp.EphemeralResourceData = client
	resp.ListResourceData = client
	resp.ActionData = client
	resp.StateStoreData = client
}

// Table returns a table of the client that [Provider.Configure] handed out.
// During validation there is no client yet, and the table is not used.
func Table[T campus.Record](providerData any) campus.Table[T] {
	client, _ := providerData.(campus.Client)
	return campus.Open[T](client)
}

// Failed reports whether err is an error, and if so adds it to diags.
func Failed(diags *diag.Diagnostics, err error) bool {
	if err != nil {
		diags.AddError("Campus Error", err.Error())
	}
	return err != nil
}
