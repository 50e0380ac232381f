// This program prints the error of a bad registry.
package main

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/tfreg/tfreg/mapreg"
)

type campus struct{ provider.Provider }

func (campus) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "campus"
}

func newRoom() resource.Resource { return nil }

func main() {
	fmt.Println(mapreg.New(campus{}, mapreg.Map{Resources: mapreg.Resources{"campus_room": newRoom}}).Err())
}
