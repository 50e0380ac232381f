package inspect

import (
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// askFramework asks a framework provider for its name and its lists, as the framework does.
func (r *reading) askFramework(provider eval.Value) []*entry {
	defer func() { r.servers++ }()
	if _, isUnknown := r.m.Indirect(provider).(*eval.Unknown); isUnknown || r.m.Method(provider, "Resources") == nil {
		r.doubt("", "what the framework provider serves", r.m.CauseOf(r.m.Indirect(provider)), nil)
		return nil
	}
	if t := r.m.TypeOf(provider).Base(); t != nil && t.Decl != nil && !slices.Contains(r.frameworks, t.Decl) {
		r.frameworks = append(r.frameworks, t.Decl)
	}
	r.providers = append(r.providers, provider)
	r.typeNameValue = r.metadata(provider, "provider", "TypeName", nil)
	if name, known := eval.AsString(r.typeNameValue); known && r.typeName == "" {
		r.typeName = name
	}
	var entries []*entry
	for _, info := range kind.All() {
		method := r.m.Method(provider, info.Method())
		if fn, ok := method.(*eval.Func); method == nil || ok && isOptional(info.Kind) && !r.listsFactories(fn, info) {
			continue
		} else if ok && fn.Decl != nil && !fn.Decl.File.Package.IsModel() && r.m.Member(provider, "Registry") != nil {
			if r.shadows == nil {
				r.shadows = map[kind.Kind]*load.Decl{}
			}
			r.shadows[info.Kind] = fn.Decl
		}
		for _, element := range r.elements(info.Kind, r.m.Call(method, r.context())) {
			if e := r.instantiate(info, element); e != nil {
				entries = append(entries, e)
			}
		}
	}
	return entries
}

// isOptional reports whether a provider compiles without the method that lists a kind.
func isOptional(k kind.Kind) bool { return k != kind.Resource && k != kind.DataSource }

// listsFactories reports whether a method has the shape that the framework looks
// for. With another one, the provider does not implement the optional interface.
func (r *reading) listsFactories(method *eval.Func, info kind.Info) bool {
	if method.Decl == nil || method.Decl.File.Package.IsModel() {
		return true
	}
	params, results := r.m.Signature(r.m.TypeOf(method))
	if len(params) != 1 || params[0].Name != "Context" || len(results) != 1 || results[0].Name != "" || results[0].IsMap() {
		return false
	}
	params, made := r.m.Signature(results[0].Elem())
	if len(params) != 0 || len(made) != 1 || results[0].Elem().Name != "" {
		return false
	}
	// A type of an absent package may be an alias.
	return made[0].Is(frameworkPath+info.Package, info.Interface) || made[0].Decl == nil && made[0].Package != "" && !isPluginLibrary(made[0].Package)
}

// instantiate calls a factory and asks the instance for its name. It returns nil if the entry is in doubt.
func (r *reading) instantiate(info kind.Info, element eval.Element) *entry {
	e := r.newEntry(info.Kind, inventory.Framework, element)
	if element.Origin != nil && r.isLocal(element.Origin.Node) {
		r.m.At(element.Origin.Node)
	}
	r.instantiated = nil
	var name eval.Value
	r.m.Conditionally(element.Condition, func() {
		e.factory = element.Value
		e.instance, e.origin = r.m.Instantiate(element)
		name, e.types = r.nameOf(info, e.instance), r.typesIn(e.instance)
	})
	own, known := eval.AsString(name)
	e.Name = own
	if r.instantiated != nil {
		r.describe(e, r.instantiated)
		e.registration = r.registrations[r.instantiated]
		if _, isNil := e.instance.(eval.Nil); isNil && element.Condition == nil {
			r.doubt("", "what is served", &eval.Cause{Why: eval.Aborted, Subject: "a factory is nil, or returns nil"}, e)
			return nil
		}
	}
	if e.Style == inventory.Mapreg || e.Style == inventory.Initreg {
		// With tfreg the key is the name, or the provider does not start.
		if known && own != e.Name {
			e.Mismatch = &inventory.Mismatch{Name: own}
			if method, ok := r.m.Member(e.instance, "Metadata").(*eval.Func); ok {
				e.metadata = method.Decl
			}
		}
		name = r.m.Member(r.instantiated, "Name")
		_, known = eval.AsString(name)
	}
	if !r.isCertain(e, element) {
		return nil
	} else if !known {
		r.doubt(e.Kind, "the name of every "+info.Noun, r.m.CauseOf(name), e)
		return nil
	}
	return e
}

func (r *reading) nameOf(info kind.Info, instance eval.Value) eval.Value {
	if info.Kind == kind.Function {
		return r.metadata(instance, info.Metadata, "Name", nil)
	}
	return r.metadata(instance, info.Metadata, "TypeName", r.typeNameValue)
}

// metadata calls v's Metadata method with a framework package's request, and returns a field of the response.
func (r *reading) metadata(v eval.Value, pkg, field string, providerTypeName eval.Value) eval.Value {
	method := r.m.Member(v, "Metadata")
	if method == nil {
		return &eval.Unknown{Cause: r.unmodelled("a value that is nil or has no Metadata method")}
	} else if u, isUnknown := method.(*eval.Unknown); isUnknown {
		return u
	}
	request, response := r.m.New(frameworkPath+pkg, "MetadataRequest"), r.m.New(frameworkPath+pkg, "MetadataResponse")
	if providerTypeName != nil {
		r.m.Set(request, "ProviderTypeName", providerTypeName)
	}
	r.m.Call(method, r.context(), r.m.Indirect(request), response)
	return r.m.Member(response, field)
}

// describe fills in what an entry of tfreg's model says.
func (r *reading) describe(e *entry, registered eval.Value) {
	text := func(field string) string {
		s, _ := eval.AsString(r.m.Member(registered, field))
		return s
	}
	e.Style, e.factory = inventory.Style(text("Style")), r.m.Member(registered, "Factory")
	if e.Style != inventory.Joined {
		e.Name = text("Name")
	}
}

// dropServed takes the registrations that are in a list off the unserved ones, and names the rest.
func (r *reading) dropServed() {
	listed := map[*entry]bool{}
	for _, e := range r.entries {
		listed[e.registration] = true
	}
	if r.unserved = slices.DeleteFunc(r.unserved, func(e *entry) bool { return listed[e] }); len(r.unserved) == 0 {
		return
	}
	// Of a provider that was built twice, only one build is served.
	served := map[mark]bool{}
	for _, e := range r.entries {
		served[r.markOf(e)] = true
	}
	r.unserved = slices.DeleteFunc(r.unserved, func(e *entry) bool { return served[r.markOf(e)] })
	for _, e := range r.unserved {
		if e.Style == inventory.Joined && r.typeNameValue != nil {
			e.Name, _ = eval.AsString(r.nameOf(e.Kind.Info(), r.m.Call(e.factory)))
		}
	}
}

// registered notes a registration with tfreg, whether or not it will be served.
func (r *reading) registered(registered eval.Value) {
	if r.m.Condition() == nil {
		e := &entry{origin: r.m.Trail()}
		k, _ := eval.AsString(r.m.Member(registered, "Kind"))
		if e.Kind, e.SDK = kind.Kind(k), inventory.Framework; e.Kind.Valid() {
			r.describe(e, registered)
			r.registrations[registered], r.unserved = e, append(r.unserved, e)
		}
	}
}
