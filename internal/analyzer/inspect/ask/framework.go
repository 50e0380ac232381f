package ask

import (
	"cmp"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// askingOrder has the kinds in the order in which the framework asks for them,
// each with the method that gives a type's schema.
var askingOrder = []struct {
	kind   kind.Kind
	schema string
}{
	{kind.Resource, "Schema"},
	{kind.DataSource, "Schema"},
	{kind.Function, "Definition"},
	{kind.EphemeralResource, "Schema"},
	{kind.ListResource, "ListResourceConfigSchema"},
	{kind.Action, "Schema"},
	{kind.StateStore, "Schema"},
}

// askFramework asks a framework provider for its name and its lists, as the framework does.
// That calls the methods that give schemas in between, and what they write may change a later list.
func (r *Reading) askFramework(provider eval.Value) []*Entry {
	defer r.addLibraryServer(inventory.Framework, provider)
	_, isUnknown := r.Machine.Indirect(provider).(*eval.Unknown)
	isOld := !isUnknown && r.isOldProvider(provider)
	if isUnknown || !isOld && r.Machine.Method(provider, "Resources") == nil {
		r.addGap("", "what the framework provider serves", r.Machine.CauseOf(r.Machine.Indirect(provider)), nil)
		return nil
	}
	if isOld {
		r.callSchema(nil, r.Machine.Now(), provider, "GetSchema")
	} else {
		r.callSchema(nil, r.Machine.Now(), provider, "Schema")
		r.callSchema(nil, r.Machine.Now(), provider, "MetaSchema")
	}
	if r.providerTypeName = eval.String(""); !isOld || r.Machine.Method(provider, "Metadata") != nil {
		r.providerTypeName = r.metadata(provider, "provider", "TypeName", nil)
	}
	r.typeName = cmp.Or(r.typeName, r.ProviderTypeName())

	var entries []*Entry
	for _, asked := range askingOrder {
		listed := r.askList(provider, asked.kind.Info())
		for _, e := range listed {
			r.callSchema(e, e.before, e.Instance, asked.schema)
		}
		if entries = append(entries, listed...); isOld {
			entries = append(entries, r.askTypeMap(provider, asked.kind.Info())...)
		}
	}
	return entries
}

// askList asks a provider for its factories of one kind, and each of their instances for its name.
func (r *Reading) askList(provider eval.Value, info kind.Info) []*Entry {
	method := r.ListMethod(provider, info)
	if method == nil {
		return nil
	}
	fn, ok := method.(*eval.Func)
	if ok && fn.Decl != nil && !isModel(fn) && r.Machine.Member(provider, "Registry") != nil {
		r.Shadows[info.Kind] = fn.Decl
	}
	r.tfreg.isAskedDirectly = ok && isModel(fn)
	factories := r.Machine.Call(method, r.Context())
	r.tfreg.isAskedDirectly = false
	var entries []*Entry
	for _, element := range r.elements(info.Kind, factories) {
		if e := r.instantiate(info, element); e != nil {
			entries = append(entries, e)
		}
	}
	return entries
}

// callSchema calls a method that gives a schema, if it may change something that existed at a time.
func (r *Reading) callSchema(e *Entry, since int, v eval.Value, name string) {
	if r.schemas != nil && r.schemas.AskSchema(r, e, v, name) {
		return
	}
	method, ok := r.Machine.Method(v, name).(*eval.Func)
	if !ok || method.Decl == nil {
		return
	}
	// Only the framework reads the request and the response.
	message := &eval.Unknown{Cause: &eval.Cause{Why: eval.Outside, Node: r.Serve, Package: sdks.Framework + "provider", Subject: "SchemaRequest"}}
	r.Machine.CallForEffects(since, method, r.Context(), message, r.schemaResponse(method, message))
}

// schemaResponse returns the response to give a method whose schema is not asked for. While other schemas
// are, it is a real one, since the method may reach a map that it shares with them through its response.
func (r *Reading) schemaResponse(method *eval.Func, otherwise eval.Value) eval.Value {
	if r.schemas == nil {
		return otherwise
	}
	params, _ := r.Machine.Signature(r.Machine.TypeOf(method))
	if len(params) != 3 || params[2].Base() == nil {
		return otherwise
	}
	return r.Machine.New(params[2].Base().Package, params[2].Base().Name)
}

func isModel(fn *eval.Func) bool { return fn.Decl != nil && fn.Decl.File.Package.IsModel() }

// ListMethod returns the method by which the framework asks a provider for a kind,
// or nil if it has none. A provider that is served by value lacks the methods of its pointer.
func (r *Reading) ListMethod(provider eval.Value, info kind.Info) eval.Value {
	method := r.Machine.Method(provider, info.Method())
	if r.isOldProvider(provider) && r.predatesLists() {
		return nil
	}
	if fn, ok := method.(*eval.Func); ok && (isOptional(info.Kind) || r.isOldProvider(provider)) && !r.listsFactories(fn, info) {
		return nil
	}
	return method
}

// isOptional reports whether a provider compiles without the method that lists a kind.
func isOptional(k kind.Kind) bool { return k != kind.Resource && k != kind.DataSource }

// listsFactories reports whether a method has the shape that the framework looks
// for. With another one, the provider does not implement the optional interface.
func (r *Reading) listsFactories(method *eval.Func, info kind.Info) bool {
	if method.Decl == nil || isModel(method) {
		return true
	}
	params, results := r.Machine.Signature(r.Machine.TypeOf(method))
	if len(params) != 1 || params[0].Name != "Context" || len(results) != 1 || results[0].Name != "" || results[0].IsMap() {
		return false
	}
	params, made := r.Machine.Signature(results[0].Elem())
	if len(params) != 0 || len(made) != 1 || results[0].Elem().Name != "" {
		return false
	}
	// A type of an absent package may be an alias.
	return made[0].Is(sdks.Framework+info.Package, info.Interface) || made[0].Decl == nil && made[0].Package != "" && !sdks.IsLibrary(made[0].Package)
}

// instantiate calls a factory and asks the instance for its name. It returns nil if the entry is not certain.
func (r *Reading) instantiate(info kind.Info, element eval.Element) *Entry {
	e := r.newEntry(info.Kind, inventory.Framework, element)
	if element.Origin != nil && r.Prog.IsOwn(element.Origin.Node) {
		r.Machine.At(element.Origin.Node)
	}
	if _, isNil := element.Value.(eval.Nil); isNil && element.Condition == nil {
		r.addStop(e, "this factory is nil, and the framework calls it")
		return nil
	}
	r.tfreg.latest = nil
	var name eval.Value
	r.Machine.Conditionally(element.Condition, func() {
		e.Factory = element.Value
		e.before = r.Machine.Making(func() { e.Instance, e.Origin = r.Machine.Instantiate(element) })
		name, e.Types = r.NameOf(info, e.Instance), r.TypesIn(e.Instance)
	})
	var known bool
	e.Name, known = eval.AsString(name)
	if made := cmp.Or(r.tfreg.latest, r.registrationBehind(e)); made != nil {
		e.describe(made)
		// tfreg serves a type under its key or not at all. Only a wrapper could change the name.
		factory, _ := element.Value.(*eval.Func)
		isUnwrapped := factory != nil && isModel(factory)
		if isUnwrapped {
			made.ownName, made.askedUnder = name, r.ProviderTypeName()
		}
		if made.Name != "" && (made.failure() != nil || !known && isUnwrapped) {
			e.Name, known = made.Name, true
		}
	}
	if !r.isCertain(e, element) {
		return nil
	} else if _, isNil := e.Instance.(eval.Nil); isNil && !known && r.Machine.TypeOf(e.Instance) == nil {
		r.addStop(e, "this factory returns nil, and the framework calls its Metadata method")
		return nil
	} else if !known {
		r.addGap(e.Kind, "the name of every "+info.Noun, r.Machine.CauseOf(name), e)
		return nil
	}
	return e
}

// addStop notes an entry on which the framework panics.
func (r *Reading) addStop(e *Entry, why string) {
	cause := &eval.Cause{Why: eval.Aborted, Subject: why}
	r.Gaps = append(r.Gaps, &Gap{What: "what is served", Cause: cause, Entry: e, Stops: true})
}

// ProviderTypeName returns the provider's name as the framework passes it to a Metadata method, if that is known.
func (r *Reading) ProviderTypeName() string {
	name, _ := eval.AsString(r.providerTypeName)
	return name
}

// NameOf returns the name that a framework instance gives itself.
func (r *Reading) NameOf(info kind.Info, instance eval.Value) eval.Value {
	if r.providerTypeName == nil {
		r.providerTypeName = eval.String(r.Name()) // No framework provider is served.
	}
	return r.nameUnder(r.providerTypeName, info, instance)
}

// nameUnder returns the name that an instance gives itself in a provider of some name.
func (r *Reading) nameUnder(providerName eval.Value, info kind.Info, instance eval.Value) eval.Value {
	if info.Kind == kind.Function {
		return r.metadata(instance, info.Metadata, "Name", nil)
	}
	return r.metadata(instance, info.Metadata, "TypeName", providerName)
}

// metadata calls v's Metadata method with a framework package's request, and returns a field of the response.
func (r *Reading) metadata(v eval.Value, pkg, field string, providerTypeName eval.Value) eval.Value {
	method := r.Machine.Member(v, "Metadata")
	if method == nil {
		return &eval.Unknown{Cause: r.unmodelled("a value that is nil or has no Metadata method")}
	} else if u, isUnknown := method.(*eval.Unknown); isUnknown {
		return u
	}
	request, response := r.Machine.New(sdks.Framework+pkg, "MetadataRequest"), r.Machine.New(sdks.Framework+pkg, "MetadataResponse")
	if providerTypeName != nil {
		r.Machine.Set(request, "ProviderTypeName", providerTypeName)
	}
	r.Machine.Call(method, r.Context(), r.Machine.Indirect(request), response)
	return r.Machine.Member(response, field)
}

// maxParts is how much of an instance is searched for its own type.
const maxParts = 32

// TypesIn returns the declared types of an instance and of what it holds, outermost first.
func (r *Reading) TypesIn(instance eval.Value) []*load.Decl {
	var decls []*load.Decl
	queue := []eval.Value{instance}
	for i := 0; i < len(queue) && i < maxParts; i++ {
		if t := r.Machine.TypeOf(queue[i]).Base(); t != nil && t.Decl != nil {
			decls = append(decls, t.Decl)
		} else if fn, ok := queue[i].(*eval.Func); ok && fn.Decl != nil {
			decls = append(decls, fn.Decl)
		}
		queue = append(queue, r.Machine.Fields(queue[i])...)
	}
	return decls
}
