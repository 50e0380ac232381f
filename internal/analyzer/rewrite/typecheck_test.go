package rewrite_test

import (
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// libraries imports the compiled packages that a case may use. Its importer is not for concurrent use.
var (
	librariesMu sync.Mutex
	libraries   = sync.OnceValue(func() types.Importer {
		const framework = "github.com/hashicorp/terraform-plugin-framework/"
		listing := must(exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}",
			"log", "../../../initreg/...", "../../../mapreg/...", "github.com/hashicorp/terraform-plugin-mux/tf5muxserver",
			"github.com/hashicorp/terraform-plugin-sdk/v2/plugin", framework+"providerserver", framework+"resource/schema", framework+"datasource/schema").Output())
		exports := map[string]string{}
		for line := range strings.Lines(string(listing)) {
			importPath, file, _ := strings.Cut(strings.TrimSpace(line), " ")
			exports[importPath] = file
		}
		return importer.ForCompiler(token.NewFileSet(), "gc", func(importPath string) (io.ReadCloser, error) { return os.Open(exports[importPath]) })
	})
)

// A checker type-checks a module's packages with their tests. Of two files for different
// builds that declare one name, it takes the first. It finds what go vet would, in a small part of the time.
type checker struct {
	fset    *token.FileSet
	files   map[string][]*ast.File
	checked map[string]*types.Package
}

func (m module) typeCheck() {
	m.t.Helper()
	c := checker{token.NewFileSet(), map[string][]*ast.File{}, map[string]*types.Package{}}
	sources := m.sources()
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		file, importPath := must(parser.ParseFile(c.fset, name, sources[name], 0)), path.Join("example.com/campus", path.Dir(name))
		if strings.HasSuffix(file.Name.Name, "_test") {
			importPath += "_test"
		}
		if isBuilt := must(build.Default.MatchFile(filepath.Split(m.path(name)))); isBuilt || !c.redeclares(importPath, file) {
			c.files[importPath] = append(c.files[importPath], file)
		}
	}
	librariesMu.Lock()
	defer librariesMu.Unlock()
	for _, importPath := range slices.Sorted(maps.Keys(c.files)) {
		_, err := c.Import(importPath)
		m.check(err)
	}
}

func (c checker) redeclares(importPath string, file *ast.File) bool {
	for name := range file.Scope.Objects {
		if slices.ContainsFunc(c.files[importPath], func(other *ast.File) bool { return other.Scope.Lookup(name) != nil }) {
			return true
		}
	}
	return false
}

func (c checker) Import(importPath string) (pkg *types.Package, err error) {
	if c.files[importPath] == nil {
		return libraries().Import(importPath)
	}
	pkg, started := c.checked[importPath]
	if !started {
		c.checked[importPath] = nil // In a cycle, the import of it fails.
		pkg, err = (&types.Config{Importer: c}).Check(importPath, c.fset, c.files[importPath], nil)
		c.checked[importPath] = pkg
	}
	return pkg, err
}
