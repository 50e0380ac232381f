package registry_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/tfreg/tfreg/initreg"
	"github.com/tfreg/tfreg/internal/harness/stub"
	"github.com/tfreg/tfreg/mapreg"
	"github.com/tfreg/tfreg/registry"
	"github.com/tfreg/tfreg/registry/registration"
)

func returnsNil() resource.Resource { return nil } // returnsNil

func returnsNilPointer() resource.Resource { return (*stub.Resource)(nil) } // returnsNilPointer

func panics() resource.Resource { panic("no client") } // panics

type nilMap struct {
	stub.Resource
	seen map[string]bool
}

func newNilMap() resource.Resource { return &nilMap{} } // newNilMap

func (r *nilMap) Metadata(context.Context, resource.MetadataRequest, *resource.MetadataResponse) {
	r.seen["x"] = true // the write
}

// hidden has the helper only behind an interface.
type hidden struct{ resource.Resource }

func newHidden() resource.Resource { return &hidden{stub.NewResource()} } // newHidden

func (hidden) method() resource.Resource { return nil }

func TestBadEntries(t *testing.T) {
	t.Parallel()
	one := stub.NewResource()
	shared := func() resource.Resource { return one } // shared
	const registered = "registered: newCampus"
	tests := map[string]struct {
		resources mapreg.Resources
		want      []string
	}{
		"empty name": {mapreg.Resources{"": stub.NewResource}, []string{
			`resource "" has a name that Terraform cannot use: a name cannot be empty`,
			registered, "factory defined: types.go",
		}},
		"invalid name": {mapreg.Resources{"a\nb": stub.NewResource}, []string{
			`resource "a\nb" has a name that Terraform cannot use: a name can hold only letters, digits, underscores and dashes, not '\n'`,
			registered, "factory defined: types.go",
		}},
		"key and Metadata disagree": {mapreg.Resources{"room": suffixed("_room")}, []string{
			`resource "room" is named "campus_room" by the Metadata method of registry_test.selfNamed; make the key and Metadata agree`,
			registered, "factory defined: suffixed",
		}},
		"helper out of reach": {mapreg.Resources{"a": newHidden}, []string{
			`resource "a" gets no name from the Metadata method of *registry_test.hidden; ` +
				`give it one there, or embed registry.NamedResource in that type and return a pointer`,
			registered, "factory defined: newHidden",
		}},
		"one instance, two names": {mapreg.Resources{"a": shared, "b": shared}, []string{
			`resource "b" shares one instance with "a"; have the factory return a new one each time`,
			registered, "factory defined: shared", "other name registered: newCampus",
		}},
		"method value": {mapreg.Resources{"a": hidden{}.method}, []string{
			`resource "a" has a factory that returns nil`, registered,
		}},
		"all are reported together": {
			mapreg.Resources{"a": nil, "b": returnsNil, "c": returnsNilPointer, "d": panics, "e": newNilMap, "f": stub.NewResource},
			[]string{
				`resource "a" has a nil factory`, registered,
				`resource "b" has a factory that returns nil`, registered, "factory defined: returnsNil",
				`resource "c" has a factory that returns nil`, registered, "factory defined: returnsNilPointer",
				`resource "d" has a factory that panics: no client`, registered, "factory defined: panics", "panicked: panics",
				`resource "e" has a Metadata method that panics: assignment to entry in nil map`,
				registered, "factory defined: newNilMap", "panicked: the write",
			},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newCampus(mapreg.Map{Resources: test.resources})
			check(t, test.want, problems(t, p.Registry))
			check(t, len(test.resources), len(p.Entries()))
		})
	}
}

func TestBadSliceElements(t *testing.T) {
	t.Parallel()
	old := registry.Slices{Resources: []func() resource.Resource{suffixed("_ok"), nil, stub.NewResource, suffixed(".x")}}
	r := registry.FromSlices(&stub.Provider{Name: "campus"}, old) // the call
	check(t, []string{
		"the resource at index 1 of its slice has a nil factory",
		"registered: the call",
		"the resource at index 2 of its slice gets no name from the Metadata method of *stub.Resource; give it one there, or register it under a key",
		"registered: the call", "factory defined: types.go",
		`resource "campus.x" has a name that Terraform cannot use: a name can hold only letters, digits, underscores and dashes, not '.'`,
		"registered: the call", "factory defined: suffixed",
	}, problems(t, r))
}

func TestDuplicateAcrossStyles(t *testing.T) {
	t.Parallel()
	p := newCampus(mapreg.Map{Resources: mapreg.Resources{"campus_room": stub.NewResource}})
	var set initreg.Set
	set.RegisterResource("campus_room", stub.NewResource)                                                    // the set
	old := registry.FromSlices(p, registry.Slices{Resources: []func() resource.Resource{suffixed("_room")}}) // the slice
	merged := registry.Merge(p.Registry, set.Registry(p), old)
	check(t, []string{
		`resource "campus_room" is registered 3 times; remove or rename all but one`,
		"registered: newCampus", "factory defined: types.go",
		"registered: the set", "factory defined: types.go",
		"registered: the slice", "factory defined: suffixed",
	}, problems(t, merged))
	check(t, 3, len(merged.Entries()))
	check(t, nil, p.Err())
}

