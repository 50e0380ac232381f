package sdkv2reg_test

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/mapreg/sdkv2map"
	"github.com/tfreg/tfreg/registry/sdkv2reg"
)

func resourceLocker() *schema.Resource { return &schema.Resource{} }

func resourceGate(region string) *schema.Resource { return &schema.Resource{Description: region} }

func resourceNotice() *schema.Resource { return &schema.Resource{} }

func lockerTypes() *sdkv2reg.Registry {
	return sdkv2map.New(sdkv2map.Map{
		Resources: sdkv2map.Resources{"campus_locker": resourceLocker},
	})
}

func gateTypes(region string) *sdkv2reg.Registry {
	return sdkv2map.New(sdkv2map.Map{
		Resources: sdkv2map.Resources{
			"campus_gate": func() *schema.Resource { return resourceGate(region) },
		},
	})
}

// Two services have maps of their own, and the provider still has an old one.
func ExampleMerge() {
	old := map[string]*schema.Resource{"campus_notice": resourceNotice()}
	types := sdkv2reg.Merge(
		lockerTypes(),
		gateTypes("north"),
		sdkv2reg.FromMaps(sdkv2reg.Maps{Resources: old}),
	)
	p := &schema.Provider{ResourcesMap: types.ResourcesMap(), DataSourcesMap: types.DataSourcesMap()}

	fmt.Println(slices.Sorted(maps.Keys(p.ResourcesMap)))
	// Output: [campus_gate campus_locker campus_notice]
}
