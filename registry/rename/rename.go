// Package rename serves the renames that a provider's registries declare. It
// works for both SDKs, and links neither.
//
// A rename is one line beside the type's registration:
//
//	initreg.RenameResource("campus_hall", "campus_room")
//
// Neither SDK can serve that, so the provider wraps its server, once:
//
//	tf6server.Serve(address, rename.Protocol6(providerserver.NewProtocol6(newProvider())))
//	plugin.Serve(&plugin.ServeOpts{GRPCProviderFunc: rename.Protocol5(newProvider().GRPCProvider)})
//
// The wrapper may go around a mux, or around each server in it that has renames.
// It serves the old name with the new type's code and a deprecation warning, and
// answers a moved block from one name to the other. No instance is wrapped.
//
// # Markers
//
// For each rename, a registry adds a marker to the provider's list or map: an
// empty type whose name states the rename. The wrapper reads the markers and hides
// them. If it was left out, Terraform refuses to load the provider and says so.
// Go code that ranges over the provider's types can skip them with [IsMarker].
package rename

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/marker"
)

// IsMarker reports whether a name in a provider's list or map stands for a
// rename, and not for a type.
func IsMarker(name string) bool {
	_, ok := marker.Parse(kind.Resource, name)
	return ok
}

// Protocol5 returns a factory of servers that are like the given one's, and also
// serve its renames. They have list resources and actions if it does.
func Protocol5(factory func() tfprotov5.ProviderServer) func() tfprotov5.ProviderServer {
	type (
		lists   = tfprotov5.ListResourceServer
		actions = tfprotov5.ActionServer
	)
	return func() tfprotov5.ProviderServer {
		inner := factory()
		s := &server5{ProviderServer: inner}
		l, hasLists := inner.(lists)
		a, hasActions := inner.(actions)
		switch {
		case hasLists && hasActions:
			return struct {
				*server5
				lists
				actions
			}{s, l, a}
		case hasLists:
			return struct {
				*server5
				lists
			}{s, l}
		case hasActions:
			return struct {
				*server5
				actions
			}{s, a}
		default:
			return s
		}
	}
}

// Protocol6 returns a factory of servers that are like the given one's, and also
// serve its renames. They have list resources, actions and state stores if it does.
func Protocol6(factory func() tfprotov6.ProviderServer) func() tfprotov6.ProviderServer {
	type (
		lists   = tfprotov6.ListResourceServer
		actions = tfprotov6.ActionServer
		stores  = tfprotov6.StateStoreServer
	)
	return func() tfprotov6.ProviderServer {
		inner := factory()
		s := &server6{ProviderServer: inner}
		l, hasLists := inner.(lists)
		a, hasActions := inner.(actions)
		st, hasStores := inner.(stores)
		switch {
		case hasLists && hasActions && hasStores:
			return struct {
				*server6
				lists
				actions
				stores
			}{s, l, a, st}
		case hasLists && hasActions:
			return struct {
				*server6
				lists
				actions
			}{s, l, a}
		case hasLists && hasStores:
			return struct {
				*server6
				lists
				stores
			}{s, l, st}
		case hasActions && hasStores:
			return struct {
				*server6
				actions
				stores
			}{s, a, st}
		case hasLists:
			return struct {
				*server6
				lists
			}{s, l}
		case hasActions:
			return struct {
				*server6
				actions
			}{s, a}
		case hasStores:
			return struct {
				*server6
				stores
			}{s, st}
		default:
			return s
		}
	}
}
