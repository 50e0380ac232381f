// Package load finds and reads Go source, as little of it as it can.
//
// Files are not parsed but indexed: a fast scan notes each top-level
// declaration's names and extent, and which identifiers the file holds. A
// declaration is parsed when somebody asks for its syntax.
package load

import (
	"context"
	"errors"
	"fmt"
	"go/build"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// Config says which source to read.
type Config struct {
	// Dir is the absolute working directory.
	Dir string
	// Patterns are folders or package patterns. None means Dir.
	Patterns []string
	// Tags are build tags.
	Tags []string
	// Overlay replaces or adds files, by absolute path. Nil content removes one.
	Overlay map[string][]byte
	// Models has source that stands in for packages, by import path.
	Models map[string][]byte
}

// A Program is the source of one module or workspace.
// Its methods are not for concurrent use, unless they say so.
type Program struct {
	// WorkDir is the working directory, free of symbolic links.
	WorkDir string
	// Selected are the packages that the patterns match, sorted.
	Selected []*Package
	// Local are the packages of the selected ones' modules, sorted.
	Local []*Package
	// Nested are the folders of other modules found inside those.
	Nested []string

	ctx     context.Context
	tree    *tree
	models  map[string][]byte
	modules *moduleSet
	build   build.Context

	packages  map[string]*Package // nil for one that has no source here
	files     []*File
	importers map[string][]*File

	fset     *token.FileSet
	mu       sync.RWMutex
	snippets map[*token.File]*snippet
}

// Open indexes the modules that cfg selects. Patterns that lie in unrelated
// modules give a program each.
func Open(ctx context.Context, cfg Config) ([]*Program, error) {
	tree := newTree(cfg.Overlay)
	patterns := cfg.Patterns
	if len(patterns) == 0 {
		patterns = []string{"."}
	}
	var programs []*Program
	for _, text := range patterns {
		pat, err := parsePattern(cfg.Dir, text)
		if err != nil {
			return nil, err
		}
		env, err := askGo(ctx, tree, pat.dir)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(programs, func(p *Program) bool { return p.modules.env.root() == env.root() })
		if i < 0 {
			modules, err := readModules(tree, env)
			if err != nil {
				return nil, err
			}
			i, programs = len(programs), append(programs, newProgram(ctx, cfg, tree, modules))
		}
		if err := programs[i].include(pat); err != nil {
			return nil, err
		}
	}
	return programs, ctx.Err()
}

func newProgram(ctx context.Context, cfg Config, tree *tree, modules *moduleSet) *Program {
	return &Program{
		WorkDir:   resolve(cfg.Dir, "."),
		ctx:       ctx,
		tree:      tree,
		models:    cfg.Models,
		modules:   modules,
		build:     modules.buildContext(cfg.Tags),
		packages:  map[string]*Package{},
		importers: map[string][]*File{},
		fset:      token.NewFileSet(),
		snippets:  map[*token.File]*snippet{},
	}
}

// include indexes every module that the pattern touches, and selects its matches.
func (p *Program) include(pat pattern) error {
	var found []*Package
	for _, mod := range p.modules.main {
		if !pat.touches(mod) {
			continue
		}
		roots := []string{mod.Dir}
		if pat.isFolder && inventory.Within(mod.Dir, pat.dir) {
			// A folder that walks pass over, such as testdata, can still be named.
			roots = append(roots, pat.dir)
		}
		seen := map[string]bool{}
		for _, root := range roots {
			below, err := p.walk(mod, root, seen)
			if err != nil {
				return err
			}
			found = append(found, below...)
		}
	}
	// A package that walks pass over can still be named.
	if !pat.isFolder && p.IsLocal(pat.text) && p.locate(pat.text) != nil {
		found = append(found, p.locate(pat.text))
	}
	p.index(found)
	matched := false
	for _, pkg := range found {
		if pkg.isEmpty() {
			continue
		}
		p.Local = append(p.Local, pkg)
		if pat.matches(pkg) {
			p.Selected, matched = append(p.Selected, pkg), true
		}
	}
	p.Local, p.Selected = sorted(p.Local), sorted(p.Selected)
	if !matched && !pat.isFolder {
		return fmt.Errorf("%s is no folder, and matches no package of the module in %s", pat.text, pat.dir)
	}
	return nil
}

// walk finds the packages at or below root, by the go command's rules for "...".
// It lists the folders of one depth at once, on all cores.
func (p *Program) walk(mod *Module, root string, seen map[string]bool) (found []*Package, err error) {
	type folder struct {
		dir         string
		files, dirs []string
		err         error
	}
	for level := []*folder{{dir: root}}; len(level) > 0 && p.ctx.Err() == nil; {
		level = slices.DeleteFunc(level, func(f *folder) bool { return seen[f.dir] })
		Each(level, func(f *folder) { f.files, f.dirs, f.err = p.tree.list(f.dir) })
		var deeper []*folder
		for _, f := range level {
			seen[f.dir] = true
			// As with the go command, a folder that cannot be listed fails only an import of it.
			switch {
			case f.err != nil && (f.dir == root || !errors.Is(f.err, fs.ErrPermission)):
				return nil, f.err
			case f.err != nil:
				continue
			case f.dir != mod.Dir && slices.Contains(f.files, "go.mod"):
				p.Nested = append(p.Nested, f.dir)
				continue
			}
			if importPath := path.Join(mod.Path, filepath.ToSlash(f.dir[len(mod.Dir):])); !p.IsModel(importPath) {
				if p.packages[importPath] == nil {
					p.packages[importPath] = newPackage(p, importPath, f.dir, mod, f.files)
				}
				found = append(found, p.packages[importPath])
			}
			for _, name := range f.dirs {
				sub := filepath.Join(f.dir, name)
				if name != "testdata" && name != "vendor" && name[0] != '.' && name[0] != '_' && !mod.ignores(sub) {
					deeper = append(deeper, &folder{dir: sub})
				}
			}
		}
		level = deeper
	}
	return found, p.ctx.Err()
}

// Package returns the package with an import path, or nil if its source is not
// on this machine. It reads a dependency only when asked for it.
func (p *Program) Package(importPath string) *Package {
	pkg := p.locate(importPath)
	if pkg != nil && !pkg.indexed {
		p.index([]*Package{pkg})
	}
	if pkg == nil || pkg.isEmpty() {
		return nil
	}
	return pkg
}

func (p *Program) locate(importPath string) *Package {
	pkg, known := p.packages[importPath]
	if known {
		return pkg
	}
	if _, ok := p.models[importPath]; ok {
		pkg = newPackage(p, importPath, "", nil, []string{"model.go"})
	}
	for mod := range p.modules.over(importPath) {
		for _, root := range slices.Compact([]string{mod.Dir, mod.cacheDir}) {
			if pkg == nil && root != "" {
				pkg = p.packageIn(mod, root, importPath)
			}
		}
	}
	p.packages[importPath] = pkg
	return pkg
}

// packageIn returns a package from one copy of its module, or nil.
func (p *Program) packageIn(mod *Module, root, importPath string) *Package {
	dir := filepath.Join(root, filepath.FromSlash(importPath[len(mod.Path):]))
	files, _, err := p.tree.list(dir)
	pkg := newPackage(p, importPath, dir, mod, files)
	if !errors.Is(err, fs.ErrNotExist) {
		pkg.Err = err
	}
	if pkg.isEmpty() {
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

func byPath(a, b *Package) int { return strings.Compare(a.Path, b.Path) }

func sorted(pkgs []*Package) []*Package {
	slices.SortFunc(pkgs, byPath)
	return slices.Compact(pkgs)
}

// An Error is a fault in the source.
type Error struct {
	Position token.Position
	Message  string
}

func (e *Error) Error() string { return e.Position.String() + ": " + e.Message }
