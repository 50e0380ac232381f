package rewrite_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/mod/modfile"

	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
	"github.com/tfreg/tfreg/internal/library/kind"
)

func TestOddFilesGiveTheSameResult(t *testing.T) {
	t.Parallel()
	run := func(m module) map[string]string {
		m.migrate(inventory.Mapreg)
		m.add(kind.Resource, "campus_hut")
		m.migrate(inventory.Initreg)
		return m.sources()
	}
	clean := run(newModule(t, readCase("comments")))
	for name, test := range map[string]struct {
		spoil func(string) string
		stays bool
	}{
		"CRLF":        {func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }, true},
		"BOM":         {func(s string) string { return "\uFEFF" + s }, true},
		"unformatted": {strings.NewReplacer("\t", " ", ", ", ",", "{ ", "{", "package ", "package  ").Replace, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newModule(t, readCase("comments"))
			odd := filepath.Join(filepath.Dir(m.dir), "my [campus] é")
			m.check(os.Rename(m.dir, odd))
			m.dir = odd
			before := m.sources()
			for file, src := range before {
				m.write(file, test.spoil(src))
			}
			for file, got := range run(m) {
				want := clean[file]
				if src, isOld := before[file]; isOld && (test.stays || src == want) {
					want = test.spoil(want)
				}
				if diff := cmp.Diff(want, got); diff != "" {
					t.Errorf("%s (-want +got):\n%s", file, diff)
				}
			}
		})
	}
}

func TestImportsFileMayHaveCRLF(t *testing.T) {
	t.Parallel()
	m := newModule(t, readCase("comments"))
	m.migrate(inventory.Initreg)
	m.write("provider/imports_gen.go", string(edit.Like([]byte("\r\n"), []byte(m.sources()["provider/imports_gen.go"]))))
	if result := must(rewrite.Imports(t.Context(), m.options())); len(result.Changes) > 0 {
		t.Errorf("it would change:\n%s", result.Changes.Diff(m.relative))
	}
}

func TestNeeds(t *testing.T) {
	t.Parallel()
	m := newModule(t, readCase("comments"))
	if got := must(rewrite.Migrate(t.Context(), m.options(), inventory.Mapreg)).Needs; got != nil {
		t.Errorf("with tfreg required, migrate needs %q", got)
	}
	m.write("go.mod", "module example.com/campus\n\ngo 1.25\n\nrequire github.com/hashicorp/terraform-plugin-framework v1.14.0\n")
	got := map[string][]string{"migrate": must(rewrite.Migrate(t.Context(), m.options(), inventory.Mapreg)).Needs}
	for _, k := range []kind.Kind{kind.EphemeralResource, kind.Action} {
		got[string(k)] = must(rewrite.Add(t.Context(), m.options(), rewrite.Type{Kind: k, Name: "campus_hut"})).Needs
	}
	want := map[string][]string{
		"migrate":            {"github.com/tfreg/tfreg"},
		"ephemeral_resource": nil,
		"action":             {"github.com/hashicorp/terraform-plugin-framework@v1.16.0"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAbsentDependencyDoesNotStopAdoption(t *testing.T) {
	t.Parallel()
	m := newModule(t, readCase("comments"))
	m.write("go.mod", "module example.com/campus\n\ngo 1.25\n\nrequire example.com/driver v1.0.0\n")
	m.write("provider/driver.go", "package provider\n\nimport _ \"example.com/driver\"\n")
	if migration := must(rewrite.Migrate(t.Context(), m.options(), inventory.Initreg)); migration.Moved != 4 {
		t.Errorf("%d entries moved, want 4", migration.Moved)
	}
}

func TestRaises(t *testing.T) {
	t.Parallel()
	m := newModule(t, readCase("comments"))
	library := must(modfile.Parse("go.mod", must(os.ReadFile("tfreg.mod")), nil))
	const framework = "github.com/hashicorp/terraform-plugin-framework"
	i := slices.IndexFunc(library.Require, func(r *modfile.Require) bool { return r.Mod.Path == framework })
	m.write("go.mod", "module example.com/campus\n\ngo 1.21\n\nrequire (\n"+framework+" v1.4.0\n"+
		"github.com/hashicorp/terraform-plugin-go v0.999.0\nexample.com/client v1.0.0\n)\n")
	want := []rewrite.Raise{{Module: "go", From: "1.21", To: library.Go.Version}, {Module: framework, From: "v1.4.0", To: library.Require[i].Mod.Version}}
	if diff := cmp.Diff(want, must(rewrite.Migrate(t.Context(), m.options(), inventory.Mapreg)).Raises); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestCopyOfGoModIsCurrent(t *testing.T) {
	t.Parallel()
	if diff := cmp.Diff(string(must(os.ReadFile("../../../go.mod"))), string(must(os.ReadFile("tfreg.mod")))); diff != "" {
		t.Errorf("run go generate ./internal/analyzer/rewrite (-go.mod +tfreg.mod):\n%s", diff)
	}
}

func TestLargeExampleIsCurrent(t *testing.T) {
	t.Parallel()
	dir := must(filepath.Abs(filepath.Join("..", "..", "..", "examples", "large")))
	if result := must(rewrite.Imports(t.Context(), rewrite.Options{Options: inspect.Options{Dir: dir}})); len(result.Changes) > 0 {
		t.Errorf("run go generate ./examples/large:\n%s", result.Changes.Diff(filepath.Base))
	}
}
