package registry_test

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfreg/tfreg/initreg"
	"github.com/tfreg/tfreg/internal/harness/stub"
	"github.com/tfreg/tfreg/mapreg"
	"github.com/tfreg/tfreg/registry"
)

var _ interface {
	provider.ProviderWithActions
	provider.ProviderWithEphemeralResources
	provider.ProviderWithFunctions
	provider.ProviderWithListResources
	provider.ProviderWithStateStores
} = (*stub.Provider)(nil)

func TestKindsHaveNamesOfTheirOwn(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"campus_room", "http", "Other-Thing", "_x"} {
		check(t, stub.EveryKind(name), stub.Served(t, newCampus(everyKind(name))))
	}
}

func TestEmptyRegistryIsSound(t *testing.T) {
	t.Parallel()
	check(t, nil, stub.Served(t, newCampus(mapreg.Map{})))
}

func TestMetadataGetsTheProvidersTypeName(t *testing.T) {
	t.Parallel()
	for _, names := range []struct{ provider, suffix, key string }{
		{"proxmox_virtual_environment", "_vm", "proxmox_virtual_environment_vm"},
		{"datadog_", "monitor", "datadog_monitor"},
		{"", "http", "http"},
	} {
		p := &stub.Provider{}
		p.Registry = mapreg.New(p, mapreg.Map{Resources: mapreg.Resources{names.key: suffixed(names.suffix)}})
		p.Name = names.provider // It is not read before first use.
		check(t, []string{"resource " + names.key}, stub.Served(t, p))
	}
}

type counted struct {
	stub.Resource
	schemas *int
}

func (c *counted) Schema(context.Context, resource.SchemaRequest, *resource.SchemaResponse) {
	*c.schemas++
}

func TestOneFactoryCallAndNoSchemaOnFirstUse(t *testing.T) {
	t.Parallel()
	var calls, schemas int
	p := newCampus(mapreg.Map{Resources: mapreg.Resources{"campus_room": func() resource.Resource {
		calls++
		return &counted{schemas: &schemas}
	}}})
	p.Registry = registry.Merge(p.Registry)
	check(t, 0, calls)

	check(t, nil, p.Err())
	check(t, 1, len(p.Entries()))
	check(t, 1, len(p.Resources(t.Context())))
	check(t, 1, calls)
	check(t, 0, schemas)
}

func TestNoInstanceIsKept(t *testing.T) {
	t.Parallel()
	var made weak.Pointer[stub.Resource]
	p := newCampus(mapreg.Map{Resources: mapreg.Resources{"campus_room": func() resource.Resource {
		r := &stub.Resource{}
		made = weak.Make(r)
		return r
	}}})
	check(t, nil, p.Err())
	runtime.GC()
	if made.Value() != nil {
		t.Error("the instance outlived the check")
	}
	runtime.KeepAlive(p)
}

func TestResultsAreCopies(t *testing.T) {
	t.Parallel()
	p := newCampus(everyKind("campus_room"))
	clear(p.Resources(t.Context()))
	clear(p.Entries())
	check(t, stub.EveryKind("campus_room"), stub.Served(t, p))
	check(t, "campus_room", p.Entries()[0].Name)

	p = newCampus(everyKind("no good"))
	before := p.Err().Error()
	var bad *registry.Error
	if !errors.As(p.Err(), &bad) {
		t.Fatal("no *registry.Error")
	}
	clear(bad.Problems[0].Places)
	clear(bad.Problems)
	check(t, before, p.Err().Error())
}

func TestOnlyAStateStoreNeedsProtocol6(t *testing.T) {
	t.Parallel()
	summaries := func(m mapreg.Map) (all []string) {
		resp, err := providerserver.NewProtocol5(newCampus(m))().GetProviderSchema(t.Context(), &tfprotov5.GetProviderSchemaRequest{})
		check(t, nil, err)
		for _, d := range resp.Diagnostics {
			all = append(all, d.Summary)
		}
		return all
	}
	m := everyKind("campus_room")
	if len(summaries(m)) == 0 {
		t.Error("protocol 5 served a state store")
	}
	m.StateStores = nil
	check(t, nil, summaries(m))
	m.Resources["campus_gate"] = nil
	check(t, []string{"Invalid Provider Registration"}, summaries(m))
}

