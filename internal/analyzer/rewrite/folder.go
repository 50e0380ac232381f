package rewrite

import (
	"bytes"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
)

// A folder is all the Go files of a package: also its tests, and those for other builds.
type folder struct {
	project         *project
	dir, importPath string
	// pkg is nil for a package that is new, or has only tests.
	pkg *load.Package
	// These are set by scan.
	others     map[string][]byte
	subfolders []string
	names      map[string]bool // of all that it holds, in lower case
	// declaredInOthers remembers, for each name that was asked about, whether one of those files declares it.
	declaredInOthers map[string]bool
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
		if pkg.Module != mod && filepos.Within(pkg.Module.Dir, dir) && (mod == nil || filepos.Within(mod.Dir, pkg.Module.Dir)) {
			mod = pkg.Module
		}
	}
	if mod == nil {
		return nil
	}
	f := &folder{project: p, dir: dir, importPath: path.Join(mod.Path, filepath.ToSlash(dir[len(mod.Dir):]))}
	f.declaredInOthers = map[string]bool{}
	f.pkg, p.folders[dir] = p.prog.Package(f.importPath), f
	return f
}

// NameOf implements edit.Package.
func (f *folder) NameOf(importPath string) string { return f.project.prog.PackageName(importPath) }

// MustImport implements edit.Package. It holds for a package of the project's that
// does something as it starts, unless the entries that move keep it in the provider.
func (f *folder) MustImport(importPath string) bool {
	p := f.project
	if p.keptByEntries[importPath] || !p.prog.IsLocal(importPath) {
		return false
	}
	pkg := p.prog.Package(importPath)
	return pkg != nil && slices.ContainsFunc(pkg.Files, func(file *load.File) bool {
		return hasInit(file) || slices.ContainsFunc(file.Imports, func(imp load.Import) bool { return imp.Name == "_" && imp.Path != "embed" })
	})
}

// Declares implements edit.Package.
func (f *folder) Declares(name string) bool {
	if slices.Contains(f.claimed, name) || f.pkg != nil && f.pkg.Lookup(name) != nil {
		return true
	}
	isDeclared, isKnown := f.declaredInOthers[name]
	if !isKnown {
		isDeclared = f.othersDeclare(name)
		f.declaredInOthers[name] = isDeclared
	}
	return isDeclared
}

func (f *folder) othersDeclare(name string) bool {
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
	f.others, f.names = map[string][]byte{}, map[string]bool{}
	entries, _ := os.ReadDir(f.dir)
	for _, entry := range entries {
		f.names[strings.ToLower(entry.Name())] = true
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

// has reports whether the folder holds, or is to hold, something of a name. The
// go command refuses two names that differ only in case, on every system.
func (f *folder) has(name string) bool {
	f.scan()
	return f.names[strings.ToLower(name)]
}
