// Renamed is a framework provider whose room was once called a hall, and before
// that an aula.
package main

import (
	"log"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/tfreg/tfreg/examples/internal/plumbing"
	"github.com/tfreg/tfreg/mapreg"
	"github.com/tfreg/tfreg/registry"
	"github.com/tfreg/tfreg/registry/rename"
)

func main() {
	err := tf6server.Serve(plumbing.Address, rename.Protocol6(providerserver.NewProtocol6(newProvider())))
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
		Resources:        mapreg.Resources{"campus_room": newRoom},
		RenamedResources: mapreg.Renames{"campus_hall": "campus_room"},
		RetiredResources: mapreg.Renames{"campus_aula": "campus_hall"},
	})
	return p
}
