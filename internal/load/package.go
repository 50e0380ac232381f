package load

import (
	"bytes"
	"cmp"
	"fmt"
	"go/token"
	"io"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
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

	indexed bool
	decls   map[string]*Decl
	methods map[string][]*Decl
}

// A File is an indexed file.
type File struct {
	Path    string
	Src     []byte
	Package *Package
	Imports []Import
	// Decls are in the order of the text.
	Decls []*Decl
	// Directives are the comments that start with DirectivePrefix.
	Directives []Span

	program  *Program
	clause   string // the name in the package clause
	excluded bool
	err      error
	names    nameFilter
	lines    []int // the line at each multiple of lineStride
	linesSet sync.Once
}

const lineStride = 4096

// An Import is one import line.
type Import struct {
	// Name is the name that the line gives, if any.
	Name, Path string
	Span
}

// A Span is a range of bytes in a file.
type Span struct {
	File       *File
	Start, End int
}

// Text returns the span's bytes.
func (s Span) Text() []byte { return s.File.Src[s.Start:s.End] }

// Position returns the span's start. It pays no heed to //line comments.
func (s Span) Position() token.Position {
	f := s.File
	f.linesSet.Do(func() {
		for offset, line := 0, 1; offset <= len(f.Src); offset += lineStride {
			f.lines = append(f.lines, line)
			line += bytes.Count(f.Src[offset:min(offset+lineStride, len(f.Src))], []byte{'\n'})
		}
	})
	stride := s.Start / lineStride
	return token.Position{
		Filename: f.Path,
		Offset:   s.Start,
		Line:     f.lines[stride] + bytes.Count(f.Src[stride*lineStride:s.Start], []byte{'\n'}),
		Column:   s.Start - bytes.LastIndexByte(f.Src[:s.Start], '\n'),
	}
}

// Decl returns the declaration in which the span starts, or nil.
func (s Span) Decl() *Decl {
	i, _ := slices.BinarySearchFunc(s.File.Decls, s.Start+1, func(d *Decl, offset int) int { return d.End - offset })
	if i == len(s.File.Decls) || s.File.Decls[i].Start > s.Start {
		return nil
	}
	return s.File.Decls[i]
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

// ImportOf returns the package's first import of a path, which it must have.
func (p *Package) ImportOf(importPath string) Import {
	for _, file := range p.Files {
		for _, imp := range file.Imports {
			if imp.Path == importPath {
				return imp
			}
		}
	}
	return Import{}
}

// ReadFile reads a file in the package's folder.
func (p *Package) ReadFile(name string) ([]byte, error) {
	return p.Files[0].program.tree.read(filepath.Join(p.Dir, name))
}

func (p *Package) isEmpty() bool { return len(p.Files) == 0 && p.Err == nil }

// ImportNamed returns the path of the import that the file knows by a name.
func (f *File) ImportNamed(name string) (string, bool) {
	for _, imp := range f.Imports {
		if imp.Name == name || imp.Name == "" && f.program.PackageName(imp.Path) == name {
			return imp.Path, true
		}
	}
	return "", false
}

// PackageName is the package's name where it was read, and else what convention suggests.
func (p *Program) PackageName(importPath string) string {
	if pkg := p.packages[importPath]; pkg != nil && pkg.Name != "" {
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

func conventionalName(importPath string) string {
	name := strings.TrimPrefix(Base(importPath), "go-")
	if i := strings.IndexAny(name, ".-"); i >= 0 {
		return name[:i]
	}
	return name
}

func newPackage(prog *Program, importPath, dir string, mod *Module, fileNames []string) *Package {
	pkg := &Package{Path: importPath, Dir: dir, Module: mod}
	for _, name := range fileNames {
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && name[0] != '.' && name[0] != '_' {
			pkg.Files = append(pkg.Files, &File{Path: filepath.Join(dir, name), Package: pkg, program: prog})
		}
	}
	return pkg
}

// index reads and scans the packages' files, on all cores.
func (p *Program) index(pkgs []*Package) {
	var fresh []*Package
	var files []*File
	for _, pkg := range pkgs {
		if !pkg.indexed {
			pkg.indexed, fresh, files = true, append(fresh, pkg), append(files, pkg.Files...)
		}
	}
	Each(files, func(f *File) {
		if f.err = p.ctx.Err(); f.err == nil {
			f.err = f.read()
		}
	})
	Each(fresh, (*Package).gather)
	for _, pkg := range fresh {
		if pkg.IsModel() {
			continue
		}
		p.files = append(p.files, pkg.Files...)
		for _, file := range pkg.Files {
			for _, imp := range file.Imports {
				p.importers[imp.Path] = append(p.importers[imp.Path], file)
			}
		}
	}
}

// Each calls do for every item, on all cores.
func Each[T any](items []T, do func(T)) {
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(len(items)); i = next.Add(1) - 1 {
			do(items[i])
		}
	}
	var helpers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0)-1, len(items)/4) {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
}

func (f *File) read() (err error) {
	prog := f.program
	if f.Package.IsModel() {
		f.Src = prog.models[f.Package.Path]
		return f.scan()
	}
	if f.Src, err = prog.tree.read(f.Path); err != nil {
		return err
	}
	ctx := prog.build
	ctx.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(header(f.Src))), nil }
	admitted, err := ctx.MatchFile(filepath.Split(f.Path))
	if err != nil {
		return cmp.Or(f.syntaxError(), fmt.Errorf("%s: %w", f.Package.Dir, err))
	}
	if err = f.scan(); !admitted {
		err = nil
	}
	usesCgo := slices.ContainsFunc(f.Imports, func(imp Import) bool { return imp.Path == "C" })
	f.excluded = !admitted || usesCgo && !ctx.CgoEnabled || f.clause == "documentation"
	return err
}

// header returns src up to the end of its package clause: all that build constraints need.
func header(src []byte) []byte {
	s := scanner{src: src}
	if s.clause() == "" {
		return src
	}
	return src[:s.off]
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
	if p.IsModel() {
		p.Name = conventionalName(p.Path) // One model may stand in for several packages.
	}
	slices.Sort(p.Imports)
	p.Imports = slices.Compact(p.Imports)
}

func (p *Package) declare(decl *Decl) {
	if decl.Receiver != "" {
		p.methods[decl.Receiver] = append(p.methods[decl.Receiver], decl)
		return
	}
	for _, name := range decl.Names {
		if name == "_" || name == "init" {
			continue
		}
		if first := p.decls[name]; first != nil && p.Err == nil {
			p.Err = &Error{decl.Position(), fmt.Sprintf("%s is declared twice, first at %s", name, first.Position())}
		}
		p.decls[name] = decl
	}
}
