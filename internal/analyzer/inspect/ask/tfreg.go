package ask

import (
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// registered notes a registration with tfreg, whether or not it will be served.
func (r *Reading) registered(registered eval.Value) {
	if r.Machine.Condition() == nil {
		e := &Entry{Origin: r.Machine.Trail()}
		k, _ := eval.AsString(r.Machine.Member(registered, "Kind"))
		if e.Kind, e.SDK = kind.Kind(k), inventory.Framework; e.Kind.Valid() {
			r.describe(e, registered)
			r.registrations[registered], r.Unserved = e, append(r.Unserved, e)
		}
	}
}

// describe fills in what an entry of tfreg's model says.
func (r *Reading) describe(e *Entry, registered eval.Value) {
	text := func(field string) string {
		s, _ := eval.AsString(r.Machine.Member(registered, field))
		return s
	}
	e.Style, e.Factory = inventory.Style(text("Style")), r.Machine.Member(registered, "Factory")
	if e.Style != inventory.Joined {
		e.Name = text("Name")
	}
}

// DropServed takes the registrations that are in a list off the unserved ones, and names the rest.
func (r *Reading) DropServed() {
	listed := map[*Entry]bool{}
	for _, e := range r.Entries {
		listed[e.Registered] = true
	}
	if r.Unserved = slices.DeleteFunc(r.Unserved, func(e *Entry) bool { return listed[e] }); len(r.Unserved) == 0 {
		return
	}
	// Of a provider that was built twice, only one build is served.
	served := map[Mark]bool{}
	for _, e := range r.Entries {
		served[r.MarkOf(e)] = true
	}
	r.Unserved = slices.DeleteFunc(r.Unserved, func(e *Entry) bool { return served[r.MarkOf(e)] })
	for _, e := range r.Unserved {
		if e.Style == inventory.Joined && r.providerTypeName != nil {
			e.Name, _ = eval.AsString(r.NameOf(e.Kind.Info(), r.Machine.Call(e.Factory)))
		}
	}
}
