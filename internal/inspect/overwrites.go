package inspect

import (
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/eval"
)

// withOverwritten puts before each entry those that it replaced in a map on its way to the list.
func withOverwritten(entries []*entry) []*entry {
	all := make([]*entry, 0, len(entries))
	for _, e := range entries {
		start := len(all)
		all = append(all, e)
		var seen map[*eval.Step]bool
		for i := start; i < len(all) && i < start+maxOverwritten; i++ {
			for step := range all[i].origin.History() {
				// A map may be keyed by the name less its prefix.
				if step.Replaced == nil || seen[step] || step.Key != e.Name && !strings.HasSuffix(e.Name, "_"+strings.TrimPrefix(step.Key, "_")) {
					continue
				}
				if seen == nil {
					seen = map[*eval.Step]bool{}
				}
				seen[step] = true
				replaced := &entry{Registration: e.Registration, origin: step.Replaced, overwriter: step}
				replaced.Overwritten, replaced.Mismatch = true, nil
				all = append(all, replaced)
			}
		}
		slices.Reverse(all[start:])
	}
	return all
}

// maxOverwritten is how many earlier entries of one name are looked for.
const maxOverwritten = 100

// withoutRebuilt drops the overwritten entries that are no second registration:
// the same line put them there again because the provider was built again.
func (r *reading) withoutRebuilt(entries []*entry) []*entry {
	kept := make([]*entry, 0, len(entries))
	for i, e := range entries {
		rebuilt := false
		for j := i + 1; e.Overwritten && !rebuilt && j < len(entries) && entries[j].identity() == e.identity(); j++ {
			later := entries[j]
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
