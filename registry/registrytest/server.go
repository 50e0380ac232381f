package registrytest

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfreg/tfreg/registry"
	"github.com/tfreg/tfreg/registry/registrytest/internal/served"
)

// A Server is a provider to check, or one of the servers in its mux. Make one
// with [Framework6], [Framework5], [Protocol6], [Protocol5] or, for SDKv2,
// [github.com/tfreg/tfreg/registry/registrytest/sdkv2test.Server].
type Server served.Reader

// Framework6 is a framework provider that is served over protocol 6, which is
// the default of providerserver.Serve.
func Framework6(p provider.Provider) Server {
	return func(ctx context.Context, s *served.Server) {
		if p == nil {
			s.ReportNil()
			return
		}
		s.ReadFramework(ctx, p)
	}
}

// Framework5 is a framework provider that is served over protocol 5. Each nested
// attribute and state store is then a problem, with the cause [NeedsProtocol6].
func Framework5(p provider.Provider) Server { return Framework6(p).Downgraded() }

// Protocol6 is any protocol 6 server. Only its answers can be seen, so a server
// that refuses or panics hides its further problems, and a mux doesn't say which
// of its servers is at fault. Prefer to pass the providers behind it.
func Protocol6(factory func() tfprotov6.ProviderServer) Server {
	return opaque(factory, func(_ context.Context, server tfprotov6.ProviderServer) tfprotov6.ProviderServer { return server })
}

// Protocol5 is any protocol 5 server, with the limits of [Protocol6].
func Protocol5(factory func() tfprotov5.ProviderServer) Server {
	return opaque(factory, served.Upgrade)
}

func opaque[T any](factory func() T, asProtocol6 func(context.Context, T) tfprotov6.ProviderServer) Server {
	return func(ctx context.Context, s *served.Server) {
		var server T
		s.Partial = !s.Guard(served.Place{}, "the server's factory", func() { server = factory() })
		s.Label = fmt.Sprintf("%T", server)
		if !s.Partial {
			s.Ask(ctx, asProtocol6(ctx, server))
			s.AskInternalValidate(ctx, asProtocol6(ctx, server))
		}
	}
}

// Downgraded is the same server served over protocol 5, as by
// tf6to5server.DowngradeServer.
func (read Server) Downgraded() Server {
	return func(ctx context.Context, s *served.Server) {
		s.Protocol5 = true
		read(ctx, s)
	}
}

// WithRegistry names the registry that holds the server's types. A framework
// provider that embeds its registry doesn't need this.
func (read Server) WithRegistry(r *registry.Registry) Server {
	return func(ctx context.Context, s *served.Server) {
		s.Registry = r
		read(ctx, s)
	}
}
