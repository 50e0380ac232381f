package rewrite

import (
	"bytes"
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/inventory"
	"github.com/tfreg/tfreg/internal/load"
	"github.com/tfreg/tfreg/internal/rewrite/edit"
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

// A folder is all the Go files of a package: also its tests, and those for other builds.
type folder struct {
	project         *project
	dir, importPath string
	// pkg is nil for a package that is new, or has only tests.
	pkg *load.Package
	// These are set by scan.
	others     map[string][]byte
	subfolders []string
	// claimed are the names that the edits declare.
	claimed []string
}

// folderAt returns the folder at a path in one of the project's modules, or nil.
func (p *project) folderAt(dir string) *folder {
	if f, ok := p.folders[dir]; ok {
		return f
	}
	var mod *load.Module
	for _, pkg := range p.prog.Local {
		if pkg.Module != mod && within(pkg.Module.Dir, dir) && (mod == nil || within(mod.Dir, pkg.Module.Dir)) {
			mod = pkg.Module
		}
	}
	if mod == nil {
		return nil
	}
	f := &folder{project: p, dir: dir, importPath: path.Join(mod.Path, filepath.ToSlash(dir[len(mod.Dir):]))}
	f.pkg, p.folders[dir] = p.prog.Package(f.importPath), f
	return f
}

func within(dir, path string) bool {
	return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, string(filepath.Separator))+string(filepath.Separator))
}

// NameOf implements edit.Package.
func (f *folder) NameOf(importPath string) string { return f.project.prog.PackageName(importPath) }

// Declares implements edit.Package.
func (f *folder) Declares(name string) bool {
	if slices.Contains(f.claimed, name) || f.pkg != nil && f.pkg.Lookup(name) != nil {
		return true
	}
	for path, src := range f.otherFiles() {
		if bytes.Contains(src, []byte(name)) {
			// What does not parse is taken as far as it does.
			if syntax, _ := parser.ParseFile(token.NewFileSet(), path, src, 0); syntax.Scope != nil && syntax.Scope.Lookup(name) != nil {
				return true
			}
		}
	}
	return false
}

// claim returns a name for a new declaration of the package.
func (f *folder) claim(name string) string {
	name = edit.Fresh(name, f.Declares)
	f.claimed = append(f.claimed, name)
	return name
}

func (f *folder) builtFiles() []*load.File {
	if f.pkg == nil {
		return nil
	}
	return f.pkg.Files
}

// otherFiles returns the content of the Go files that the package lacks, by path.
func (f *folder) otherFiles() map[string][]byte {
	f.scan()
	return f.others
}

// scan reads the folder, once. What cannot be read is in no build that works, or is yet to be made.
func (f *folder) scan() {
	if f.others != nil {
		return
	}
	f.others = map[string][]byte{}
	entries, _ := os.ReadDir(f.dir)
	for _, entry := range entries {
		switch path := filepath.Join(f.dir, entry.Name()); {
		case isIgnored(entry.Name()):
		case entry.IsDir():
			f.subfolders = append(f.subfolders, path)
		case strings.HasSuffix(path, ".go") && !slices.ContainsFunc(f.builtFiles(), func(file *load.File) bool { return file.Path == path }):
			f.others[path], _ = os.ReadFile(path)
		}
	}
}

// isIgnored reports whether the go command passes over a file or folder of this name.
func isIgnored(name string) bool {
	return name == "testdata" || name == "vendor" || strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_")
}

// parse returns the one editable form of a file.
func (f *folder) parse(path string, src []byte) *sourceFile {
	if f.project.files[path] == nil {
		f.project.files[path] = &sourceFile{folder: f, onDisk: src}
		f.project.files[path].parse(path, len(src))
	}
	return f.project.files[path]
}

// parse parses the file up to an offset. One that does not parse stands as an empty one, until finish reports it.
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
	file.onDisk = nil
	return file
}

// has reports whether the folder holds, or is to hold, something of a name.
func (f *folder) has(name string) bool {
	path := filepath.Join(f.dir, name)
	_, err := os.Lstat(path)
	return err == nil || f.project.files[path] != nil
}

// fileOf returns the file of a declaration.
func (p *project) fileOf(decl *load.Decl) *sourceFile {
	return p.folderAt(decl.File.Package.Dir).parse(decl.File.Path, decl.File.Src)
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

func contains(node ast.Node, pos token.Pos) bool { return node.Pos() <= pos && pos < node.End() }

func (f *sourceFile) position(node ast.Node) inventory.Position {
	at := f.Position(node.Pos())
	return inventory.Position{File: f.Path, Line: at.Line, Column: at.Column}
}

func (f *sourceFile) isExternalTest() bool {
	return strings.HasSuffix(f.Path, "_test.go") && strings.HasSuffix(f.Syntax.Name.Name, "_test")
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
