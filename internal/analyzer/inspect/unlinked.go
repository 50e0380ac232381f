package inspect

import (
	"go/ast"
	"slices"
	"sync"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A mark identifies a registration across evaluations, and across builds of one provider.
type mark struct {
	site ast.Node
	identity
}

func (r *reading) markOf(e *entry) mark {
	if e.registration != nil {
		e = e.registration
	}
	m := mark{identity: e.identity()}
	if e.Style == inventory.Joined {
		m.name = "" // It has none until it is served.
	}
	if sites := r.sites(e.origin); len(sites) > 0 {
		m.site = sites[0].Node
	}
	return m
}

// unlinked returns the registrations that no provider serves.
func (p *project) unlinked() ([]inventory.Unlinked, error) {
	accounted := sync.OnceValue(func() map[mark]bool {
		served := map[mark]bool{}
		for _, r := range p.readings {
			for _, e := range r.entries {
				served[r.markOf(e)] = true
			}
		}
		return served
	})
	elsewhere, linked := p.linkedElsewhere(), map[*load.Package]bool{}
	for _, r := range p.readings {
		for _, pkg := range r.linked {
			linked[pkg] = true
		}
	}
	var found []inventory.Unlinked
	add := func(r *reading, e *entry, u inventory.Unlinked) {
		if m := r.markOf(e); !accounted()[m] {
			accounted()[m], u.Registration = true, e.Registration
			found = append(found, u)
		}
	}
	for _, r := range p.readings {
		// What an incomplete list lacks may yet be served.
		for _, e := range r.unserved {
			if r.isComplete(e.Kind) && e.site != nil && !elsewhere[p.prog.Span(e.site.Node).File.Package] {
				add(r, e, inventory.Unlinked{Shadow: r.shadowOf(e.Kind)})
			}
		}
		orphans := slices.DeleteFunc(slices.Clone(p.prog.Local), func(pkg *load.Package) bool {
			return linked[pkg] || elsewhere[pkg] || !r.mayRegister(pkg)
		})
		with, err := r.linkedWith(orphans)
		if err != nil {
			return nil, err
		} else if with == nil {
			continue
		}
		for i, e := range slices.Concat(with.entries, with.unserved) {
			// One that would not be served even so is for whoever checks its folder.
			if pkg := with.registrant(e, orphans); pkg != nil && (i < len(with.entries) || slices.Contains(p.prog.Selected, pkg)) {
				add(with, e, inventory.Unlinked{Import: pkg.Path})
			}
		}
	}
	return append(found, p.unreached(found, linked, elsewhere)...), nil
}

func (r *reading) isComplete(k kind.Kind) bool {
	return r.serve != nil && r.halt == nil && !slices.ContainsFunc(r.doubts, func(d *doubt) bool { return d.kind == "" || d.kind == k })
}

func (r *reading) shadowOf(k kind.Kind) *inventory.Position {
	if method := r.shadows[k]; method != nil {
		at := position(method.Position())
		return &at
	}
	return nil
}

// linkedElsewhere returns the packages of the providers that were not selected,
// and those that only another build of a provider imports.
func (p *project) linkedElsewhere() map[*load.Package]bool {
	elsewhere, own := map[*load.Package]bool{}, map[*load.Package]bool{}
	var roots []*load.Package
	for _, r := range p.readings {
		for _, pkg := range r.linked {
			own[pkg] = true
		}
	}
	for pkg := range own {
		for _, file := range pkg.Variants {
			for _, imp := range file.Imports {
				if imported := p.localPackage(imp.Path); imported != nil && !own[imported] {
					roots = append(roots, imported)
				}
			}
		}
	}
	for _, pkg := range p.prog.Local {
		if !own[pkg] && p.isServer(pkg) && !slices.Contains(p.prog.Selected, pkg) {
			roots = append(roots, pkg)
		}
	}
	for _, root := range roots {
		linked, _ := p.prog.Link(root) // What is broken there is not this check's concern.
		for _, pkg := range linked {
			elsewhere[pkg] = elsewhere[pkg] || !own[pkg] || root.Name == "main"
		}
	}
	return elsewhere
}

// mayRegister reports whether importing a package could change what the provider serves.
func (r *reading) mayRegister(pkg *load.Package) bool {
	if pkg.Name == "main" || pkg.Err != nil {
		return false
	}
	for decl := range pkg.Decls {
		if decl.RunsAtStart() && r.plan.IsRequired(decl) && !isForTests(decl.File) {
			return true
		}
	}
	return false
}

// linkedWith reads the provider again as if it imported further packages. It
// returns nil if there are none that it could import.
func (r *reading) linkedWith(extra []*load.Package) (*reading, error) {
	roots := slices.DeleteFunc(slices.Clone(extra), func(pkg *load.Package) bool {
		_, err := r.prog.Link(pkg)
		return err != nil
	})
	if len(roots) == 0 || r.halt != nil {
		return nil, nil
	}
	linked, err := r.prog.Link(append(roots, r.main())...)
	if err != nil {
		return nil, err
	}
	linked = append(slices.DeleteFunc(linked, func(pkg *load.Package) bool { return pkg == r.main() }), r.main())
	with, err := r.read(linked, r.plan)
	if err != nil {
		// A package that nothing imports may well be half written.
		return nil, r.ctx.Err()
	}
	return with, nil
}

// registrant returns the one of some packages whose initialization made an entry, or nil.
func (r *reading) registrant(e *entry, packages []*load.Package) *load.Package {
	for _, step := range r.sites(e.origin) {
		if span := r.prog.Span(step.Node); span.Decl().RunsAtStart() && slices.Contains(packages, span.File.Package) {
			return span.File.Package
		}
	}
	return nil
}
