package registrytest

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfreg/tfreg/internal/library/offer"
	"github.com/tfreg/tfreg/internal/library/offer/fwoffer"
	"github.com/tfreg/tfreg/registry/registrytest/servertest"
)

// Check fails the test, with a list of every problem, unless the provider will
// load. Several servers are checked as the parts of one muxed provider.
func Check(t testing.TB, server Server, muxedWith ...Server) {
	t.Helper()
	servertest.Check(t, server, muxedWith...)
}

// Verify is [Check] without a test. It returns nil for a sound provider, and
// otherwise [Problems].
func Verify(ctx context.Context, server Server, muxedWith ...Server) error {
	return servertest.Verify(ctx, server, muxedWith...)
}

// A Server is a provider to check, or one of the servers in its mux. Make one
// with [Framework6], [Framework5], [Protocol6], [Protocol5] or sdkv2test.Server.
// [servertest.Server] documents its methods: Downgraded, WithRegistry and WithRenames.
type Server = servertest.Server

// Framework6 is a framework provider that is served over protocol 6, which is
// the default of providerserver.Serve.
func Framework6(p provider.Provider) Server {
	return offer.NewPublic[Server](func(ctx context.Context, s *offer.Server) { fwoffer.Read(ctx, s, p) })
}

// Framework5 is a framework provider that is served over protocol 5. Each nested
// attribute and state store is then a problem, with the cause [NeedsProtocol6].
func Framework5(p provider.Provider) Server { return Framework6(p).Downgraded() }

// Protocol6 is any protocol 6 server, with the limits of [servertest.Protocol6].
func Protocol6(factory func() tfprotov6.ProviderServer) Server { return servertest.Protocol6(factory) }

// Protocol5 is any protocol 5 server, with the same limits.
func Protocol5(factory func() tfprotov5.ProviderServer) Server { return servertest.Protocol5(factory) }

// A Problem has the place, cause, message and fix of one fault: see [servertest.Problem].
type Problem = servertest.Problem

// Problems is the error that [Verify] returns, a sorted list: see [servertest.Problems].
type Problems = servertest.Problems

// A Cause is a class of problem. [servertest.Cause] explains each.
type Cause = servertest.Cause

// The causes.
const (
	BadRegistration = servertest.BadRegistration
	NotServed       = servertest.NotServed
	Panicked        = servertest.Panicked
	FrameworkCheck  = servertest.FrameworkCheck
	SDKv2Check      = servertest.SDKv2Check
	ServerError     = servertest.ServerError
	UnsoundSchema   = servertest.UnsoundSchema
	NeedsProtocol6  = servertest.NeedsProtocol6
	MuxConflict     = servertest.MuxConflict
)
