package load

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/tfreg/tfreg/internal/analyzer/filetree"
)

// A Package is an indexed package.
type Package struct {
	Path, Name, Dir string
	// Module is nil for a model.
	Module *Module
	// Files are the non-test files that the build constraints admit, sorted.
	Files []*File
	// Imports are the sorted import paths of all files.
	Imports []string
	// Variants are the files that are for other builds.
	Variants []*File
	// Err is the first fault that would keep the package from compiling.
	Err error

	program *Program
	decls   map[string]*Decl
	methods map[string][]*Decl

	// linked and linkErr are what Link returns for the package alone.
	linkOnce sync.Once
	linked   []*Package
	linkErr  error
}

// IsModel reports whether the package's source is a stand-in.
func (p *Package) IsModel() bool { return p.Module == nil }

// Lookup returns the package-level declaration of a name, or nil.
func (p *Package) Lookup(name string) *Decl { return p.decls[name] }

// Methods returns the methods declared on the type with a name.
func (p *Package) Methods(typeName string) []*Decl { return p.methods[typeName] }

// Decls yields the package's declarations, in the order of its files.
func (p *Package) Decls(yield func(*Decl) bool) {
	for _, file := range p.Files {
		for _, decl := range file.Decls {
			if !yield(decl) {
				return
			}
		}
	}
}

// importOf returns the package's first import of a path, which it must have.
func (p *Package) importOf(importPath string) Import {
	for _, file := range p.Files {
		for _, imp := range file.Imports {
			if imp.Path == importPath {
				return imp
			}
		}
	}
	return Import{}
}

func (p *Package) isEmpty() bool { return len(p.Files) == 0 && p.Err == nil }

// PackageName is the package's name where it was read, and else what convention suggests.
func (p *Program) PackageName(importPath string) string {
	if pkg := p.known(importPath); pkg != nil && pkg.Name != "" {
		return pkg.Name
	}
	return conventionalName(importPath)
}

// Base returns the last element of an import path, other than a major version.
func Base(importPath string) string {
	dir, name := path.Split(importPath)
	if dir != "" && len(name) > 1 && name[0] == 'v' && strings.Trim(name[1:], "0123456789") == "" {
		return path.Base(dir)
	}
	return name
}

// irregularNames are the modelled packages whose paths do not tell their names.
var irregularNames = map[string]string{
	"github.com/hashicorp/terraform-plugin-mux":                 "tfmux",
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/server": "tf5server",
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/server": "tf6server",
}

func conventionalName(importPath string) string {
	if name, ok := irregularNames[importPath]; ok {
		return name
	}
	name := strings.TrimPrefix(Base(importPath), "go-")
	if i := strings.IndexAny(name, ".-"); i >= 0 {
		return name[:i]
	}
	return name
}

// newPackage returns the package of a folder, whose files are not yet read.
func (p *Program) newPackage(importPath, dir string, mod *Module, entries []filetree.Entry) *Package {
	pkg := &Package{Path: importPath, Dir: dir, Module: mod, program: p}
	for _, entry := range entries {
		if isSource(entry) {
			pkg.addFile(entry.Name)
		}
	}
	return pkg
}

// isSource reports whether an entry may be one of a package's Go files, tests aside.
func isSource(entry filetree.Entry) bool {
	isFile := entry.Kind == filetree.File || entry.Kind == filetree.Link
	return isFile && strings.HasSuffix(entry.Name, ".go") && !strings.HasSuffix(entry.Name, "_test.go") && !isHidden(entry.Name)
}

func (p *Package) addFile(name string) {
	p.Files = append(p.Files, &File{Path: filepath.Join(p.Dir, name), Package: p, program: p.program})
}

// index reads and scans the packages' files, on all cores.
func (p *Program) index(pkgs []*Package) {
	var files []*File
	for _, pkg := range pkgs {
		files = append(files, pkg.Files...)
	}
	Each(files, func(f *File) {
		if f.err = p.ctx.Err(); f.err == nil {
			f.err = f.read()
		}
	})
	Each(pkgs, (*Package).gather)
}

// Each calls do for every item, on all cores.
func Each[T any](items []T, do func(T)) {
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(len(items)); i = next.Add(1) - 1 {
			do(items[i])
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0)-1, len(items)/4) {
		workers.Go(work)
	}
	work()
	workers.Wait()
}

// gather joins the files' indexes.
func (p *Package) gather() {
	p.Variants = slices.DeleteFunc(slices.Clone(p.Files), func(f *File) bool { return !f.excluded })
	p.Files = slices.DeleteFunc(p.Files, func(f *File) bool { return f.excluded })
	p.decls, p.methods = map[string]*Decl{}, map[string][]*Decl{}
	for _, file := range p.Files {
		p.Name, p.Err = cmp.Or(p.Name, file.clause), cmp.Or(p.Err, file.err)
		if p.Err == nil && file.clause != p.Name {
			p.Err = fmt.Errorf("%s: package %s shares its folder with package %s", file.Path, file.clause, p.Name)
		}
		for _, imp := range file.Imports {
			p.Imports = append(p.Imports, imp.Path)
		}
		for _, decl := range file.Decls {
			p.declare(decl)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.methods)) {
		if t := p.decls[name]; t != nil {
			if alias := aliasOf.FindSubmatch(t.Text()); alias != nil {
				p.methods[string(alias[1])] = append(p.methods[string(alias[1])], p.methods[name]...)
			}
		}
	}
	if p.IsModel() {
		p.Name = conventionalName(p.Path) // One model may stand in for several packages.
	}
	slices.Sort(p.Imports)
	p.Imports = slices.Compact(p.Imports)
}

func (p *Package) declare(decl *Decl) {
	if decl.Receiver != "" {
		if i := slices.IndexFunc(p.methods[decl.Receiver], func(d *Decl) bool { return d.Name() == decl.Name() }); i >= 0 && decl.Name() != "_" {
			p.declaredTwice(decl.Receiver+"."+decl.Name(), p.methods[decl.Receiver][i], decl)
		}
		p.methods[decl.Receiver] = append(p.methods[decl.Receiver], decl)
		return
	}
	for _, name := range decl.Names {
		if name == "_" || name == "init" {
			continue
		}
		if first := p.decls[name]; first != nil {
			p.declaredTwice(name, first, decl)
		}
		p.decls[name] = decl
	}
}

func (p *Package) declaredTwice(name string, first, second *Decl) {
	if p.Err == nil {
		p.Err = &Error{second.Position(), fmt.Sprintf("%s is declared twice, first at %s", name, first.Position())}
	}
}

// aliasOf matches the spec of a type that is another name for one of its package.
var aliasOf = regexp.MustCompile(`^\w+\s*=\s*(\w+)\s*(?:/[/*].*)?$`)
