package mapreg_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tfreg/tfreg/internal/harness/stub"
	"github.com/tfreg/tfreg/mapreg"
)

func TestNewCopiesEveryKind(t *testing.T) {
	t.Parallel()
	m := mapreg.Map{
		Resources:          mapreg.Resources{"campus_room": stub.NewResource},
		DataSources:        mapreg.DataSources{"campus_room": stub.NewDataSource},
		EphemeralResources: mapreg.EphemeralResources{"campus_room": stub.NewEphemeralResource},
		ListResources:      mapreg.ListResources{"campus_room": stub.NewListResource},
		Actions:            mapreg.Actions{"campus_room": stub.NewAction},
		Functions:          mapreg.Functions{"campus_room": stub.NewFunction},
		StateStores:        mapreg.StateStores{"campus_room": stub.NewStateStore},
	}
	p := &stub.Provider{Name: "campus"}
	p.Registry = mapreg.New(p, m)
	clear(m.Resources)
	if diff := cmp.Diff(stub.EveryKind("campus_room"), stub.Served(t, p)); diff != "" {
		t.Errorf("served (-want +got):\n%s", diff)
	}
}

// dependencies returns what the packages link outside the standard library.
func dependencies(t *testing.T, packages ...string) []string {
	t.Helper()
	args := append([]string{"list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}"}, packages...)
	out, err := exec.CommandContext(t.Context(), "go", args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Fields(string(out))
}

func TestLibraryLinksLittle(t *testing.T) {
	t.Parallel()
	const module = "github.com/tfreg/tfreg/"
	framework := dependencies(t, "github.com/hashicorp/terraform-plugin-framework/providerserver")
	for _, style := range []string{"mapreg", "initreg"} {
		got := slices.DeleteFunc(dependencies(t, module+style), func(p string) bool { return slices.Contains(framework, p) })
		want := []string{
			"github.com/agext/levenshtein",
			module + "internal/library/intake", module + "internal/library/kind", module + "internal/library/typename", module + "registry", module + style,
		}
		if diff := cmp.Diff(want, got, cmpopts.SortSlices(strings.Compare)); diff != "" {
			t.Errorf("%s links, beyond the framework (-want +got):\n%s", style, diff)
		}
	}
}
