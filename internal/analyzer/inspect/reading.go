package inspect

import (
	"cmp"
	"go/ast"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A reading is one evaluation of one provider.
type reading struct {
	*project
	// linked are the provider's local packages. The last is its main package.
	linked []*load.Package
	plan   *eval.Plan
	m      *eval.Machine

	// serve is the call that served the provider, and halt why evaluation was given up.
	serve ast.Node
	halt  *eval.Cause
	// serveCondition is why the latest Serve call may not be reached.
	serveCondition *eval.Cause

	address, typeName string
	// typeNameValue is the framework provider's type name, which may be unknown.
	typeNameValue eval.Value
	// providers are the framework providers, and frameworks their types.
	providers  []eval.Value
	frameworks []*load.Decl
	servers    int
	entries    []*entry
	doubts     []*doubt

	// collisions are groups of entries that shared a key which is no served name.
	collisions [][]*entry

	// registrations has each call that registered with tfreg, by the model's entry,
	// and unserved those that are in no list. instantiated is the entry whose factory was called last.
	registrations map[eval.Value]*entry
	unserved      []*entry
	instantiated  eval.Value
	// shadows has the provider's own methods that hide an embedded registry's.
	shadows map[kind.Kind]*load.Decl
	// local remembers which nodes are in the provider's own code.
	local map[ast.Node]bool
}

// An entry is one registration, with the evidence for it.
type entry struct {
	inventory.Registration
	// origin is the write that put it into the provider's list, and site the
	// step of its history that is its position.
	origin, site      *eval.Step
	factory, instance eval.Value
	// types are those of the instance and its parts, and metadata is its Metadata method.
	types    []*load.Decl
	metadata *load.Decl
	// registration is the call to tfreg that the entry goes back to, or nil.
	registration *entry
	// overwriter is the write that replaced this entry's own, which is overwritten.
	overwriter *eval.Step
}

// A doubt is an unknown that could change a list.
type doubt struct {
	// what completes "cannot tell".
	what  string
	kind  kind.Kind
	cause *eval.Cause
	// entry is the registration in doubt, and at the place if the cause has none.
	entry *entry
	at    *load.Span
}

func (r *reading) main() *load.Package { return r.linked[len(r.linked)-1] }

func (r *reading) doubt(k kind.Kind, what string, cause *eval.Cause, e *entry) {
	r.doubts = append(r.doubts, &doubt{what: what, kind: k, cause: cause, entry: e})
}

func (r *reading) provider() inventory.Provider {
	main := r.main()
	p := inventory.Provider{
		Name: r.name(), Package: main.Path, Dir: main.Dir, ModuleDir: main.Module.Dir,
		Serve: r.servePosition(), Gaps: r.gaps(), Env: slices.Sorted(maps.Keys(r.m.EnvRead)),
	}
	for _, decl := range r.frameworks {
		p.Framework = append(p.Framework, inventory.GoType{Package: decl.File.Package.Path, Name: decl.Name(), Position: position(decl.Position())})
	}
	p.Registrations = make([]inventory.Registration, len(r.entries))
	for i, e := range r.entries {
		p.Registrations[i] = e.Registration
	}
	for _, group := range r.collisions {
		for i := 0; len(group) > 1 && i < len(group); i++ {
			p.Collisions = append(p.Collisions, group[i].Registration)
		}
	}
	return p
}

func (r *reading) servePosition() inventory.Position {
	if r.isLocal(r.serve) {
		return r.positionOf(r.serve)
	}
	return position(r.main().Lookup("main").Position())
}

// name returns the provider's type name: the first of what its Metadata says, its address and
// its binary's name that its types start with. SDKv2 has no such name, so there the usual prefix may be it.
func (r *reading) name() string {
	prefixes, usual := map[string]int{}, ""
	for _, e := range r.entries {
		if prefix, _, _ := strings.Cut(e.Name, "_"); e.Kind != kind.Function {
			if prefixes[prefix]++; prefixes[prefix] > prefixes[usual] {
				usual = prefix
			}
		}
	}
	var candidates []string
	for _, name := range []string{r.typeName, path.Base("/" + r.address), load.Base(r.main().Path)} {
		if name = strings.Trim(strings.TrimPrefix(name, "terraform-provider-"), "/_"); name != "" {
			candidates = append(candidates, name)
		}
	}
	if i := slices.IndexFunc(candidates, func(name string) bool {
		return slices.ContainsFunc(r.entries, func(e *entry) bool { return strings.HasPrefix(e.Name+"_", name+"_") })
	}); i >= 0 {
		return candidates[i]
	}
	if r.typeName != "" && len(candidates) > 0 {
		return candidates[0]
	}
	return cmp.Or(append([]string{usual}, candidates...)...)
}
