// Package find finds the providers among the selected packages, and has each one read.
package find

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/place"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// A Project is one module or workspace, and its providers.
type Project struct {
	ask.Reader
	// Readings has one for each selected provider.
	Readings []*ask.Reading

	// linkedBy has, for each package of a selected provider, the first reading that links it.
	linkedBy map[*load.Package]*ask.Reading
}

// Providers reads each selected main package that serves a provider. It does so
// by calling Serve of one of servePackages, with the variables of env set.
func Providers(ctx context.Context, reader ask.Reader, servePackages []string) (*Project, error) {
	p := &Project{Reader: reader, linkedBy: map[*load.Package]*ask.Reading{}}
	if err := p.findGoal(servePackages); err != nil {
		return nil, err
	}
	if err := p.readProviders(ctx); err != nil {
		return nil, err
	}
	for _, r := range slices.Backward(p.Readings) {
		for _, pkg := range r.Linked {
			p.linkedBy[pkg] = r
		}
	}
	return p, nil
}

// ReadingOf returns the first reading that links a package, or nil.
func (p *Project) ReadingOf(pkg *load.Package) *ask.Reading { return p.linkedBy[pkg] }

// ReadAndPlace reads the provider whose main package is the last of linked, and gives its entries their places.
func (p *Project) ReadAndPlace(ctx context.Context, linked []*load.Package, plan *eval.Plan) (*ask.Reading, error) {
	return Placed(p.Read(ctx, linked, plan))
}

// Placed gives the entries of a reading their places, unless there was an error in reading it.
func Placed(r *ask.Reading, err error) (*ask.Reading, error) {
	if err != nil {
		return nil, err
	}
	halt, err := r.Machine.Do(func() { place.Entries(r) })
	r.Halt = cmp.Or(r.Halt, halt)
	return r, err
}

func (p *Project) readProviders(ctx context.Context) error {
	var mains, unserved []*ask.Reading
	for _, pkg := range p.Prog.Selected {
		if !p.isServer(pkg) {
			continue
		}
		r, err := p.readMain(ctx, pkg)
		if err != nil {
			return err
		}
		// A tool may share code with a provider, and yet not serve it.
		if r.Serve != nil || r.Halt != nil || pkg.Dir == pkg.Module.Dir {
			mains = append(mains, r)
		} else {
			unserved = append(unserved, r)
		}
	}
	if p.Readings = mains; len(mains) == 0 {
		p.Readings = unserved
	}
	if len(p.Readings) == 0 {
		p.readDelegating(ctx)
	}
	return ctx.Err()
}

func (p *Project) readMain(ctx context.Context, main *load.Package) (*ask.Reading, error) {
	linked, err := p.Prog.Link(main)
	if err != nil {
		return nil, err
	}
	return Placed(p.ReadInOrder(ctx, linked))
}

// readDelegating finds the providers of which nothing in the checkout tells that they are one,
// because only a dependency calls Serve. It evaluates each main package that may be one.
func (p *Project) readDelegating(ctx context.Context) {
	for _, pkg := range p.Prog.Selected {
		if !p.mayDelegate(pkg) {
			continue
		}
		// What is broken in a program that is no provider is not this run's concern.
		if r, err := p.readMain(ctx, pkg); err == nil && r.Serve != nil {
			p.Readings = append(p.Readings, r)
		}
	}
}

// mayDelegate reports whether a package is a command in a module that requires the library through which every provider is served.
func (p *Project) mayDelegate(pkg *load.Package) bool {
	return pkg.Name == "main" && pkg.Lookup("main") != nil && p.Prog.ModuleOf(sdks.Protocol) != nil
}

// findGoal finds the code that may lead to a Serve call. It fails on a broken
// file that could hide some, and with it a whole provider.
func (p *Project) findGoal(servePackages []string) error {
	for _, pkg := range p.Prog.Selected {
		if pkg.Name == "main" {
			_, _ = p.Prog.Link(pkg) // This reads its packages. Their faults matter only to a provider.
		}
	}
	paths := slices.Clone(servePackages)
	var calls []load.Span
	for _, importPath := range paths {
		calls = append(calls, p.Prog.Mentions(importPath, "Serve")...)
	}
	p.Goal = p.Prog.Reach(calls)
	for decl := range p.Goal {
		paths = append(paths, decl.File.Package.Path)
	}
	for _, pkg := range p.Prog.Selected {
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
func (p *Project) isServer(pkg *load.Package) bool {
	main := pkg.Lookup("main")
	if pkg.Name != "main" || main == nil {
		return false
	}
	if p.Goal[main] != nil {
		return true
	}
	for decl := range p.Goal {
		// A command-line library may get the way to Serve from an initializer.
		if decl.RunsAtStart() {
			if linked, _ := p.Prog.Link(pkg); slices.Contains(linked, decl.File.Package) {
				return true
			}
		}
	}
	return strings.HasPrefix(load.Base(pkg.Path), "terraform-provider-") &&
		slices.ContainsFunc(pkg.Imports, func(importPath string) bool { return !p.Prog.IsStandard(importPath) })
}

// ErrNoProvider says that the selected packages are sound, and serve no provider.
var ErrNoProvider = errors.New("no provider")

// NoProvider explains why the selection has no provider.
func (p *Project) NoProvider(patterns []string) error {
	where := strings.Join(patterns, " ")
	hint := "no main package there calls Serve of the framework, SDKv2 or terraform-plugin-go"
	relative := func(dir string) string {
		rel, _ := filepath.Rel(p.Prog.WorkDir, dir)
		return cmp.Or(rel, dir)
	}
	if i := slices.IndexFunc(p.Prog.Local, p.isServer); i >= 0 {
		hint = "a provider of the module is in " + relative(p.Prog.Local[i].Dir) + ": name that folder"
	} else if i := slices.IndexFunc(p.Prog.Selected, func(pkg *load.Package) bool { return pkg.Err != nil }); i >= 0 {
		return p.Prog.Selected[i].Err
	} else if slices.ContainsFunc(p.Prog.Selected, p.mayDelegate) && len(p.Prog.Nested) == 0 {
		hint += "; if a dependency makes that call, run go mod download"
	} else if len(p.Prog.Nested) > 0 {
		hint += "; to look in a nested module, such as " + relative(p.Prog.Nested[0]) + ", name its folder"
	}
	return fmt.Errorf("%w in %s: %s", ErrNoProvider, cmp.Or(where, "the current folder or below it"), hint)
}

// LinkedElsewhere returns the packages of the providers that were not selected,
// and those that only another build of a provider imports.
func (p *Project) LinkedElsewhere() map[*load.Package]bool {
	var roots []*load.Package
	for pkg := range p.linkedBy {
		for _, file := range pkg.Variants {
			for _, imp := range file.Imports {
				if imported := p.Prog.OwnPackage(imp.Path); imported != nil && p.ReadingOf(imported) == nil {
					roots = append(roots, imported)
				}
			}
		}
	}
	for _, pkg := range p.Prog.Local {
		if p.ReadingOf(pkg) == nil && p.isServer(pkg) && !slices.Contains(p.Prog.Selected, pkg) {
			roots = append(roots, pkg)
		}
	}
	elsewhere := map[*load.Package]bool{}
	for _, root := range roots {
		linked, _ := p.Prog.Link(root) // What is broken there is not this run's concern.
		for _, pkg := range linked {
			elsewhere[pkg] = elsewhere[pkg] || p.ReadingOf(pkg) == nil || root.Name == "main"
		}
	}
	return elsewhere
}
