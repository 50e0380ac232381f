package ask

import (
	"fmt"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/judge"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/marker"
)

// A rename travels here as it does in the library: the registry adds a marker to
// its list, and the server of package rename turns that into an alias.

// renameOf reads a rename of the model, and reports whether it is known.
func (r *Reading) renameOf(v eval.Value) (judge.Rename, bool) {
	from, fromKnown := eval.AsString(r.Machine.Member(v, "From"))
	to, toKnown := eval.AsString(r.Machine.Member(v, "To"))
	rename := judge.Rename{Kind: kind.Kind(r.text(v, "Kind")), From: from, To: to, Retired: r.flag(v, "Retired")}
	return rename, fromKnown && toKnown && rename.Kind.Valid()
}

// markerName returns the name of the marker for a rename of the model.
func (r *Reading) markerName(v eval.Value) eval.Value {
	rename, known := r.renameOf(v)
	if !known {
		return &eval.Unknown{Cause: r.Machine.CauseOf(r.Machine.Member(v, "From"), r.Machine.Member(v, "To"))}
	}
	return eval.String(marker.Name(rename))
}

// isMarker implements rename.IsMarker.
func isMarker(m *eval.Machine, args []eval.Value) eval.Value {
	name, known := eval.AsString(args[0])
	if !known {
		return &eval.Unknown{Cause: m.CauseOf(args[0])}
	}
	_, ok := marker.Parse(kind.Resource, name)
	return eval.Bool(ok)
}

// askRenaming returns what a server lists, with an alias in place of each marker whose type is served.
func (r *Reading) askRenaming(server eval.Value) []*Entry {
	var entries []*Entry
	types, markers := map[inventory.Key]*Entry{}, map[inventory.Key]*Entry{}
	// The judge follows a chain of renames to its end. Here every type is known by its name alone, as in SDKv2.
	all := judge.Registry{SDKv2: true, Sources: []judge.Source{{}}}
	for _, e := range r.ask(server) {
		if rename, isMarker := marker.Parse(e.Kind, e.Name); isMarker {
			markers[inventory.Key{Kind: e.Kind, Name: rename.From}] = e
			all.Renames = append(all.Renames, rename)
		} else {
			entries, types[e.Key()] = append(entries, e), e
			all.Registrations = append(all.Registrations, judge.Registration{Kind: e.Kind, Key: e.Name})
		}
	}
	for _, rename := range judge.Judge(all).Renames {
		old := inventory.Key{Kind: rename.Kind, Name: rename.From}
		if rename.Retired {
			r.Retired = append(r.Retired, inventory.Rename{Key: old, RenamedTo: rename.To})
			continue
		}
		alias := *types[inventory.Key{Kind: rename.Kind, Name: rename.To}]
		alias.Name, alias.AliasOf, alias.Origin = rename.From, rename.To, markers[old].Origin
		entries = append(entries, &alias)
	}
	return entries
}

// withoutMarkers takes the markers out of what reaches Terraform, which would refuse each of them.
func (r *Reading) withoutMarkers(entries []*Entry) []*Entry {
	return slices.DeleteFunc(entries, func(e *Entry) bool {
		rename, isMarker := marker.Parse(e.Kind, e.Name)
		if isMarker {
			e.Name = rename.From
			r.Problems = append(r.Problems, &Problem{Entries: []*Entry{e}, Problem: inventory.Problem{
				Key:     e.Key(),
				Message: fmt.Sprintf("%s is renamed to %q, but the provider's server does not serve renames", e.Kind.Describe(rename.From), rename.To),
				Cure:    "wrap the server in rename.Protocol5 or rename.Protocol6",
			}})
		}
		return isMarker
	})
}
