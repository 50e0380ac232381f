package inspect_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

var update = flag.Bool("update", false, "rewrite the file want of each case")

func TestUnregistered(t *testing.T) {
	t.Parallel()
	runCases(t, "campus.txtar", "unregistered", inspect.Options{Facts: inventory.Implementations}, func(inv *inventory.Inventory, place func(inventory.Position) string) (lines []string) {
		for _, p := range inv.Providers {
			for _, gap := range p.Gaps {
				lines = append(lines, fmt.Sprintf("gap in %q", gap.Kind))
			}
		}
		for _, u := range inv.Unlinked {
			lines = append(lines, "unlinked "+u.Name)
		}
		for _, impl := range inv.Unregistered {
			line := fmt.Sprintf("%s %s: %s %s %q", place(impl.Position), impl.GoName, impl.SDK, impl.Kind, impl.Name)
			if impl.Misspelt.Message != "" {
				line += fmt.Sprintf(" in %s at %s", impl.Misspelt.Message, place(impl.Misspelt.Position))
			}
			lines = append(lines, line)
		}
		return lines
	})
}

// runCases reads each archive of a folder, laid over a base archive, and compares
// what describe says with the archive's file "want". A CRLF and BOM copy must give the same.
func runCases(t *testing.T, base, folder string, opts inspect.Options, describe func(*inventory.Inventory, func(inventory.Position) string) []string) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("testdata", folder, "*.txtar"))
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		for _, windows := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s/windows=%t", filepath.Base(path), windows), func(t *testing.T) {
				t.Parallel()
				opts := opts
				opts.Dir = unpackCase(t, windows, filepath.Join("testdata", base), path)
				want, err := os.ReadFile(filepath.Join(opts.Dir, "want"))
				if err != nil {
					t.Fatal(err)
				}
				inv, err := inspect.Read(t.Context(), opts)
				if err != nil {
					t.Fatal(err)
				}
				got := describe(inv, func(at inventory.Position) string {
					return fmt.Sprintf("%s:%d", filepath.ToSlash(at.File[len(opts.Dir)+1:]), at.Line)
				})
				if *update {
					if !windows {
						rewriteWant(t, path, got)
					}
				} else if diff := cmp.Diff(strings.TrimSpace(string(want)), strings.Join(got, "\n")); diff != "" {
					t.Errorf("(-want +got):\n%s", diff)
				}
			})
		}
	}
}

// rewriteWant replaces the last file of an archive, which is "want".
func rewriteWant(t *testing.T, path string, lines []string) {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	archive.Files[len(archive.Files)-1].Data = []byte(strings.Join(lines, "\n"))
	if err := os.WriteFile(path, txtar.Format(archive), 0o666); err != nil {
		t.Fatal(err)
	}
}

func unpackCase(t *testing.T, windows bool, archives ...string) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{}
	for _, path := range archives {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			files[file.Name] = file.Data
		}
	}
	for name, text := range files {
		// The imports share the first line, so that lines count as they do in the archive.
		text = bytes.Replace(text, []byte(" // +imports"), bytes.ReplaceAll(slices.Concat([]byte("; "), files["imports"]), []byte("\n"), []byte(";")), 1)
		if windows && strings.HasSuffix(name, ".go") {
			text = append([]byte("\uFEFF"), bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))...)
		}
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, text, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}
