package inspect

import (
	"bytes"
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A survey is a search for the implementations that nothing serves.
//
// That the lists lack an implementation is not enough, since it may be a part of
// another, or be behind a feature flag. So the survey follows the mentions of
// each, and reports those from which no way leads to a provider.
type survey struct {
	*project
	// served has each declaration that a served entry is made of and, unless it
	// is a mere part, the kinds that it implements. names has the served names.
	served map[*load.Decl][]kind.Kind
	names  map[identity]bool
	// unserved has the kind of each other type or function that is a whole implementation.
	unserved map[*load.Decl]kind.Kind
	// elsewhere are the packages of other providers and of other builds.
	elsewhere map[*load.Package]bool
	// variants are the files of other builds, apart from those for tests.
	variants []*load.File

	shapes     []*shape
	mentioners map[*load.Decl][]*load.Decl
	found      []inventory.Implementation
}

// unregistered returns the finished implementations that nothing serves, other
// than the unlinked ones. It evaluates further, so the readings must be used first.
func (p *project) unregistered(unlinked []inventory.Unlinked) ([]inventory.Implementation, error) {
	s := &survey{
		project: p, served: map[*load.Decl][]kind.Kind{}, names: map[identity]bool{}, unserved: map[*load.Decl]kind.Kind{},
		elsewhere: p.linkedElsewhere(), mentioners: map[*load.Decl][]*load.Decl{},
	}
	complete := map[kind.Kind]bool{}
	for _, info := range kind.All() {
		complete[info.Kind] = !slices.ContainsFunc(p.readings, func(r *reading) bool { return !r.isComplete(info.Kind) })
	}
	for _, r := range p.readings {
		for _, e := range r.entries {
			s.noteServed(r, e)
		}
	}
	for _, pkg := range p.prog.Local {
		s.variants = append(s.variants, slices.DeleteFunc(slices.Clone(pkg.Variants), importsTestLibrary)...)
	}
	for _, u := range unlinked {
		s.names[identity{u.Kind, u.Name}] = true
	}
	for _, r := range p.readings {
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
	s.findSDK(functions)
	s.findFramework(types, functions)
	s.findHomemade(types)

	found := slices.DeleteFunc(s.found, func(impl inventory.Implementation) bool {
		return !complete[impl.Kind] || slices.ContainsFunc(unlinked, func(u inventory.Unlinked) bool { return u.Definition == impl.Position })
	})
	slices.SortStableFunc(found, func(a, b inventory.Implementation) int {
		return cmp.Or(a.Position.Compare(b.Position), strings.Compare(a.Name, b.Name))
	})
	return found, p.ctx.Err()
}

func (s *survey) noteServed(r *reading, e *entry) {
	s.names[e.identity()] = true
	for _, decl := range r.declarations(e) {
		serves, defines := s.served[decl], position(decl.Position()) == e.Definition
		if defines {
			s.noteShape(e, decl)
		}
		if !slices.Contains(serves, e.Kind) && (defines || slices.Index(e.types, decl) == 0) {
			serves = append(serves, e.Kind)
		}
		s.served[decl] = serves
	}
}

func (s *survey) report(k kind.Kind, sdk inventory.SDK, name string, decl *load.Decl, misspelt *inventory.Note) {
	impl := inventory.Implementation{Kind: k, SDK: sdk, Name: name, GoName: decl.Name(), Position: position(decl.Position()), Misspelt: misspelt}
	if !slices.Contains(s.found, impl) {
		s.found = append(s.found, impl)
	}
}

// candidates returns the declarations that serve nothing and, by their text, may be implementations.
func (s *survey) candidates() []*load.Decl {
	var decls []*load.Decl
	for _, pkg := range s.prog.Local {
		linked := s.readingOf(pkg) != nil
		if pkg.Err != nil || !linked && (!slices.Contains(s.prog.Selected, pkg) || pkg.Name == "main" || isTestHelper(pkg)) {
			continue
		}
		for _, file := range pkg.Files {
			if isForTests(file) {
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

// readingOf returns the first reading that links a package, or nil.
func (p *project) readingOf(pkg *load.Package) *reading {
	for _, r := range p.readings {
		if slices.Contains(r.linked, pkg) {
			return r
		}
	}
	return nil
}
