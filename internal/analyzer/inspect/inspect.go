// Package inspect turns source into an inventory. Each of its jobs is a package below it:
//
//   - find picks the main packages that serve a provider.
//   - ask evaluates each up to its Serve call, and asks what Terraform would ask.
//   - place gives each entry its position and its definition.
//   - schemas evaluates each again, for its schemas.
//   - verdict has the SDKs validate those, and access holds the types' code against them.
//   - gaps puts into words what could not be told.
//   - unlinked, unregistered, dropped and hidden search for what the lists do not show.
//
// They share sdks, which names the plugin libraries, and source.
package inspect

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/tfreg/tfreg/internal/analyzer/filetree"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/access"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/find"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/gaps"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/schemas"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/source"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/unlinked"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/unregistered"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/models"
	"github.com/tfreg/tfreg/internal/analyzer/spare"
	"github.com/tfreg/tfreg/internal/analyzer/tfconfig"
)

// Options say what to read, and as which variant.
type Options struct {
	// Tree has the files. Nil means the disk.
	Tree filetree.Tree
	// Dir is the absolute working directory.
	Dir string
	// Patterns are folders or package patterns. None means Dir.
	Patterns []string
	// Env is the environment that the provider sees. It starts empty.
	Env map[string]string
	// AnyBuild lists only what is served under every environment and link flag. The rest becomes gaps.
	AnyBuild bool
	// Tags are build tags.
	Tags []string
	// GOOS is as in load.Config.
	GOOS string
	// Overlay replaces or adds files, by absolute path. Nil content removes one.
	Overlay map[string][]byte
	// SyntaxCache is as in load.Config.
	SyntaxCache *load.SyntaxCache
	// Facts are the parts of the inventory to gather beyond the registrations.
	Facts inventory.Facts
	// Schemas narrows the schemas to read, if Facts asks for any.
	Schemas schemas.Selection
}

// Read analyzes the providers that opts select. It fails only when it cannot
// run: no module, no provider, or a file that does not parse.
func Read(ctx context.Context, opts Options) (*inventory.Inventory, error) {
	programs, err := Open(ctx, opts)
	if err != nil {
		return nil, err
	}
	return ReadPrograms(ctx, opts, programs)
}

// Open is the first half of Read: it indexes the source.
func Open(ctx context.Context, opts Options) ([]*load.Program, error) {
	return load.Open(ctx, load.Config{
		Tree: opts.Tree, Dir: opts.Dir, Patterns: opts.Patterns, Tags: opts.Tags, GOOS: opts.GOOS, Overlay: opts.Overlay,
		Models: models.Sources(), SyntaxCache: opts.SyntaxCache,
	})
}

// ReadPrograms is the second half of Read.
func ReadPrograms(ctx context.Context, opts Options, programs []*load.Program) (*inventory.Inventory, error) {
	inv := &inventory.Inventory{}
	var absence error
	for _, prog := range programs {
		project, err := readProgram(ctx, inv, prog, opts)
		if err != nil {
			return nil, err
		}
		if len(project.Readings) == 0 {
			absence = cmp.Or(absence, project.NoProvider(opts.Patterns))
		}
	}
	if len(inv.Providers) == 0 {
		return nil, absence
	}
	slices.SortFunc(inv.Providers, func(a, b inventory.Provider) int { return strings.Compare(a.Package, b.Package) })
	return inv, nil
}

// readProgram adds a program's providers, if it has any, and the facts about them to an inventory.
func readProgram(ctx context.Context, inv *inventory.Inventory, prog *load.Program, opts Options) (*find.Project, error) {
	var ahead spare.Queue
	defer ahead.Stop()
	schemas.Prefetch(&ahead, prog, opts.Facts, opts.Schemas)
	var index access.Index
	if opts.Facts.Has(inventory.Accesses) {
		index.Prefetch(&ahead, prog)
	}
	reader := ask.Reader{Prog: source.Program{Program: prog}, Env: opts.Env, AnyBuild: opts.AnyBuild, WatchLoops: opts.Facts.Has(inventory.DroppedEntries)}
	project, err := find.Providers(ctx, reader, servePackages())
	if err != nil || len(project.Readings) == 0 {
		return project, err
	}
	listed := make([]inventory.Provider, len(project.Readings))
	for i, r := range project.Readings {
		listed[i] = provider(r)
	}
	// The manuals are held against the lists alone, and so need not wait for the schemas.
	manuals := &inventory.Inventory{Providers: listed}
	readManuals := sync.OnceValue(func() error { return tfconfig.Read(prog.Tree, manuals, opts.Facts) })
	ahead.Add(func() { _ = readManuals() }) // An error comes again below.
	if err := gather(ctx, inv, project, listed, &index, opts); err != nil {
		return nil, err
	}
	err = readManuals()
	inv.Manuals, inv.Comments = append(inv.Manuals, manuals.Manuals...), append(inv.Comments, manuals.Comments...)
	return project, err
}

