// Sdkv2 is a provider on SDKv2 alone, whose types register themselves. Its locker
// was once called a cubby.
package main

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"github.com/tfreg/tfreg/examples/internal/campus"
	"github.com/tfreg/tfreg/examples/internal/sdkplumbing"
	"github.com/tfreg/tfreg/initreg/sdkv2init"
	"github.com/tfreg/tfreg/registry/rename"
)

func main() {
	plugin.Serve(&plugin.ServeOpts{
		ProviderAddr:     campus.Address,
		GRPCProviderFunc: rename.Protocol5(newProvider().GRPCProvider),
	})
}

func newProvider() *schema.Provider {
	types := sdkv2init.Registry("campus")
	return &schema.Provider{
		Schema:               sdkplumbing.Settings(),
		ConfigureContextFunc: sdkplumbing.Configure,
		ResourcesMap:         types.ResourcesMap(),
		DataSourcesMap:       types.DataSourcesMap(),
	}
}
