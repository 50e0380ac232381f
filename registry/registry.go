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

	"github.com/tfreg/tfreg/internal/library/intake"
)

// A Registry holds a provider's types of all seven kinds. Embed a *Registry in
// the provider to give it the seven methods that list them.
//
// It is safe for concurrent use. A nil or zero Registry is a bad one: a provider
// whose field was never set fails with an error that says so.
type Registry intake.Pending

// Resources implements provider.Provider.
func (r *Registry) Resources(ctx context.Context) []func() resource.Resource {
	return resources.factories(r.snapshot(ctx))
}

// DataSources implements provider.Provider.
func (r *Registry) DataSources(ctx context.Context) []func() datasource.DataSource {
	return dataSources.factories(r.snapshot(ctx))
}

// EphemeralResources implements provider.ProviderWithEphemeralResources.
func (r *Registry) EphemeralResources(ctx context.Context) []func() ephemeral.EphemeralResource {
	return ephemeralResources.factories(r.snapshot(ctx))
}

// ListResources implements provider.ProviderWithListResources.
func (r *Registry) ListResources(ctx context.Context) []func() list.ListResource {
	return listResources.factories(r.snapshot(ctx))
}

// Actions implements provider.ProviderWithActions.
func (r *Registry) Actions(ctx context.Context) []func() action.Action {
	return actions.factories(r.snapshot(ctx))
}

// Functions implements provider.ProviderWithFunctions.
func (r *Registry) Functions(ctx context.Context) []func() function.Function {
	return functions.factories(r.snapshot(ctx))
}

// StateStores implements provider.ProviderWithStateStores. A provider that has
// one must serve protocol 6.
func (r *Registry) StateStores(ctx context.Context) []func() statestore.StateStore {
	return stateStores.factories(r.snapshot(ctx))
}

// Err returns nil if every registration is sound, and otherwise an [*Error] with
// all the problems.
func (r *Registry) Err() error {
	return r.snapshot(context.Background()).err()
}

func (r *Registry) snapshot(ctx context.Context) *snapshot {
	return intake.Resolve((*intake.Pending)(r), func(sources []intake.Source) *snapshot {
		return verify(ctx, sources)
	})
}
