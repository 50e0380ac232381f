// Migrating is a provider halfway through two moves: from SDKv2 to the framework,
// with both behind a mux, and from a plain slice to tfreg's two styles.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-mux/tf5muxserver"

	"github.com/tfreg/tfreg/examples/internal/plumbing"
	"github.com/tfreg/tfreg/initreg"
	"github.com/tfreg/tfreg/mapreg"
	"github.com/tfreg/tfreg/registry"
)

func main() {
	server, err := newServer()
	if err == nil {
		err = tf5server.Serve(plumbing.Address, func() tfprotov5.ProviderServer { return server })
	}
	if err != nil {
		log.Fatal(err)
	}
}

func newServer() (tfprotov5.ProviderServer, error) {
	return tf5muxserver.NewMuxServer(context.Background(),
		providerserver.NewProtocol5(newProvider()),
		newSDKProvider().GRPCProvider,
	)
}

type campusProvider struct {
	plumbing.Provider  // Metadata, Schema and Configure
	*registry.Registry // Resources, DataSources and the other five
}

func newProvider() provider.Provider {
	p := &campusProvider{}
	p.Registry = registry.Merge(
		registry.FromSlices(p, registry.Slices{
			DataSources: []func() datasource.DataSource{newLockersData},
		}),
		mapreg.New(p, mapreg.Map{
			Resources: mapreg.Resources{"campus_room": newRoom},
		}),
		initreg.Registry(p), // see notice.go
	)
	return p
}
