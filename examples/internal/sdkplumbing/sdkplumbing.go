// Package sdkplumbing is package plumbing for SDKv2: what the example providers
// share that has nothing to do with registration.
package sdkplumbing

import (
	"cmp"
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/examples/internal/campus"
)

// Settings returns the provider's schema. A mux requires it to be the same as
// the framework's.
func Settings() map[string]*schema.Schema {
	return map[string]*schema.Schema{
		"path": {Type: schema.TypeString, Optional: true, Description: campus.PathDescription},
	}
}

// Configure gives every type a campus.Client.
func Configure(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
	return campus.Client(cmp.Or(d.Get("path").(string), campus.DefaultPath)), nil
}

// Locker returns the resource that manages a locker.
func Locker() *schema.Resource {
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
	if err := Lockers(client).Create(locker); err != nil {
		return diag.FromErr(err)
	}
	d.SetId(locker.Name)
	return nil
}

func readLocker(_ context.Context, d *schema.ResourceData, client any) diag.Diagnostics {
	locker, err := Lockers(client).Get(d.Id())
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
	return diag.FromErr(Lockers(client).Put(plannedLocker(d)))
}

func deleteLocker(_ context.Context, d *schema.ResourceData, client any) diag.Diagnostics {
	return diag.FromErr(Lockers(client).Delete(d.Id()))
}

func plannedLocker(d *schema.ResourceData) *campus.Locker {
	return &campus.Locker{Name: d.Get("name").(string), Holder: d.Get("holder").(string)}
}

// Lockers returns the lockers of the client that [Configure] handed out.
func Lockers(client any) campus.Table[campus.Locker] {
	return campus.Open[campus.Locker](client.(campus.Client))
}