// gather adds a project's providers, and the facts about its Go code, to an inventory. listed has the provider of each reading.
func gather(ctx context.Context, inv *inventory.Inventory, project *find.Project, listed []inventory.Provider, index *access.Index, opts Options) error {
	facts := opts.Facts
	for i, r := range project.Readings {
		p := listed[i]
		if facts.Has(inventory.Switches) {
			var err error
			if p.Switches, err = switches(ctx, project.Reader, r, opts); err != nil {
				return err
			}
		}
		if err := schemas.Read(ctx, project.Reader, r, &p, facts, opts.Schemas, access.MarkReplacements, schemaExaminer(ctx, inv, r, p, facts, index)); err != nil {
			return err
		}
		inv.Providers = append(inv.Providers, p)
		if err := gatherLosses(ctx, inv, project.Reader, r, facts); err != nil {
			return err
		}
	}
	lost, err := unlinked.Find(ctx, project)
	if err != nil {
		return err
	}
	inv.Unlinked = append(inv.Unlinked, lost...)
	inv.Comments = append(inv.Comments, comments(project)...)
	if !facts.Has(inventory.Implementations) {
		return nil
	}
	// This runs code that the provider does not, so it comes last. If it has to be given up, only warnings are lost.
	_, halted := project.Readings[0].Machine.Do(func() {
		var found []inventory.Implementation
		found, err = unregistered.Find(ctx, project, lost)
		inv.Unregistered = append(inv.Unregistered, found...)
	})
	return cmp.Or(err, halted)
}

// provider returns a reading as plain data.
func provider(r *ask.Reading) inventory.Provider {
	main := r.Main()
	p := inventory.Provider{
		Name: r.Name(), Package: main.Path, Dir: main.Dir, ModuleDir: main.Module.Dir,
		Serve: r.ServePosition(), Gaps: gaps.Explain(r), Env: slices.Sorted(maps.Keys(r.Machine.EnvRead)),
		Registrations: make([]inventory.Registration, len(r.Entries)),
	}
	for _, pkg := range r.Linked {
		if pkg.Module != nil && pkg.Module.Local {
			p.Linked = append(p.Linked, pkg.Dir)
		}
	}
	for _, server := range r.Servers {
		if t := r.Machine.TypeOf(server.Value).Base(); server.SDK == inventory.Framework && t != nil && t.Decl != nil {
			goType := inventory.GoType{Package: t.Package, Name: t.Name, Position: source.Position(t.Decl.Position())}
			if !slices.Contains(p.Framework, goType) {
				p.Framework = append(p.Framework, goType)
			}
		}
	}
	for i, e := range r.Entries {
		p.Registrations[i] = e.Registration
	}
	p.Retired = r.Retired
	for _, problem := range r.Problems {
		p.Problems = append(p.Problems, problem.Problem)
	}
	for _, group := range r.Collisions {
		for i := 0; len(group) > 1 && i < len(group); i++ {
			p.Collisions = append(p.Collisions, group[i].Registration)
		}
	}
	return p
}

// comments returns the //regcheck: comments in the selected and the linked packages.
func comments(project *find.Project) []inventory.Comment {
	packages := slices.Clone(project.Prog.Selected)
	for _, r := range project.Readings {
		packages = append(packages, r.Linked...)
	}
	var comments []inventory.Comment
	seen := map[*load.Package]bool{}
	for _, pkg := range packages {
		if !seen[pkg] {
			seen[pkg] = true
			comments = append(comments, source.Comments(pkg)...)
		}
	}
	return comments
}
