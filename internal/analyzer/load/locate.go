package load

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"syscall"
)

// Package returns the package with an import path, or nil if its source is not
// on this machine. It reads a dependency only when asked for it.
func (p *Program) Package(importPath string) *Package {
	if pkg, isKnown := p.packages.Load(importPath); isKnown {
		return pkg.(*Package)
	}
	return p.loadAll([]string{importPath})[0]
}

// known returns a package if it has been read, and else nil.
func (p *Program) known(importPath string) *Package {
	if pkg, isKnown := p.packages.Load(importPath); isKnown {
		return pkg.(*Package)
	}
	return nil
}

// loadAll is Package for several distinct import paths, whose files it reads at once.
func (p *Program) loadAll(importPaths []string) []*Package {
	p.loading.Lock()
	defer p.loading.Unlock()
	var fresh []*Package
	for _, importPath := range importPaths {
		if _, isKnown := p.packages.Load(importPath); isKnown {
			continue
		}
		if p.IsModel(importPath) {
			fresh = append(fresh, &Package{Path: importPath, program: p})
			fresh[len(fresh)-1].addFile("model.go")
		} else if pkg := p.locate(importPath); pkg != nil {
			fresh = append(fresh, pkg)
		} else {
			p.packages.Store(importPath, pkg)
		}
	}
	p.add(fresh)
	found := make([]*Package, len(importPaths))
	for i, importPath := range importPaths {
		found[i] = p.known(importPath)
	}
	return found
}

// add reads packages, and makes them known. It needs p.loading to be held.
func (p *Program) add(pkgs []*Package) {
	p.index(pkgs)
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, pkg := range pkgs {
		if pkg.isEmpty() {
			p.packages.Store(pkg.Path, (*Package)(nil))
			continue
		}
		p.packages.Store(pkg.Path, pkg)
		if pkg.Name != "" {
			p.targetOf([]byte(pkg.Path)).name.Store(&pkg.Name)
		}
		if pkg.IsModel() {
			continue
		}
		for _, file := range pkg.Files {
			for _, imp := range file.Imports {
				if files := p.importers[imp.Path]; len(files) == 0 || files[len(files)-1] != file {
					p.importers[imp.Path] = append(files, file)
				}
			}
		}
	}
}

// importersOf returns the files read so far that import a path.
func (p *Program) importersOf(importPath string) []*File {
	p.mu.RLock()
	defer p.mu.RUnlock()
	return p.importers[importPath]
}

// commonImports returns what the files read so far import, the commonest first. It leaves out the models.
func (p *Program) commonImports() []string {
	p.mu.RLock()
	defer p.mu.RUnlock()
	paths := slices.DeleteFunc(slices.Sorted(maps.Keys(p.importers)), p.IsModel)
	slices.SortStableFunc(paths, func(a, b string) int { return len(p.importers[b]) - len(p.importers[a]) })
	return paths
}

// locate finds a package's files, or returns nil. It looks in vendor and in the
// local modules' folders, and only then asks the go command. It needs p.loading to be held.
func (p *Program) locate(importPath string) *Package {
	if slices.Contains(strings.Split(importPath, "/"), "..") {
		return nil
	}
	isListed := false
	for mod := range p.modules.candidates(importPath) {
		isListed = true
		for _, root := range []string{mod.vendorDir, mod.Dir} {
			if pkg := p.packageIn(mod, root, importPath); pkg != nil {
				return pkg
			}
		}
	}
	for mod := range p.modules.candidates(importPath) {
		if pkg := p.packageIn(mod, p.outside.moduleDir(mod, importPath), importPath); pkg != nil {
			return pkg
		}
	}
	if isListed || p.IsStandard(importPath) {
		return nil
	}
	if mod := p.outside.unlistedModule(importPath); mod != nil {
		return p.packageIn(mod, p.outside.dirs[mod], importPath)
	}
	return nil
}

// packageIn returns a package from the copy of its module at root, or nil.
func (p *Program) packageIn(mod *Module, root, importPath string) *Package {
	if root == "" {
		return nil
	}
	dir := mod.packageDir(root, importPath)
	entries, err := p.Tree.ReadDir(dir)
	pkg := p.newPackage(importPath, dir, mod, entries)
	if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
		pkg.Err = err
	}
	if pkg.isEmpty() || dir != root && hasGoMod(entries) {
		return nil
	}
	return pkg
}

// IsLocal reports whether an import path lies in a module that is worked on
// here: a main module, or one that a replace line finds in a folder.
func (p *Program) IsLocal(importPath string) bool {
	mod := p.ModuleOf(importPath)
	return mod != nil && mod.Local && !p.IsModel(importPath)
}

// IsModel reports whether a model stands in for the package.
func (p *Program) IsModel(importPath string) bool { return p.models[importPath] != nil }

// IsStandard reports whether an import path is of the standard library.
func (p *Program) IsStandard(importPath string) bool {
	first, _, _ := strings.Cut(importPath, "/")
	return !strings.Contains(first, ".") && p.ModuleOf(importPath) == nil
}
