package rules_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/tfreg/tfreg/internal/analyzer/filetree"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/tfconfig"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// module returns an inventory with a campus provider in each of the folders of a new module.
func module(t *testing.T, files map[string]string, folders ...string) inventory.Inventory {
	t.Helper()
	root, tree := t.TempDir(), fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(root, tree); err != nil {
		t.Fatal(err)
	}
	var inv inventory.Inventory
	for _, folder := range folders {
		inv.Providers = append(inv.Providers, inventory.Provider{
			Name: "campus", Package: folder, ModuleDir: root, Dir: filepath.Join(root, folder),
			Registrations: entries{with(resource("campus_room", 1), func(e *entry) { e.GoName = "newRoom" }), resource("campus_"+filepath.Base(folder), 2)},
		})
	}
	return inv
}

func TestUnknownType(t *testing.T) {
	t.Parallel()
	const (
		rooms = `resource "campus_rooms" "a" {}`
		found = `1 the provider serves no resource "campus_rooms" | did you mean "campus_room"? If not, correct or delete the example`
	)
	type files = map[string]string
	tests := map[string]struct {
		files   files
		folders []string
		gaps    []inventory.Gap
		env     []string
		want    []string
	}{
		"misspelt":         {files: files{"examples/a/main.tf": rooms}, want: []string{found}},
		"outside examples": {files: files{"test/main.tf": rooms}},
		"main under cmd":   {files: files{"examples/main.tf": rooms}, folders: []string{"cmd/campus"}, want: []string{found}},
		"incomplete":       {files: files{"examples/main.tf": rooms}, gaps: []inventory.Gap{{Kind: kind.Resource}}},
		"another kind is incomplete": {
			files: files{"examples/main.tf": rooms}, gaps: []inventory.Gap{{Kind: kind.Action}}, want: []string{found},
		},
		"perhaps behind a variable": {
			files: files{"examples/main.tf": rooms}, env: []string{"CAMPUS_BETA"},
			want: []string{found + ", unless a variable turns the type on: then pass it with --env"},
		},
		"served as another kind": {
			files: files{"examples/main.tf": `data "campus_room" "a" {}`},
			want:  []string{`1 the provider serves no data source "campus_room"; it serves that name as: resource | correct or delete the example`},
		},
		"served by a sibling": {
			files: files{"examples/main.tf": `resource "campus_beta" "a" {}`}, folders: []string{"cmd/stable", "cmd/beta"},
		},
		"the provider is an example": {
			files:   files{"examples/small/main.tf": rooms, "examples/large/main.tf": `resource "campus_large" "a" {}`},
			folders: []string{"examples/small"}, want: []string{found},
		},
		"silenced": {files: files{"examples/main.tf": "# regcheck:ignore unknown-type shows the old name\n" + rooms}},
		"silenced in vain": {
			files: files{"examples/main.tf": "locals {} //regcheck:ignore unknown-type why\n"},
			want:  []string{"1 this directive silences nothing: line 1 has no unknown-type finding | delete it"},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if test.folders == nil {
				test.folders = []string{"."}
			}
			inv := module(t, test.files, test.folders...)
			inv.Providers[0].Gaps, inv.Providers[0].Env = test.gaps, test.env
			if err := tfconfig.Read(filetree.Disk{}, &inv, rules.UnknownType.Needs); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(test.want, run(t, inv, only(rules.UnknownType, rules.BadIgnore))); diff != "" {
				t.Errorf("findings (-want +got):\n%s", diff)
			}
		})
	}
}

func TestUnknownTypeFailsOnAFileThatItCannotRead(t *testing.T) {
	t.Parallel()
	inv := module(t, map[string]string{"examples/deep.tf": `resource "campus_x" "a" { a = ` + strings.Repeat("[", 20_000)}, ".")
	if err := tfconfig.Read(filetree.Disk{}, &inv, inventory.Examples); err == nil || !strings.Contains(err.Error(), "deep.tf: expressions nest") {
		t.Errorf("Read returned %v, want an error that names the file", err)
	}
}
