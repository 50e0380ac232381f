// Package tfsdk has the ways to serve a provider before version 0.8 of the framework.
package tfsdk

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/provider"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/reader"
)

type ServeOpts struct {
	Name, Address string
	Debug         bool
}

func Serve(_ context.Context, factory func() provider.Provider, opts ServeOpts) error {
	address := opts.Address
	if address == "" {
		address = opts.Name
	}
	reader.Serve(address, NewProtocol6Server(factory()))
	return nil
}

func NewProtocol6Server(p provider.Provider) reader.Server { return &reader.Framework{Provider: p} }
