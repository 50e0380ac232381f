package rewrite

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// planFramework moves the framework provider's entries. With an error, it has made no edit.
func (m *migration) planFramework() error {
	if m.whyNoFramework != nil {
		return m.whyNoFramework
	}
	if len(m.registrationsOf(framework).inStyle(inventory.Plain, inventory.Joined, inventory.Mapreg)) == 0 {
		return nil
	}
	var w *wiring
	var err error
	if m.registryField() == "" {
		err = m.whyCannotEmbed()
	} else {
		w, err = m.findWiring()
	}
	if err != nil {
		return err
	}
	t := m.newTransfer(w.set(framework))
	if m.to == inventory.Initreg {
		t.closeIfUsedEarly(m.listRequests()...)
	}
	var methods []*listMethod
	for _, info := range kind.All() {
		if decl := m.listMethod(info.Kind); decl != nil {
			f, node := m.syntaxOf(decl)
			if f.isVariant() {
				return m.errorAt(f, node, "only some builds have this %s method; move it to a file that all have", decl.Name())
			}
			methods = append(methods, t.planMethod(info.Kind, decl))
		}
	}
	if w != nil {
		for _, method := range methods {
			method.apply(m.registryField(), false)
		}
		t.rewire(w)
	} else if slices.ContainsFunc(methods, func(method *listMethod) bool { return len(method.moves) > 0 }) {
		field := m.embedRegistry()
		for _, method := range methods {
			method.apply(field, true)
		}
		t.adopt(field)
	}
	return nil
}

// adopt has every construction of the provider pass through a new function that makes its registry.
func (t *transfer) adopt(field string) {
	f, method := t.syntaxOf(t.method(kind.Resource.Info().Method()))
	constructions, name := t.constructions(), "withRegistry"
	if slices.ContainsFunc(constructions, t.isOutside) {
		name = "WithRegistry"
	}
	name = f.folder.claim(name)
	for _, c := range constructions {
		t.wire(c, name)
	}
	parameter := edit.Fresh("p", func(name string) bool {
		return f.folder.Declares(name) || slices.ContainsFunc(f.Syntax.Imports, func(spec *ast.ImportSpec) bool { return spec.Name.String() == name })
	})
	registry := t.newRegistry(f, parameter) + t.wrapped.declaration(f)
	f.InsertAfter(method, fmt.Sprintf(`

// %[1]s gives a provider the registry that lists its types. Every new %[2]s needs it.
func %[1]s(%[3]s *%[2]s) *%[2]s {
%[4]s%[3]s.%[5]s = %[6]s
return %[3]s
}`, name, t.typ.Name(), parameter, t.takeOrphans(), field, registry))
}