func TestErrorHasEveryKind(t *testing.T) {
	t.Parallel()
	p := newCampus(everyKind("a"))
	var bad *registry.Error
	if !errors.As(registry.Merge(p.Registry, p.Registry).Err(), &bad) {
		t.Fatal("no *registry.Error")
	}
	var got []string
	for _, problem := range bad.Problems {
		got = append(got, string(problem.Kind)+" "+problem.Name)
	}
	slices.Sort(got)
	check(t, stub.EveryKind("a"), got)
	heading, _, _ := strings.Cut(bad.Error(), "\n")
	check(t, `provider "campus" has 7 registration problems:`, heading)
}

type nameless struct{ *stub.Provider }

func (nameless) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {
	panic("no name") // nameless
}

func TestBadRegistries(t *testing.T) {
	t.Parallel()
	campus, town := newCampus(mapreg.Map{}), &stub.Provider{Name: "town"}
	unset := []string{"the registry was never set; assign it the result of mapreg.New or initreg.Registry where the provider is made"}
	noProvider := []string{"the registry was given a nil provider; pass the provider that embeds it", "made: here"}
	tests := map[string]struct {
		registry *registry.Registry
		want     []string
	}{
		"nil":              {nil, unset},
		"zero":             {&registry.Registry{}, unset},
		"merge of nothing": {registry.Merge(), unset},
		"merge of nil": {
			registry.Merge(campus.Registry, nil), // here
			[]string{"the registry was merged from a nil or zero registry; make each part before calling Merge", "made: here"},
		},
		"nil provider":         {mapreg.New(nil, mapreg.Map{}), noProvider},                   // here
		"nil pointer provider": {mapreg.New((*stub.Provider)(nil), mapreg.Map{}), noProvider}, // here
		"provider panics": {
			mapreg.New(nameless{}, mapreg.Map{}), // here
			[]string{"the registry has a provider whose Metadata method panics: no name", "made: here", "panicked: nameless"},
		},
		"two providers": {
			registry.Merge(campus.Registry, mapreg.New(town, mapreg.Map{})), // here
			[]string{`the registry of provider "town" was merged with one of provider "campus"; give every part the same provider`, "made: here"},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			check(t, test.want, problems(t, test.registry))
		})
	}
}

// nosy is a provider whose name depends on its registry.
type nosy struct{ stub.Provider }

func (p *nosy) Metadata(ctx context.Context, _ provider.MetadataRequest, _ *provider.MetadataResponse) {
	p.Resources(ctx) // asks
}

func TestUseDuringFirstUseIsAProblem(t *testing.T) {
	t.Parallel()
	const predicate = " uses the registry while that is still being checked; use it later, in Schema or Configure"
	var p *stub.Provider
	other := newCampus(everyKind("campus_room"))
	p = newCampus(mapreg.Map{Resources: mapreg.Resources{
		"own":     func() resource.Resource { p.Entries(); return stub.NewResource() }, // own
		"another": func() resource.Resource { other.Entries(); return stub.NewResource() },
	}})
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() { other.Entries() })
		callers.Go(func() {
			check(t, []string{
				`resource "own" has a factory that` + predicate, "registered: newCampus", "factory defined: own", "used: own",
			}, problems(t, p.Registry))
		})
	}
	callers.Wait()

	n := &nosy{}
	n.Registry = mapreg.New(n, mapreg.Map{}) // here
	check(t, []string{"the registry has a provider whose Metadata method" + predicate, "made: here", "used: asks"}, problems(t, n.Registry))
}

func TestGoexitInAFactoryIsAProblemOfTheNextCall(t *testing.T) {
	t.Parallel()
	calls := 0
	exits := func() resource.Resource { calls++; runtime.Goexit(); return nil } // exits
	p := newCampus(mapreg.Map{Resources: mapreg.Resources{"a": exits, "b": nil}})
	var first sync.WaitGroup
	first.Go(func() { t.Errorf("the first call returned %v", p.Err()) })
	first.Wait()

	check(t, []string{
		`resource "a" has a factory that calls runtime.Goexit, as t.Fatal does; have it return`,
		"registered: newCampus", "factory defined: exits", "exited: exits",
		`resource "b" has a nil factory`, "registered: newCampus",
	}, problems(t, p.Registry))
	check(t, 1, calls)
}

func TestBadRenames(t *testing.T) {
	t.Parallel()
	p := newCampus(mapreg.Map{
		Resources:          mapreg.Resources{"campus_room": stub.NewResource, "campus_hall": stub.NewResource},
		RenamedResources:   mapreg.Renames{"campus_hall": "campus_room"},
		RenamedDataSources: mapreg.Renames{"campus_hall": "campus_room"},
	})
	check(t, []string{
		`resource "campus_hall" is renamed to "campus_room", but is also registered; remove the registration or the rename`,
		"renamed: newCampus", "registered: newCampus", "factory defined: types.go",
		`data source "campus_hall" is renamed to "campus_room", which is not in the same registry; ` +
			`give the old name first, and declare the rename where the new name is registered`,
		"renamed: newCampus",
	}, problems(t, p.Registry))

	var bad *registry.Error
	check(t, true, errors.As(p.Err(), &bad) && bad.Problems[0].Cause == registration.BadRename)
}
