package registry_test

import (
	"context"
	"maps"
	"slices"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfreg/tfreg/internal/harness/stub"
	"github.com/tfreg/tfreg/mapreg"
)

func TestEveryInstanceIsNamedWithoutMetadata(t *testing.T) {
	t.Parallel()
	p := newCampus(mapreg.Map{Resources: mapreg.Resources{"campus_hall": stub.NewResource, "campus_room": stub.NewResource}})
	var got []string
	for _, factory := range slices.Repeat(p.Resources(t.Context()), 2) {
		got = append(got, factory().(*stub.Resource).TypeName())
	}
	check(t, []string{"campus_hall", "campus_room", "campus_hall", "campus_room"}, got)
	check(t, "", new(stub.Resource).TypeName())
}

func TestSharedInstanceInParallelProviders(t *testing.T) {
	t.Parallel()
	shared := &stub.Resource{}
	m := mapreg.Map{Resources: mapreg.Resources{"campus_room": func() resource.Resource { return shared }}}
	common := newCampus(m)
	var wg sync.WaitGroup
	for range 16 {
		for _, p := range []*stub.Provider{common, newCampus(m)} {
			wg.Go(func() {
				check(t, []string{"resource campus_room"}, stub.Served(t, p))
				check(t, "campus_room", shared.TypeName())
			})
		}
	}
	wg.Wait()
}

// versatile is a resource with an identity and a behaviour, and a list resource.
type versatile struct{ stub.Resource }

func (v *versatile) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	v.NamedResource.Metadata(ctx, req, resp)
	resp.ResourceBehavior.MutableIdentity = true
}

func (*versatile) IdentitySchema(context.Context, resource.IdentitySchemaRequest, *resource.IdentitySchemaResponse) {
}

func (*versatile) ListResourceConfigSchema(context.Context, list.ListResourceSchemaRequest, *list.ListResourceSchemaResponse) {
}

func (*versatile) List(context.Context, list.ListRequest, *list.ListResultsStream) {}

func TestInstancesAreNotWrapped(t *testing.T) {
	t.Parallel()
	made := &versatile{}
	p := newCampus(mapreg.Map{
		Resources:     mapreg.Resources{"campus_a": func() resource.Resource { return made }, "campus_b": stub.NewResource},
		ListResources: mapreg.ListResources{"campus_a": func() list.ListResource { return made }},
	})
	served := p.Resources(t.Context())[0]()
	check(t, true, served == resource.Resource(made))

	var metadata resource.MetadataResponse
	served.Metadata(t.Context(), resource.MetadataRequest{}, &metadata)
	check(t, resource.MetadataResponse{TypeName: "campus_a", ResourceBehavior: resource.ResourceBehavior{MutableIdentity: true}}, metadata)

	resp, err := providerserver.NewProtocol6(p)().GetResourceIdentitySchemas(t.Context(), &tfprotov6.GetResourceIdentitySchemasRequest{})
	check(t, nil, err)
	check(t, []string{"campus_a"}, slices.Collect(maps.Keys(resp.IdentitySchemas)))
}
