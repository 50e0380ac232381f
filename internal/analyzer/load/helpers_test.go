package load_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
	"golang.org/x/tools/txtar"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFile(t *testing.T, path string, content []byte) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, content, 0o644))
}

// extract writes an archive to a new folder. An empty Go file gets "package p",
// and the header "NAME -> TARGET" makes a symbolic link.
func extract(t *testing.T, archive *txtar.Archive) string {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	for _, file := range archive.Files {
		switch name, target, isLink := strings.Cut(file.Name, " -> "); {
		case isLink:
			check(t, os.Symlink(target, filepath.Join(root, name)))
		case len(file.Data) == 0 && filepath.Ext(name) == ".go":
			writeFile(t, filepath.Join(root, name), []byte("package p\n"))
		default:
			writeFile(t, filepath.Join(root, name), file.Data)
		}
	}
	return root
}

// publish makes a module proxy's folder from the folders PATH@VERSION below dir.
func publish(t *testing.T, dir string) string {
	t.Helper()
	proxy := t.TempDir()
	for _, depth := range []string{"*/*@*", "*/*/*@*"} {
		folders, err := filepath.Glob(filepath.Join(dir, depth))
		check(t, err)
		for _, folder := range folders {
			path, version, _ := strings.Cut(filepath.ToSlash(folder[len(dir)+1:]), "@")
			escaped, err := module.EscapePath(path)
			check(t, err)
			var archive bytes.Buffer
			check(t, zip.CreateFromDir(&archive, module.Version{Path: path, Version: version}, folder))
			goMod, err := os.ReadFile(filepath.Join(folder, "go.mod"))
			if err != nil {
				goMod = []byte("module " + path + "\n")
			}
			base := filepath.Join(proxy, escaped, "@v", version)
			writeFile(t, base+".zip", archive.Bytes())
			writeFile(t, base+".mod", goMod)
			writeFile(t, base+".info", []byte(`{"Version": "`+version+`"}`))
		}
	}
	return proxy
}

func fileNames(pkg *load.Package) (names []string) {
	for _, file := range pkg.Files {
		names = append(names, filepath.Base(file.Path))
	}
	return names
}

// outputOf runs a program, and returns all that it prints.
func outputOf(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", program, args, err, out)
	}
	return string(out)
}
