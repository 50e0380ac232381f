package inspect

import (
	"bytes"
	_ "embed"
	"sync"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
)

//go:embed models.txtar
var libraryModels []byte

var models = sync.OnceValue(func() map[string][]byte { return eval.Models(libraryModels) })

// servePackages returns the import paths of the libraries that have a Serve function.
func servePackages() (paths []string) {
	for importPath, src := range models() {
		if sdks.IsLibrary(importPath) && bytes.Contains(src, []byte("func Serve(")) {
			paths = append(paths, importPath)
		}
	}
	return paths
}
