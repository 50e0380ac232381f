package rewrite_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite"
	"github.com/tfreg/tfreg/internal/harness/tftest"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// The link flags of a release of testdata/built.txtar.
const releaseFlags = "-X main.version=1.0 -X example.com/campus/provider.edition=pro -X example.com/campus/legacy.bellName=campus_chime"

func builtProvider(t *testing.T) module {
	return newModule(t, must(txtar.ParseFile("testdata/built.txtar")))
}

// workspace builds the provider, and returns a workspace that uses it.
func (m module) workspace(linkFlags string) *tftest.Workspace {
	m.t.Helper()
	cli, provider := tftest.Find(m.t, tftest.Terraform), tftest.Provider{Name: "campus", Dir: m.t.TempDir()}
	m.run("go", "build", "-buildvcs=false", "-ldflags=-s -w "+linkFlags, "-o", provider.Binary(), ".")
	w := cli.Workspace(m.t, provider)
	w.Write("providers.tf", "terraform {\nrequired_providers {\ncampus = { source = \"example.com/tfreg/campus\" }\n}\n}")
	return w
}

// descriptions returns the description of each resource that Terraform gets.
func descriptions(w *tftest.Workspace) map[string]string {
	var output struct {
		Providers map[string]struct {
			Resources map[string]struct{ Block struct{ Description string } } `json:"resource_schemas"`
		} `json:"provider_schemas"`
	}
	if err := json.Unmarshal([]byte(w.MustRun("providers", "schema", "-json")), &output); err != nil {
		panic(err)
	}
	all := map[string]string{}
	for name, resource := range output.Providers["example.com/tfreg/campus"].Resources {
		all[strings.TrimPrefix(name, "campus_")] = strings.TrimSpace(resource.Block.Description)
	}
	return all
}

// The analysis sees a development build on a clean machine. The result must hold for a release elsewhere too.
func TestMigrationServesTheSameInEveryBuild(t *testing.T) {
	t.Parallel()
	development := map[string]string{
		"door": "wrapped", "lab": "wrapped", "office": "the client wrapped", "basic": "wrapped", "wing": "wrapped", "debug": "wrapped",
		"gate": "wrapped", "bell": "bell wrapped", "trace": "trace wrapped", "locker": "wrapped",
	}
	releaseInNorth := map[string]string{
		"door": "wrapped", "lab": "wrapped", "office": "the client wrapped", "pro": "wrapped", "north_wing": "wrapped",
		"gate": "released  wrapped", "chime": "bell wrapped",
	}
	for style, wantMoved := range map[inventory.Style]int{inventory.Plain: 0, inventory.Mapreg: 5, inventory.Initreg: 5} {
		t.Run(string(style), func(t *testing.T) {
			t.Parallel()
			m := builtProvider(t)
			if style != inventory.Plain {
				migration := must(rewrite.Migrate(t.Context(), m.options(), style))
				if migration.Moved != wantMoved {
					t.Errorf("%d entries moved, want %d; these stay: %v", migration.Moved, wantMoved, migration.Stays)
				}
				m.check(migration.Changes.Write())
			}
			if diff := cmp.Diff(development, descriptions(m.workspace(""))); diff != "" {
				t.Errorf("in development (-want +got):\n%s", diff)
			}
			w := m.workspace(releaseFlags)
			w.Env = append(w.Env, "CAMPUS_SITE=north")
			if diff := cmp.Diff(releaseInNorth, descriptions(w)); diff != "" {
				t.Errorf("in a release (-want +got):\n%s", diff)
			}
		})
	}
}

// Types are added before and after a migration, in each style and for each SDK.
func TestAddedTypesAreWrapped(t *testing.T) {
	t.Parallel()
	m := builtProvider(t)
	for _, style := range []inventory.Style{inventory.Plain, inventory.Mapreg, inventory.Initreg} {
		if style != inventory.Plain {
			m.migrate(style)
		}
		for _, sdk := range []inventory.SDK{inventory.Framework, inventory.SDKv2} {
			added := rewrite.Type{Kind: kind.Resource, Name: "campus_" + string(style) + "_" + string(sdk), SDK: sdk}
			m.check(must(rewrite.Add(t.Context(), m.options(), added)).Changes.Write())
		}
	}
	got := descriptions(m.workspace(""))
	for _, name := range []string{"plain_framework", "plain_sdkv2", "mapreg_framework", "mapreg_sdkv2", "initreg_framework", "initreg_sdkv2"} {
		if got[name] != "wrapped" {
			t.Errorf("%s has the description %q, so it is not wrapped once", name, got[name])
		}
	}
}

// wantDuplicate checks that Terraform reports a duplicate in a file again.go.
func (m module) wantDuplicate() {
	m.t.Helper()
	_, err := m.workspace("").Run("providers", "schema", "-json")
	if err == nil || !strings.Contains(tftest.Unwrapped(err.Error()), "is registered 2 times") || !strings.Contains(err.Error(), "again.go") {
		m.t.Errorf("got %v, want an error that names the duplicate and its place", err)
	}
}

func TestBadRegistrationSurvivesTheMergeOfSDKv2Maps(t *testing.T) {
	t.Parallel()
	m := builtProvider(t)
	m.migrate(inventory.Initreg)
	m.write("lockers/again.go", "package lockers\n"+`func init() { sdkTypes.RegisterResource("campus_locker", locker) }`)
	m.wantDuplicate()
}

func TestBadRegistrationSurvivesAWrapperThatInsistsOnAType(t *testing.T) {
	t.Parallel()
	m := builtProvider(t)
	const file = "provider/provider.go"
	m.write(file, strings.Replace(m.sources()[file], "instance := factory()", "instance := factory().(labs.Type)", 1))
	m.migrate(inventory.Initreg)
	m.write("provider/again.go", `package provider
import "github.com/tfreg/tfreg/initreg"
func init() { initreg.RegisterResource("campus_door", newDoor) }`)
	m.wantDuplicate()
}

func TestSDKv2Skeletons(t *testing.T) {
	t.Parallel()
	m := newModule(t, readCase("sdkv2_first"))
	m.write("legacy/provider.go", "package legacy\nimport \"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema\"\n"+
		"func New() *schema.Provider { return &schema.Provider{} }")
	m.add(kind.Resource, "campus_hut")
	m.add(kind.DataSource, "campus_hut")
	w := m.workspace("")
	for config, want := range map[string]string{
		`resource "campus_hut" "x" {}`: "The Create method of the resource campus_hut is not written yet.",
		`data "campus_hut" "x" {}`:     "The Read method of the data source campus_hut is not written yet.",
	} {
		w.Write("main.tf", config)
		if _, err := w.Run("apply", "-auto-approve"); err == nil || !strings.Contains(tftest.Unwrapped(err.Error()), want) {
			t.Errorf("%s: got %v, want an error with %q", config, err, want)
		}
	}
}
