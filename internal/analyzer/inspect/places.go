package inspect

import (
	"cmp"
	"go/ast"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
)

// place adds the entries that were overwritten, and finds every entry's position and definition.
func (r *reading) place() {
	r.entries, r.collisions = withOverwritten(r.entries)
	r.dropServed()
	all := slices.Concat(r.entries, r.unserved)
	for _, d := range r.doubts {
		if d.entry != nil {
			all = append(all, d.entry)
		}
	}
	r.findSites(all)
	r.entries = r.withoutRebuilt(r.entries)
	r.findDefinitions(all)
	for i, group := range r.collisions {
		if len(group) > 1 {
			r.findSites(slices.Clone(group))
			r.findDefinitions(group)
			r.collisions[i] = r.withoutRebuilt(group)
		}
	}
	for _, e := range r.duplicates() {
		if e.site != nil {
			for _, step := range r.sites(e.site)[1:] {
				e.Via = append(e.Via, r.positionOf(step.Node))
			}
		}
	}
}

// duplicates returns the entries whose name is registered more than once.
func (r *reading) duplicates() []*entry {
	times := map[identity]int{}
	for _, e := range r.entries {
		times[e.identity()]++
	}
	return slices.DeleteFunc(slices.Clone(r.entries), func(e *entry) bool { return times[e.identity()] == 1 })
}

// sites returns the steps of a history that are in the provider's own code.
func (r *reading) sites(origin *eval.Step) []*eval.Step {
	var steps []*eval.Step
	for step := range origin.History() {
		if step.Node == nil {
			continue
		}
		local, seen := r.local[step.Node]
		if !seen {
			local = r.isLocal(step.Node)
			r.local[step.Node] = local
		}
		if local {
			steps = append(steps, step)
		}
	}
	return steps
}

// A tally counts how many different registrations share each of some things.
type tally[T comparable] map[T]*share

type share struct {
	count int
	last  identity
	// holder is the last entry that has it, and repeated says that two in one list do.
	holder   *entry
	repeated bool
}

func (t tally[T]) add(thing T, e *entry) {
	s := t[thing]
	if s == nil {
		s = &share{}
		t[thing] = s
	}
	if s.last != e.identity() || e.Name == "" {
		s.count, s.last = s.count+1, e.identity()
	} else if s.holder != e && s.holder.isListed() && e.isListed() {
		s.repeated = true
	}
	s.holder = e
}

// isListed reports whether e is in a provider's list, rather than overwritten or only noted.
func (e *entry) isListed() bool { return e.instance != nil }

// The score of a place. The lowest wins.
const (
	sharedPenalty     = 4 // for each name that passes through it
	repeatedPenalty   = 2 // if a name passes twice, since another place may tell the two apart
	forwardingPenalty = 7 // so that a helper with only one or two users is still a helper
	spellingBonus     = 1 // if it spells the name
)

// findSites gives each entry the place in its history that the fewest others
// share. That is the line to delete, as opposed to one in a helper or a loop.
func (r *reading) findSites(entries []*entry) {
	// The tally needs the entries of one name to be together.
	slices.SortStableFunc(entries, func(a, b *entry) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(string(a.Kind), string(b.Kind)))
	})
	shares, candidates := tally[ast.Node]{}, make([][]*eval.Step, len(entries))
	for i, e := range entries {
		candidates[i] = r.sites(e.origin)
		for _, step := range candidates[i] {
			shares.add(step.Node, e)
		}
	}
	forwarding := map[ast.Node]bool{}
	for i, e := range entries {
		best := 0
		for _, step := range candidates[i] {
			score := sharedPenalty * shares[step.Node].count
			if shares[step.Node].repeated {
				score += repeatedPenalty
			}
			if e.site != nil && score > best {
				continue
			}
			forwards, seen := forwarding[step.Node]
			if !seen {
				forwards = r.forwards(step.Node)
				forwarding[step.Node] = forwards
			}
			if spellsName(r.operands(step.Node), e.Name) {
				score -= spellingBonus
			} else if forwards {
				score += forwardingPenalty
			}
			if e.site == nil || score < best {
				e.site, best = step, score
			}
		}
		if e.site != nil {
			e.Position = r.positionOf(anchor(e.site.Node))
		} else {
			e.Position = r.servePosition()
		}
	}
}
