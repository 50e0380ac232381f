package unlinked

import (
	"bytes"
	"cmp"
	"context"
	"go/token"
	"path"
	"slices"
	"sync"

	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/place"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/source"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// findUnreached adds the tfreg registrations that evaluation never came to because
// nothing leads to them: a function that is not called, or a map that is not used.
// One that is only behind a condition is not among them.
func (s *search) findUnreached(ctx context.Context) {
	known := sync.OnceValue(s.knownPositions)
	for _, pkg := range s.Prog.Selected {
		isLinked := s.ReadingOf(pkg) != nil
		if !usesTfreg(pkg) || s.elsewhere[pkg] || pkg.Err != nil || !isLinked && (pkg.Name == "main" || source.IsTestHelper(pkg)) {
			continue
		}
		var unreached []*load.Decl
		for decl := range pkg.Decls {
			hasRun := isLinked && decl.Tok == token.FUNC && decl.RunsAtStart()
			if !hasRun && mayRegister(decl) && !s.isReached(decl) {
				unreached = append(unreached, decl)
			}
		}
		for _, e := range s.registrationsOf(ctx, pkg, unreached) {
			decl := s.Prog.Span(e.Site.Node).Decl()
			if known()[e.Position] {
				continue
			}
			known()[e.Position] = true
			u := inventory.Unlinked{Registration: e.Registration, Unused: decl.Name()}
			if !isLinked && decl.Name() == "init" {
				u.Import, u.Further, u.Unused = pkg.Path, true, ""
			}
			s.found = append(s.found, u)
		}
	}
}

// knownPositions returns the positions of the registrations that are served or already found.
func (s *search) knownPositions() map[inventory.Position]bool {
	known := map[inventory.Position]bool{}
	for _, u := range s.found {
		known[u.Position] = true
	}
	for _, r := range s.Readings {
		for _, e := range r.Entries {
			known[e.Position] = true
		}
	}
	return known
}

func isStyle(importPath string) bool {
	return slices.Contains(sdks.InitStyles, importPath) || slices.Contains(sdks.MapStyles, importPath)
}

func usesTfreg(pkg *load.Package) bool { return slices.ContainsFunc(pkg.Imports, isStyle) }

// mayRegister reports whether, by its text, a function or a variable may call a Register method or hold a map of tfreg's.
func mayRegister(decl *load.Decl) bool {
	return (decl.Tok == token.FUNC || decl.Tok == token.VAR) && slices.ContainsFunc(decl.File.Imports, func(imp load.Import) bool {
		if slices.Contains(sdks.MapStyles, imp.Path) {
			return imp.Name == "." || len(decl.Find(cmp.Or(imp.Name, path.Base(imp.Path)))) > 0
		}
		return isStyle(imp.Path) && bytes.Contains(decl.Text(), []byte("Register"))
	})
}

// registrationsOf evaluates some declarations of a package, apart from
// any provider, and returns the named registrations that are written in them.
func (s *search) registrationsOf(ctx context.Context, pkg *load.Package, decls []*load.Decl) []*ask.Entry {
	if len(decls) == 0 {
		return nil
	}
	r := s.Unstarted(ctx, []*load.Package{pkg}, s.Readings[0].Plan)
	isAsked := map[*load.Decl]bool{}
	// Code that nothing uses may well be broken, and then its evaluation is cut short.
	for _, decl := range decls {
		isAsked[decl] = true
		_, _ = r.Machine.Do(func() { r.RegisterMaps(r.Evaluate(decl)) })
	}
	_, _ = r.Machine.Do(func() { place.Entries(r) })
	return slices.DeleteFunc(r.Unserved, func(e *ask.Entry) bool {
		return e.Name == "" || e.Site == nil || !isAsked[s.Prog.Span(e.Site.Node).Decl()]
	})
}

// isReached reports whether a provider's start, in this build or another, may lead to a declaration.
func (s *search) isReached(decl *load.Decl) bool {
	for from := range s.Prog.Reach([]load.Span{decl.Span}) {
		pkg, name := from.File.Package, from.Name()
		starts := from.Receiver == "" && (name == "main" || name == "init" || name == "_" && from.RunsAtStart())
		if starts && s.ReadingOf(pkg) != nil || s.elsewhere[pkg] || source.IsForTests(from.File) {
			return true
		}
		for _, other := range s.Prog.Local {
			if slices.ContainsFunc(other.Variants, func(file *load.File) bool { return file.MayMention(name) }) {
				return true
			}
		}
	}
	return false
}
