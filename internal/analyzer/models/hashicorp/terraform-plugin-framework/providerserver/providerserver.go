package providerserver

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/provider"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/reader"
)

type ServeOpts struct {
	Address         string
	Debug           bool
	ProtocolVersion int
}

func Serve(_ context.Context, factory func() provider.Provider, opts ServeOpts) error {
	reader.CheckOptions(opts.Address, opts.ProtocolVersion)
	reader.Serve(opts.Address, &reader.Framework{Provider: factory(), IsProtocol5: opts.ProtocolVersion == 5})
	return nil
}

func NewProtocol6(p provider.Provider) func() reader.Server {
	return func() reader.Server { return &reader.Framework{Provider: p} }
}

func NewProtocol6WithError(p provider.Provider) func() (reader.Server, error) {
	return func() (reader.Server, error) { return &reader.Framework{Provider: p}, nil }
}

func NewProtocol5(p provider.Provider) func() reader.Server {
	return func() reader.Server { return &reader.Framework{Provider: p, IsProtocol5: true} }
}

func NewProtocol5WithError(p provider.Provider) func() (reader.Server, error) {
	return func() (reader.Server, error) { return NewProtocol5(p)(), nil }
}
