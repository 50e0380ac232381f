package change_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfreg/tfreg/internal/analyzer/rewrite/change"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// snapshot returns every file's content, and "/" for every folder, by name.
func snapshot(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if found[name] = "/"; err == nil && !entry.IsDir() {
			content, err := os.ReadFile(filepath.Join(dir, name))
			found[name] = string(content)
			return err
		}
		return err
	}))
	return found
}

func TestWrite(t *testing.T) {
	t.Parallel()
	old, next := []byte("old"), []byte("new")
	untouched := map[string]string{".": "/", "a": "old", "b": "old"}
	for name, test := range map[string]struct {
		last    change.File
		wantErr string
		want    map[string]string
	}{
		"all":               {change.File{Path: "b", Old: old, New: next}, "", map[string]string{".": "/", "a": "new", "b": "new", "x": "/", "x/y": "/", "x/y/c": "new"}},
		"changed meanwhile": {change.File{Path: "b", Old: []byte("older"), New: next}, "has changed since it was read", untouched},
		"created meanwhile": {change.File{Path: "b", New: next}, "exists", untouched},
		"removed meanwhile": {change.File{Path: "gone", Old: old, New: next}, "gone", untouched},
		"now a folder":      {change.File{Path: "x", Old: old, New: next}, "x", untouched},
		"below a file":      {change.File{Path: "b/d/e", New: next}, "b", untouched},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			check(t, os.WriteFile(filepath.Join(dir, "a"), old, 0o644))
			check(t, os.WriteFile(filepath.Join(dir, "b"), old, 0o644))
			set := change.Set{{Path: "a", Old: old, New: next}, {Path: "x/y/c", New: next}, test.last}
			for i := range set {
				set[i].Path = filepath.Join(dir, set[i].Path)
			}
			if err := set.Write(); (err == nil) != (test.wantErr == "") || err != nil && !strings.Contains(err.Error(), test.wantErr) {
				t.Errorf("got error %v, want %q", err, test.wantErr)
			}
			if diff := cmp.Diff(test.want, snapshot(t, dir)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestWriteUndoesReplacements(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		fails   func(call int) bool
		wantErr string
		wantA   string
	}{
		"one rename fails":  {func(call int) bool { return call == 2 }, "refused", "old"},
		"undoing fails too": {func(call int) bool { return call >= 2 }, "could not be undone", "new"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, calls := t.TempDir(), 0
			var set change.Set
			for _, file := range []string{"a", "b"} {
				set = append(set, change.File{Path: filepath.Join(dir, file), Old: []byte("old"), New: []byte("new")})
				check(t, os.WriteFile(filepath.Join(dir, file), []byte("old"), 0o644))
			}
			err := change.WriteWith(set, func(from, to string) error {
				if calls++; test.fails(calls) {
					return errors.New("refused")
				}
				return os.Rename(from, to)
			})
			if err == nil || !strings.Contains(err.Error(), test.wantErr) {
				t.Errorf("got error %v, want %q", err, test.wantErr)
			}
			if diff := cmp.Diff(map[string]string{".": "/", "a": test.wantA, "b": "old"}, snapshot(t, dir)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestWriteKeepsModesAndLinks(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("Windows has neither for every user")
	}
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	check(t, os.WriteFile(target, []byte("old"), 0o600))
	check(t, os.Chmod(target, 0o554))
	check(t, os.Symlink("target", link))
	check(t, change.Set{{Path: link, Old: []byte("old"), New: []byte("new")}}.Write())
	if diff := cmp.Diff(map[string]string{".": "/", "link": "new", "target": "new"}, snapshot(t, dir)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if info, err := os.Stat(target); err != nil || info.Mode() != 0o554 {
		t.Errorf("the mode is lost: %v, %v", info, err)
	}
}

func TestWriteRefusesOneFileUnderTwoNames(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no links for every user")
	}
	dir, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	check(t, os.WriteFile(target, []byte("old"), 0o600))
	check(t, os.Symlink("target", link))
	err = change.Set{{Path: link, Old: []byte("old"), New: []byte("one")}, {Path: target, Old: []byte("old"), New: []byte("two")}}.Write()
	if err == nil || !strings.Contains(err.Error(), "are one file") {
		t.Errorf("got error %v", err)
	}
	if diff := cmp.Diff(map[string]string{".": "/", "link": "old", "target": "old"}, snapshot(t, dir)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestDiffAndOverlay(t *testing.T) {
	t.Parallel()
	set := change.Set{{Path: "/m/a", Old: []byte("1\n"), New: []byte("2\n")}, {Path: "/m/b", New: []byte("3\n")}}
	want := "diff a/a b/a\n--- a/a\n+++ b/a\n@@ -1,1 +1,1 @@\n-1\n+2\ndiff /dev/null b/b\n--- /dev/null\n+++ b/b\n@@ -0,0 +1,1 @@\n+3\n"
	if diff := cmp.Diff(want, string(set.Diff(filepath.Base))); diff != "" {
		t.Errorf("Diff (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff(map[string][]byte{"/m/a": []byte("2\n"), "/m/b": []byte("3\n")}, set.Overlay()); diff != "" {
		t.Errorf("Overlay (-want +got):\n%s", diff)
	}
}
