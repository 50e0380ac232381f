// Package sdkv2test proves in a unit test that an SDKv2 provider will load. It
// links nothing of the framework, as package registrytest links nothing of SDKv2.
//
//	func TestProviderLoads(t *testing.T) { sdkv2test.Check(t, sdkv2test.Server(provider.New())) }
//
// For a provider that is muxed with a framework one, pass [Server] to
// registrytest.Check.
package sdkv2test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/internal/library/offer"
	"github.com/tfreg/tfreg/internal/library/offer/sdkv2offer"
	"github.com/tfreg/tfreg/registry/registrytest/servertest"
)

// Check fails the test, with a list of every problem, unless the provider will
// load. [servertest.Verify] returns the problems as values.
func Check(t testing.TB, server servertest.Server, muxedWith ...servertest.Server) {
	t.Helper()
	servertest.Check(t, server, muxedWith...)
}

// Server is an SDKv2 provider, alone or as one server of a mux.
//
// It tells more than [servertest.Protocol5] can of the same provider: each bad
// registration with its lines, every faulty attribute with its path, the rest of
// the types after one has panicked, and a Required attribute whose DefaultFunc
// will break the mux for users who set its environment variable.
func Server(p *schema.Provider) servertest.Server {
	return offer.NewPublic[servertest.Server](func(ctx context.Context, s *offer.Server) { sdkv2offer.Read(ctx, s, p) })
}
