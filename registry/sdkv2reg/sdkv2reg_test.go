package sdkv2reg_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/initreg/sdkv2init"
	"github.com/tfreg/tfreg/mapreg/sdkv2map"
	"github.com/tfreg/tfreg/registry/registration"
	"github.com/tfreg/tfreg/registry/sdkv2reg"
)

func check[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func empty() *schema.Resource { return &schema.Resource{Schema: map[string]*schema.Schema{}} }

// problems returns each problem as its cause, its message and the roles of its places.
func problems(r *sdkv2reg.Registry) (lines []string) {
	var bad *registration.Error
	if errors.As(r.Err(), &bad) {
		for _, p := range bad.Problems {
			words := []string{string(p.Cause) + ":", p.Message}
			for _, place := range p.Places {
				if strings.HasSuffix(place.Position.Filename, "sdkv2reg_test.go") {
					words = append(words, "["+place.Role+"]")
				}
			}
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return lines
}

func TestEachMapCallsOnlyItsOwnFactoriesOnce(t *testing.T) {
	t.Parallel()
	var calls []string
	counted := func(name string) func() *schema.Resource {
		return func() *schema.Resource {
			calls = append(calls, name)
			return empty()
		}
	}
	types := sdkv2map.New(sdkv2map.Map{
		Resources:   sdkv2map.Resources{"b": counted("b"), "a": counted("a")},
		DataSources: sdkv2map.DataSources{"a": counted("data a")},
	})
	check(t, nil, calls)
	first := types.ResourcesMap()
	check(t, []string{"a", "b"}, calls)
	check(t, 1, len(types.DataSourcesMap()))
	check(t, []string{"a", "b", "data a"}, calls)

	first["a"].Description = "changed"
	delete(first, "b")
	second := types.ResourcesMap()
	check(t, 2, len(second))
	check(t, "", second["a"].Description)
}

func TestFromMapsServesTheSameValues(t *testing.T) {
	t.Parallel()
	value := empty()
	old := map[string]*schema.Resource{"a": value, "alias": value}
	types := sdkv2reg.FromMaps(sdkv2reg.Maps{Resources: old})
	clear(old)
	check(t, true, maps.Equal(map[string]*schema.Resource{"a": value, "alias": value}, types.ResourcesMap()))
	entry, err := types.Lookup(registration.Resource, "alias")
	check(t, nil, err)
	check(t, true, entry.Factory.(func() *schema.Resource)() == value)
}

func TestRenamesSurviveASecondRegistry(t *testing.T) {
	t.Parallel()
	inner := sdkv2map.New(sdkv2map.Map{Resources: sdkv2map.Resources{"b": empty}, RenamedResources: sdkv2map.Renames{"a": "b"}}).ResourcesMap()
	outer := sdkv2reg.FromMaps(sdkv2reg.Maps{Resources: inner})
	check(t, slices.Sorted(maps.Keys(inner)), slices.Sorted(maps.Keys(outer.ResourcesMap())))
	check(t, 1, len(outer.Entries()))
	_, err := outer.Lookup(registration.Resource, "a")
	check(t, `resource "a" is not registered; it is renamed to "b"`, fmt.Sprint(err))
}

func badTypes() *sdkv2reg.Registry {
	return sdkv2reg.Merge(
		sdkv2map.New(sdkv2map.Map{
			Resources: sdkv2map.Resources{
				"campus_a": empty, "campus_b": nil, "campus_c": func() *schema.Resource { return nil }, "campus_d e": empty,
			},
			DataSources:      sdkv2map.DataSources{"campus_f": func() *schema.Resource { panic("no client") }},
			RenamedResources: sdkv2map.Renames{"campus_old": "campus_aa"},
		}),
		sdkv2reg.FromMaps(sdkv2reg.Maps{Resources: map[string]*schema.Resource{"campus_a": empty(), "campus_g": nil}}),
	)
}

func TestEveryProblemAtOnce(t *testing.T) {
	t.Parallel()
	check(t, []string{
		`duplicate: resource "campus_a" is registered 2 times; remove or rename all but one [registered] [factory defined] [registered]`,
		`nil-factory: resource "campus_b" has a nil factory [registered]`,
		`nil-instance: resource "campus_c" has a factory that returns nil [registered] [factory defined]`,
		`invalid-name: resource "campus_d e" has a name that Terraform cannot use: ` +
			`a name can hold only letters, digits, underscores and dashes, not ' ' [registered] [factory defined]`,
		`nil-instance: resource "campus_g" has a nil *schema.Resource in its map [registered]`,
		`panicked: data source "campus_f" has a factory that panics: no client [registered] [factory defined] [panicked]`,
		`bad-rename: resource "campus_old" is renamed to "campus_aa", which is not in the same registry; did you mean "campus_a"? [renamed]`,
	}, problems(badTypes()))
	heading, _, _ := strings.Cut(badTypes().Err().Error(), "\n")
	check(t, `provider "campus" has 7 registration problems:`, heading)
}

func TestEitherMapOfABadRegistryFails(t *testing.T) {
	t.Parallel()
	resources, dataSources := badTypes().ResourcesMap(), badTypes().DataSourcesMap()
	for _, p := range []*schema.Provider{{ResourcesMap: resources}, {DataSourcesMap: dataSources}} {
		if err := p.InternalValidate(); !strings.Contains(fmt.Sprint(err), "has 7 registration problems") {
			t.Errorf("InternalValidate = %v, want the whole report", err)
		}
	}
	// Each type fails by itself too, in case the provider keeps only the names that it knows.
	for _, r := range []*schema.Resource{resources["campus_a"], resources["campus_b"], dataSources["campus_f"]} {
		check(t, true, r.ReadContext(context.Background(), nil, nil).HasError())
	}
	var resp schema.ValidateResourceConfigFuncResponse
	resources["campus_a"].ValidateRawResourceConfigFuncs[0](t.Context(), schema.ValidateResourceConfigFuncRequest{}, &resp)
	check(t, true, resp.Diagnostics.HasError())
}

func TestRegistryThatWasNeverSet(t *testing.T) {
	t.Parallel()
	for _, types := range []*sdkv2reg.Registry{nil, {}, sdkv2reg.Merge(nil)} {
		if err := (&schema.Provider{ResourcesMap: types.ResourcesMap()}).InternalValidate(); err == nil || !strings.HasPrefix(problems(types)[0], "never-set") {
			t.Errorf("InternalValidate = %v, problems = %q", err, problems(types))
		}
	}
}

func TestFactoryThatUsesItsOwnMap(t *testing.T) {
	t.Parallel()
	var sound, circular sdkv2init.Set
	sound.RegisterResource("a", empty)
	sound.RegisterDataSource("a", func() *schema.Resource { return sound.Registry("campus").ResourcesMap()["a"] })
	check(t, nil, problems(sound.Registry("campus")))

	circular.RegisterResource("a", func() *schema.Resource { return circular.Registry("campus").ResourcesMap()["a"] })
	check(t, []string{
		`used-too-early: resource "a" has a factory that uses the registry while that is still being checked; ` +
			`use it later, in Schema or Configure [registered] [factory defined] [used]`,
	}, problems(circular.Registry("campus")))
}
