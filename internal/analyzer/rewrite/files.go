package rewrite

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/token"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
)

// A sourceFile is a file that can be edited.
type sourceFile struct {
	*edit.File
	folder *folder
	// onDisk is nil for a new file.
	onDisk []byte
	// err is why it, or its edited form, does not parse.
	err error
}

// parse returns the one editable form of a file.
func (f *folder) parse(path string, src []byte) *sourceFile {
	if f.project.files[path] == nil {
		f.project.files[path] = &sourceFile{folder: f, onDisk: src}
		f.project.files[path].parse(path, len(src))
	}
	return f.project.files[path]
}

// parse parses the file up to an offset. If it does not parse, it is taken as empty until finish reports the error.
func (f *sourceFile) parse(path string, offset int) {
	if f.File, f.err = edit.ParseHead(path, f.onDisk, offset, f.folder); f.err != nil {
		f.File, _ = edit.Parse(path, []byte("package broken"), f.folder)
	}
}

// parseHeads parses files just far enough to add code after some declarations,
// on all cores. Nothing else may be asked of these files afterwards.
func (p *project) parseHeads(decls []*load.Decl) {
	ends := map[string]int{}
	for _, decl := range decls {
		if path := decl.File.Path; p.files[path] == nil || ends[path] > 0 {
			ends[path] = max(ends[path], decl.End)
			p.files[path] = &sourceFile{folder: p.folderAt(decl.File.Package.Dir), onDisk: decl.File.Src}
		}
	}
	load.Each(slices.Collect(maps.Keys(ends)), func(path string) { p.files[path].parse(path, ends[path]) })
}

// create returns a new file that has only its package clause.
func (f *folder) create(name, packageName string) *sourceFile {
	file := f.parse(filepath.Join(f.dir, name), []byte("package "+packageName+"\n"))
	f.scan()
	file.onDisk, f.names[strings.ToLower(name)] = nil, true
	return file
}

// fileOf returns the file of a declaration.
func (p *project) fileOf(decl *load.Decl) *sourceFile {
	return p.folderAt(decl.File.Package.Dir).parse(decl.File.Path, decl.File.Src)
}

// fileAt returns a file of one of the project's own packages, or nil.
func (p *project) fileAt(path string) *sourceFile {
	if f := p.folderAt(filepath.Dir(path)); f != nil && p.isOwn(f.pkg) {
		for _, file := range f.builtFiles() {
			if file.Path == path {
				return f.parse(path, file.Src)
			}
		}
	}
	return nil
}

// syntaxOf returns a declaration's file, and its *ast.FuncDecl, *ast.TypeSpec or *ast.ValueSpec there.
func (p *project) syntaxOf(decl *load.Decl) (*sourceFile, ast.Node) {
	f := p.fileOf(decl)
	at := decl.Position()
	pos := f.Pos(at.Line, at.Column)
	for _, d := range f.Syntax.Decls {
		if group, ok := d.(*ast.GenDecl); ok {
			for _, spec := range group.Specs {
				if contains(spec, pos) {
					return f, spec
				}
			}
		} else if contains(d, pos) {
			return f, d
		}
	}
	return f, nil
}

func (f *sourceFile) position(pos token.Pos) inventory.Position {
	at := f.Position(pos)
	return inventory.Position{File: f.Path, Line: at.Line, Column: at.Column}
}

func (f *sourceFile) isTest() bool { return strings.HasSuffix(f.Path, "_test.go") }

func (f *sourceFile) isExternalTest() bool {
	return f.isTest() && strings.HasSuffix(f.Syntax.Name.Name, "_test")
}

// isVariant reports whether only some builds have the file.
func (f *sourceFile) isVariant() bool {
	for _, group := range f.Syntax.Comments {
		if group.Pos() < f.Syntax.Package && slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return constraint.IsGoBuild(c.Text) }) {
			return true
		}
	}
	return !isOrdinary(filepath.Base(f.Path))
}

// isOrdinary reports whether every build takes a Go file of this name.
func isOrdinary(name string) bool {
	nowhere := build.Context{GOOS: "none", GOARCH: "none", OpenFile: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("package p")), nil
	}}
	matches, _ := nowhere.MatchFile("", name)
	return matches && strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go")
}
