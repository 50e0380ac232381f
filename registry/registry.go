package registry

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/statestore"

	"github.com/tfreg/tfreg/internal/library/core"
)

// A Registry holds a provider's types of all seven kinds. Embed a *Registry in
// the provider to give it the seven methods that list them.
//
// It is safe for concurrent use. A nil or zero Registry is a bad one: a provider
// whose field was never set fails with an error that says so.
//
// A provider that passes a list through a wrapper of its own keeps that method,
// and takes the list from the registry. Each call returns a new slice:
//
//	func (p *campus) Resources(ctx context.Context) []func() resource.Resource {
//		return recoverPanics(p.Registry.Resources(ctx))
//	}
type Registry struct {
	opaque //nolint:unused // Package core reaches it through its promoted method.
}

type opaque = core.Opaque //nolint:unused // The alias keeps the field unexported.

// Resources implements provider.Provider.
func (r *Registry) Resources(ctx context.Context) []func() resource.Resource {
	return resources.factories(r.result(ctx))
}

// DataSources implements provider.Provider.
func (r *Registry) DataSources(ctx context.Context) []func() datasource.DataSource {
	return dataSources.factories(r.result(ctx))
}

// EphemeralResources implements provider.ProviderWithEphemeralResources.
func (r *Registry) EphemeralResources(ctx context.Context) []func() ephemeral.EphemeralResource {
	return ephemeralResources.factories(r.result(ctx))
}

// ListResources implements provider.ProviderWithListResources.
func (r *Registry) ListResources(ctx context.Context) []func() list.ListResource {
	return listResources.factories(r.result(ctx))
}

// Actions implements provider.ProviderWithActions.
func (r *Registry) Actions(ctx context.Context) []func() action.Action {
	return actions.factories(r.result(ctx))
}

// Functions implements provider.ProviderWithFunctions.
func (r *Registry) Functions(ctx context.Context) []func() function.Function {
	return functions.factories(r.result(ctx))
}

// StateStores implements provider.ProviderWithStateStores. A provider that has
// one must serve protocol 6.
func (r *Registry) StateStores(ctx context.Context) []func() statestore.StateStore {
	return stateStores.factories(r.result(ctx))
}

func (r *Registry) result(ctx context.Context) *core.Result {
	return core.Of(r).Result(ctx, core.SDK{Probe: probe})
}
