// Package releases is one provider over several releases, in each way of serving it.
//
// The first release has campus_hall, as a resource and a data source. The later
// ones call it campus_room, and in schema version 1 the resource's size is seats.
// The identity stays at version 1, which Terraform does not tell a move.
package releases

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-mux/tf5muxserver"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/hashicorp/terraform-plugin-mux/tf6muxserver"

	"github.com/tfreg/tfreg/registry/rename"
)

// A Release says which types one SDK's half of the provider has.
type Release string

// The releases.
const (
	Empty   Release = "empty"
	First   Release = "first"
	Renamed Release = "renamed"
	Retired Release = "retired"
	// Unwrapped has the resource's rename, UnwrappedData the data source's, and
	// neither has its server wrapped.
	Unwrapped     Release = "unwrapped"
	UnwrappedData Release = "unwrapped data"
)

// A Server has one of the two factories.
type Server struct {
	Protocol5 func() tfprotov5.ProviderServer
	Protocol6 func() tfprotov6.ProviderServer
}

// Layouts has each way of serving a release.
var Layouts = map[string]func(Release) Server{
	"SDKv2, protocol 5": func(r Release) Server { return r.wrap5(SDKv2(r).GRPCProvider) },
	"SDKv2, protocol 6": func(r Release) Server { return r.wrap6(upgrade(SDKv2(r).GRPCProvider)) },
	"framework, protocol 5": func(r Release) Server {
		return r.wrap5(providerserver.NewProtocol5(Framework(r)))
	},
	"framework, protocol 6": func(r Release) Server {
		return r.wrap6(providerserver.NewProtocol6(Framework(r)))
	},
	"SDKv2 in a mux, wrapped inside": func(r Release) Server {
		return Server{Protocol6: mux6(upgrade(r.wrap5(SDKv2(r).GRPCProvider).Protocol5), providerserver.NewProtocol6(Framework(Empty)))}
	},
	"from SDKv2 to the framework, protocol 5, wrapped outside": func(r Release) Server {
		old, current := r.halves()
		return r.wrap5(must(tf5muxserver.NewMuxServer(context.Background(), SDKv2(old).GRPCProvider, providerserver.NewProtocol5(Framework(current)))).ProviderServer)
	},
	"from SDKv2 to the framework, protocol 6, wrapped outside": func(r Release) Server {
		old, current := r.halves()
		return r.wrap6(mux6(upgrade(SDKv2(old).GRPCProvider), providerserver.NewProtocol6(Framework(current))))
	},
}

func (r Release) halves() (sdkv2, framework Release) {
	if r == First {
		return r, Empty
	}
	return Empty, r
}

func (r Release) wrapped() bool { return r == Renamed || r == Retired }

func (r Release) wrap5(server func() tfprotov5.ProviderServer) Server {
	if r.wrapped() {
		server = rename.Protocol5(server)
	}
	return Server{Protocol5: server}
}

func (r Release) wrap6(server func() tfprotov6.ProviderServer) Server {
	if r.wrapped() {
		server = rename.Protocol6(server)
	}
	return Server{Protocol6: server}
}

// AsProtocol6 returns a new server, in the terms of protocol 6.
func (s Server) AsProtocol6() tfprotov6.ProviderServer {
	if s.Protocol5 != nil {
		return upgrade(s.Protocol5)()
	}
	return s.Protocol6()
}

// declarer is the Set of either SDK.
type declarer interface {
	RenameResource(from, to string)
	RenameDataSource(from, to string)
	RetireResource(from, to string)
}

func (r Release) declareRenames(set declarer) {
	if r == Renamed || r == Unwrapped {
		set.RenameResource("campus_hall", "campus_room")
	}
	if r == Renamed || r == UnwrappedData {
		set.RenameDataSource("campus_hall", "campus_room")
	}
	if r == Retired {
		set.RetireResource("campus_hall", "campus_room")
	}
}

// names returns the type's name and that of its attribute.
func (r Release) names() (typeName, attribute string) {
	if r == First {
		return "campus_hall", "size"
	}
	return "campus_room", "seats"
}

func upgrade(server func() tfprotov5.ProviderServer) func() tfprotov6.ProviderServer {
	return func() tfprotov6.ProviderServer { return must(tf5to6server.UpgradeServer(context.Background(), server)) }
}

func mux6(servers ...func() tfprotov6.ProviderServer) func() tfprotov6.ProviderServer {
	return must(tf6muxserver.NewMuxServer(context.Background(), servers...)).ProviderServer
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
