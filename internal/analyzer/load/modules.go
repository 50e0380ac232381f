package load

import (
	"cmp"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// A Module is a module of the build.
type Module struct {
	Path, Version string
	// Local says that it is a main module, or replaced by a folder.
	Local bool
	// Dir is the folder of a local module.
	Dir string
	// Replacement is the folder that a replace line names.
	Replacement string

	// source is the module and version that a dependency's code comes from, which a replace line may change.
	source module.Version
	// vendorDir is the module's folder in vendor, if that has the required version.
	vendorDir string
	// goVersion is its go line, such as "go1.22", if the checkout tells it.
	goVersion string
	ignore    []*modfile.Ignore

	// file is its go.mod. A dependency's is read on first use.
	file     *modfile.File
	fileOnce sync.Once
}

// defaultGoVersion is what the go command assumes of a module without a go line.
const defaultGoVersion = "go1.16"

// IsVendored reports whether the module is read from vendor.
func (m *Module) IsVendored() bool { return m.vendorDir != "" }

// Source returns where a dependency's code comes from: PATH@VERSION, or the folder that replaces it.
func (m *Module) Source() string { return m.source.String() }

// ignores reports whether an ignore line of go.mod names a folder.
func (m *Module) ignores(dir string) bool {
	return slices.ContainsFunc(m.ignore, func(line *modfile.Ignore) bool {
		rel := filepath.ToSlash(dir[len(m.Dir):])
		ignored := strings.TrimSuffix(line.Path, "/")
		if rooted, ok := strings.CutPrefix(ignored, "./"); ok {
			return rel == "/"+rooted
		}
		return strings.HasSuffix(rel, "/"+ignored)
	})
}

// packageDir returns a package's folder in the copy of the module at root.
func (m *Module) packageDir(root, importPath string) string {
	return filepath.Join(root, filepath.FromSlash(importPath[len(m.Path):]))
}

// goMod returns a module's go.mod, or nil if the module is neither local nor downloaded.
func (p *Program) goMod(mod *Module) *modfile.File {
	mod.fileOnce.Do(func() {
		if !mod.Local {
			mod.file = p.outside.downloadedGoMod(mod)
		}
	})
	return mod.file
}

// goVersionOf returns the version of Go that a module is written in.
func (p *Program) goVersionOf(mod *Module) string {
	return cmp.Or(mod.goVersion, goLine(p.goMod(mod)))
}

func goLine(file *modfile.File) string {
	if file == nil || file.Go == nil {
		return defaultGoVersion
	}
	return "go" + file.Go.Version
}

// ModuleOf returns the module that provides an import path, or nil.
func (p *Program) ModuleOf(importPath string) *Module {
	if pkg := p.known(importPath); pkg != nil && pkg.Module != nil {
		return pkg.Module
	}
	for mod := range p.modules.candidates(importPath) {
		return mod
	}
	return nil
}

// MayRequire reports whether a dependency may require one of some modules. Only its go.mod can rule that out.
func (p *Program) MayRequire(mod *Module, paths map[string]bool) bool {
	if len(paths) == 0 {
		return false
	}
	file := p.goMod(mod)
	// For a module from before go.mod, the download has one with nothing but a module line.
	return file == nil || file.Go == nil && len(file.Require) == 0 ||
		slices.ContainsFunc(file.Require, func(req *modfile.Require) bool { return paths[req.Mod.Path] })
}

// candidates yields the modules whose paths an import path starts with, longest first.
func (b *buildList) candidates(importPath string) iter.Seq[*Module] {
	return func(yield func(*Module) bool) {
		for prefix := importPath; prefix != ""; prefix = prefix[:max(strings.LastIndexByte(prefix, '/'), 0)] {
			if mod := b.byPath[prefix]; mod != nil && !yield(mod) {
				return
			}
		}
	}
}
