package inspect

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// findFramework reports the framework types, and the constructors of shared ones, that are not used.
func (s *survey) findFramework(types, functions []*load.Decl) {
	var whole []*load.Decl
	for _, decl := range types {
		if k := s.kindOfType(decl); k != "" {
			s.unserved[decl], whole = k, append(whole, decl)
		}
	}
	unused := slices.DeleteFunc(whole, func(decl *load.Decl) bool { return s.isUsed(decl, s.unserved[decl], true) })
	built := map[*load.Decl]bool{}
	for _, constructor := range functions {
		info, ok := s.kindOfInterface(constructor.File, firstResult(constructor))
		if !ok || s.isUsed(constructor, info.Kind, false) {
			continue
		}
		impl := s.build(info, constructor)
		if j := slices.IndexFunc(impl.types, func(t *load.Decl) bool { return slices.Contains(unused, t) }); j >= 0 && impl.finished {
			built[impl.types[j]] = true
			s.report(impl.Kind, inventory.Framework, impl.Name, impl.types[j], nil)
		} else if impl.Name != "" && !s.names[impl.identity()] {
			s.report(impl.Kind, inventory.Framework, impl.Name, constructor, nil)
		}
	}
	for _, decl := range unused {
		if built[decl] {
			continue
		}
		// Its own constructor may be what gives it a name.
		makers := slices.DeleteFunc(slices.Clone(s.mentionersOf(decl)), func(user *load.Decl) bool {
			importPath, name := s.resolve(user.File, firstResult(user))
			return importPath != decl.File.Package.Path || name != decl.Name()
		})
		if impl := s.build(s.unserved[decl].Info(), append(makers, decl)[0]); impl.finished {
			s.report(impl.Kind, inventory.Framework, impl.Name, decl, nil)
		}
	}
}

// kindOfInterface returns the kind whose interface a type is, or one that extends it, as ResourceWithConfigure does.
func (p *project) kindOfInterface(file *load.File, t ast.Expr) (kind.Info, bool) {
	importPath, name := p.resolve(file, t)
	for _, info := range kinds {
		if importPath == frameworkPath+info.Package && (name == info.Interface || strings.HasPrefix(name, info.Interface+"With")) {
			return info, true
		}
	}
	return kind.Info{}, false
}

// kindOfType returns the kind whose interface a type implements, or nothing. Methods
// that it has only through an embedded interface, as a wrapper does, do not count.
func (s *survey) kindOfType(decl *load.Decl) (k kind.Kind) {
	if !slices.ContainsFunc(decl.File.Package.Methods(decl.Name()), takesRequest) {
		return ""
	}
	s.evaluate(decl, func(r *reading) {
		instance := r.m.New(decl.File.Package.Path, decl.Name())
		for _, info := range kinds {
			// A list resource may embed the resource that it lists, and comes later.
			if r.implements(instance, info) {
				k = info.Kind
			}
		}
	})
	return k
}

// takesRequest reports whether, by its text, a method may be one that the framework calls.
func takesRequest(method *load.Decl) bool {
	head, _, _ := bytes.Cut(method.Text(), []byte("{"))
	return bytes.Contains(head, []byte(method.Name()+"Request"))
}

func (r *reading) implements(instance eval.Value, info kind.Info) bool {
	takesOwnRequest := false
	model := specsOf(r.prog.Package(frameworkPath + info.Package).Lookup(info.Interface))[0].(*ast.TypeSpec)
	for _, required := range model.Type.(*ast.InterfaceType).Methods.List {
		switch method := r.m.Method(instance, required.Names[0].Name).(type) {
		case *eval.Unknown: // It may come from an embedded type of a dependency.
		case *eval.Func:
			params, _ := r.m.Signature(r.m.TypeOf(method))
			if len(params) == 0 {
				return false
			}
			takesOwnRequest = takesOwnRequest || len(params) > 1 && params[1].Package == frameworkPath+info.Package
		default:
			return false
		}
	}
	return takesOwnRequest
}

// A specimen is an instance that no list has.
type specimen struct {
	entry
	// finished says that it lacks nothing for a name, whether or not that can be
	// told. A base type or a wrapper gets its name from whoever builds it.
	finished bool
}

// build makes an instance with a constructor, or else the zero value of a type.
func (s *survey) build(info kind.Info, maker *load.Decl) (impl specimen) {
	s.evaluate(maker, func(r *reading) {
		if maker.Tok == token.TYPE {
			impl = r.examine(info, r.m.New(maker.File.Package.Path, maker.Name()))
		} else {
			impl = r.examine(info, r.callBlindly(r.m.Lookup(maker.File.Package.Path, maker.Name())))
		}
	})
	return impl
}

// callBlindly calls a function with unknown arguments, and returns its first result.
func (r *reading) callBlindly(function eval.Value) eval.Value {
	var args []eval.Value
	if fn, ok := function.(*eval.Func); ok {
		params, _ := r.m.Signature(r.m.TypeOf(fn))
		for range params {
			args = append(args, &eval.Unknown{Cause: r.unmodelled("an argument")})
		}
	}
	result := r.m.Call(function, args...)
	if results, ok := result.(eval.Tuple); ok && len(results) > 0 {
		return results[0]
	}
	return result
}

func (r *reading) examine(info kind.Info, instance eval.Value) specimen {
	impl := specimen{entry: entry{instance: instance, types: r.typesIn(instance)}}
	impl.Kind = info.Kind
	if r.typeNameValue == nil {
		r.typeNameValue = eval.String(r.name())
	}
	value := r.nameOf(info, instance)
	name, known := eval.AsString(value)
	if method, ok := r.m.Member(instance, "Metadata").(*eval.Func); ok && method.Decl != nil && method.Decl.File.Package.IsModel() {
		impl.finished = true // With tfreg's helper, the key will be the name.
	} else if !known {
		impl.finished = r.m.CauseOf(value).Why == eval.Outside
	} else if name != "" && name != r.typeName && !strings.Contains(name+"_", "__") {
		if impl.finished = true; info.Kind == kind.Function || r.hasPrefix(name) {
			impl.Name = name
		}
	}
	return impl
}

// hasPrefix reports whether a name starts as the served ones do. If not, a wrapper may be meant to complete it.
func (r *reading) hasPrefix(name string) bool {
	word, _, _ := strings.Cut(name, "_")
	return word == r.typeName || slices.ContainsFunc(r.entries, func(e *entry) bool { return strings.HasPrefix(e.Name, word+"_") })
}

// evaluate runs f on the machine of the provider that a declaration is nearest to.
// Code that nothing uses may well be broken, and then f is cut short.
func (s *survey) evaluate(decl *load.Decl, f func(*reading)) {
	r := cmp.Or(s.readingOf(decl.File.Package), s.readings[0])
	_, _ = r.m.Do(func() { f(r) })
}
