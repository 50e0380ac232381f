package unregistered

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// A shape is what the served types of one kind and SDK have in common, where a
// provider has an interface of its own and adapts that to the SDK's.
type shape struct {
	// sample is one of the entries, and decl its type.
	sample *ask.Entry
	decl   *load.Decl
	// methods are those that all the types declare.
	methods []string
}

// minShape is how many methods it takes to tell an implementation from other types.
const minShape = 3

// noteShape narrows the shape of an entry's kind and SDK by the entry's definition.
func (s *search) noteShape(e *ask.Entry, decl *load.Decl) {
	if decl.Tok != token.TYPE {
		return
	}
	methods := methodsOf(decl)
	i := slices.IndexFunc(s.shapes, func(sh *shape) bool { return sh.sample.Kind == e.Kind && sh.sample.SDK == e.SDK })
	if i < 0 && len(methods) >= minShape {
		s.shapes = append(s.shapes, &shape{e, decl, methods})
	} else if i >= 0 {
		// A type that shares less gets its methods by embedding.
		if common := s.shapes[i].shared(methods); len(common) >= minShape {
			s.shapes[i].methods = common
		}
	}
}

func (sh *shape) shared(methods []string) []string {
	return slices.DeleteFunc(slices.Clone(sh.methods), func(name string) bool { return !slices.Contains(methods, name) })
}

func methodsOf(decl *load.Decl) []string {
	var names []string
	for _, method := range decl.File.Package.Methods(decl.Name()) {
		names = append(names, method.Name())
	}
	return names
}

// findHomemade reports the types that have the shape of served ones and a name, and are not used.
func (s *search) findHomemade(types []*load.Decl) {
	shapes := slices.DeleteFunc(s.shapes, func(sh *shape) bool { return s.kindOfType(sh.decl) != "" })
	if len(shapes) == 0 {
		return
	}
	var whole []*load.Decl
	fits := map[*load.Decl]*shape{}
	for _, decl := range types {
		// Half a resource has all that a data source has, and yet is none.
		methods := methodsOf(decl)
		best := slices.MaxFunc(shapes, func(a, b *shape) int {
			return cmp.Or(len(a.shared(methods))-len(b.shared(methods)), len(b.methods)-len(a.methods))
		})
		if len(best.shared(methods)) == len(best.methods) && s.unserved[decl] == "" {
			s.unserved[decl], fits[decl], whole = best.sample.Kind, best, append(whole, decl)
		}
	}
	for _, decl := range whole {
		sh := fits[decl]
		if s.isUsed(decl, sh.sample.Kind, true) {
			continue
		}
		// The method that names the sample names this type too.
		for _, method := range sh.methods {
			if s.nameBy(sh.sample, sh.decl, method) != sh.sample.Name {
				continue
			} else if name := s.nameBy(sh.sample, decl, method); name != "" {
				s.report(sh.sample.Kind, sh.sample.SDK, name, decl, inventory.Note{})
			}
		}
	}
}

// nameBy returns the name that a method gives on a type's zero value, or nothing.
func (s *search) nameBy(like *ask.Entry, decl *load.Decl, method string) (name string) {
	s.evaluate(decl, func(r *ask.Reading) {
		instance := r.Machine.New(decl.File.Package.Path, decl.Name())
		fn := r.Machine.Member(instance, method)
		if params, results := r.Machine.Signature(r.Machine.TypeOf(fn)); len(params) == 0 && len(results) == 1 && results[0].Name == "string" {
			name, _ = eval.AsString(r.Machine.Call(fn))
		} else if method == "Metadata" && like.SDK == inventory.Framework {
			name = s.examine(r, like.Kind.Info(), instance).Name
		}
	})
	return name
}
