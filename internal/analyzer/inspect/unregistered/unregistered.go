// Package unregistered finds the finished implementations that nothing serves.
//
// That the lists lack an implementation is not enough, since it may be a part of
// another, or be behind a feature flag. So the search follows the mentions of
// each, and reports those from which no way leads to a provider.
package unregistered

import (
	"bytes"
	"cmp"
	"context"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/find"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/place"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/source"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/typename"
)

// A search gathers the unregistered implementations of one project.
type search struct {
	*find.Project
	// served has each declaration that a served entry is made of and, unless it
	// is a mere part, the kinds that it implements. names has the served names.
	served map[*load.Decl][]kind.Kind
	names  map[inventory.Key]bool
	// prefixes has the first word of each served name.
	prefixes map[string]bool
	// unserved has the kind of each other type or function that is a whole implementation.
	unserved map[*load.Decl]kind.Kind
	// elsewhere are the packages of other providers and of other builds.
	elsewhere map[*load.Package]bool
	// variants are the files of other builds, apart from those for tests.
	variants []*load.File

	shapes     []*shape
	mentioners map[*load.Decl][]*load.Decl
	found      map[inventory.Implementation]bool
}

// Find returns the finished implementations that nothing serves, other
// than the unlinked ones. It evaluates further, and so changes the readings' values.
func Find(ctx context.Context, p *find.Project, unlinked []inventory.Unlinked) ([]inventory.Implementation, error) {
	s := &search{
		Project: p, served: map[*load.Decl][]kind.Kind{}, names: map[inventory.Key]bool{}, unserved: map[*load.Decl]kind.Kind{},
		elsewhere: p.LinkedElsewhere(), mentioners: map[*load.Decl][]*load.Decl{},
		prefixes: map[string]bool{}, found: map[inventory.Implementation]bool{},
	}
	complete := map[kind.Kind]bool{}
	for _, info := range kind.All() {
		complete[info.Kind] = !slices.ContainsFunc(p.Readings, func(r *ask.Reading) bool { return !r.IsComplete(info.Kind) })
	}
	for _, r := range p.Readings {
		for _, e := range r.Entries {
			s.noteServed(r, e)
		}
	}
	for _, pkg := range p.Prog.Local {
		s.variants = append(s.variants, slices.DeleteFunc(slices.Clone(pkg.Variants), source.ImportsTestLibrary)...)
	}
	reported := map[inventory.Position]bool{}
	for _, u := range unlinked {
		reported[u.Definition] = true
		s.names[u.Key()] = true
	}
	for _, r := range p.Readings {
		s.findMisspelt(r)
	}
	var types, functions []*load.Decl
	for _, decl := range s.candidates() {
		if decl.Tok == token.TYPE {
			types = append(types, decl)
		} else {
			functions = append(functions, decl)
		}
	}
	s.findSDK(ctx, functions)
	s.findFramework(types, functions)
	s.findHomemade(types)

	found := slices.DeleteFunc(slices.Collect(maps.Keys(s.found)), func(impl inventory.Implementation) bool {
		return !complete[impl.Kind] || reported[impl.Position]
	})
	slices.SortFunc(found, func(a, b inventory.Implementation) int {
		return cmp.Or(a.Position.Compare(b.Position), strings.Compare(a.Name, b.Name), kind.Compare(a.Kind, b.Kind), a.Misspelt.Position.Compare(b.Misspelt.Position))
	})
	return found, ctx.Err()
}

func (s *search) noteServed(r *ask.Reading, e *ask.Entry) {
	s.names[e.Key()], s.prefixes[typename.Prefix(e.Name)] = true, true
	for _, decl := range place.Declarations(r, e) {
		serves, defines := s.served[decl], source.Position(decl.Position()) == e.Definition
		if defines {
			s.noteShape(e, decl)
		}
		if !slices.Contains(serves, e.Kind) && (defines || slices.Index(e.Types, decl) == 0) {
			serves = append(serves, e.Kind)
		}
		s.served[decl] = serves
	}
}

func (s *search) report(k kind.Kind, sdk inventory.SDK, name string, decl *load.Decl, misspelt inventory.Note) {
	impl := inventory.Implementation{Kind: k, SDK: sdk, Name: name, GoName: decl.Name(), Position: source.Position(decl.Position()), Misspelt: misspelt}
	s.found[impl] = true
}

// candidates returns the declarations that serve nothing and, by their text, may be implementations.
func (s *search) candidates() []*load.Decl {
	var decls []*load.Decl
	for _, pkg := range s.Prog.Local {
		linked := s.ReadingOf(pkg) != nil
		if pkg.Err != nil || !linked && (!slices.Contains(s.Prog.Selected, pkg) || pkg.Name == "main" || source.IsTestHelper(pkg)) {
			continue
		}
		for _, file := range pkg.Files {
			if source.IsForTests(file) {
				continue
			}
			for _, decl := range file.Decls {
				if _, served := s.served[decl]; !served && mayImplement(decl) {
					decls = append(decls, decl)
				}
			}
		}
	}
	return decls
}

// mayImplement reports whether a declaration is a type with methods, a function
// whose result is named like a kind, or a variable that mentions a resource.
func mayImplement(decl *load.Decl) bool {
	head, _, _ := bytes.Cut(decl.Text(), []byte("{"))
	switch {
	case decl.Receiver != "" || decl.Name() == "_" || decl.Tok == token.CONST:
		return false
	case decl.Tok == token.TYPE:
		return len(decl.File.Package.Methods(decl.Name())) > 0
	case decl.Tok == token.VAR:
		return bytes.HasSuffix(bytes.TrimSpace(head), []byte("Resource"))
	}
	_, results, _ := bytes.Cut(head, []byte(")"))
	return slices.ContainsFunc(kinds, func(info kind.Info) bool { return bytes.Contains(results, []byte(info.Interface)) })
}

var kinds = kind.All()

// evaluate runs f on the machine of the provider that a declaration is nearest to.
// Code that nothing uses may well be broken, and then f is cut short.
func (s *search) evaluate(decl *load.Decl, f func(*ask.Reading)) {
	r := cmp.Or(s.ReadingOf(decl.File.Package), s.Readings[0])
	_, _ = r.Machine.Do(func() { f(r) })
}

// resultOf returns the type of a function's first result, or nil.
func (s *search) resultOf(decl *load.Decl) (t *eval.Type) {
	if decl.Tok == token.FUNC {
		s.evaluate(decl, func(r *ask.Reading) {
			if results := r.Machine.ResultTypes(decl); len(results) > 0 {
				t = results[0]
			}
		})
	}
	return t
}
