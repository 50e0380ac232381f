// Package ask evaluates a main package up to the call that serves its provider,
// and asks the provider what Terraform would ask. It is the part that knows how
// the SDKs and tfreg behave.
//
// The result is a Reading. It keeps the evaluator and its values, so that later
// steps can ask further questions of the same provider.
package ask

import (
	"cmp"
	"go/ast"
	"path"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/source"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/overwrite"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/typename"
)

// A Reading is one evaluation of one provider.
type Reading struct {
	Prog source.Program
	// Linked are the provider's own packages. The last is its main package.
	Linked  []*load.Package
	Plan    *eval.Plan
	Machine *eval.Machine
	// Overwrites has the implementations that the provider lost in its maps.
	Overwrites *overwrite.Detector

	// Config is the index of the server whose provider block Terraform gets.
	// ConfigEdit, if set, is where the program's own server then looks into that schema.
	Config     int
	ConfigEdit ast.Node

	// Serve is the call that served the provider, and Halt why evaluation was given up.
	Serve ast.Node
	Halt  *eval.Cause
	// Servers are what was served: one, or several behind a mux.
	Servers []Server
	// Entries are the registrations in the provider's lists, and Unserved
	// those that were made with tfreg and are in no list.
	Entries, Unserved []*Entry
	// Collisions are groups of entries that shared a key which is no served name.
	Collisions [][]*Entry
	Gaps       []*Gap
	Problems   []*Problem
	// Visits are the elements that the provider's loops visited, if the reader watches loops.
	Visits []*eval.Visit
	// Retired are the old names that are no longer served.
	Retired []inventory.Rename
	// Shadows has the provider's own methods that hide an embedded registry's.
	Shadows map[kind.Kind]*load.Decl

	schemas SchemaAsker
	// serveCondition is why the latest Serve call may not be reached.
	serveCondition *eval.Cause
	// badOptions are the faults in the options of the Serve call that is being made.
	badOptions []*Problem
	// address is the one given to Serve, and typeName the first that a framework provider gives itself.
	address, typeName string
	// providerTypeName is what the framework passes to Metadata methods. It may be unknown.
	providerTypeName eval.Value

	tfreg records
	// context is what Context last returned.
	context *eval.Unknown
	// buildsResources says that SDKv2 resources are evaluated, though their schemas are not.
	buildsResources bool
}

// A Server is one provider as an SDK sees it.
type Server struct {
	SDK inventory.SDK
	// Value is the framework's provider.Provider, SDKv2's *schema.Provider, or
	// the GetProviderSchemaResponse of a protocol server that the program wrote itself.
	Value eval.Value
	// Own is that protocol server itself.
	Own eval.Value
	// IsProtocol5 says that a framework provider's schemas must fit protocol 5.
	IsProtocol5 bool
	// IsMuxed says that a mux gets the schema of its provider block as it is.
	IsMuxed bool
}

// An Entry is one registration, with the evidence for it. Its Server field is an index of Reading.Servers.
type Entry struct {
	inventory.Registration
	// Origin is the write that put it into the provider's list, and Site the
	// step of that write's history that is its position.
	Origin, Site *eval.Step
	// Factory makes a framework type. Instance is what the factory returned, or else the value
	// in the provider's map, which may have been skipped. An entry that is in no list has no instance.
	Factory, Instance eval.Value
	// Types are those of the instance and its parts, and Metadata is its Metadata method.
	Types    []*load.Decl
	Metadata *load.Decl
	// Registered is the call to tfreg that the entry goes back to, or nil.
	Registered *Entry
	// Edit, if set, is where the program's own server looks into the schema that a library's server gave it.
	Edit ast.Node
	// Overwriter is the write that replaced an overwritten entry.
	Overwriter *eval.Step

	// before is the evaluator's time after which all that was created belongs to the instance.
	before int
}

// A Gap is an unknown that could change a list.
type Gap struct {
	// What completes the words "cannot tell".
	What string
	// Kind is the list that it affects, or empty for all of them.
	Kind  kind.Kind
	Cause *eval.Cause
	// Entry is the registration that is left out, if there is one.
	Entry *Entry
	// At is the place to show when the cause has none.
	At *load.Span
	// Stops says that the cause is an abort which is sure to happen.
	Stops bool
}

