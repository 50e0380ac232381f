//go:build unix

package e2e_test

import (
	"io/fs"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfreg/tfreg/internal/harness/tftest"
)

// The manual's recipe gives the pages that tfplugindocs writes when it builds the provider itself.
func TestManualDocumentation(t *testing.T) {
	t.Parallel()
	tfplugindocs := tftest.Require(t, "tfplugindocs")
	tftest.Require(t, tftest.Terraform) // or else tfplugindocs would download it
	tr := muxed(t)
	tr.write("-- remove . --\n-- go.mod --\n" + readFile(t, "go.mod") + "-- go.sum --\n" + readFile(t, "go.sum"))
	for _, folder := range []string{"examples", "initreg", "internal/library", "mapreg", "registry"} {
		must(t, os.CopyFS(tr.path(folder), os.DirFS(checkout(t)+"/"+folder)))
	}
	tr.dir = "examples/large"
	tr.do("sh", "-c", readPage(t, "docs/ci.md").block(t, "sh", "documentation"))

	build := tr.command(tfplugindocs, "generate", "--provider-name", "campus", "--rendered-website-dir", "built")
	build.Env = append(os.Environ(), "CHECKPOINT_DISABLE=1", "GOFLAGS=-buildvcs=false")
	if r := execute(t, build); r.status != 0 {
		t.Fatal(r)
	}
	want, got := readFolder(t, tr.path("examples/large/built")), readFolder(t, tr.path("examples/large/docs"))
	if want["resources/room.md"] == "" {
		t.Fatalf("the build gives no page for campus_room among %d", len(want))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the pages (-built +regcheck):\n%s", diff)
	}
}

// readFolder returns the text of each file below a folder, by its relative name.
func readFolder(t *testing.T, dir string) map[string]string {
	t.Helper()
	folder, files := os.DirFS(dir), map[string]string{}
	must(t, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(folder, name)
		files[name] = string(content)
		return err
	}))
	return files
}
