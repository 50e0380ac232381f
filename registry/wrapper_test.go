package registry_test

import (
	"context"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfreg/tfreg/initreg"
	"github.com/tfreg/tfreg/internal/harness/stub"
	"github.com/tfreg/tfreg/registry"
	"github.com/tfreg/tfreg/registry/rename"
)

// wrapping is a provider whose wrapper puts its name before each resource's.
type wrapping struct{ stub.Provider }

func newWrapping(set *initreg.Set) *wrapping {
	p := &wrapping{stub.Provider{Name: "campus"}}
	p.Registry = set.Registry(p).PrefixedByWrapper("campus_", registry.Resource)
	return p
}

func (p *wrapping) Resources(ctx context.Context) []func() resource.Resource {
	return wrapAll(append(p.Registry.Resources(ctx), p.otherResources()...))
}

func (*wrapping) otherResources() []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return calledBy{stub.NewResource(), "other"} }}
}

func wrapAll(factories []func() resource.Resource) []func() resource.Resource {
	for i, factory := range factories {
		instance := factory()
		factories[i] = func() resource.Resource { return prefixed{instance} }
	}
	return factories
}

type prefixed struct{ resource.Resource }

func (p prefixed) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	p.Resource.Metadata(ctx, req, resp)
	resp.TypeName = req.ProviderTypeName + "_" + resp.TypeName
}

type calledBy struct {
	resource.Resource
	name string
}

func (c calledBy) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = c.name
}

func wrappedSchemas(t *testing.T, p *wrapping) *tfprotov6.GetProviderSchemaResponse {
	t.Helper()
	resp, err := rename.Protocol6(providerserver.NewProtocol6(p))().GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
	check(t, nil, err)
	return resp
}

func TestListGoesThroughAWrapperThatAddsAPrefix(t *testing.T) {
	t.Parallel()
	var set initreg.Set
	set.RegisterResource("campus_room", stub.NewResource)
	set.RegisterResource("campus_gate", func() resource.Resource { return calledBy{stub.NewResource(), "gate"} })
	set.RegisterDataSource("campus_room", stub.NewDataSource)
	set.RenameResource("campus_hall", "campus_room")
	p := newWrapping(&set)
	resp := wrappedSchemas(t, p)
	check(t, []string{"campus_gate", "campus_hall", "campus_other", "campus_room"}, slices.Sorted(maps.Keys(resp.ResourceSchemas)))
	check(t, []string{"campus_room"}, slices.Sorted(maps.Keys(resp.DataSourceSchemas)))
	check(t, "campus_room", p.Registry.Resources(t.Context())[1]().(*stub.Resource).TypeName())
}

func TestBadRegistrationGoesThroughAWrapper(t *testing.T) {
	t.Parallel()
	var set initreg.Set
	set.RegisterResource("campus_gate", suffixed("_gate"))
	set.RegisterResource("room", stub.NewResource)
	diagnostics := wrappedSchemas(t, newWrapping(&set)).Diagnostics
	for _, want := range []string{`"campus_gate" is named "campus_campus_gate" by the wrapper's prefix`, `"room" is named "campus_room"`} {
		if len(diagnostics) == 0 || !strings.Contains(diagnostics[0].Detail, want) {
			t.Errorf("diagnostics = %+v, want %s", diagnostics, want)
		}
	}
}
