package place

import (
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// withOverwritten puts beside each entry those that lost to it in a map on its way to the list.
// It also returns the entries that shared a key which is not the name of the one that won.
func (r reading) withOverwritten(entries []*ask.Entry) (all []*ask.Entry, collisions [][]*ask.Entry) {
	for _, e := range entries {
		all = append(all, r.withLosers(e)...)
		if key := mistakenKey(e); key != "" {
			winner := &ask.Entry{Registration: e.Registration, Origin: e.Origin}
			winner.Name = key
			collisions = append(collisions, r.withLosers(winner))
		}
	}
	return all, collisions
}

// mistakenKey returns the key of a framework entry, if that is another type's name.
func mistakenKey(e *ask.Entry) string {
	for step := range e.Origin.History() {
		if prefix, _, _ := strings.Cut(e.Name, "_"); step.Key != "" {
			if e.SDK != inventory.Framework || e.Style != inventory.Plain || ask.IsKeyOf(step.Key, e.Name) || !strings.HasPrefix(step.Key, prefix+"_") {
				break
			}
			return step.Key
		}
	}
	return ""
}

// withLosers returns the entries that e overwrote, e, and those that were refused because of it.
func (r reading) withLosers(e *ask.Entry) []*ask.Entry {
	earlier, refused := []*ask.Entry{e}, []*ask.Entry(nil)
	var seen []*eval.Step
	loser := func(origin, overwriter *eval.Step) *ask.Entry {
		l := &ask.Entry{Registration: e.Registration, Origin: origin, Overwriter: overwriter}
		l.Overwritten, l.Mismatch = true, nil
		return l
	}
	for i := 0; i < len(earlier) && i < maxOverwritten; i++ {
		for step := range earlier[i].Origin.History() {
			replaced, prevented := r.Overwrites.Replaced(step), r.Overwrites.Refused(step)
			if replaced == nil && len(prevented) == 0 || slices.Contains(seen, step) || !ask.IsKeyOf(step.Key, e.Name) {
				continue
			}
			if seen = append(seen, step); replaced != nil {
				earlier = append(earlier, loser(replaced, step))
			}
			for _, write := range prevented {
				refused = append(refused, loser(write, nil))
			}
		}
	}
	slices.Reverse(earlier)
	return append(earlier, refused...)
}

// maxOverwritten is how many earlier entries of one name are looked for.
const maxOverwritten = 100

// withoutRebuilt drops the overwritten entries that are no second registration:
// the same line put them there again because the provider was built again.
func (r reading) withoutRebuilt(entries []*ask.Entry) []*ask.Entry {
	kept := make([]*ask.Entry, 0, len(entries))
	for i, e := range entries {
		// A guard against a repeat of the very same line is there to make that harmless.
		rebuilt := e.Overwritten && e.Overwriter == nil && slices.ContainsFunc(kept[max(len(kept)-maxOverwritten, 0):], func(earlier *ask.Entry) bool {
			return earlier.Key() == e.Key() && earlier.Position == e.Position
		})
		for j := i + 1; e.Overwriter != nil && !rebuilt && j < len(entries) && entries[j].Key() == e.Key(); j++ {
			later := entries[j]
			if later.Overwritten && later.Overwriter == nil {
				break
			}
			write := later.Origin
			if !later.Overwritten {
				write = entries[j-1].Overwriter
			}
			rebuilt = later.Position == e.Position && (later.Site == e.Site || r.isRebuild(e.Origin, write, e.Site))
		}
		if !rebuilt {
			kept = append(kept, e)
		}
	}
	return kept
}

// isRebuild reports whether two writes were made in two calls of one function that builds something,
// rather than of one that exists to register, or each on behalf of another of the provider's list methods.
func (r reading) isRebuild(first, second, site *eval.Step) bool {
	a, b := slices.Collect(first.Calls()), slices.Collect(second.Calls())
	for i := slices.Index(a, site) + 1; i < min(len(a), len(b)) && a[i] != b[i] && a[i].Func.IsSameCode(b[i].Func); i++ {
		if a[i].Builds {
			return true
		}
		one, other := r.Prog.Span(a[i].Node).Decl(), r.Prog.Span(b[i].Node).Decl()
		isOneCall := one == other && slices.Equal(a[i+1:], b[i+1:])
		if isListMethod(one) && isListMethod(other) && !isOneCall {
			return true
		}
	}
	return false
}

func isListMethod(decl *load.Decl) bool {
	return decl.Receiver != "" && slices.ContainsFunc(kind.All(), func(info kind.Info) bool { return info.Method() == decl.Name() })
}

// InTables returns the types that were stored more than once in a table which the list only
// looks up. That shows only when nothing is skipped. Types that listed has twice are left out.
func InTables(of *ask.Reading, listed map[inventory.Key]inventory.Places) (all []inventory.Places) {
	r := reading{of}
	for _, e := range r.Entries {
		if len(listed[e.Key()]) != 1 || isAlias(e) {
			continue
		}
		group := r.withLosers(&ask.Entry{Registration: e.Registration, Origin: e.Origin})
		if len(group) == 1 {
			continue
		}
		// The winner's place is in the table too, and not where the list reads it.
		if i := slices.IndexFunc(group, func(e *ask.Entry) bool { return !e.Overwritten }); i > 0 {
			group[i].Origin = group[i-1].Overwriter
		}
		r.findSites(slices.Clone(group))
		var places inventory.Places
		for _, e := range r.withoutRebuilt(group) {
			places = append(places, e.Registration)
		}
		if len(places) > 1 {
			all = append(all, places)
		}
	}
	return all
}
