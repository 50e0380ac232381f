package load_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/tools/txtar"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// A listed is what both "go list" and a Program say of a package.
type listed struct {
	ImportPath, Name, Dir string
	GoFiles               []string
	// DepOnly says that no pattern matches it.
	DepOnly bool
}

// TestAgreesWithGoList runs each archive in testdata/golist. A line of its comment is
//
//	DIR: [NAME=VALUE...] go ARGUMENTS    to prepare the tree, or
//	DIR: [NAME=VALUE...] PATTERNS        to compare the packages and all that they import.
//
// TAGS=a,b gives build tags. The folder "proxy" holds modules as PATH@VERSION.
func TestAgreesWithGoList(t *testing.T) {
	archives, err := filepath.Glob("testdata/golist/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no archives", err)
	}
	for _, path := range archives {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			check(t, err)
			root := extract(t, archive)
			t.Setenv("GOPROXY", "file://"+filepath.ToSlash(publish(t, filepath.Join(root, "proxy"))))
			t.Setenv("GOMODCACHE", filepath.Join(root, "cache"))
			for line := range strings.Lines(string(archive.Comment)) {
				if dir, step, ok := strings.Cut(line, ": "); ok && line[0] != '#' {
					t.Run(strings.TrimSpace(line), func(t *testing.T) { runStep(t, filepath.Join(root, dir), strings.Fields(step)) })
				}
			}
		})
	}
}

func runStep(t *testing.T, dir string, words []string) {
	for _, setting := range slices.Concat([]string{"GOENV=off", "GOFLAGS=-modcacherw", "GOSUMDB=off", "GOPRIVATE=", "GONOPROXY=", "GOTOOLCHAIN=local", "TAGS="}, words) {
		if name, value, ok := strings.Cut(setting, "="); ok {
			t.Setenv(name, value)
		}
	}
	words = slices.DeleteFunc(words, func(word string) bool { return strings.Contains(word, "=") })
	if words[0] == "go" {
		runGo(t, dir, words[1:]...)
		return
	}
	tags := os.Getenv("TAGS")
	want := goList(t, dir, tags, words)
	programs, err := load.Open(t.Context(), load.Config{Dir: dir, Patterns: words, Tags: strings.Fields(strings.ReplaceAll(tags, ",", " "))})
	check(t, err)
	byPath := cmpopts.SortSlices(func(a, b listed) bool { return a.ImportPath < b.ImportPath })
	if diff := cmp.Diff(want, closure(t, programs[0]), byPath); diff != "" || len(want) == 0 {
		t.Errorf("%d packages (-go list +load):\n%s", len(want), diff)
	}
}

func runGo(t *testing.T, dir string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", args, err, &stderr)
	}
	return string(out)
}

func goList(t *testing.T, dir, tags string, patterns []string) (all []listed) {
	t.Helper()
	args := []string{"list", "-deps", "-json=ImportPath,Name,Dir,GoFiles,CgoFiles,DepOnly,Standard", "-tags=" + tags}
	for decoder := json.NewDecoder(strings.NewReader(runGo(t, dir, append(args, patterns...)...))); decoder.More(); {
		var pkg struct {
			listed
			CgoFiles []string
			Standard bool
		}
		check(t, decoder.Decode(&pkg))
		pkg.GoFiles = slices.Sorted(slices.Values(append(pkg.GoFiles, pkg.CgoFiles...)))
		if !pkg.Standard && len(pkg.GoFiles) > 0 { // A folder of tests alone is no part of a program.
			all = append(all, pkg.listed)
		}
	}
	return all
}

// closure returns the selected packages and all that they import, less the standard library.
func closure(t *testing.T, prog *load.Program) (all []listed) {
	t.Helper()
	for queue, i := slices.Clone(prog.Selected), 0; i < len(queue); i++ {
		pkg := queue[i]
		check(t, pkg.Err)
		all = append(all, listed{pkg.Path, pkg.Name, pkg.Dir, fileNames(pkg), i >= len(prog.Selected)})
		for _, importPath := range pkg.Imports {
			if need := prog.Package(importPath); need != nil && !slices.Contains(queue, need) {
				queue = append(queue, need)
			}
		}
	}
	return all
}
