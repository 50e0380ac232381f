// Large is a provider whose types, of all seven kinds, register themselves from
// the packages under internal/service. It serves protocol 6, the default, since
// protocol 5 cannot carry its state store.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/tfreg/tfreg/examples/internal/plumbing"
	"github.com/tfreg/tfreg/initreg"
	"github.com/tfreg/tfreg/registry"
)

//go:generate go run ../../cmd/regcheck imports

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
	p.Registry = initreg.Registry(p)
	return p
}
