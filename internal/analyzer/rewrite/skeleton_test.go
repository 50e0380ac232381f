package rewrite_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/mod/semver"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/harness/tftest"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// emptyProvider returns a provider that has no types.
func emptyProvider(t *testing.T) module {
	return newModule(t, must(txtar.ParseFile("testdata/empty.txtar")))
}

// One provider gets all seven kinds in each style, moving on to the next in between.
func TestSkeletons(t *testing.T) {
	t.Parallel()
	m := emptyProvider(t)
	var names []string
	for _, style := range []inventory.Style{inventory.Plain, inventory.Mapreg, inventory.Initreg} {
		if style != inventory.Plain {
			m.migrate(style)
		}
		names = append(names, "campus_"+string(style))
		for _, info := range kind.All() {
			m.add(info.Kind, "campus_"+string(style))
		}
		m.run("go", "vet", "./...")
	}
	slices.Sort(names)

	cli, w := tftest.Find(t, tftest.Terraform), m.workspace("")
	var schemas struct {
		Providers map[string]map[string]map[string]json.RawMessage `json:"provider_schemas"`
	}
	m.check(json.Unmarshal([]byte(w.MustRun("providers", "schema", "-json")), &schemas))
	// Terraform does not print the state stores, but the framework checks their schemas with the rest.
	fields := []string{"resource_schemas", "data_source_schemas", "ephemeral_resource_schemas", "functions"}
	if semver.Compare(cli.Version(t), "v1.14.0") >= 0 {
		fields = append(fields, "list_resource_schemas", "action_schemas")
	}
	for _, field := range fields {
		if diff := cmp.Diff(names, slices.Sorted(maps.Keys(schemas.Providers["example.com/tfreg/campus"][field]))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", field, diff)
		}
	}

	for config, want := range map[string]string{
		`resource "campus_plain" "x" {}`:                             "The Create method of the resource campus_plain is not written yet.",
		`data "campus_mapreg" "x" {}`:                                "The Read method of the data source campus_mapreg is not written yet.",
		`ephemeral "campus_initreg" "x" {}`:                          "The Open method of the ephemeral resource campus_initreg is not written yet.",
		`output "x" { value = provider::campus::campus_initreg() } `: "The Run method of the function campus_initreg is not written yet.",
	} {
		w.Write("main.tf", config)
		if _, err := w.Run("apply", "-auto-approve"); err == nil || !strings.Contains(strings.Join(strings.Fields(err.Error()), " "), want) {
			t.Errorf("%s: got %v, want an error with %q", config, err, want)
		}
	}
}