// A Problem is a fault that keeps the provider from loading. Its places are
// those of the calls, and then of the entries, that have a part in it.
type Problem struct {
	inventory.Problem
	Calls   []ast.Node
	Entries []*Entry
}

func (r *Reading) addGap(k kind.Kind, what string, cause *eval.Cause, e *Entry) {
	r.Gaps = append(r.Gaps, &Gap{What: what, Kind: k, Cause: cause, Entry: e})
}

// Address returns the address that was given to Serve, if it is known.
func (r *Reading) Address() string { return r.address }

// Main returns the provider's main package.
func (r *Reading) Main() *load.Package { return r.Linked[len(r.Linked)-1] }

// IsComplete reports whether the list of a kind is known in full.
func (r *Reading) IsComplete(k kind.Kind) bool {
	return r.Serve != nil && r.Halt == nil && !slices.ContainsFunc(r.Gaps, func(g *Gap) bool { return g.Kind == "" || g.Kind == k })
}

// ServePosition returns the place of the Serve call or, if a dependency makes it, of main.
func (r *Reading) ServePosition() inventory.Position {
	if r.Prog.IsOwn(r.Serve) {
		return r.Prog.PositionOf(r.Serve)
	}
	return source.Position(r.Main().Lookup("main").Position())
}

// Name returns the provider's type name. Its Metadata method, its address and its
// binary each suggest one, and the first that a type starts with is taken. Failing
// that, a provider without a Metadata method is called by the prefix that its types share.
func (r *Reading) Name() string {
	var types, suggested []string
	for _, e := range r.Entries {
		if e.Kind != kind.Function {
			types = append(types, e.Name)
		}
	}
	for _, name := range []string{r.typeName, path.Base("/" + r.address), load.Base(r.Main().Path)} {
		if name = strings.Trim(strings.TrimPrefix(name, "terraform-provider-"), "/_"); name == "" {
			continue
		}
		if slices.ContainsFunc(r.Entries, func(e *Entry) bool { return strings.HasPrefix(e.Name+"_", name+"_") }) {
			return name
		}
		suggested = append(suggested, name)
	}
	if r.typeName != "" && len(suggested) > 0 {
		return suggested[0]
	}
	return cmp.Or(typename.CommonPrefix(types), cmp.Or(suggested...))
}

// Duplicates returns the entries whose name is registered more than once.
func (r *Reading) Duplicates() []*Entry {
	times := make(map[inventory.Key]int, len(r.Entries))
	for _, e := range r.Entries {
		times[e.Key()]++
	}
	return slices.DeleteFunc(slices.Clone(r.Entries), func(e *Entry) bool { return times[e.Key()] == 1 })
}

// OwnSteps returns the steps of a history that are in the provider's own code.
func (r *Reading) OwnSteps(origin *eval.Step) []*eval.Step {
	var steps []*eval.Step
	for step := range origin.History() {
		if r.Prog.IsOwn(step.Node) {
			steps = append(steps, step)
		}
	}
	return steps
}

// IsKeyOf reports whether a map's key is a name, with or without its prefix.
func IsKeyOf(key, name string) bool {
	return key == name || strings.HasSuffix(name, "_"+strings.TrimPrefix(key, "_"))
}

// MayRegister reports whether importing a package could change what the provider serves.
func (r *Reading) MayRegister(pkg *load.Package) bool {
	if pkg.Name == "main" || pkg.Err != nil {
		return false
	}
	for decl := range pkg.Decls {
		if decl.RunsAtStart() && r.Plan.IsRequired(decl) && !source.IsForTests(decl.File) {
			return true
		}
	}
	return false
}

// A Mark identifies a registration across evaluations, and across builds of one provider.
type Mark struct {
	site ast.Node
	key  inventory.Key
}

// MarkOf returns an entry's mark.
func (r *Reading) MarkOf(e *Entry) Mark {
	e = cmp.Or(e.Registered, e)
	mark := Mark{key: e.Key()}
	if e.Style == inventory.Joined && e.SDK == inventory.Framework {
		mark.key.Name = "" // It has none until it is served.
	}
	if steps := r.OwnSteps(e.Origin); len(steps) > 0 {
		mark.site = steps[0].Node
	}
	return mark
}
