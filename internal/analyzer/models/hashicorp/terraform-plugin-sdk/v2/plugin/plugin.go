//regcheck:also github.com/hashicorp/terraform-plugin-sdk/plugin
//regcheck:also github.com/hashicorp/terraform/plugin

package plugin

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/reader"
)

const ProviderPluginName = "provider"

type ServeOpts struct {
	ProviderFunc                         func() *schema.Provider
	GRPCProviderFunc, GRPCProviderV6Func func() reader.Server
	ProviderAddr                         string
	Debug                                bool
}

func Serve(opts *ServeOpts) {
	switch {
	case opts.GRPCProviderFunc != nil:
		reader.Serve(opts.ProviderAddr, opts.GRPCProviderFunc())
	case opts.ProviderFunc != nil:
		reader.Serve(opts.ProviderAddr, &reader.SDK{Provider: opts.ProviderFunc()})
	default:
		reader.Serve(opts.ProviderAddr, opts.GRPCProviderV6Func())
	}
}
