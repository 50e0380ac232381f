// Package inspect reads providers: it evaluates each main package up to the
// call that serves it, and asks the provider what Terraform would ask.
package inspect

import (
	"cmp"
	"context"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// Options say what to read, and as which variant.
type Options struct {
	// Dir is the absolute working directory.
	Dir string
	// Patterns are folders or package patterns. None means Dir.
	Patterns []string
	// Env is the environment that the provider sees. It starts empty.
	Env map[string]string
	// Tags are build tags.
	Tags []string
	// Overlay replaces or adds files, by absolute path. Nil content removes one.
	Overlay map[string][]byte
	// Unregistered and ComputedBlocks ask for those parts of the inventory.
	Unregistered, ComputedBlocks bool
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
		Dir: opts.Dir, Patterns: opts.Patterns, Tags: opts.Tags, Overlay: opts.Overlay, Models: models(),
	})
}

// ReadPrograms is the second half of Read.
func ReadPrograms(ctx context.Context, opts Options, programs []*load.Program) (*inventory.Inventory, error) {
	inv := &inventory.Inventory{}
	var absence error
	for _, prog := range programs {
		p := &project{ctx: ctx, opts: opts, prog: prog}
		if err := p.readProviders(); err != nil {
			return nil, err
		} else if len(p.readings) == 0 {
			absence = cmp.Or(absence, p.noProvider())
		} else if err := p.addTo(inv); err != nil {
			return nil, err
		}
	}
	if len(inv.Providers) == 0 {
		return nil, absence
	}
	slices.SortFunc(inv.Providers, func(a, b inventory.Provider) int { return strings.Compare(a.Package, b.Package) })
	return inv, nil
}

// A project is one module or workspace, and what has been read of it.
type project struct {
	ctx  context.Context
	opts Options
	prog *load.Program
	// goal is the code that may lead to a Serve call.
	goal load.Reach
	// readings has one for each selected provider.
	readings []*reading
}

func (p *project) addTo(inv *inventory.Inventory) error {
	for _, r := range p.readings {
		inv.Providers = append(inv.Providers, r.provider())
	}
	unlinked, err := p.unlinked()
	inv.Unlinked = append(inv.Unlinked, unlinked...)
	inv.Comments = append(inv.Comments, p.comments()...)
	if p.opts.ComputedBlocks {
		inv.ComputedBlocks = append(inv.ComputedBlocks, p.computedBlocks()...)
	}
	if !p.opts.Unregistered || err != nil {
		return err
	}
	// This evaluates further. If that has to be given up, there are only warnings to lose.
	_, halted := p.readings[0].m.Do(func() {
		var found []inventory.Implementation
		found, err = p.unregistered(unlinked)
		inv.Unregistered = append(inv.Unregistered, found...)
	})
	return cmp.Or(err, halted)
}

// comments returns the //regcheck: comments in the selected and the linked packages.
func (p *project) comments() []inventory.Comment {
	packages := slices.Clone(p.prog.Selected)
	for _, r := range p.readings {
		packages = append(packages, r.linked...)
	}
	var comments []inventory.Comment
	seen := map[*load.Package]bool{}
	for _, pkg := range packages {
		if seen[pkg] {
			continue
		}
		seen[pkg] = true
		for _, file := range pkg.Files {
			for _, span := range file.Directives {
				at := span.Position()
				comments = append(comments, inventory.Comment{
					Text:     strings.TrimSpace(strings.TrimPrefix(string(span.Text()), load.DirectivePrefix)),
					Position: position(at),
					Alone:    strings.Trim(string(file.Src[span.Start-at.Column+1:span.Start]), " \t\uFEFF") == "",
				})
			}
		}
	}
	return comments
}

func position(p token.Position) inventory.Position {
	return inventory.Position{File: p.Filename, Line: p.Line, Column: p.Column}
}

func (p *project) positionOf(node ast.Node) inventory.Position {
	return position(p.prog.Span(node).Position())
}

// isLocal reports whether a node is in code that the provider's maintainers can edit.
func (p *project) isLocal(node ast.Node) bool {
	return node != nil && isLocalPackage(p.prog.Span(node).File.Package)
}

// localPackage returns the local package with an import path, or nil.
func (p *project) localPackage(importPath string) *load.Package {
	if !p.prog.IsLocal(importPath) {
		return nil
	}
	return p.prog.Package(importPath)
}

func isLocalPackage(pkg *load.Package) bool { return !pkg.IsModel() && pkg.Module.Local }
