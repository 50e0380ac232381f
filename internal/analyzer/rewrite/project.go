// Package rewrite changes a provider's source: it moves registrations to a tfreg
// style, adds a type, and keeps the file of blank imports.
//
// Each command plans its edits, and then analyzes the edited source in memory.
// It yields changes only if every provider of the module would serve what it did
// before, plus what was intended. Writing them is up to the caller.
//
// The commands start in migrate.go, add.go and imports.go. They share these terms:
//
//   - An entry is an element of a slice or a map that registers a type.
//   - A list is all the code that yields the entries of one kind. A trace finds it.
//   - A wrapper is the provider's own code that each entry passes through.
//   - A wiring is the expression that makes a tfreg registry, and a table is the literal in it.
//   - An excerpt is an expression that can be written again in another file.
package rewrite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/change"
)

// Options say which provider to change.
type Options struct {
	inspect.Options
	// Picks narrows the selected providers, which must come to one. It may be nil.
	Picks func(name, pkg string) bool
}

// A Result is a change that has been verified, and is yet to be written.
type Result struct {
	Changes change.Set
	// Needs are the arguments of the go get command that must follow, if any.
	Needs []string
	// Raises are the versions in go.mod that this command will raise.
	Raises []Raise
	// Vendored says that go mod vendor must follow that.
	Vendored bool
}

// A project is a provider's source, and the edits that are planned.
type project struct {
	ctx  context.Context
	opts inspect.Options
	prog *load.Program
	// before is the whole module's inventory, and provider the one to change.
	before   *inventory.Inventory
	provider inventory.Provider
	// prefix is the word that the provider's types start with, if that can be told.
	prefix string
	// home is the package of the framework provider's type, and typ that type.
	// If there is no such type that can be edited, whyNoFramework says so.
	home           *load.Package
	typ            *load.Decl
	whyNoFramework error
	// anyBuild and others are read when they are first needed.
	anyBuild *anyBuild
	others   *[]otherBuild
	// bodies has what each function that was looked into uses.
	bodies map[*load.Decl]accesses
	// reached has the import paths that each package leads to.
	reached map[*load.Package]map[string]bool
	edits
}

// edits are what a project has planned so far.
type edits struct {
	files   map[string]*sourceFile
	folders map[string]*folder
	// sdkv2Host is the package in which an edit serves SDKv2's default set.
	sdkv2Host *load.Package
	// keptByEntries has the packages that the moved entries name, and that stay linked through them.
	keptByEntries map[string]bool
	// generated has the files that are written whole.
	generated change.Set
	// err is the first failure that planning went on after.
	err error
}

// open indexes the module that the options select.
func open(ctx context.Context, opts Options) (*project, error) {
	programs, err := inspect.Open(ctx, opts.Options)
	if err != nil {
		return nil, err
	}
	if len(programs) > 1 {
		return nil, errors.New("the arguments lie in several modules; name one provider")
	}
	p := &project{ctx: ctx, opts: opts.Options, prog: programs[0], reached: map[*load.Package]map[string]bool{}, bodies: map[*load.Decl]accesses{}}
	p.forgetEdits()
	return p, nil
}

func (p *project) forgetEdits() {
	p.edits = edits{files: map[string]*sourceFile{}, folders: map[string]*folder{}, keptByEntries: map[string]bool{}}
}

// openAndRead is open and then read.
func openAndRead(ctx context.Context, opts Options) (*project, error) {
	p, err := open(ctx, opts)
	if err != nil {
		return nil, err
	}
	return p, p.read(opts.Picks)
}

// read analyzes the providers and picks one. It takes those of the whole module,
// since an edit to a package that they share could change another's list.
func (p *project) read(picks func(name, pkg string) bool) (err error) {
	selected := p.prog.Selected
	if len(selected) > 0 && len(selected) < len(p.prog.Local) {
		p.prog.Selected, p.opts.Patterns = p.prog.Local, nil
		for _, pkg := range p.prog.Local {
			if !slices.Contains(p.opts.Patterns, pkg.Module.Dir) {
				p.opts.Patterns = append(p.opts.Patterns, pkg.Module.Dir)
			}
			// A main package that was named may lie where a walk of its module does not go.
			if pkg.Name == "main" && slices.Contains(selected, pkg) {
				p.opts.Patterns = append(p.opts.Patterns, pkg.Dir)
			}
		}
	}
	if len(p.opts.Overlay) == 0 {
		p.before, err = inspect.ReadPrograms(p.ctx, p.opts, []*load.Program{p.prog})
	} else {
		p.before, err = inspect.Read(p.ctx, p.opts)
	}
	if err != nil {
		return err
	}
	if p.provider, err = p.pick(selected, picks); err != nil {
		return err
	}
	p.prefix, p.whyNoFramework = p.provider.Prefix(), p.findFrameworkType()
	return nil
}

