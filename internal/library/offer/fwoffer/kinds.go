package fwoffer

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/statestore"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/offer"
)

// call calls one of the framework's request-and-response methods.
func call[Request, Response any](ctx context.Context, method func(context.Context, Request, *Response), request Request) (response Response) {
	method(ctx, request, &response)
	return response
}

func (s reader) readProviderSchemas(ctx context.Context, p provider.Provider) {
	s.Config = s.schema(ctx, offer.Place{Schema: offer.ConfigSchema}, "Schema", func() (frameworkSchema, diag.Diagnostics) {
		resp := call(ctx, p.Schema, provider.SchemaRequest{})
		return adapt(resp.Schema), resp.Diagnostics
	})
	if p, ok := p.(provider.ProviderWithMetaSchema); ok {
		s.Meta = s.schema(ctx, offer.Place{Schema: offer.MetaSchema}, "MetaSchema", func() (frameworkSchema, diag.Diagnostics) {
			resp := call(ctx, p.MetaSchema, provider.MetaSchemaRequest{})
			return adapt(resp.Schema), resp.Diagnostics
		})
	}
}

// readType fills in t from the factory of a registry.Entry.
func (s reader) readType(ctx context.Context, t *offer.Type, factory any) {
	at := t.Place()
	switch factory := factory.(type) {
	case func() resource.Resource:
		t.Schema = s.schema(ctx, at, "Schema", func() (frameworkSchema, diag.Diagnostics) {
			resp := call(ctx, factory().Schema, resource.SchemaRequest{})
			return adapt(resp.Schema), resp.Diagnostics
		})
		if r, ok := factory().(resource.ResourceWithIdentity); ok {
			t.Identity = s.identity(ctx, at.In(offer.IdentitySchema), r)
		}
	case func() datasource.DataSource:
		t.Schema = s.schema(ctx, at, "Schema", func() (frameworkSchema, diag.Diagnostics) {
			resp := call(ctx, factory().Schema, datasource.SchemaRequest{})
			return adapt(resp.Schema), resp.Diagnostics
		})
	case func() ephemeral.EphemeralResource:
		t.Schema = s.schema(ctx, at, "Schema", func() (frameworkSchema, diag.Diagnostics) {
			resp := call(ctx, factory().Schema, ephemeral.SchemaRequest{})
			return adapt(resp.Schema), resp.Diagnostics
		})
	case func() list.ListResource:
		t.Schema = s.schema(ctx, at, "ListResourceConfigSchema", func() (frameworkSchema, diag.Diagnostics) {
			resp := call(ctx, factory().ListResourceConfigSchema, list.ListResourceSchemaRequest{})
			return adapt(resp.Schema), resp.Diagnostics
		})
		s.checkLoneList(ctx, at, factory)
	case func() action.Action:
		t.Schema = s.schema(ctx, at, "Schema", func() (frameworkSchema, diag.Diagnostics) {
			resp := call(ctx, factory().Schema, action.SchemaRequest{})
			return adapt(resp.Schema), resp.Diagnostics
		})
	case func() function.Function:
		t.Function = s.function(ctx, at, factory())
	case func() statestore.StateStore:
		t.Schema = s.schema(ctx, at, "Schema", func() (frameworkSchema, diag.Diagnostics) {
			resp := call(ctx, factory().Schema, statestore.SchemaRequest{})
			return adapt(resp.Schema), resp.Diagnostics
		})
	}
}

// checkLoneList has the framework judge a list resource whose managed resource
// is not in the same server. The resources must have been read.
func (s reader) checkLoneList(ctx context.Context, at offer.Place, factory func() list.ListResource) {
	if s.Partial || slices.ContainsFunc(s.Types, func(t offer.Type) bool { return t.Kind == kind.Resource && t.Name == at.Name }) {
		return
	}
	s.Guard(at, "RawV5Schemas or RawV6Schemas", func() {
		server := providerserver.NewProtocol6(loneListProvider{name: s.Provider, list: factory})()
		resp, _ := server.GetMetadata(ctx, &tfprotov6.GetMetadataRequest{}) // The framework answers in diagnostics.
		for _, d := range resp.Diagnostics {
			s.Report(at, offer.FrameworkCheck, offer.Condense(d.Summary, d.Detail), "")
		}
	})
}

// loneListProvider answers GetMetadata with one list resource and nothing else.
type loneListProvider struct {
	provider.Provider
	name string
	list func() list.ListResource
}

func (p loneListProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = p.name
}

func (loneListProvider) Resources(context.Context) []func() resource.Resource { return nil }

func (loneListProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (p loneListProvider) ListResources(context.Context) []func() list.ListResource {
	return []func() list.ListResource{p.list}
}
