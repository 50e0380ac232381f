package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/examples/internal/campus"
	"github.com/tfreg/tfreg/examples/internal/plumbing"
)

// newSDKProvider returns the half that has yet to move. The mux requires its
// settings to be the same as the other half's.
func newSDKProvider() *schema.Provider {
	return &schema.Provider{
		Schema: map[string]*schema.Schema{
			"path": {Type: schema.TypeString, Optional: true, Description: plumbing.PathDescription},
		},
		ConfigureContextFunc: func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
			return campus.Client(cmp.Or(d.Get("path").(string), plumbing.DefaultPath)), nil
		},
		ResourcesMap: map[string]*schema.Resource{
			"campus_locker": resourceLocker(),
		},
	}
}

func resourceLocker() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"name":   {Type: schema.TypeString, Required: true, ForceNew: true},
			"holder": {Type: schema.TypeString, Required: true},
		},
		CreateContext: createLocker,
		ReadContext:   readLocker,
		UpdateContext: updateLocker,
		DeleteContext: deleteLocker,
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
}

func createLocker(_ context.Context, d *schema.ResourceData, client any) diag.Diagnostics {
	locker := plannedLocker(d)
	if err := plumbing.Table[campus.Locker](client).Create(locker); err != nil {
		return diag.FromErr(err)
	}
	d.SetId(locker.Name)
	return nil
}

func readLocker(_ context.Context, d *schema.ResourceData, client any) diag.Diagnostics {
	locker, err := plumbing.Table[campus.Locker](client).Get(d.Id())
	if errors.Is(err, campus.ErrNotFound) {
		d.SetId("")
		return nil
	}
	if err != nil {
		return diag.FromErr(err)
	}
	return diag.FromErr(errors.Join(d.Set("name", locker.Name), d.Set("holder", locker.Holder)))
}

func updateLocker(_ context.Context, d *schema.ResourceData, client any) diag.Diagnostics {
	return diag.FromErr(plumbing.Table[campus.Locker](client).Put(plannedLocker(d)))
}

func deleteLocker(_ context.Context, d *schema.ResourceData, client any) diag.Diagnostics {
	return diag.FromErr(plumbing.Table[campus.Locker](client).Delete(d.Id()))
}

func plannedLocker(d *schema.ResourceData) *campus.Locker {
	return &campus.Locker{Name: d.Get("name").(string), Holder: d.Get("holder").(string)}
}
