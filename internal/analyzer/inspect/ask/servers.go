package ask

import (
	"cmp"
	"go/ast"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

const readerPath = "regcheck/reader"

// natives implement package regcheck/reader of the models.
//
// Every server is asked in the same way, through its GetProviderSchema method.
// The libraries' servers answer with a listing in place of each schema, so that
// a provider's own server can wrap one of them and edit its answer.
func (r *Reading) natives() map[string]eval.Native {
	ask := func(entries func(eval.Value) []*Entry) eval.Native {
		return func(_ *eval.Machine, args []eval.Value) eval.Value { return r.response(entries(args[0])) }
	}
	do := func(f func([]eval.Value)) eval.Native {
		return func(_ *eval.Machine, args []eval.Value) eval.Value {
			f(args)
			return eval.Tuple{}
		}
	}
	return map[string]eval.Native{
		readerPath + ".AskFramework":             ask(r.askFramework),
		readerPath + ".AskSDK":                   ask(r.askSDK),
		readerPath + ".AskMux":                   ask(r.askMux),
		readerPath + ".Serve":                    do(func(args []eval.Value) { r.served(args[0], args[1]) }),
		readerPath + ".CheckOptions":             do(func(args []eval.Value) { r.checkOptions(args[0], args[1]) }),
		readerPath + ".AskRenaming":              ask(r.askRenaming),
		readerPath + ".RefuseStateStores":        do(func(args []eval.Value) { r.refuseStateStores(args[0]) }),
		readerPath + ".UsesProtocol5":            do(func(args []eval.Value) { r.usesProtocol5(args[0]) }),
		readerPath + ".Registered":               do(func(args []eval.Value) { r.registered(args[0]) }),
		readerPath + ".Instantiated":             do(func(args []eval.Value) { r.instantiated(args[0], args[1], args[2]) }),
		readerPath + ".Used":                     do(func(args []eval.Value) { r.used(args[0], args[1]) }),
		sdks.Tfreg + "/registry/rename.IsMarker": isMarker,
		readerPath + ".SortByName":               do(func(args []eval.Value) { r.sortByName(args[0]) }),
		readerPath + ".Here":                     func(m *eval.Machine, _ []eval.Value) eval.Value { return eval.Host{Value: m.Here()} },
		readerPath + ".MarkerName":               func(_ *eval.Machine, args []eval.Value) eval.Value { return r.markerName(args[0]) },
	}
}

// A listing is the entries of one kind and name.
type listing struct{ entries []*Entry }

func (l *listing) Used(at ast.Node) {
	for _, e := range l.entries {
		e.Edit = at
	}
}

// A configListing stands for the schema of one server's provider block.
type configListing struct {
	server int
	edit   ast.Node
}

func (c *configListing) Used(at ast.Node) { c.edit = at }

// Original returns the entry of a library's server that the program's own server serves under the name of e, or else e.
func (e *Entry) Original() *Entry {
	if host, ok := e.Instance.(eval.Host); ok {
		if l, ok := host.Value.(*listing); ok {
			return l.entries[0].Original()
		}
	}
	return e
}

// served reads the server that the program is about to serve.
func (r *Reading) served(address, server eval.Value) {
	r.Machine.CallEscaped()
	call, condition := r.Machine.Here(), r.Machine.Condition()
	first, earlier := r.Serve == nil, r.Entries
	if first {
		r.Serve = call
		r.address, _ = eval.AsString(address)
	}
	r.Servers, r.Problems, r.Retired, r.badOptions = nil, r.badOptions, nil, nil
	r.Machine.Unconditionally(func() {
		r.Entries = r.withoutMarkers(r.ask(server))
		r.judgeRegistries()
	})
	if !first && !slices.EqualFunc(earlier, r.Entries, func(a, b *Entry) bool { return a.Kind == b.Kind && a.Name == b.Name }) {
		r.addGap("", "which Serve call is reached", cmp.Or(r.serveCondition, r.unmodelled("a server that serves another")), nil)
		r.Entries = slices.DeleteFunc(r.Entries, func(e *Entry) bool {
			return !slices.ContainsFunc(earlier, func(o *Entry) bool { return o.Kind == e.Kind && o.Name == e.Name })
		})
	}
	if r.serveCondition = condition; condition == nil {
		r.Machine.Stop()
	}
}

// ask returns what a protocol server lists.
func (r *Reading) ask(server eval.Value) []*Entry {
	method := r.Machine.Member(server, "GetProviderSchema")
	if method == nil {
		r.addGap("", "what is served", r.unmodelled("a server that has no GetProviderSchema method"), nil)
		return nil
	}
	response := firstResult(r.Machine.MustCall(method, r.Context(), r.Machine.New(sdks.Protocol, "GetProviderSchemaRequest")))
	if _, known := r.Machine.Indirect(response).(*eval.Struct); !known {
		r.addGap("", "what is served", r.Machine.CauseOf(response), nil)
		return nil
	}
	var entries []*Entry
	hasOwn := false
	for _, info := range kind.All() {
		for _, e := range r.keyed(info.Kind, inventory.Protocol, r.Machine.Member(response, responseField(info.Kind))) {
			host, _ := e.Instance.(eval.Host)
			if l, ok := host.Value.(*listing); ok && l.entries[0].Key() == e.Key() {
				entries = append(entries, l.entries...)
			} else {
				entries, hasOwn = append(entries, e), true
			}
		}
	}
	// Of muxed servers, the last one that has a provider block gives it.
	switch config := r.Machine.Member(response, "Provider").(type) {
	case eval.Nil:
	case eval.Host:
		if c, ok := config.Value.(*configListing); ok {
			r.Config, r.ConfigEdit = c.server, c.edit
		}
	default:
		r.Config, r.ConfigEdit, hasOwn = len(r.Servers), nil, true
	}
	if hasOwn {
		r.Servers = append(r.Servers, Server{SDK: inventory.Protocol, Value: response, Own: server})
	}
	return entries
}

// response returns a GetProviderSchemaResponse that lists entries.
func (r *Reading) response(entries []*Entry) eval.Value {
	response := r.Machine.Call(r.Machine.Lookup(readerPath, "NewResponse"))
	r.Machine.Set(response, "Provider", eval.Host{Value: &configListing{r.Config, r.ConfigEdit}})
	r.Machine.Set(response, "ProviderMeta", eval.Host{Value: &configListing{}})
	listings, byKind := make(map[inventory.Key]*listing, len(entries)), map[kind.Kind]eval.Value{}
	for _, info := range kind.All() {
		byKind[info.Kind] = r.Machine.Member(response, responseField(info.Kind))
	}
	for _, e := range entries {
		l := listings[e.Key()]
		if l == nil {
			l = &listing{}
			listings[e.Key()] = l
			r.Machine.Put(byKind[e.Kind], e.Name, eval.Host{Value: l})
		}
		l.entries = append(l.entries, e)
	}
	return response
}

func (r *Reading) askMux(servers eval.Value) []*Entry {
	var entries []*Entry
	elements, open := r.Machine.Elements(servers)
	for _, server := range elements {
		if server.Condition != nil {
			r.addGap("", "whether a server is muxed", server.Condition, nil)
			continue
		}
		earlier := len(r.Servers)
		if entries = append(entries, r.ask(server.Value)...); r.Config >= earlier && r.Config < len(r.Servers) && r.ConfigEdit == nil {
			r.Servers[r.Config].IsMuxed = true
		}
	}
	if open != nil {
		r.addGap("", "which servers are muxed", open, nil)
	}
	return entries
}

func (r *Reading) askSDK(provider eval.Value) []*Entry {
	entries := slices.Concat(
		r.keyed(kind.Resource, inventory.SDKv2, r.Machine.Member(provider, "ResourcesMap")),
		r.keyed(kind.DataSource, inventory.SDKv2, r.Machine.Member(provider, "DataSourcesMap")),
	)
	for _, e := range entries {
		e.describe(r.registrationBehind(e))
		// The SDK calls each SchemaFunc, and what that writes may change the list of the next muxed server.
		if _, isBuilt := r.Machine.Indirect(e.Instance).(*eval.Struct); isBuilt {
			if schemaFunc := r.Machine.Member(e.Instance, "SchemaFunc"); r.Machine.MayWriteVariable(schemaFunc) || r.Machine.MayWriteCaptured(schemaFunc) {
				r.callSchemaFunc(e, schemaFunc)
			}
		}
	}
	r.addLibraryServer(inventory.SDKv2, provider)
	return entries
}

func (r *Reading) callSchemaFunc(e *Entry, schemaFunc eval.Value) {
	if r.schemas == nil || !r.schemas.AskSchemaFunc(e, schemaFunc) {
		r.Machine.Call(schemaFunc)
	}
}

func (r *Reading) addLibraryServer(sdk inventory.SDK, provider eval.Value) {
	r.Config, r.ConfigEdit = len(r.Servers), nil
	r.Servers = append(r.Servers, Server{SDK: sdk, Value: provider})
}

// usesProtocol5 notes that the library's server which gave a response is served with protocol 5.
func (r *Reading) usesProtocol5(response eval.Value) {
	host, _ := r.Machine.Member(response, "Provider").(eval.Host)
	if config, ok := host.Value.(*configListing); ok && config.server < len(r.Servers) {
		r.Servers[config.server].IsProtocol5 = true
	}
}

// refuseStateStores notes the state stores in the response of a framework provider that is served with protocol 5.
func (r *Reading) refuseStateStores(response eval.Value) {
	elements, _ := r.Machine.Elements(r.Machine.Member(response, responseField(kind.StateStore)))
	for _, element := range elements {
		host, _ := element.Value.(eval.Host)
		if l, ok := host.Value.(*listing); ok {
			e := l.entries[0]
			r.Problems = append(r.Problems, &Problem{Entries: []*Entry{e}, Problem: inventory.Problem{
				Key:     e.Key(),
				Message: e.Kind.Describe(e.Name) + " is served with protocol 5, which has no state stores",
				Cure:    "serve the provider with protocol 6, or remove the state store",
			}})
		}
	}
}

// keyed returns the entries of a map whose keys are the names.
func (r *Reading) keyed(k kind.Kind, sdk inventory.SDK, collection eval.Value) []*Entry {
	var entries []*Entry
	for _, element := range r.elements(k, collection) {
		e := r.newEntry(k, sdk, element)
		e.Instance = element.Value
		e.Name, _ = eval.AsString(element.Key)
		if r.isCertain(e, element) {
			entries = append(entries, e)
		}
	}
	return entries
}

// elements returns the known elements of a kind's list, and notes if it may have others.
func (r *Reading) elements(k kind.Kind, collection eval.Value) []eval.Element {
	elements, open := r.Machine.Elements(collection)
	if open != nil {
		r.addGap(k, "what is in the list of "+k.Info().Noun+"s", open, nil)
	}
	return elements
}

func (r *Reading) newEntry(k kind.Kind, sdk inventory.SDK, element eval.Element) *Entry {
	return &Entry{
		Registration: inventory.Registration{Kind: k, SDK: sdk, Style: inventory.Plain, Server: len(r.Servers)},
		Origin:       element.Origin,
	}
}

func (r *Reading) isCertain(e *Entry, element eval.Element) bool {
	if element.Condition != nil {
		r.addGap(e.Kind, "which "+e.Kind.Info().Noun+"s are registered", element.Condition, e)
	}
	return element.Condition == nil
}

func (r *Reading) unmodelled(phrase string) *eval.Cause {
	return &eval.Cause{Why: eval.Unmodelled, Node: r.Machine.Here(), Subject: phrase}
}

// Context returns the context.Context that requests come with.
func (r *Reading) Context() eval.Value {
	if r.context == nil || r.context.Node != r.Serve {
		r.context = &eval.Unknown{Cause: &eval.Cause{Why: eval.Outside, Node: r.Serve, Package: "context", Subject: "Context"}}
	}
	return r.context
}

// responseField names the map of each kind in a GetProviderSchemaResponse.
func responseField(k kind.Kind) string {
	if k == kind.Function {
		return "Functions"
	}
	return k.Info().Interface + "Schemas"
}
