package ask

import (
	"context"
	"go/ast"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// records are what the models of tfreg's packages have reported. The models only
// record. Whether a registration is sound is for package judge to say.
type records struct {
	// isAskedDirectly says that the framework is calling a registry's own method for a list.
	isAskedDirectly bool
	// byEntry has each registration by the model's entry, and byCall by the call that added that.
	byEntry map[eval.Value]*record
	byCall  map[*eval.Step]*record
	// latest is the registration whose factory was called last.
	latest *record
	// registries are those that the program has used, in order.
	registries []usedRegistry
}

func newRecords() records {
	return records{byEntry: map[eval.Value]*record{}, byCall: map[*eval.Step]*record{}}
}

// A record is one registration with tfreg, whether or not it is served.
type record struct {
	*Entry
	// instance is what its factory last returned, or nil if that was never called.
	instance eval.Value
	// firstName is the name that the instance already had from another registration.
	firstName string
	// ownName is what the instance's Metadata told the framework, if no wrapper stood
	// between them, and askedUnder is the provider's name in that request.
	ownName    eval.Value
	askedUnder string
}

// A usedRegistry is a registry of the model, and the place of its first use.
type usedRegistry struct {
	value eval.Value
	sdk   inventory.SDK
	at    ast.Node
}

// text returns a string field of a model's struct, or nothing if it is unknown.
func (r *Reading) text(v eval.Value, field string) string {
	s, _ := eval.AsString(r.Machine.Member(v, field))
	return s
}

// flag reports whether a boolean field of a model's struct is known to be true.
func (r *Reading) flag(v eval.Value, field string) bool {
	return eval.IsTrue(r.Machine.Member(v, field))
}

// registered notes a registration. One that may not happen is kept too, but never counts as unserved.
func (r *Reading) registered(entry eval.Value) {
	e := &Entry{Origin: r.Machine.KeptTrail(), Factory: r.Machine.Member(entry, "Factory")}
	e.Kind, e.Name = kind.Kind(r.text(entry, "Kind")), r.text(entry, "Name")
	e.SDK, e.Style = inventory.SDK(r.text(entry, "SDK")), inventory.Style(r.text(entry, "Style"))
	if !e.Kind.Valid() {
		return
	}
	made := &record{Entry: e}
	r.tfreg.byEntry[entry] = made
	for call := range e.Origin.Calls() {
		r.tfreg.byCall[call] = made
		break
	}
	if r.Machine.Condition() == nil {
		r.Unserved = append(r.Unserved, e)
	}
}

// instantiated notes what a registration's factory returned.
func (r *Reading) instantiated(entry, instance, firstName eval.Value) {
	if r.tfreg.latest = r.tfreg.byEntry[entry]; r.tfreg.latest != nil {
		r.tfreg.latest.instance = instance
		r.tfreg.latest.firstName, _ = eval.AsString(firstName)
	}
}

// used notes that the program asks a registry for its types.
func (r *Reading) used(registry, sdk eval.Value) {
	isNew := !slices.ContainsFunc(r.tfreg.registries, func(u usedRegistry) bool { return u.value == registry })
	if name, _ := eval.AsString(sdk); isNew && r.Machine.Condition() == nil {
		r.tfreg.registries = append(r.tfreg.registries, usedRegistry{registry, inventory.SDK(name), r.Machine.Here()})
	}
}

// registrationBehind returns the registration in an entry's history, or nil.
// The provider's own wrapper may have put a prefix before the name since.
func (r *Reading) registrationBehind(e *Entry) *record {
	if len(r.tfreg.byCall) == 0 {
		return nil
	}
	for step := range e.Origin.History() {
		if made := r.tfreg.byCall[step]; made != nil && made.Kind == e.Kind && strings.HasSuffix(e.Name, made.Name) {
			return made
		}
	}
	return nil
}

// describe says that a served entry comes from a registration, if that is not nil.
func (e *Entry) describe(made *record) {
	if made != nil {
		e.Registered, e.Style, e.Factory = made.Entry, made.Style, made.Factory
	}
}

// RegisterMaps makes a registry of v, if it is a Map of the map style or one of that's fields.
func (r *Reading) RegisterMaps(v eval.Value) {
	t := r.Machine.TypeOf(v)
	if t == nil || !slices.Contains(sdks.MapStyles, t.Package) {
		return
	}
	if t.Name != "Map" {
		whole := r.Machine.New(t.Package, "Map")
		if r.Machine.Member(whole, t.Name) == nil {
			return
		}
		r.Machine.Set(whole, t.Name, v)
		v = r.Machine.Indirect(whole)
	}
	args := []eval.Value{v}
	if t.Package == sdks.MapStyles[0] {
		args = []eval.Value{eval.Nil{}, v} // The framework's form also takes the provider.
	}
	r.Machine.Call(r.Machine.Lookup(t.Package, "New"), args...)
}

// ServedInOtherBuilds returns the registrations with tfreg that the provider may
// serve if it is started with other variables or arguments,
// linked with other flags, or run on another platform.
func (rd *Reader) ServedInOtherBuilds(ctx context.Context, r *Reading) (map[Mark]bool, error) {
	anyBuild := *rd
	anyBuild.AnyBuild, anyBuild.anyMachine = true, true
	other, err := anyBuild.Read(ctx, r.Linked, r.Plan)
	if err != nil {
		return nil, err
	}
	marks := map[Mark]bool{}
	_, err = other.Machine.Do(func() {
		for entry, made := range other.tfreg.byEntry {
			// If an unknown condition picks one of two registries, the entries of both escape.
			_, hasEscaped := other.Machine.Member(entry, "Name").(*eval.Unknown)
			if hasEscaped || made.instance != nil {
				marks[other.MarkOf(made.Entry)] = true
			}
		}
	})
	return marks, err
}

// DropServed leaves in Unserved only the registrations that no registry handed
// to the provider, and names them. What the provider then does with one is its own choice.
func (r *Reading) DropServed() {
	handedOut := map[*Entry]bool{}
	for _, made := range r.tfreg.byEntry {
		handedOut[made.Entry] = made.instance != nil
	}
	isHandedOut := func(e *Entry) bool { return handedOut[e] }
	if !slices.ContainsFunc(r.Unserved, func(e *Entry) bool { return !isHandedOut(e) }) {
		r.Unserved = nil
		return
	}
	// Of a provider that was built twice, only one build is served.
	served := map[Mark]bool{}
	for e, yes := range handedOut {
		if yes {
			served[r.MarkOf(e)] = true
		}
	}
	r.Unserved = slices.DeleteFunc(r.Unserved, func(e *Entry) bool { return served[r.MarkOf(e)] })
	for _, e := range r.Unserved {
		if e.Style == inventory.Joined && e.SDK == inventory.Framework && r.providerTypeName != nil {
			e.Name, _ = eval.AsString(r.NameOf(e.Kind.Info(), r.Machine.Call(e.Factory)))
		}
	}
}

// sortByName puts a registry's factories into the library's order, unless only the framework gets to see them.
func (r *Reading) sortByName(factories eval.Value) {
	if !r.tfreg.isAskedDirectly {
		r.Machine.SortBy(factories, r.sortingName)
	}
}

// sortingName returns the name under which a factory of package recorder is registered. That of a marker sorts last.
func (r *Reading) sortingName(factory eval.Value) string {
	if method, ok := factory.(*eval.Func); ok {
		if entry := r.Machine.Member(method.Receiver(), "e"); entry != nil {
			name, _ := eval.AsString(r.Machine.Member(entry, "Name"))
			return name
		}
	}
	return "\xff"
}
