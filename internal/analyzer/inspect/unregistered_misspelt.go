package inspect

import (
	"bytes"
	"go/ast"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// findMisspelt reports what is listed only by provider methods that nothing
// calls, because their name or their signature is not the framework's.
func (s *survey) findMisspelt(r *reading) {
	for _, provider := range r.providers {
		t := r.m.TypeOf(provider).Base()
		if t == nil || t.Decl == nil {
			continue
		}
		for _, method := range t.Decl.File.Package.Methods(t.Name) {
			info, isList := s.kindOfList(method)
			if !isList || s.isCalled(method, info) {
				continue
			}
			var lost []*entry
			var note *inventory.Note
			_, _ = r.m.Do(func() {
				// Beside a method that the framework does call, another is only dead code.
				if asked := r.isAsked(provider, info); !asked {
					note = &inventory.Note{Message: method.Name(), Position: position(method.Position())}
				} else if method.Name() == info.Method() {
					return
				}
				lost = r.listedBy(r.m.Member(provider, method.Name()), info)
			})
			lost = slices.DeleteFunc(lost, func(e *entry) bool { return s.names[e.identity()] })
			r.findDefinitions(lost)
			for _, e := range lost {
				decls := r.declarations(e)
				if i := slices.IndexFunc(decls, func(d *load.Decl) bool { return position(d.Position()) == e.Definition }); i >= 0 {
					s.report(e.Kind, inventory.Framework, e.Name, decls[i], note)
				}
			}
		}
	}
}

// kindOfList returns the kind that a method is named for, or else whose instances or factories it returns.
func (s *survey) kindOfList(method *load.Decl) (kind.Info, bool) {
	list, ok := firstResult(method).(*ast.ArrayType)
	if !ok {
		return kind.Info{}, false
	}
	element := list.Elt
	if factory, ok := element.(*ast.FuncType); ok && factory.Results.NumFields() > 0 {
		element = factory.Results.List[0].Type
	}
	if i := slices.IndexFunc(kinds, func(info kind.Info) bool { return method.Name() == info.Method() }); i >= 0 {
		return kinds[i], true
	}
	return s.kindOfInterface(method.File, element)
}

// isCalled reports whether the provider's package may call one of its methods. A
// name such as Action is common, so outside the provider's methods it takes a call.
func (s *survey) isCalled(method *load.Decl, info kind.Info) bool {
	var interfaces []load.Span
	if method.Name() == info.Interface {
		interfaces = s.prog.Mentions(frameworkPath+info.Package, info.Interface)
	}
	for user := range method.File.Package.Decls {
		if user.File.MayMention(method.Name()) && slices.ContainsFunc(user.Find(method.Name()), func(name load.Span) bool {
			isCall := bytes.HasPrefix(name.File.Src[name.End:], []byte("("))
			return name.IsSelected() && (isCall || user.Receiver == method.Receiver && !slices.Contains(interfaces, name))
		}) {
			return true
		}
	}
	return false
}

// isAsked reports whether the framework asks a provider for a kind. One that is
// served by value lacks the methods of its pointer.
func (r *reading) isAsked(provider eval.Value, info kind.Info) bool {
	method := r.m.Method(provider, info.Method())
	fn, known := method.(*eval.Func)
	return method != nil && (!known || !isOptional(info.Kind) || r.listsFactories(fn, info))
}

// listedBy returns what a method certainly lists, as factories or as instances.
func (r *reading) listedBy(method eval.Value, info kind.Info) []*entry {
	var entries []*entry
	elements, _ := r.m.Elements(r.callBlindly(method))
	for _, element := range elements {
		instance := element.Value
		if _, isFactory := instance.(*eval.Func); isFactory {
			instance = r.callBlindly(instance)
		}
		if e := r.examine(info, instance).entry; element.Condition == nil {
			e.factory = element.Value
			entries = append(entries, &e)
		}
	}
	return entries
}
