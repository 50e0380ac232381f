package main

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/examples/internal/sdkplumbing"
	"github.com/tfreg/tfreg/mapreg/sdkv2map"
)

// newSDKProvider returns the half that has yet to move.
func newSDKProvider() *schema.Provider {
	types := sdkv2map.New(sdkv2map.Map{
		Resources: sdkv2map.Resources{"campus_locker": sdkplumbing.Locker},
	})
	return &schema.Provider{
		Schema:               sdkplumbing.Settings(),
		ConfigureContextFunc: sdkplumbing.Configure,
		ResourcesMap:         types.ResourcesMap(),
		DataSourcesMap:       types.DataSourcesMap(),
	}
}
