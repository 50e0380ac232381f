package oracle_test

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/tfreg/tfreg/internal/analyzer/inspect"
)

// A standard is what the engine must achieve on a specimen.
type standard string

const (
	exact  standard = "exact"
	subset standard = "subset"
	honest standard = "honest"
)

// A specimen is the source of one provider. The package comment has the format.
type specimen struct {
	name string
	// path is a fixture's file. A generated specimen has none.
	path      string
	archive   *txtar.Archive
	files     map[string][]byte
	goVersion string
	env, tags []string
	// want is the standard for the lists.
	want, wantOfSchemas standard
}

func newSpecimen(t testing.TB, name string, archive *txtar.Archive) *specimen {
	t.Helper()
	s := &specimen{name: name, archive: archive, files: map[string][]byte{}, goVersion: defaultGoVersion, want: exact}
	for line := range strings.Lines(string(archive.Comment)) {
		switch key, value, _ := strings.Cut(strings.TrimSpace(line), ": "); key {
		case "go":
			s.goVersion = value
		case "env":
			s.env = strings.Fields(value)
		case "tags":
			s.tags = strings.Fields(value)
		case "want":
			s.want = standard(value)
		case "schemas":
			s.wantOfSchemas = standard(value)
		}
	}
	s.wantOfSchemas = cmp.Or(s.wantOfSchemas, s.want)
	for _, want := range []standard{s.want, s.wantOfSchemas} {
		if !slices.Contains([]standard{exact, subset, honest}, want) {
			t.Fatalf("%s: unknown standard %q", name, want)
		}
	}
	for _, file := range archive.Files {
		s.files[file.Name] = file.Data
	}
	for _, file := range readArchive(t, "testdata/kit.txtar").Files {
		if s.imports(campusModule + "/" + filepath.Dir(file.Name)) {
			s.files[file.Name] = file.Data
		}
	}
	return s
}

const (
	campusModule     = "example.com/campus"
	defaultGoVersion = "1.25"
)

func (s *specimen) imports(importPath string) bool {
	quoted := []byte(`"` + importPath + `"`)
	return slices.ContainsFunc(slices.Collect(maps.Values(s.files)), func(src []byte) bool { return bytes.Contains(src, quoted) })
}

// These settings decide what package coin gives. The engine is not told of them.
const (
	headsUp = "GOMAXPROCS=2"
	tailsUp = "GOMAXPROCS=3"
)

// environment returns what the specimen's process is started with.
func (s *specimen) environment(side string) []string {
	return slices.Concat(s.env, []string{"SPECIMEN=" + s.name, side})
}

// options checks the specimen out for the engine.
func (s *specimen) options(t testing.TB) inspect.Options {
	t.Helper()
	env := map[string]string{}
	for _, setting := range s.env {
		name, value, _ := strings.Cut(setting, "=")
		env[name] = value
	}
	return inspect.Options{Dir: s.checkOut(t), Env: env, Tags: s.tags}
}

// dependency splits the name of a file under deps/ or absent/. For any other, folder is empty.
func dependency(name string) (folder, rest string) {
	if folder, rest, _ = strings.Cut(name, "/"); folder == "deps" || folder == "absent" {
		return folder, rest
	}
	return "", name
}

// checkOut writes the specimen as a fresh clone has it, and returns its folder.
// The plugin libraries are not there, since the engine must do without them. It gets only their versions.
func (s *specimen) checkOut(t testing.TB) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	goMod, vendored := fmt.Sprintf("module %s\n\ngo %s\n%s", campusModule, s.goVersion, pluginRequirements(t)), ""
	goMod += "require " + tfregModule + " v0.1.0\n"
	for name, src := range s.files {
		folder, rest := dependency(name)
		first, _, _ := strings.Cut(rest, "/")
		module := "example.com/" + first + " v1.0.0\n"
		if folder != "" && !strings.Contains(goMod, module) {
			goMod += "require " + module
		}
		switch folder {
		case "":
			writeFile(t, filepath.Join(dir, name), src)
		case "deps":
			vendored += "# " + module
			writeFile(t, filepath.Join(dir, "vendor/example.com", rest), src)
		}
	}
	writeFile(t, filepath.Join(dir, "go.mod"), []byte(goMod))
	if vendored != "" {
		writeFile(t, filepath.Join(dir, "vendor/modules.txt"), []byte(vendored))
	}
	return dir
}

func readArchive(t testing.TB, path string) *txtar.Archive {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

func writeFile(t testing.TB, path string, content []byte) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o750))
	must(t, os.WriteFile(path, content, 0o600))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
