package unregistered

import (
	"bytes"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/typename"
)

// findFramework reports the framework types, and the constructors of shared ones, that are not used.
func (s *search) findFramework(types, functions []*load.Decl) {
	var whole []*load.Decl
	for _, decl := range types {
		if k := s.kindOfType(decl); k != "" {
			s.unserved[decl], whole = k, append(whole, decl)
		}
	}
	unused := slices.DeleteFunc(whole, func(decl *load.Decl) bool { return s.isUsed(decl, s.unserved[decl], true) })
	isUnused := map[*load.Decl]bool{}
	for _, decl := range unused {
		isUnused[decl] = true
	}
	built := map[*load.Decl]bool{}
	for _, constructor := range functions {
		info, ok := sdks.KindOf(s.resultOf(constructor).Base())
		if !ok || s.isUsed(constructor, info.Kind, false) {
			continue
		}
		impl := s.build(info, constructor)
		if j := slices.IndexFunc(impl.Types, func(t *load.Decl) bool { return isUnused[t] }); j >= 0 && impl.finished {
			built[impl.Types[j]] = true
			s.report(impl.Kind, inventory.Framework, impl.Name, impl.Types[j], inventory.Note{})
		} else if impl.Name != "" && !s.names[impl.Key()] {
			s.report(impl.Kind, inventory.Framework, impl.Name, constructor, inventory.Note{})
		}
	}
	for _, decl := range unused {
		if built[decl] {
			continue
		}
		// Its own constructor may be what gives it a name.
		makers := slices.DeleteFunc(slices.Clone(s.mentionersOf(decl)), func(user *load.Decl) bool {
			return !s.resultOf(user).Base().Is(decl.File.Package.Path, decl.Name())
		})
		if impl := s.build(s.unserved[decl].Info(), append(makers, decl)[0]); impl.finished {
			s.report(impl.Kind, inventory.Framework, impl.Name, decl, inventory.Note{})
		}
	}
}

// kindOfType returns the kind whose interface a type implements, or nothing. Methods
// that it has only through an embedded interface, as a wrapper does, do not count.
func (s *search) kindOfType(decl *load.Decl) (k kind.Kind) {
	if !slices.ContainsFunc(decl.File.Package.Methods(decl.Name()), takesRequest) {
		return ""
	}
	s.evaluate(decl, func(r *ask.Reading) {
		instance := r.Machine.New(decl.File.Package.Path, decl.Name())
		for _, info := range kinds {
			// A list resource may embed the resource that it lists, and comes later.
			if implements(r, instance, info) {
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

func implements(r *ask.Reading, instance eval.Value, info kind.Info) bool {
	takesOwnRequest := false
	model := specsOf(r.Prog.Package(sdks.Framework + info.Package).Lookup(info.Interface))[0].(*ast.TypeSpec)
	for _, required := range model.Type.(*ast.InterfaceType).Methods.List {
		switch method := r.Machine.Method(instance, required.Names[0].Name).(type) {
		case *eval.Unknown: // It may come from an embedded type of a dependency.
		case *eval.Func:
			params, _ := r.Machine.Signature(r.Machine.TypeOf(method))
			if len(params) == 0 {
				return false
			}
			takesOwnRequest = takesOwnRequest || len(params) > 1 && params[1].Package == sdks.Framework+info.Package
		default:
			return false
		}
	}
	return takesOwnRequest
}

// A specimen is an instance that no list has.
type specimen struct {
	ask.Entry
	// finished says that it lacks nothing for a name, whether or not that can be
	// told. A base type or a wrapper gets its name from whoever builds it.
	finished bool
}

// build makes an instance with a constructor, or else the zero value of a type.
func (s *search) build(info kind.Info, maker *load.Decl) (impl specimen) {
	s.evaluate(maker, func(r *ask.Reading) {
		if maker.Tok == token.TYPE {
			impl = s.examine(r, info, r.Machine.New(maker.File.Package.Path, maker.Name()))
		} else {
			impl = s.examine(r, info, r.CallWithUnknowns(r.Machine.Lookup(maker.File.Package.Path, maker.Name())))
		}
	})
	return impl
}

func (s *search) examine(r *ask.Reading, info kind.Info, instance eval.Value) specimen {
	impl := specimen{Entry: ask.Entry{Instance: instance, Types: r.TypesIn(instance)}}
	impl.Kind = info.Kind
	value := r.NameOf(info, instance)
	name, known := eval.AsString(value)
	if method, ok := r.Machine.Member(instance, "Metadata").(*eval.Func); ok && method.Decl != nil && method.Decl.File.Package.IsModel() {
		impl.finished = true // With tfreg's helper, the key will be the name.
	} else if !known {
		impl.finished = r.Machine.CauseOf(value).Why == eval.Outside
	} else if name != "" && name != r.ProviderTypeName() && !strings.Contains(name+"_", "__") {
		// A name without the served ones' prefix may be meant for a wrapper to complete.
		prefix := typename.Prefix(name)
		if impl.finished = true; info.Kind == kind.Function || s.prefixes[prefix] || prefix == r.ProviderTypeName() {
			impl.Name = name
		}
	}
	return impl
}
