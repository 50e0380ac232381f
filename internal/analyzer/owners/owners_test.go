package owners_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfreg/tfreg/internal/analyzer/filetree"
	"github.com/tfreg/tfreg/internal/analyzer/owners"
)

func TestOf(t *testing.T) {
	t.Parallel()
	// Each pattern has the paths that it matches, and after "!" some that it does not.
	for pattern, paths := range map[string]string{
		"*":             "a.go a/b/c.go .hidden",
		"*.go":          "a.go a/b/c.go x.go/y.txt ! a.gox",
		"gate?.go":      "a/gate1.go ! gate.go",
		"/halls":        "halls halls/a/b.go ! a/halls/b.go halls2/b.go",
		"/halls/":       "halls/a.go halls/a/b.go ! halls a/halls/b.go",
		"halls/":        "halls/a.go a/halls/b/c.go ! a/halls",
		"halls/a.go":    "halls/a.go ! b/halls/a.go",
		"halls/*":       "halls/a.go ! halls/a/b.go a/halls/b.go",
		"/*":            "a.go ! a/b.go",
		"halls/*/":      "halls/a/b.go halls/a/b/c.go ! halls/a.go",
		"halls/*east*":  "halls/the_east.go halls/east/a.go ! halls/a/east.go",
		"**/halls":      "halls/a.go a/b/halls/c/d.go ! ahalls/b.go",
		"a/**/b.go":     "a/b.go a/x/y/b.go ! x/a/b.go",
		"halls/**":      "halls/a/b.go ! a/halls/b.go",
		"Halls/":        "Halls/a.go ! halls/a.go",
		"/校园/é{a,b}.go": "校园/é{a,b}.go ! 校园/éa.go",
		// GitHub skips these lines.
		"!halls":  "! !halls halls",
		"[ab].go": "! a.go [ab].go",
		"/":       "! a.go",
	} {
		of := read(t, pattern+" @a")
		matched, unmatched, _ := strings.Cut(paths, "! ")
		for want, list := range map[string]string{"@a": matched, "": unmatched} {
			for path := range strings.FieldsSeq(list) {
				if got := of(path); got != want {
					t.Errorf("with the pattern %s, %s has the owners %q", pattern, path, got)
				}
			}
		}
	}
}

func TestLines(t *testing.T) {
	t.Parallel()
	of := read(t, "\ufeff* @all\r\n# *.go @comment\r\n\r\n  /a/\t@b/team b@example.com @b/team # why @not\r\n/a/free\r/c/ @c nobody\r\n/d\\ e/ @d")
	for path, want := range map[string]string{"x.go": "@all", "a/x.go": "@b/team b@example.com", "a/free/x.go": "", "c/x.go": "@all", "d e/x.go": "@d", "../x.go": ""} {
		if got := of(path); got != want {
			t.Errorf("%s has the owners %q, not %q", path, got, want)
		}
	}
}

// read returns a function from a file to its owners, for the text of a CODEOWNERS file.
func read(t *testing.T, text string) func(path string) string {
	t.Helper()
	root := t.TempDir()
	file, err := owners.Read(filetree.Overlay(filetree.Disk{}, map[string][]byte{filepath.Join(root, "CODEOWNERS"): []byte(text)}), root)
	if err != nil {
		t.Fatal(err)
	}
	return func(path string) string { return strings.Join(file.Of(filepath.Join(root, path)), " ") }
}
