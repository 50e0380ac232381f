package load

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"go/version"
	"io"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
)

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

	program *Program
	// clause is the name in the package clause.
	clause string
	// excluded says that the file is for another build.
	excluded bool
	err      error
	names    nameFilter

	// The rest is computed on first use.
	goVersion    string
	goVersionSet sync.Once
	lines        []int // the line at each multiple of lineStride
	linesSet     sync.Once
	searches     atomic.Int64
	words        map[uint32][]*Decl // by hash, once there were many searches
	uses         sync.Map           // a knownUse by offset
	wordsSet     sync.Once
}

const lineStride = 4096

// An Import is one import line.
type Import struct {
	// Name is the name that the line gives, if any.
	Name, Path string
	Span
	target *importTarget
}

// An importTarget is what all the import lines of one path share.
type importTarget struct {
	path string
	// name is that of PackageName. It changes if the package is read and has another than its path suggests.
	name atomic.Pointer[string]
}

// targetOf returns the target of an import path.
func (p *Program) targetOf(importPath []byte) *importTarget {
	p.targetsMu.RLock()
	target := p.targets[string(importPath)]
	p.targetsMu.RUnlock()
	if target != nil {
		return target
	}
	p.targetsMu.Lock()
	defer p.targetsMu.Unlock()
	if target = p.targets[string(importPath)]; target == nil {
		target = &importTarget{path: string(importPath)}
		name := conventionalName(target.path)
		target.name.Store(&name)
		p.targets[target.path] = target
	}
	return target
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
	f, stride := s.File, s.Start/lineStride
	return token.Position{
		Filename: f.Path,
		Offset:   s.Start,
		Line:     f.lineAt(stride) + bytes.Count(f.Src[stride*lineStride:s.Start], []byte{'\n'}),
		Column:   s.Start - bytes.LastIndexByte(f.Src[:s.Start], '\n'),
	}
}

// lineAt returns the line at a multiple of lineStride.
func (f *File) lineAt(stride int) int {
	if stride == 0 {
		return 1 // Registrations are most often at the top of a long file.
	}
	f.linesSet.Do(func() {
		for offset, line := 0, 1; offset <= len(f.Src); offset += lineStride {
			f.lines = append(f.lines, line)
			line += bytes.Count(f.Src[offset:min(offset+lineStride, len(f.Src))], []byte{'\n'})
		}
	})
	return f.lines[stride]
}

// Decl returns the declaration in which the span starts, or nil.
func (s Span) Decl() *Decl {
	i, _ := slices.BinarySearchFunc(s.File.Decls, s.Start+1, func(d *Decl, offset int) int { return d.End - offset })
	if i == len(s.File.Decls) || s.File.Decls[i].Start > s.Start {
		return nil
	}
	return s.File.Decls[i]
}

// SharesLoopVars reports whether all iterations of a loop share its variables,
// as they did before Go 1.22.
func (f *File) SharesLoopVars() bool {
	f.goVersionSet.Do(func() {
		if f.Package.IsModel() {
			return
		}
		f.goVersion = f.program.goVersionOf(f.Package.Module)
		if file, err := parser.ParseFile(token.NewFileSet(), "", header(f.Src), parser.ParseComments); err == nil && file.GoVersion != "" {
			f.goVersion = file.GoVersion
		}
	})
	return f.goVersion != "" && version.Compare(f.goVersion, "go1.22") < 0
}

// HasImport reports whether the file imports a path, under whatever name.
func (f *File) HasImport(importPath string) bool {
	return slices.ContainsFunc(f.Imports, func(imp Import) bool { return imp.Path == importPath })
}

// ImportNamed returns the path of the import that the file knows by a name.
func (f *File) ImportNamed(name string) (string, bool) {
	for _, imp := range f.Imports {
		if imp.Name == name || imp.Name == "" && *imp.target.name.Load() == name {
			return imp.Path, true
		}
	}
	return "", false
}

func (f *File) read() (err error) {
	prog := f.program
	if f.Package.IsModel() {
		f.Src = prog.models[f.Package.Path]
		return f.scan()
	}
	if f.Src, err = prog.Tree.ReadFile(f.Path); err != nil {
		f.excluded = errors.Is(err, syscall.EISDIR) // A link to a folder is no source file.
		return err
	}
	admitted, err := f.isAdmitted()
	if err != nil {
		return cmp.Or(f.syntaxError(), fmt.Errorf("%s: %w", f.Package.Dir, err))
	}
	if err = f.scan(); !admitted {
		err = nil
	}
	f.excluded = !admitted || f.HasImport("C") && !prog.build.CgoEnabled || f.clause == "documentation"
	return err
}

var errNoConstraint = errors.New("the file has no build constraint")

// isAdmitted reports whether the file's name and constraints let it into the build.
func (f *File) isAdmitted() (bool, error) {
	ctx := f.program.build
	// MatchFile opens a file only once its name has passed, and reading is what costs.
	ctx.OpenFile = func(string) (io.ReadCloser, error) {
		if top := header(f.Src); bytes.Contains(top, []byte("go:build")) || bytes.Contains(top, []byte("+build")) {
			return io.NopCloser(bytes.NewReader(top)), nil
		}
		return nil, errNoConstraint
	}
	admitted, err := ctx.MatchFile(filepath.Split(f.Path))
	if errors.Is(err, errNoConstraint) {
		return true, nil
	}
	return admitted, err
}

// header returns src up to the end of its package clause: all that build constraints need.
func header(src []byte) []byte {
	s := scanner{src: src}
	if s.clause() == "" {
		return src
	}
	return src[:s.off]
}