func TestEntries(t *testing.T) {
	t.Parallel()
	m := everyKind("b")
	m.Resources["campus_a"], m.Resources["a"] = suffixed("_a"), stub.NewResource
	var got []string
	for _, e := range newCampus(m).Entries() {
		got = append(got, fmt.Sprintf("%s %s, %s, %s, %T", e.Kind, e.Name, describe(t, e.Position), describe(t, e.Definition), e.Factory))
	}
	check(t, []string{
		"resource a, newCampus, types.go, func() resource.Resource",
		"resource b, newCampus, types.go, func() resource.Resource",
		"resource campus_a, newCampus, suffixed, func() resource.Resource",
		"data_source b, newCampus, types.go, func() datasource.DataSource",
		"ephemeral_resource b, newCampus, types.go, func() ephemeral.EphemeralResource",
		"list_resource b, newCampus, types.go, func() list.ListResource",
		"action b, newCampus, types.go, func() action.Action",
		"function b, newCampus, types.go, func() function.Function",
		"state_store b, newCampus, types.go, func() statestore.StateStore",
	}, got)
}

func TestLookup(t *testing.T) {
	t.Parallel()
	p := newCampus(mapreg.Map{
		Resources:   mapreg.Resources{"campus_room": stub.NewResource, "campus_gate": stub.NewResource},
		DataSources: mapreg.DataSources{"campus_seats": stub.NewDataSource},
	})
	found, err := p.Lookup(registry.Resource, "campus_room")
	check(t, nil, err)
	check(t, "campus_room", found.Factory.(func() resource.Resource)().(*stub.Resource).TypeName())

	for name, want := range map[string]string{
		"campus_rom":     `resource "campus_rom" is not registered; did you mean "campus_room"?`,
		"campus_seats":   `resource "campus_seats" is not registered; did you mean the data source of that name?`,
		"campus_library": `resource "campus_library" is not registered`,
	} {
		_, err := p.Lookup(registry.Resource, name)
		check(t, want, fmt.Sprint(err))
		check(t, true, errors.Is(err, registry.ErrNotRegistered))
	}

	_, err = p.Lookup("resources", "campus_room")
	check(t, `"resources" is not a kind of type`, fmt.Sprint(err))

	_, err = new(registry.Registry).Lookup(registry.Resource, "campus_room")
	check(t, true, errors.As(err, new(*registry.Error)))
}

func TestMerge(t *testing.T) {
	t.Parallel()
	old := newCampus(everyKind("campus_old"))
	ctx := t.Context()
	lists := registry.Slices{
		Resources:          old.Resources(ctx),
		DataSources:        old.DataSources(ctx),
		EphemeralResources: old.EphemeralResources(ctx),
		ListResources:      old.ListResources(ctx),
		Actions:            old.Actions(ctx),
		Functions:          old.Functions(ctx),
		StateStores:        old.StateStores(ctx),
	}
	var set initreg.Set
	p := newCampus(everyKind("campus_map"))
	part := p.Registry
	p.Registry = registry.Merge(registry.Merge(part, set.Registry(p)), registry.FromSlices(p, lists))
	set.RegisterResource("campus_init", stub.NewResource)
	clear(lists.Resources)

	want := slices.Concat(stub.EveryKind("campus_old"), stub.EveryKind("campus_map"), []string{"resource campus_init"})
	slices.Sort(want)
	check(t, want, stub.Served(t, p))
	check(t, 7, len(part.Entries()))
}

func TestPlacesUnderTrimpath(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("-trimpath compiles every dependency anew")
	}
	out, err := exec.CommandContext(t.Context(), "go", "run", "-buildvcs=false", "-trimpath", "./testdata/trimpath").CombinedOutput()
	check(t, nil, err)
	check(t, `provider "campus" has a registration problem:

resource "campus_room" has a factory that returns nil
  registered at registry/testdata/trimpath/main.go:23
  factory defined at registry/testdata/trimpath/main.go:20
`, string(out))
}
