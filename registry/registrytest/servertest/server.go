package servertest

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfreg/tfreg/internal/library/offer"
	"github.com/tfreg/tfreg/registry/registration"
)

// A Server is a provider to check, or one of the servers in its mux. Make one
// with registrytest.Framework6, registrytest.Framework5, sdkv2test.Server,
// [Protocol6] or [Protocol5].
type Server struct {
	opaque //nolint:unused // Package offer reaches it through its promoted method.
}

type opaque = offer.Opaque //nolint:unused // The alias keeps the field unexported.

// Protocol6 is any protocol 6 server. Only its answers can be seen, so a server
// that refuses or panics hides its further problems, and a mux doesn't say which
// of its servers is at fault. Prefer to pass the providers behind it.
func Protocol6(factory func() tfprotov6.ProviderServer) Server {
	return throughProtocol(factory, func(_ context.Context, server tfprotov6.ProviderServer) tfprotov6.ProviderServer { return server })
}

// Protocol5 is any protocol 5 server, with the limits of [Protocol6].
func Protocol5(factory func() tfprotov5.ProviderServer) Server {
	return throughProtocol(factory, offer.Upgrade)
}

func throughProtocol[T any](factory func() T, asProtocol6 func(context.Context, T) tfprotov6.ProviderServer) Server {
	return offer.NewPublic[Server](func(ctx context.Context, s *offer.Server) {
		var server T
		s.Partial = !s.Guard(offer.Place{}, "the server's factory", func() { server = factory() })
		s.Label = fmt.Sprintf("%T", server)
		if !s.Partial {
			s.Ask(ctx, asProtocol6(ctx, server))
			s.AskInternalValidate(ctx, asProtocol6(ctx, server))
		}
	})
}

// Downgraded is the same server served over protocol 5, as by
// tf6to5server.DowngradeServer.
func (s Server) Downgraded() Server {
	return s.with(func(o *offer.Server) { o.Protocol5 = true })
}

// WithRenames is the same server behind rename.Protocol5 or rename.Protocol6.
// Without it, each rename that the server's registry declares is a problem.
func (s Server) WithRenames() Server {
	return s.with(func(o *offer.Server) { o.ServesRenames = true })
}

// A Registry is a *registry.Registry or a *sdkv2reg.Registry.
type Registry interface {
	Entries() []registration.Entry
	Err() error
}

// WithRegistry names the registry that holds the server's types. Each problem
// then shows where its type was registered, and a registered type that is not
// served is a problem. A framework provider that embeds its registry doesn't need this.
func (s Server) WithRegistry(r Registry) Server {
	return s.with(func(o *offer.Server) { o.Registry = r })
}

func (s Server) with(set func(*offer.Server)) Server {
	return offer.NewPublic[Server](func(ctx context.Context, o *offer.Server) {
		set(o)
		offer.ReadPublic(ctx, s, o)
	})
}