// findFrameworkType sets home and typ, or returns why it cannot.
func (p *project) findFrameworkType() error {
	types := p.provider.Framework
	if len(types) == 0 {
		return fmt.Errorf("provider %q serves no framework provider", p.provider.Name)
	} else if len(types) > 1 {
		return fmt.Errorf("provider %q serves %d framework providers, and regcheck can edit only one that serves one", p.provider.Name, len(types))
	}
	pkg := p.prog.Package(types[0].Package)
	if !p.isOwn(pkg) {
		return fmt.Errorf("the framework provider, %s.%s, is in another module", types[0].Package, types[0].Name)
	}
	if p.typ = pkg.Lookup(types[0].Name); p.typ == nil {
		return fmt.Errorf("%s: the provider's type is declared inside a function", p.place(types[0].Position))
	}
	p.home = pkg
	return nil
}

// providerIn returns the chosen provider as another analysis has it.
func (p *project) providerIn(inv *inventory.Inventory) inventory.Provider {
	for _, provider := range inv.Providers {
		if provider.Package == p.provider.Package {
			return provider
		}
	}
	return inventory.Provider{}
}

func (p *project) main() *load.Package { return p.prog.Package(p.provider.Package) }

// linked returns the project's own packages that the provider imports, however indirectly.
func (p *project) linked() []*load.Package {
	return slices.DeleteFunc(slices.Clone(p.prog.Local), func(pkg *load.Package) bool { return !p.imports(p.main(), pkg.Path) })
}

// pick takes the provider whose main package is selected or, failing that, which uses a selected package.
func (p *project) pick(selected []*load.Package, picks func(name, pkg string) bool) (inventory.Provider, error) {
	var labels []string
	var mains, users []inventory.Provider
	for _, provider := range p.before.Providers {
		labels = append(labels, fmt.Sprintf("%s (%s)", provider.Name, provider.Package))
		main := p.prog.Package(provider.Package)
		switch {
		case picks != nil && !picks(provider.Name, provider.Package):
		case slices.Contains(selected, main):
			mains = append(mains, provider)
		case slices.ContainsFunc(selected, func(pkg *load.Package) bool { return p.imports(main, pkg.Path) }):
			users = append(users, provider)
		}
	}
	if len(mains) == 0 {
		mains = users
	}
	if len(mains) != 1 {
		return inventory.Provider{}, fmt.Errorf("%d providers are selected; name the folder of one, or use --provider. The module has %s",
			len(mains), strings.Join(labels, ", "))
	}
	return mains[0], nil
}

// isOwn reports whether a package is in the provider's module or workspace, and so may be edited.
func (p *project) isOwn(pkg *load.Package) bool { return slices.Contains(p.prog.Local, pkg) }

// finish makes the edits, and verifies that they add just the given registrations.
func (p *project) finish(added []inventory.Registration) (Result, error) {
	var edited []*change.File
	for _, path := range slices.Sorted(maps.Keys(p.files)) {
		if f := p.files[path]; f.Edited() && f.err == nil {
			if ast.IsGenerated(f.Syntax) {
				p.fail(p.errGenerated(f))
			}
			edited = append(edited, &change.File{Path: path, Old: f.onDisk})
		}
	}
	load.Each(edited, func(c *change.File) { c.New, p.files[c.Path].err = p.files[c.Path].Result() })
	changes := slices.Clone(p.generated)
	for _, c := range edited {
		changes = append(changes, *c)
	}
	if err := p.cause(p.err); err != nil || len(changes) == 0 {
		return Result{}, err
	}
	slices.SortFunc(changes, func(a, b change.File) int { return strings.Compare(a.Path, b.Path) })
	if err := p.verify(p.opts, p.before, changes, added); err != nil {
		return Result{}, err
	}
	return Result{Changes: changes, Vendored: p.isVendored()}, nil
}

// cause returns the syntax error that may have led to an error, or else that error.
func (p *project) cause(err error) error {
	for _, path := range slices.Sorted(maps.Keys(p.files)) {
		if f := p.files[path]; f.err != nil {
			return f.err
		}
	}
	return err
}

func (p *project) fail(err error) { p.err = cmp.Or(p.err, err) }

func (p *project) relative(path string) string {
	if rel, err := filepath.Rel(p.prog.WorkDir, path); err == nil {
		return filepath.ToSlash(rel)
	}
	return path
}

func (p *project) place(at inventory.Position) string {
	return fmt.Sprintf("%s:%d", p.relative(at.File), at.Line)
}

// errorAt returns an error about a place in a file.
func (p *project) errorAt(f *sourceFile, node ast.Node, format string, args ...any) error {
	return fmt.Errorf("%s: %s", p.place(f.position(node.Pos())), fmt.Sprintf(format, args...))
}

func (p *project) errGenerated(f *sourceFile) error {
	return fmt.Errorf("%s is generated, so an edit would not last; change its generator", p.relative(f.Path))
}

// qualify returns the text by which a file can refer to a package's name.
func qualify(f *sourceFile, importPath, name string) string {
	if f.folder.importPath == importPath && !f.isExternalTest() {
		return name
	}
	return f.Import(importPath) + "." + name
}
