package inspect

import (
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// withOverwritten puts beside each entry those that lost to it in a map on its way to the list.
// It also returns the entries that shared a key which is not the name of the one that won.
func withOverwritten(entries []*entry) (all []*entry, collisions [][]*entry) {
	for _, e := range entries {
		all = append(all, withLosers(e)...)
		if key := mistakenKey(e); key != "" {
			winner := &entry{Registration: e.Registration, origin: e.origin}
			winner.Name = key
			collisions = append(collisions, withLosers(winner))
		}
	}
	return all, collisions
}

// mistakenKey returns the key of a framework entry, if that is another type's name.
func mistakenKey(e *entry) string {
	for step := range e.origin.History() {
		if prefix, _, _ := strings.Cut(e.Name, "_"); step.Key != "" {
			if e.SDK != inventory.Framework || e.Style != inventory.Plain || isKeyOf(step.Key, e.Name) || !strings.HasPrefix(step.Key, prefix+"_") {
				break
			}
			return step.Key
		}
	}
	return ""
}

// isKeyOf reports whether a map's key is a name, with or without its prefix.
func isKeyOf(key, name string) bool {
	return key == name || strings.HasSuffix(name, "_"+strings.TrimPrefix(key, "_"))
}

// withLosers returns the entries that e overwrote, e, and those that were refused because of it.
func withLosers(e *entry) []*entry {
	earlier, refused := []*entry{e}, []*entry(nil)
	var seen []*eval.Step
	loser := func(origin, overwriter *eval.Step) *entry {
		l := &entry{Registration: e.Registration, origin: origin, overwriter: overwriter}
		l.Overwritten, l.Mismatch = true, nil
		return l
	}
	for i := 0; i < len(earlier) && i < maxOverwritten; i++ {
		for step := range earlier[i].origin.History() {
			if step.Replaced == nil && len(step.Refused) == 0 || slices.Contains(seen, step) || !isKeyOf(step.Key, e.Name) {
				continue
			}
			if seen = append(seen, step); step.Replaced != nil {
				earlier = append(earlier, loser(step.Replaced, step))
			}
			for _, write := range step.Refused {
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
func (r *reading) withoutRebuilt(entries []*entry) []*entry {
	kept := make([]*entry, 0, len(entries))
	for i, e := range entries {
		// A guard against a repeat of the very same line is there to make that harmless.
		rebuilt := e.Overwritten && e.overwriter == nil && slices.ContainsFunc(kept[max(len(kept)-maxOverwritten, 0):], func(earlier *entry) bool {
			return earlier.identity() == e.identity() && earlier.Position == e.Position
		})
		for j := i + 1; e.overwriter != nil && !rebuilt && j < len(entries) && entries[j].identity() == e.identity(); j++ {
			later := entries[j]
			if later.Overwritten && later.overwriter == nil {
				break
			}
			write := later.origin
			if !later.Overwritten {
				write = entries[j-1].overwriter
			}
			rebuilt = later.Position == e.Position && (later.site == e.site || isRebuild(e.origin, write, e.site))
		}
		if !rebuilt {
			kept = append(kept, e)
		}
	}
	return kept
}

// isRebuild reports whether two writes were made in two calls of one function
// that builds something, rather than of one that exists to register.
func isRebuild(first, second, site *eval.Step) bool {
	a, b := slices.Collect(first.Calls()), slices.Collect(second.Calls())
	for i := slices.Index(a, site) + 1; i < min(len(a), len(b)) && a[i] != b[i] && a[i].Func.IsSameCode(b[i].Func); i++ {
		if a[i].Builds {
			return true
		}
	}
	return false
}
