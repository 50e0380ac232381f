// Package hidden finds the optional methods that an implementation has and the framework cannot see.
package hidden

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/source"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A role is one of the framework's interfaces.
type role struct {
	// work is the method that does its job. What passes that call on to a part of itself is a wrapper of that part.
	work string
	// optional are the methods that the framework looks for by type assertion.
	optional []string
}

// workMethods has the main method of each kind that has optional ones.
var workMethods = map[kind.Kind]string{
	kind.Resource: "Create", kind.DataSource: "Read", kind.EphemeralResource: "Open",
	kind.ListResource: "List", kind.Action: "Invoke", kind.StateStore: "Read",
}

// Find returns the hidden methods of a reading's framework providers and of their types.
func Find(r *ask.Reading) (found []inventory.Hidden, err error) {
	roles := map[kind.Kind]role{}
	for k, work := range workMethods {
		roles[k] = role{work, optionalMethods(r, k.Info().Package, k.Info().Interface)}
	}
	_, err = r.Machine.Do(func() {
		for _, e := range r.Entries {
			if e.SDK == inventory.Framework && e.Instance != nil && e.AliasOf == "" {
				found = append(found, roles[e.Kind].hiddenIn(r, e.Instance, inventory.Hidden{Key: e.Key(), Position: e.Position})...)
			}
		}
		provider := role{"Configure", optionalMethods(r, "provider", "Provider")}
		for _, server := range r.Servers {
			if server.SDK == inventory.Framework {
				found = append(found, provider.hiddenIn(r, server.Value, inventory.Hidden{Position: r.ServePosition()})...)
			}
		}
	})
	return found, err
}

// optionalMethods returns what interfaces such as ResourceWithImportState add to one of a framework package.
func optionalMethods(r *ask.Reading, pkg, base string) (names []string) {
	for decl := range r.Prog.Package(sdks.Framework + pkg).Decls {
		if !strings.HasPrefix(decl.Name(), base+"With") {
			continue
		}
		syntax, _ := decl.Syntax() // A model compiles.
		for _, method := range syntax.(*ast.GenDecl).Specs[0].(*ast.TypeSpec).Type.(*ast.InterfaceType).Methods.List {
			if len(method.Names) > 0 {
				names = append(names, method.Names[0].Name)
			}
		}
	}
	return names
}

// maxWrappers is how many wrappers around one implementation are looked through.
const maxWrappers = 8

// hiddenIn returns what is hidden in a served value, with the key and the position of template.
func (ro role) hiddenIn(r *ask.Reading, served eval.Value, template inventory.Hidden) (found []inventory.Hidden) {
	m := r.Machine
	missing := slices.DeleteFunc(slices.Clone(ro.optional), func(name string) bool { return m.Method(served, name) != nil })
	outermost := m.TypeOf(served).Base()
	for v, depth := served, 0; v != nil && depth < maxWrappers && len(missing) > 0; v, depth = ro.wrapped(r, v), depth+1 {
		t := m.TypeOf(v).Base()
		if t == nil || outermost == nil {
			break
		}
		h := template
		h.GoName = t.Name
		missing = slices.DeleteFunc(missing, func(name string) bool {
			method, ok := m.Member(v, name).(*eval.Func)
			if ok && isForFramework(r, method) && !isListMethod(name, depth) {
				h.Methods = append(h.Methods, inventory.Note{Message: name, Position: source.Position(method.Decl.Position())})
			}
			return ok || t.Decl != nil && slices.ContainsFunc(t.Decl.File.Package.Methods(t.Name), selects(name))
		})
		if depth > 0 && outermost.Decl != nil {
			h.Wrapper = inventory.GoType{Package: outermost.Package, Name: outermost.Name, Position: source.Position(outermost.Decl.Position())}
		} else if depth > 0 {
			h.Wrapper = inventory.GoType{Name: "a struct", Position: h.Position}
		}
		if len(h.Methods) > 0 {
			found = append(found, h)
		}
	}
	return found
}

// isListMethod reports whether a method of the served provider itself lists a kind. The rule unregistered reports what those lose.
func isListMethod(name string, depth int) bool {
	return depth == 0 && slices.ContainsFunc(kind.All(), func(info kind.Info) bool { return info.Method() == name })
}

// wrapped returns the part of v to which it passes its work, or nil.
func (ro role) wrapped(r *ask.Reading, v eval.Value) eval.Value {
	outer, ok := r.Machine.Member(v, ro.work).(*eval.Func)
	if !ok || outer.Decl == nil {
		return nil
	}
	for _, field := range r.Machine.Fields(v) {
		inner, ok := r.Machine.Member(field, ro.work).(*eval.Func)
		if ok && isForFramework(r, inner) && (inner.IsSameCode(outer) || ro.passesWork(outer.Decl)) && r.Machine.Member(field, "Metadata") != nil {
			return field
		}
	}
	return nil
}

// passesWork reports whether a work method calls one of its own name, itself or through another method of its type.
func (ro role) passesWork(work *load.Decl) bool {
	return slices.ContainsFunc(work.File.Package.Methods(work.Receiver), func(method *load.Decl) bool {
		return (method == work || selects(method.Name())(work)) && selects(ro.work)(method)
	})
}

// selects returns a test of whether a function's text selects a member of some name.
func selects(name string) func(*load.Decl) bool {
	return func(decl *load.Decl) bool {
		return decl.File.MayMention(name) && slices.ContainsFunc(decl.Find(name), load.Span.IsSelected)
	}
}

// isForFramework reports whether a method has the shape of the framework's: it takes a
// context and returns a collection, or it takes a context, a request and a response.
func isForFramework(r *ask.Reading, method *eval.Func) bool {
	if method.Decl == nil {
		return false
	}
	params, results := r.Machine.Signature(r.Machine.TypeOf(method))
	switch {
	case len(params) == 0 || !params[0].Is("context", "Context"):
		return false
	case len(params) == 1:
		return len(results) == 1 && results[0].Elem() != nil
	}
	return len(params) == 3 && strings.HasPrefix(params[1].Package, sdks.Framework)
}
