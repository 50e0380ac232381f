// Package fwsource ties a set of registrations to a framework provider, for the
// packages that make a framework registry.
package fwsource

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/provider"

	"github.com/tfreg/tfreg/internal/library/core"
)

// New returns the source that the call at site makes of set, for p.
func New(p provider.Provider, set *core.Set, site core.Site) core.Source {
	return core.Source{Set: set, Site: site, NilProvider: core.IsNil(p), ProviderName: func(ctx context.Context) string {
		var resp provider.MetadataResponse
		p.Metadata(ctx, provider.MetadataRequest{}, &resp)
		return resp.TypeName
	}}
}
