// Package config reads .regcheck.hcl, the optional file of a project's settings.
package config

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/git"
	"github.com/tfreg/tfreg/internal/analyzer/pathglob"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/schemadiff"
)

// FileName is the name by which the file is found.
const FileName = ".regcheck.hcl"

// A File holds the settings. The zero File stands for none.
type File struct {
	// Env and Tags select the variant of the provider.
	Env  map[string]string
	Tags []string
	// Rules turns rules of check on and off.
	Rules rules.Choice
	// Exclude matches the files whose findings are not reported.
	Exclude []pathglob.Pattern
	// Policy says which changes fail a diff.
	Policy schemadiff.Policy
}

// Find returns the path of the file in dir or else above it, up to the top of the repository. It is "" if there is none.
func Find(dir string) string {
	for root := git.FindRoot(dir); ; dir = filepath.Dir(dir) {
		path := filepath.Join(dir, FileName)
		// A file that cannot be read is found too, so that reading it says why.
		if _, err := os.Lstat(path); err == nil {
			return path
		}
		if dir == root || dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// Excludes reports whether findings in the file at an absolute path are passed over.
func (f *File) Excludes(path string) bool {
	return slices.ContainsFunc(f.Exclude, func(p pathglob.Pattern) bool { return p.Match(path) })
}
