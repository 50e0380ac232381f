// Package load finds and reads Go source, as little of it as it can.
//
// Files are not parsed but indexed: a fast scan notes each top-level
// declaration's names and extent, and which identifiers the file holds. A
// declaration is parsed when somebody asks for its syntax.
//
// What lies in the checkout, vendor included, is read from a [filetree.Tree],
// which needs no go command. For anything else, go/packages says where it is.
package load

import (
	"cmp"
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
	"sync/atomic"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/filetree"
)

// Config says which source to read.
type Config struct {
	// Tree has the files. Nil means the disk.
	Tree filetree.Tree
	// Dir is the absolute working directory.
	Dir string
	// Patterns are folders or package patterns. None means Dir.
	Patterns []string
	// Tags are build tags. None means those of GOFLAGS.
	Tags []string
	// GOOS is the system whose files are read. Empty means the one that go env reports.
	GOOS string
	// Overlay replaces or adds files, by absolute path. Nil content removes one.
	Overlay map[string][]byte
	// Models has source that stands in for packages, by import path.
	Models map[string][]byte
	// SyntaxCache, unless nil, is shared with other programs.
	SyntaxCache *SyntaxCache
}

// ErrNoModule and ErrNoMatch say that a pattern lies in no module, or names nothing.
var (
	ErrNoModule = errors.New("no Go module")
	ErrNoMatch  = errors.New("no such folder")
)

// A Program is the source of one module or workspace. It is safe for concurrent
// use, and so are its packages, files and declarations.
type Program struct {
	// Tree has the program's files, and those beside them.
	Tree filetree.Tree
	// WorkDir is the working directory, free of symbolic links.
	WorkDir string
	// Selected are the packages that the patterns match, sorted.
	Selected []*Package
	// Local are the packages of the selected ones' modules, sorted.
	Local []*Package
	// Nested are the folders of other modules found inside those.
	Nested []string

	ctx     context.Context
	models  map[string][]byte
	modules *buildList
	build   build.Context

	// loading is held while packages are located and read.
	loading sync.Mutex
	outside *locator
	// packages maps each import path that was asked for to its *Package, which is nil if there is no source.
	packages sync.Map

	targetsMu sync.RWMutex
	targets   map[string]*importTarget

	positions   *positionSpace
	snippets    snippetTable
	syntaxCache *SyntaxCache
	// unfolded maps a folded *ast.CompositeLit to its elements.
	unfolded sync.Map
	// parsesWhole says that the literals inside one that is unfolded are not folded in turn.
	parsesWhole atomic.Bool
	// smallVendored maps an import path to the answer of IsSmallAndVendored.
	smallVendored sync.Map
	// searches maps a searchKey to its *fileSearch, and mentions a mentionsKey to its []Span.
	searches, mentions sync.Map

	mu        sync.RWMutex // guards importers
	importers map[string][]*File
}

// Open indexes the modules that cfg selects. Patterns that lie in unrelated
// modules give a program each.
func Open(ctx context.Context, cfg Config) ([]*Program, error) {
	if cfg.Tree == nil {
		cfg.Tree = filetree.Disk{}
	}
	s := readSettings()
	s.goos = cmp.Or(cfg.GOOS, s.goos)
	tree, err := s.withOverlay(cfg.Tree, cfg.Dir)
	if err != nil {
		return nil, err
	}
	cfg.Tree = filetree.Overlay(tree, cfg.Overlay)
	if len(cfg.Patterns) == 0 {
		cfg.Patterns = []string{"."}
	}
	if s.modFile != "" {
		s.modFile = resolve(cfg.Tree, cfg.Dir, s.modFile)
	}
	var programs []*Program
	for _, text := range cfg.Patterns {
		pat, err := parsePattern(cfg.Tree, cfg.Dir, text)
		if err != nil {
			return nil, err
		}
		modules, err := readBuildList(cfg.Tree, s, pat.dir)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(programs, func(p *Program) bool { return p.modules.root == modules.root })
		if i < 0 {
			i, programs = len(programs), append(programs, newProgram(ctx, cfg, s, modules))
		}
		if err := programs[i].include(pat); err != nil {
			return nil, err
		}
	}
	return programs, ctx.Err()
}

