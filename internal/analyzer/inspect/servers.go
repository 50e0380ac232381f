package inspect

import (
	"cmp"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// natives implement package regcheck/reader of the models.
//
// Every server is asked in the same way, through its GetProviderSchema method.
// The libraries' servers answer with a listing in place of each schema, so that
// a provider's own server can wrap one of them and edit its answer.
func (r *reading) natives() map[string]eval.Native {
	ask := func(entries func(eval.Value) []*entry) eval.Native {
		return func(_ *eval.Machine, args []eval.Value) eval.Value { return r.response(entries(args[0])) }
	}
	do := func(f func([]eval.Value)) eval.Native {
		return func(_ *eval.Machine, args []eval.Value) eval.Value {
			f(args)
			return eval.Tuple{}
		}
	}
	return map[string]eval.Native{
		readerPath + ".AskFramework": ask(r.askFramework),
		readerPath + ".AskSDK":       ask(r.askSDK),
		readerPath + ".AskMux":       ask(r.askMux),
		readerPath + ".Serve":        do(func(args []eval.Value) { r.served(args[0], args[1]) }),
		readerPath + ".Registered":   do(func(args []eval.Value) { r.registered(args[0]) }),
		readerPath + ".Instantiated": do(func(args []eval.Value) { r.instantiated = args[0] }),
	}
}

// A listing is the entries of one kind and name.
type listing struct{ entries []*entry }

// served reads the server that the program is about to serve.
func (r *reading) served(address, server eval.Value) {
	r.m.CallEscaped()
	call, condition := r.m.Here(), r.m.Condition()
	first, earlier := r.serve == nil, r.entries
	if first {
		r.serve = call
		r.address, _ = eval.AsString(address)
	}
	r.servers, r.frameworks, r.providers = 0, nil, nil
	r.m.Unconditionally(func() { r.entries = r.ask(server) })
	if !first && !slices.EqualFunc(earlier, r.entries, func(a, b *entry) bool { return a.Kind == b.Kind && a.Name == b.Name }) {
		r.doubt("", "which Serve call is reached", cmp.Or(r.serveCondition, r.unmodelled("a server that serves another")), nil)
		r.entries = slices.DeleteFunc(r.entries, func(e *entry) bool {
			return !slices.ContainsFunc(earlier, func(o *entry) bool { return o.Kind == e.Kind && o.Name == e.Name })
		})
	}
	if r.serveCondition = condition; condition == nil {
		r.m.Stop()
	}
}

// ask returns what a protocol server lists.
func (r *reading) ask(server eval.Value) []*entry {
	method := r.m.Member(server, "GetProviderSchema")
	if method == nil {
		r.doubt("", "what is served", r.unmodelled("a server that has no GetProviderSchema method"), nil)
		return nil
	}
	response := r.m.Call(method, r.context(), r.m.New(protocolPath, "GetProviderSchemaRequest"))
	if results, ok := response.(eval.Tuple); ok && len(results) > 0 {
		response = results[0]
	}
	if _, known := r.m.Indirect(response).(*eval.Struct); !known {
		r.doubt("", "what is served", r.m.CauseOf(response), nil)
		return nil
	}
	var entries []*entry
	own := 0
	for _, info := range kind.All() {
		for _, e := range r.keyed(info.Kind, inventory.Protocol, r.m.Member(response, responseField(info.Kind))) {
			host, _ := e.instance.(eval.Host)
			if l, ok := host.Value.(*listing); ok && l.entries[0].Name == e.Name {
				entries = append(entries, l.entries...)
			} else {
				entries, own = append(entries, e), 1
			}
		}
	}
	r.servers += own
	return entries
}

// response returns a GetProviderSchemaResponse that lists entries.
func (r *reading) response(entries []*entry) eval.Value {
	response := r.m.Call(r.m.Lookup(readerPath, "newResponse"))
	listings := map[identity]*listing{}
	for _, e := range entries {
		l := listings[e.identity()]
		if l == nil {
			l = &listing{}
			listings[e.identity()] = l
			r.m.Put(r.m.Member(response, responseField(e.Kind)), e.Name, eval.Host{Value: l})
		}
		l.entries = append(l.entries, e)
	}
	return response
}

type identity struct {
	kind kind.Kind
	name string
}

func (e *entry) identity() identity { return identity{e.Kind, e.Name} }

func (r *reading) askMux(servers eval.Value) []*entry {
	var entries []*entry
	elements, open := r.m.Elements(servers)
	for _, server := range elements {
		if server.Condition != nil {
			r.doubt("", "whether a server is muxed", server.Condition, nil)
		} else {
			entries = append(entries, r.ask(server.Value)...)
		}
	}
	if open != nil {
		r.doubt("", "which servers are muxed", open, nil)
	}
	return entries
}

func (r *reading) askSDK(provider eval.Value) []*entry {
	entries := slices.Concat(
		r.keyed(kind.Resource, inventory.SDKv2, r.m.Member(provider, "ResourcesMap")),
		r.keyed(kind.DataSource, inventory.SDKv2, r.m.Member(provider, "DataSourcesMap")),
	)
	r.servers++
	return entries
}

// keyed returns the entries of a map whose keys are the names.
func (r *reading) keyed(k kind.Kind, sdk inventory.SDK, collection eval.Value) []*entry {
	var entries []*entry
	for _, element := range r.elements(k, collection) {
		e := r.newEntry(k, sdk, element)
		e.instance = element.Value
		e.Name, _ = eval.AsString(element.Key)
		if r.isCertain(e, element) {
			entries = append(entries, e)
		}
	}
	return entries
}

// elements returns the known elements of a kind's list, and notes if it may have others.
func (r *reading) elements(k kind.Kind, collection eval.Value) []eval.Element {
	elements, open := r.m.Elements(collection)
	if open != nil {
		r.doubt(k, "what is in the list of "+k.Info().Noun+"s", open, nil)
	}
	return elements
}

func (r *reading) newEntry(k kind.Kind, sdk inventory.SDK, element eval.Element) *entry {
	return &entry{
		Registration: inventory.Registration{Kind: k, SDK: sdk, Style: inventory.Plain, Server: r.servers},
		origin:       element.Origin,
	}
}

func (r *reading) isCertain(e *entry, element eval.Element) bool {
	if element.Condition != nil {
		r.doubt(e.Kind, "which "+e.Kind.Info().Noun+"s are registered", element.Condition, e)
	}
	return element.Condition == nil
}

func (r *reading) unmodelled(phrase string) *eval.Cause {
	return &eval.Cause{Why: eval.Unmodelled, Node: r.m.Here(), Subject: phrase}
}

// context returns the context.Context that requests come with.
func (r *reading) context() eval.Value {
	return &eval.Unknown{Cause: &eval.Cause{Why: eval.Outside, Node: r.serve, Package: "context", Subject: "Context"}}
}
