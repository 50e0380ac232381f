// Package stub has the smallest provider and types that the framework will load,
// for the library's tests. The types take their names from their keys, and panic
// if they are asked for more than a schema.
package stub

import (
	"context"
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/registry"
)

// A Provider has a name and whatever its registry holds.
type Provider struct {
	*registry.Registry
	Name string
}

// Metadata implements provider.Provider.
func (p *Provider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = p.Name
}

// Schema implements provider.Provider.
func (*Provider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

// Configure implements provider.Provider.
func (*Provider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}

// Served returns "kind name" for each type that a server of p lists, sorted.
func Served(t testing.TB, p provider.Provider) []string {
	t.Helper()
	resp, err := providerserver.NewProtocol6(p)().GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
	if err != nil || len(resp.Diagnostics) > 0 {
		details, _ := json.Marshal(resp.Diagnostics)
		t.Errorf("GetProviderSchema: error %v, diagnostics %s", err, details)
	}
	var served []string
	for k, names := range map[registry.Kind]iter.Seq[string]{
		registry.Resource:          maps.Keys(resp.ResourceSchemas),
		registry.DataSource:        maps.Keys(resp.DataSourceSchemas),
		registry.EphemeralResource: maps.Keys(resp.EphemeralResourceSchemas),
		registry.ListResource:      maps.Keys(resp.ListResourceSchemas),
		registry.Action:            maps.Keys(resp.ActionSchemas),
		registry.Function:          maps.Keys(resp.Functions),
		registry.StateStore:        maps.Keys(resp.StateStoreSchemas),
	} {
		for name := range names {
			served = append(served, string(k)+" "+name)
		}
	}
	slices.Sort(served)
	return served
}

// EveryKind returns what [Served] does for a provider with that name in each kind.
func EveryKind(name string) []string {
	var all []string
	for _, info := range kind.All() {
		all = append(all, string(info.Kind)+" "+name)
	}
	slices.Sort(all)
	return all
}
