package sdkv2init_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/initreg/sdkv2init"
	"github.com/tfreg/tfreg/internal/harness/tftest"
	"github.com/tfreg/tfreg/internal/library/judge"
	"github.com/tfreg/tfreg/internal/library/marker"
	"github.com/tfreg/tfreg/registry/registration"
	"github.com/tfreg/tfreg/registry/sdkv2reg"
)

func empty() *schema.Resource { return &schema.Resource{} }

func init() {
	sdkv2init.RegisterResource("campus_locker", empty)
	sdkv2init.RegisterDataSource("campus_holder", empty)
	sdkv2init.RenameResource("campus_cubby", "campus_locker")
	sdkv2init.RetireResource("campus_box", "campus_cubby")
	sdkv2init.RenameDataSource("campus_owner", "campus_holder")
}

func wantCampus(t *testing.T, types *sdkv2reg.Registry) {
	t.Helper()
	want := []string{
		marker.Name(judge.Rename{From: "campus_box", To: "campus_locker", Retired: true}),
		marker.Name(judge.Rename{From: "campus_cubby", To: "campus_locker"}),
		"campus_locker",
		marker.Name(judge.Rename{From: "campus_owner", To: "campus_holder"}),
		"campus_holder",
	}
	got := slices.Concat(slices.Sorted(maps.Keys(types.ResourcesMap())), slices.Sorted(maps.Keys(types.DataSourcesMap())))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("names (-want +got):\n%s", diff)
	}
}

func TestDefaultSetServesOneProviderManyTimes(t *testing.T) {
	t.Parallel()
	var wg sync.WaitGroup
	for range 16 {
		wg.Go(func() { wantCampus(t, sdkv2init.Registry("campus")) })
	}
	wg.Wait()

	var bad *registration.Error
	if err := sdkv2init.Registry("town").Err(); !errors.As(err, &bad) || bad.Problems[0].Cause != registration.WrongProvider {
		t.Errorf("error = %v, want one about the wrong provider", err)
	}
}

func TestPrivateSetServesProvidersOfAnyName(t *testing.T) {
	t.Parallel()
	set := sdkv2init.NewSet()
	types := set.Registry("campus")
	set.RegisterResource("campus_locker", empty)
	set.RegisterDataSource("campus_holder", empty)
	set.RenameResource("campus_cubby", "campus_locker")
	set.RetireResource("campus_box", "campus_cubby")
	set.RenameDataSource("campus_owner", "campus_holder")
	wantCampus(t, types)
	wantCampus(t, set.Registry("campus-beta"))

	defer func() {
		const want = `sdkv2init: resource "campus_late" was registered after provider "campus" first used the set`
		if got := fmt.Sprint(recover()); !strings.HasPrefix(got, want) || !strings.Contains(got, "sdkv2init_test.go:") {
			t.Errorf("panic = %s, want %s, and the place of the registry", got, want)
		}
	}()
	set.RegisterResource("campus_late", empty)
}

func TestBadRegistrationsReachTheUser(t *testing.T) {
	t.Parallel()
	faulty := tftest.Build(t, "campus", "./testdata/faulty")
	ofHolder := []string{"Invalid Provider Registration", "campus_holder' has a nil factory", "faulty/main.go:15"}
	tftest.Each(t, func(t *testing.T, cli tftest.CLI) {
		t.Parallel()
		for env, wants := range map[string][]string{
			"DUPLICATE=":  ofHolder,
			"DUPLICATE=1": append([]string{"campus_locker' is registered 2 times", "faulty/main.go:14", "faulty/main.go:17"}, ofHolder...),
		} {
			w := cli.Workspace(t, faulty)
			w.Env = append(w.Env, env)
			w.Write("main.tf", `resource "campus_locker" "a" { unknown = 1 }`)
			_, err := w.Run("validate")
			t.Log(err)
			for _, want := range wants {
				if !strings.Contains(strings.ReplaceAll(tftest.Unwrapped(fmt.Sprint(err)), `"`, "'"), want) {
					t.Errorf("with %s, want %q", env, want)
				}
			}
		}
	})
}
