// Faulty is a provider with bad registrations, whose maps go through a wrapper.
package main

import (
	"os"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"github.com/tfreg/tfreg/initreg/sdkv2init"
)

func init() {
	sdkv2init.RegisterResource("campus_locker", resourceLocker)
	sdkv2init.RegisterDataSource("campus_holder", nil)
	if os.Getenv("DUPLICATE") != "" {
		sdkv2init.RegisterResource("campus_locker", resourceLocker)
	}
}

func resourceLocker() *schema.Resource { return &schema.Resource{Schema: map[string]*schema.Schema{}} }

func withRegion(types map[string]*schema.Resource) map[string]*schema.Resource {
	wrapped := make(map[string]*schema.Resource)
	for name, r := range types {
		own := *r
		own.Schema["region"] = &schema.Schema{Type: schema.TypeString, Computed: true}
		wrapped[name] = &own
	}
	return wrapped
}

func main() {
	plugin.Serve(&plugin.ServeOpts{ProviderFunc: func() *schema.Provider {
		types := sdkv2init.Registry("campus")
		return &schema.Provider{ResourcesMap: withRegion(types.ResourcesMap()), DataSourcesMap: withRegion(types.DataSourcesMap())}
	}})
}