func newProgram(ctx context.Context, cfg Config, s settings, modules *buildList) *Program {
	p := &Program{
		Tree:      cfg.Tree,
		WorkDir:   resolve(cfg.Tree, cfg.Dir, "."),
		ctx:       ctx,
		models:    cfg.Models,
		modules:   modules,
		build:     s.buildContext(cfg.Tags, modules.goVersion),
		importers: map[string][]*File{},
		targets:   map[string]*importTarget{},
		positions: &positionSpace{},
	}
	if p.syntaxCache = cfg.SyntaxCache; p.syntaxCache != nil {
		p.positions = &p.syntaxCache.positions
	}
	p.outside = &locator{
		ctx: ctx, settings: s, tags: p.build.BuildTags, modules: modules, imports: p.commonImports,
		dirs: map[*Module]string{}, errs: map[*Module]error{},
	}
	return p
}

// include indexes every module that the pattern touches, and selects its matches.
func (p *Program) include(pat pattern) error {
	var found []*Package
	for _, mod := range p.modules.main {
		if !pat.touches(mod) {
			continue
		}
		roots := []string{mod.Dir}
		if pat.isFolder && filepos.Within(mod.Dir, pat.dir) {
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
	p.loading.Lock()
	p.add(slices.DeleteFunc(slices.Clone(found), func(pkg *Package) bool { return p.known(pkg.Path) != nil }))
	p.loading.Unlock()
	// A package that walks pass over can still be named.
	if !pat.isFolder && p.IsLocal(pat.text) && p.Package(pat.text) != nil {
		found = append(found, p.Package(pat.text))
	}
	matched := false
	for _, pkg := range found {
		if pkg = p.known(pkg.Path); pkg == nil {
			continue
		}
		p.Local = append(p.Local, pkg)
		if pat.matches(pkg) {
			p.Selected, matched = append(p.Selected, pkg), true
		}
	}
	p.Local, p.Selected = sorted(p.Local), sorted(p.Selected)
	if !matched && !pat.isFolder {
		return fmt.Errorf("%s: %w, and no such package in the module in %s", pat.text, ErrNoMatch, pat.dir)
	}
	return nil
}

// walk finds the packages at or below root, by the go command's rules for "...".
// It lists the folders of one depth at once, on all cores.
func (p *Program) walk(mod *Module, root string, seen map[string]bool) (found []*Package, err error) {
	type folder struct {
		dir     string
		entries []filetree.Entry
		err     error
	}
	for level := []*folder{{dir: root}}; len(level) > 0 && p.ctx.Err() == nil; {
		level = slices.DeleteFunc(level, func(f *folder) bool { return seen[f.dir] })
		Each(level, func(f *folder) { f.entries, f.err = p.Tree.ReadDir(f.dir) })
		var deeper []*folder
		for _, f := range level {
			seen[f.dir] = true
			// As with the go command, a folder that cannot be listed fails only an import of it.
			switch {
			case f.err != nil && (f.dir == root || !errors.Is(f.err, fs.ErrPermission)):
				return nil, f.err
			case f.err != nil:
				continue
			case f.dir != mod.Dir && hasGoMod(f.entries):
				p.Nested = append(p.Nested, f.dir)
				continue
			}
			importPath := path.Join(mod.Path, filepath.ToSlash(f.dir[len(mod.Dir):]))
			if pkg := p.newPackage(importPath, f.dir, mod, f.entries); !pkg.isEmpty() && !p.IsModel(importPath) {
				found = append(found, pkg)
			}
			for _, entry := range f.entries {
				if entry.Kind != filetree.Folder || IsPassedOver(entry.Name) {
					continue
				}
				if sub := filepath.Join(f.dir, entry.Name); !mod.ignores(sub) {
					deeper = append(deeper, &folder{dir: sub})
				}
			}
		}
		level = deeper
	}
	return found, p.ctx.Err()
}

// IsPassedOver reports whether a pattern with "..." leaves out the folders of a name.
func IsPassedOver(name string) bool { return name == "testdata" || name == "vendor" || isHidden(name) }

func isHidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }

func hasGoMod(entries []filetree.Entry) bool {
	return slices.ContainsFunc(entries, func(e filetree.Entry) bool { return e.Name == "go.mod" && e.Kind != filetree.Folder })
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
