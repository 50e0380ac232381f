package providerserver

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/provider"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/reader"
)

type ServeOpts struct {
	Address string
	Debug   bool
}

func Serve(_ context.Context, factory func() provider.Provider, opts ServeOpts) error {
	reader.Serve(opts.Address, &reader.Framework{Provider: factory()})
	return nil
}

func NewProtocol6(p provider.Provider) func() reader.Server {
	return func() reader.Server { return &reader.Framework{Provider: p} }
}

func NewProtocol6WithError(p provider.Provider) func() (reader.Server, error) {
	return func() (reader.Server, error) { return &reader.Framework{Provider: p}, nil }
}

func NewProtocol5(p provider.Provider) func() reader.Server { return NewProtocol6(p) }

func NewProtocol5WithError(p provider.Provider) func() (reader.Server, error) {
	return NewProtocol6WithError(p)
}
