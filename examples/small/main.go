// Small is a provider that lists its types in one map.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/tfreg/tfreg/examples/internal/plumbing"
	"github.com/tfreg/tfreg/mapreg"
	"github.com/tfreg/tfreg/registry"
)

func main() {
	err := providerserver.Serve(context.Background(), newProvider, providerserver.ServeOpts{Address: plumbing.Address})
	if err != nil {
		log.Fatal(err)
	}
}

type campusProvider struct {
	plumbing.Provider  // Metadata, Schema and Configure
	*registry.Registry // Resources, DataSources and the other five
}

func newProvider() provider.Provider {
	p := &campusProvider{}
	p.Registry = mapreg.New(p, mapreg.Map{
		Resources: mapreg.Resources{
			"campus_gate": newGate,
			"campus_room": newRoom,
		},
		DataSources: mapreg.DataSources{
			"campus_room": newRoomData,
		},
	})
	return p
}
