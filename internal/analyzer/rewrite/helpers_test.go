package rewrite_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A module is a provider in a temporary folder. It builds against this checkout.
type module struct {
	t   *testing.T
	dir string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readCase(name string) *txtar.Archive {
	return must(txtar.ParseFile(filepath.Join("testdata", "cases", name+".txtar")))
}

// newModule writes the files of base.txtar, and then those of an archive.
func newModule(t *testing.T, archive *txtar.Archive) module {
	t.Helper()
	m := module{t, filepath.Join(must(filepath.EvalSymlinks(t.TempDir())), "campus")}
	root := must(filepath.Abs(filepath.Join("..", "..", "..")))
	_, requirements, _ := strings.Cut(string(must(os.ReadFile(filepath.Join(root, "go.mod")))), "\n")
	m.write("go.mod", fmt.Sprintf("module example.com/campus\n%s\nrequire github.com/tfreg/tfreg v0.0.0\nreplace github.com/tfreg/tfreg => %q\n", requirements, root))
	m.write("go.sum", string(must(os.ReadFile(filepath.Join(root, "go.sum")))))
	for _, file := range append(must(txtar.ParseFile(filepath.Join("testdata", "base.txtar"))).Files, archive.Files...) {
		m.write(file.Name, string(file.Data))
	}
	return m
}

func (m module) check(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m module) path(name string) string { return filepath.Join(m.dir, filepath.FromSlash(name)) }

func (m module) relative(path string) string {
	return filepath.ToSlash(must(filepath.Rel(m.dir, path)))
}

func (m module) write(name, content string) {
	m.t.Helper()
	m.check(os.MkdirAll(filepath.Dir(m.path(name)), 0o755))
	m.check(os.WriteFile(m.path(name), []byte(content), 0o644))
}

// sources returns the Go files, by name.
func (m module) sources() map[string]string {
	m.t.Helper()
	files := map[string]string{}
	m.check(filepath.WalkDir(m.dir, func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") {
			files[m.relative(path)] = string(must(os.ReadFile(path)))
		}
		return err
	}))
	return files
}

func (m module) options() rewrite.Options {
	return rewrite.Options{Options: inspect.Options{Dir: m.dir}}
}

func (m module) migrate(to inventory.Style) {
	m.t.Helper()
	migration, err := rewrite.Migrate(m.t.Context(), m.options(), to)
	m.check(err)
	m.check(migration.Changes.Write())
}

func (m module) add(k kind.Kind, name string) {
	m.t.Helper()
	result, err := rewrite.Add(m.t.Context(), m.options(), rewrite.Type{Kind: k, Name: name})
	m.check(err)
	m.check(result.Changes.Write())
}

// command returns a command that runs in the module, with no network and no git configuration.
func (m module) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(m.t.Context(), name, args...)
	cmd.Dir = m.dir
	cmd.Env = append(os.Environ(), "GOPROXY=off", "GOWORK=off", "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+os.DevNull,
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
	return cmd
}

func (m module) run(name string, args ...string) string {
	m.t.Helper()
	out, err := m.command(name, args...).CombinedOutput()
	if err != nil {
		m.t.Fatalf("%s %s: %v\n%s", name, strings.Join(args, " "), err, out)
	}
	return string(out)
}
