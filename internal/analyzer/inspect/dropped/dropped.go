// Package dropped finds the entries that are written in a list, and that a loop leaves out of the provider's.
//
// An element that a loop visited is in the history of an entry, or else it came to nothing.
// Where its name is cannot be told in general. So it is read where a served element of the same loop has its own.
package dropped

import (
	"cmp"
	"context"
	"go/ast"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// Find returns what the loops of a reading dropped, under any environment and any link flags.
// The reader must watch loops.
func Find(ctx context.Context, reader ask.Reader, r *ask.Reading) ([]inventory.Dropped, error) {
	found, err := search(r)
	if len(found) == 0 || err != nil {
		return nil, err
	}
	reader.AnyBuild, reader.WatchLoops = true, false
	anyBuild, err := reader.Read(ctx, r.Linked, nil)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(found, func(d inventory.Dropped) bool { return mayServe(anyBuild, d.Key) }), nil
}

// mayServe reports whether a reading leaves it open that a type is served.
func mayServe(r *ask.Reading, key inventory.Key) bool {
	return r.Serve == nil || r.Halt != nil || slices.ContainsFunc(r.Gaps, func(g *ask.Gap) bool {
		isAnotherEntry := g.Entry != nil && g.Entry.Name != "" && g.Entry.Name != key.Name
		return (g.Kind == "" || g.Kind == key.Kind) && !isAnotherEntry
	})
}

// A sample is an element from which a loop made an entry.
type sample struct {
	element eval.Element
	entry   *ask.Entry
}

// maxSamples is how many elements of one loop and kind are tried as a pattern for the others.
const maxSamples = 3

func search(r *ask.Reading) (found []inventory.Dropped, err error) {
	served, madeFrom := map[inventory.Key]bool{}, map[*eval.Step]*ask.Entry{}
	for _, e := range r.Entries {
		served[e.Key()] = true
		for step := range e.Origin.History() {
			madeFrom[step] = e
		}
	}
	samples := map[ast.Node]map[kind.Kind][]sample{}
	for _, visit := range r.Visits {
		e := madeFrom[visit.Origin]
		if e == nil || !r.IsComplete(e.Kind) {
			continue
		}
		if samples[visit.Loop] == nil {
			samples[visit.Loop] = map[kind.Kind][]sample{}
		}
		if ofKind := samples[visit.Loop]; len(ofKind[e.Kind]) < maxSamples {
			ofKind[e.Kind] = append(ofKind[e.Kind], sample{visit.Element, e})
		}
	}
	for _, visit := range r.Visits {
		if madeFrom[visit.Origin] != nil || samples[visit.Loop] == nil || visit.Loop == nil || !r.Prog.IsOwn(visit.Origin.Node) {
			continue
		}
		var keys []inventory.Key
		if _, err := r.Machine.Do(func() { keys = keysOf(r, visit.Element, samples[visit.Loop]) }); err != nil {
			return nil, err
		}
		if len(keys) > 0 && !slices.ContainsFunc(keys, func(key inventory.Key) bool { return served[key] }) {
			served[keys[0]] = true // Further loops may pass over it too.
			found = append(found, inventory.Dropped{Key: keys[0], Position: positionOf(r, visit.Origin, keys[0].Name), Loop: r.Prog.PositionOf(visit.Loop)})
		}
	}
	return found, nil
}

// positionOf returns where an element was written. If a function stored it, that is the call which was given its name.
func positionOf(r *ask.Reading, origin *eval.Step, name string) inventory.Position {
	_, suffix, _ := strings.Cut(name, "_")
	for _, step := range r.OwnSteps(origin) {
		if strings.Contains(string(r.Prog.Span(step.Node).Text()), suffix+`"`) {
			return r.Prog.PositionOf(step.Node)
		}
	}
	return r.Prog.PositionOf(origin.Node)
}

// keysOf returns the types that an element would have been, by the samples of each kind.
func keysOf(r *ask.Reading, element eval.Element, samples map[kind.Kind][]sample) (keys []inventory.Key) {
	for _, info := range kind.All() {
		var name string
		for _, s := range samples[info.Kind] {
			name = cmp.Or(name, nameLike(r, s, element))
		}
		if name != "" {
			keys = append(keys, inventory.Key{Kind: info.Kind, Name: name})
		}
	}
	return keys
}

// nameLike returns the name that an element has in the part where a sample has its own, or nothing.
// The element must have an implementation wherever the sample has one, or it is a row for other kinds.
func nameLike(r *ask.Reading, s sample, element eval.Element) (name string) {
	parts := partsOf(r, element)
	for _, pattern := range partsOf(r, s.element) {
		i := slices.IndexFunc(parts, func(p part) bool { return p.path == pattern.path })
		if i < 0 && isImplementation(r, s.entry.Kind, pattern.value) {
			return ""
		}
		if own := nameIn(r, s.entry, pattern.value); i >= 0 && name == "" && own != "" && ask.IsKeyOf(own, s.entry.Name) {
			if other := nameIn(r, s.entry, parts[i].value); other != "" {
				name = strings.TrimSuffix(s.entry.Name, own) + other
			}
		}
	}
	return name
}

// A part is an element's key, its value, or a field at some depth in the value. It is not nil.
type part struct {
	path  string
	value eval.Value
}

// maxParts is how much of an element is searched.
const maxParts = 48

func partsOf(r *ask.Reading, element eval.Element) []part {
	parts := []part{{"key", element.Key}, {"value", element.Value}}
	for i := 1; i < len(parts) && len(parts) < maxParts; i++ {
		if s, ok := r.Machine.Indirect(parts[i].value).(*eval.Struct); ok {
			for name, field := range r.Machine.AssignedFields(s) {
				parts = append(parts, part{parts[i].path + "." + name, field})
			}
		}
	}
	return slices.DeleteFunc(parts, func(p part) bool {
		_, isNil := p.value.(eval.Nil)
		return isNil
	})
}

// isImplementation reports whether a value is a factory of a kind or of SDKv2 resources, or is such a resource.
func isImplementation(r *ask.Reading, k kind.Kind, v eval.Value) bool {
	t := r.Machine.TypeOf(v)
	if _, results := r.Machine.Signature(t); len(results) > 0 {
		t = results[0]
	}
	info, _ := sdks.KindOf(t)
	return info.Kind == k || t != nil && sdks.IsWholeType(t.Base())
}

// nameIn returns the name in a part: a string itself, or what an instance or a factory's instance calls itself.
func nameIn(r *ask.Reading, like *ask.Entry, v eval.Value) string {
	if text, ok := eval.AsString(v); ok {
		return text
	}
	if _, isFactory := v.(*eval.Func); isFactory && like.SDK == inventory.Framework && isImplementation(r, like.Kind, v) {
		v = r.CallWithUnknowns(v)
	}
	if _, ok := r.Machine.Member(v, "Metadata").(*eval.Func); ok {
		name, _ := eval.AsString(r.NameOf(like.Kind.Info(), v))
		return name
	}
	return nameByMethod(r, like, v)
}

// nameByMethod returns what the method that names like's type returns for v, where a provider has an interface of its own.
func nameByMethod(r *ask.Reading, like *ask.Entry, v eval.Value) string {
	t := r.Machine.TypeOf(v).Base()
	if t == nil || t.Decl == nil || t.Decl.File.Package.IsModel() {
		return ""
	}
	prefix, _, _ := strings.Cut(like.Name, "_")
	for _, decl := range t.Decl.File.Package.Methods(t.Name) {
		if results := r.Machine.ResultTypes(decl); len(results) == 1 && results[0].Name == "string" && len(r.Machine.ParamTypes(decl)) == 0 {
			if name, _ := eval.AsString(r.Machine.Call(r.Machine.Member(v, decl.Name()))); strings.HasPrefix(name, prefix+"_") {
				return name
			}
		}
	}
	return ""
}
