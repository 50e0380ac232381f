package unregistered

import (
	"bytes"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/place"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/source"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// findMisspelt reports what is listed only by provider methods that nothing
// calls, because their name or their signature is not the framework's.
func (s *search) findMisspelt(r *ask.Reading) {
	for _, server := range r.Servers {
		provider := server.Value
		t := r.Machine.TypeOf(provider).Base()
		if server.SDK != inventory.Framework || t == nil || t.Decl == nil {
			continue
		}
		for _, method := range t.Decl.File.Package.Methods(t.Name) {
			info, isList := s.kindOfList(method)
			if !isList || s.isCalled(method, info) {
				continue
			}
			var lost []*ask.Entry
			var note inventory.Note
			_, _ = r.Machine.Do(func() {
				// Beside a method that the framework does call, another is only dead code.
				if r.ListMethod(provider, info) == nil {
					note = inventory.Note{Message: method.Name(), Position: source.Position(method.Position())}
				} else if method.Name() == info.Method() {
					return
				}
				lost = s.listedBy(r, r.Machine.Member(provider, method.Name()), info)
			})
			lost = slices.DeleteFunc(lost, func(e *ask.Entry) bool { return s.names[e.Key()] })
			place.Definitions(r, lost)
			for _, e := range lost {
				decls := place.Declarations(r, e)
				if i := slices.IndexFunc(decls, func(d *load.Decl) bool { return source.Position(d.Position()) == e.Definition }); i >= 0 {
					s.report(e.Kind, inventory.Framework, e.Name, decls[i], note)
				}
			}
		}
	}
}

// kindOfList returns the kind that a method is named for, or else whose instances or factories it returns.
func (s *search) kindOfList(method *load.Decl) (kind.Info, bool) {
	list := s.resultOf(method)
	if list.Elem() == nil || list.IsMap() || list.Base() != list {
		return kind.Info{}, false
	}
	element := list.Elem()
	s.evaluate(method, func(r *ask.Reading) {
		if _, made := r.Machine.Signature(element); len(made) > 0 {
			element = made[0]
		}
	})
	if i := slices.IndexFunc(kinds, func(info kind.Info) bool { return method.Name() == info.Method() }); i >= 0 {
		return kinds[i], true
	}
	return sdks.KindOf(element.Base())
}

// isCalled reports whether the provider's package may call one of its methods. A
// name such as Action is common, so outside the provider's methods it takes a call.
func (s *search) isCalled(method *load.Decl, info kind.Info) bool {
	var interfaces []load.Span
	if method.Name() == info.Interface {
		interfaces = s.Prog.Mentions(sdks.Framework+info.Package, info.Interface)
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

// listedBy returns what a method certainly lists, as factories or as instances.
func (s *search) listedBy(r *ask.Reading, method eval.Value, info kind.Info) []*ask.Entry {
	var entries []*ask.Entry
	elements, _ := r.Machine.Elements(r.CallWithUnknowns(method))
	for _, element := range elements {
		instance := element.Value
		if _, isFactory := instance.(*eval.Func); isFactory {
			instance = r.CallWithUnknowns(instance)
		}
		if e := s.examine(r, info, instance).Entry; element.Condition == nil {
			e.Factory = element.Value
			entries = append(entries, &e)
		}
	}
	return entries
}
