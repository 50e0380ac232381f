// Package unlinked finds the registrations that reach no provider.
package unlinked

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/find"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/source"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// A search gathers the unlinked registrations of one project.
type search struct {
	*find.Project
	// elsewhere are the packages of other providers and of other builds.
	elsewhere map[*load.Package]bool
	// accounted returns the registrations that are served or already found.
	accounted func() map[ask.Mark]bool
	found     []inventory.Unlinked
}

// Find returns the registrations that no provider serves.
func Find(ctx context.Context, project *find.Project) ([]inventory.Unlinked, error) {
	s := &search{Project: project, elsewhere: project.LinkedElsewhere()}
	s.accounted = sync.OnceValue(s.served)
	unimported := slices.DeleteFunc(slices.Clone(s.Prog.Local), func(pkg *load.Package) bool {
		return s.ReadingOf(pkg) != nil || s.elsewhere[pkg]
	})
	for _, r := range s.Readings {
		if err := s.findUnserved(ctx, r); err != nil {
			return nil, err
		}
		if err := s.findUnimported(ctx, r, unimported); err != nil {
			return nil, err
		}
	}
	s.findUnreached(ctx)
	return s.found, nil
}

func (s *search) served() map[ask.Mark]bool {
	marks := map[ask.Mark]bool{}
	for _, r := range s.Readings {
		for _, e := range r.Entries {
			marks[r.MarkOf(e)] = true
		}
	}
	return marks
}

func (s *search) add(r *ask.Reading, e *ask.Entry, u inventory.Unlinked) {
	if mark := r.MarkOf(e); !s.accounted()[mark] {
		s.accounted()[mark], u.Registration = true, e.Registration
		s.found = append(s.found, u)
	}
}

// findUnserved adds the registrations that a provider made as it started, and left out of its lists.
func (s *search) findUnserved(ctx context.Context, r *ask.Reading) error {
	if len(r.Unserved) == 0 {
		return nil
	}
	optional, err := s.ServedInOtherBuilds(ctx, r)
	if err != nil {
		return err
	}
	maps.Copy(s.accounted(), optional)
	for _, e := range r.Unserved {
		// What an incomplete list lacks may yet be served.
		if !r.IsComplete(e.Kind) || e.Site == nil || s.elsewhere[s.Prog.Span(e.Site.Node).File.Package] {
			continue
		}
		var u inventory.Unlinked
		if method := r.Shadows[e.Kind]; method != nil {
			at := source.Position(method.Position())
			u.Shadow = &at
		}
		s.add(r, e, u)
	}
	return nil
}

// findUnimported reads a provider again as if it imported the packages that may
// register and that nothing imports, and adds what they register.
func (s *search) findUnimported(ctx context.Context, r *ask.Reading, unimported []*load.Package) error {
	var roots []*load.Package
	for _, pkg := range unimported {
		if r.MayRegister(pkg) {
			if _, err := s.Prog.Link(pkg); err == nil {
				roots = append(roots, pkg)
			}
		}
	}
	if len(roots) == 0 || r.Halt != nil {
		return nil
	}
	linked, err := s.Prog.Link(append(slices.Clip(roots), r.Main())...)
	if err != nil {
		return err
	}
	linked = append(slices.DeleteFunc(linked, func(pkg *load.Package) bool { return pkg == r.Main() }), r.Main())
	with, err := s.ReadAndPlace(ctx, linked, r.Plan)
	if err != nil {
		// A package that nothing imports may well be half written.
		return ctx.Err()
	}
	for i, e := range slices.Concat(with.Entries, with.Unserved) {
		// One that would not be served even so is for whoever checks its folder.
		if pkg := registrant(with, e, roots); pkg != nil && (i < len(with.Entries) || slices.Contains(s.Prog.Selected, pkg)) {
			s.add(with, e, inventory.Unlinked{Import: pkg.Path})
		}
	}
	return nil
}

// registrant returns the one of some packages whose initialization made an entry, or nil.
func registrant(r *ask.Reading, e *ask.Entry, packages []*load.Package) *load.Package {
	for _, step := range r.OwnSteps(e.Origin) {
		if span := r.Prog.Span(step.Node); span.Decl().RunsAtStart() && slices.Contains(packages, span.File.Package) {
			return span.File.Package
		}
	}
	return nil
}
