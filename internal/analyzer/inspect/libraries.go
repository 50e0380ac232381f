package inspect

import (
	"bytes"

	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/models"
)

// servePackages returns the import paths of the libraries that have a Serve function.
func servePackages() (paths []string) {
	for importPath, src := range models.Sources() {
		if sdks.IsLibrary(importPath) && bytes.Contains(src, []byte("func Serve(")) {
			paths = append(paths, importPath)
		}
	}
	return paths
}
