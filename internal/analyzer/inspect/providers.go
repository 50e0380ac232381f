package inspect

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// readProviders reads each selected main package that serves a provider.
func (p *project) readProviders() error {
	if err := p.findGoal(); err != nil {
		return err
	}
	var mains, unserved []*reading
	for _, pkg := range p.prog.Selected {
		if !p.isServer(pkg) {
			continue
		}
		linked, err := p.prog.Link(pkg)
		if err != nil {
			return err
		}
		r, err := p.read(linked, nil)
		if err != nil {
			return err
		}
		// A tool may share code with a provider, and yet not serve it.
		if r.serve != nil || r.halt != nil || pkg.Dir == pkg.Module.Dir {
			mains = append(mains, r)
		} else {
			unserved = append(unserved, r)
		}
	}
	if p.readings = mains; len(mains) == 0 {
		p.readings = unserved
	}
	return nil
}

// findGoal finds the code that may lead to a Serve call. It fails on a broken
// file that could hide some, and with it a whole provider.
func (p *project) findGoal() error {
	for _, pkg := range p.prog.Selected {
		if pkg.Name == "main" {
			_, _ = p.prog.Link(pkg) // This reads its packages. Their faults matter only to a provider.
		}
	}
	paths := servePackages()
	var calls []load.Span
	for _, importPath := range paths {
		calls = append(calls, p.prog.Mentions(importPath, "Serve")...)
	}
	p.goal = p.prog.Reach(calls)
	for decl := range p.goal {
		paths = append(paths, decl.File.Package.Path)
	}
	for _, pkg := range p.prog.Selected {
		if pkg.Err != nil && mayImportAny(pkg, paths) {
			return pkg.Err
		}
	}
	return nil
}

// mayImportAny reports whether the text of a broken package quotes one of some
// import paths, or could not be read and may be a main package's.
func mayImportAny(pkg *load.Package, paths []string) bool {
	for _, file := range pkg.Files {
		if file.Src == nil && (pkg.Name == "" || pkg.Name == "main") {
			return true
		}
		if slices.ContainsFunc(paths, func(path string) bool { return bytes.Contains(file.Src, []byte(`"`+path+`"`)) }) {
			return true
		}
	}
	return false
}

// isServer reports whether a package is a main package that may serve a provider:
// its main function leads to a Serve call, or is a provider module's and so may
// leave that call to a dependency.
func (p *project) isServer(pkg *load.Package) bool {
	main := pkg.Lookup("main")
	if pkg.Name != "main" || main == nil {
		return false
	}
	if p.goal[main] != nil {
		return true
	}
	for decl := range p.goal {
		// A command-line library may get the way to Serve from an initializer.
		if decl.RunsAtStart() {
			if linked, _ := p.prog.Link(pkg); slices.Contains(linked, decl.File.Package) {
				return true
			}
		}
	}
	return strings.HasPrefix(load.Base(pkg.Path), "terraform-provider-") &&
		slices.ContainsFunc(pkg.Imports, func(importPath string) bool { return !p.prog.IsStandard(importPath) })
}

// noProvider explains why the selection has no provider.
func (p *project) noProvider() error {
	where := strings.Join(p.opts.Patterns, " ")
	hint := "no main package there calls Serve of the framework, SDKv2 or terraform-plugin-go"
	relative := func(dir string) string {
		rel, _ := filepath.Rel(p.prog.WorkDir, dir)
		return cmp.Or(rel, dir)
	}
	if i := slices.IndexFunc(p.prog.Local, p.isServer); i >= 0 {
		hint = "a provider of the module is in " + relative(p.prog.Local[i].Dir) + ": name that folder"
	} else if i := slices.IndexFunc(p.prog.Selected, func(pkg *load.Package) bool { return pkg.Err != nil }); i >= 0 {
		return p.prog.Selected[i].Err
	} else if len(p.prog.Nested) > 0 {
		hint += "; to look in a nested module, such as " + relative(p.prog.Nested[0]) + ", name its folder"
	}
	return fmt.Errorf("no provider in %s: %s", cmp.Or(where, "the current folder or below it"), hint)
}
