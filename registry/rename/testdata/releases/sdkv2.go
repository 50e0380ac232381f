package releases

import (
	"context"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/initreg/sdkv2init"
)

// SDKv2 returns a release on SDKv2.
func SDKv2(r Release) *schema.Provider {
	set := sdkv2init.NewSet()
	if name, _ := r.names(); r != Empty {
		set.RegisterResource(name, r.sdkv2Resource)
		set.RegisterDataSource(name, sdkv2DataSource)
		r.declareRenames(set)
	}
	types := set.Registry("campus")
	return &schema.Provider{ResourcesMap: types.ResourcesMap(), DataSourcesMap: types.DataSourcesMap()}
}

func (r Release) sdkv2Resource() *schema.Resource {
	_, attribute := r.names()
	identify := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		d.SetId("a")
		return diag.FromErr(must(d.Identity()).Set("key", d.Id()))
	}
	resource := &schema.Resource{
		Schema: map[string]*schema.Schema{attribute: {Type: schema.TypeInt, Required: true, ForceNew: true}},
		Identity: &schema.ResourceIdentity{
			Version: 1,
			SchemaFunc: func() map[string]*schema.Schema {
				return map[string]*schema.Schema{"key": {Type: schema.TypeString, RequiredForImport: true}}
			},
			IdentityUpgraders: []schema.IdentityUpgrader{{Version: 0, Upgrade: renameField("code", "key")}},
		},
		Timeouts:      &schema.ResourceTimeout{Delete: schema.DefaultTimeout(time.Hour)}, // kept in private state
		CreateContext: identify,
		ReadContext:   identify,
		DeleteContext: schema.NoopContext,
	}
	if r != First {
		resource.SchemaVersion = 1
		resource.StateUpgraders = []schema.StateUpgrader{{
			Version: 0, Type: First.sdkv2Resource().CoreConfigSchema().ImpliedType(), Upgrade: renameField("size", "seats"),
		}}
	}
	return resource
}

func renameField(from, to string) func(context.Context, map[string]any, any) (map[string]any, error) {
	return func(_ context.Context, fields map[string]any, _ any) (map[string]any, error) {
		fields[to] = fields[from]
		return fields, nil
	}
}

func sdkv2DataSource() *schema.Resource {
	return &schema.Resource{ReadContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		d.SetId("found")
		return nil
	}}
}
