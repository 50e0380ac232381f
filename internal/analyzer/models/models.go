// Package models holds the Go source that regcheck evaluates in place of the
// standard library, the Terraform libraries and tfreg.
//
// A model is one file, in a folder that spells its import path: std/io/fs stands
// in for io/fs. The variable roots lists the top folders. A line
//
//	//regcheck:also golang.org/x/exp/slices
//
// before the package clause makes it stand in for another path too.
//
// A model declares only what it can get right. Any other name of the package is
// unknown, and a call of it may change its arguments.
//
// A model imports other packages by their real paths. It is then compiled against
// the real code, and evaluated against the models. It may import its own real
// package to name a type that it leaves out. For a name that only a model has,
// it imports that model's folder.
//
// Reflection sees the fields of a model's struct, and an unexported name, only if the model
// vouches for them by listing the type in a constant realTypes, or by making that "*".
//
// A function whose body is panic("native") is implemented by the analyzer itself.
package models

import (
	"bytes"
	"embed"
	"io/fs"
	"path"
	"strings"
	"sync"
)

//go:generate go run ./generate

//go:embed hashicorp regcheck std tfreg x
var files embed.FS

// goPath is the import path of this folder, and a slash.
const goPath = "github.com/tfreg/tfreg/internal/analyzer/models/"

// roots says what the import paths below each top folder start with.
var roots = map[string]string{
	"std":       "",
	"x":         "golang.org/x/",
	"hashicorp": "github.com/hashicorp/",
	"tfreg":     "github.com/tfreg/tfreg/",
	"regcheck":  "regcheck/", // Only models import these.
}

// A Model is the source that stands in for some packages.
type Model struct {
	// GoPath is the import path under which the model itself is compiled.
	GoPath string
	// Paths are the import paths that it stands in for.
	Paths  []string
	Source []byte
}

// All returns the models.
func All() (all []Model) {
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := files.ReadFile(name)
		root, rest, _ := strings.Cut(path.Dir(name), "/")
		all = append(all, Model{goPath + path.Dir(name), append(otherPaths(text), roots[root]+rest), withRealImports(text)})
		return err
	})
	if err != nil {
		panic(err) // The files are part of the binary.
	}
	return all
}

// Sources returns the source of each model, by the import path that it stands in for.
// The caller must not change the result.
var Sources = sync.OnceValue(func() map[string][]byte {
	sources := map[string][]byte{}
	for _, model := range All() {
		for _, importPath := range model.Paths {
			sources[importPath] = model.Source
		}
	}
	return sources
})

// withRealImports replaces each import of a model's folder by the path that it stands in for.
func withRealImports(text []byte) []byte {
	const start = `"` + goPath
	var out []byte
	for {
		before, after, found := bytes.Cut(text, []byte(start))
		if !found && out == nil {
			return text
		} else if !found {
			return append(out, text...)
		}
		root, rest, _ := bytes.Cut(after, []byte("/"))
		out, text = append(append(out, before...), `"`+roots[string(root)]...), rest
	}
}

// otherPaths returns the import paths in a model's //regcheck:also lines.
func otherPaths(text []byte) (paths []string) {
	for line := range bytes.Lines(text) {
		if importPath, ok := bytes.CutPrefix(line, []byte("//regcheck:also ")); ok {
			paths = append(paths, string(bytes.TrimSpace(importPath)))
		} else if bytes.HasPrefix(line, []byte("package ")) {
			break
		}
	}
	return paths
}
