package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/examples/internal/sdkplumbing"
	"github.com/tfreg/tfreg/initreg/sdkv2init"
)

func init() { sdkv2init.RegisterDataSource("campus_holder", dataSourceHolder) }

func dataSourceHolder() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"locker": {Type: schema.TypeString, Required: true},
			"name":   {Type: schema.TypeString, Computed: true},
		},
		ReadContext: readHolder,
	}
}

func readHolder(_ context.Context, d *schema.ResourceData, client any) diag.Diagnostics {
	locker, err := sdkplumbing.Lockers(client).Get(d.Get("locker").(string))
	if err != nil {
		return diag.FromErr(err)
	}
	d.SetId(locker.Name)
	return diag.FromErr(d.Set("name", locker.Holder))
}
