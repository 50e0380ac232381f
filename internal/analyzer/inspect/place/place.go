// Package place gives each entry of a reading the line that registers it and the
// declaration that implements it. It works from the entry's history: the calls,
// reads and writes by which it got into the provider's list.
package place

import (
	"cmp"
	"go/ast"
	"slices"
	"strings"
	"sync"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// A reading carries this package's steps as methods.
type reading struct{ *ask.Reading }

// Entries adds the entries that were overwritten, and finds every entry's position and definition.
// It evaluates, so it must run within Machine.Do.
func Entries(of *ask.Reading) {
	r := reading{of}
	r.Entries, r.Collisions = r.withOverwritten(r.Entries)
	r.DropServed()
	all := slices.Concat(r.Entries, r.Unserved)
	for _, g := range r.Gaps {
		if g.Entry != nil {
			all = append(all, g.Entry)
		}
	}
	for _, p := range r.Problems {
		all = append(all, p.Entries...)
	}
	all = distinct(all)
	r.findSites(all)
	r.Entries = r.withoutRebuilt(r.Entries)
	Definitions(of, slices.DeleteFunc(all, isAlias))
	r.defineAliases()
	for i, group := range r.Collisions {
		if len(group) > 1 {
			r.findSites(slices.Clone(group))
			Definitions(of, group)
			r.Collisions[i] = r.withoutRebuilt(group)
		}
	}
	for _, p := range r.Problems {
		r.placeProblem(p)
	}
	for _, e := range r.Duplicates() {
		if e.Site != nil {
			for _, step := range r.OwnSteps(e.Site)[1:] {
				e.Via = append(e.Via, r.Prog.PositionOf(step.Node))
			}
		}
	}
}

func distinct(entries []*ask.Entry) []*ask.Entry {
	seen := make(map[*ask.Entry]bool, len(entries))
	return slices.DeleteFunc(entries, func(e *ask.Entry) bool {
		repeated := seen[e]
		seen[e] = true
		return repeated
	})
}

// placeProblem puts a problem at the first of its places, and notes the others.
func (r reading) placeProblem(p *ask.Problem) {
	var places []inventory.Position
	for _, call := range p.Calls {
		if r.Prog.IsOwn(call) {
			places = append(places, r.Prog.PositionOf(call))
		}
	}
	for _, e := range p.Entries {
		places = append(places, e.Position)
	}
	if p.Position = r.ServePosition(); len(places) == 0 {
		return
	}
	p.Position = places[0]
	for _, at := range places[1:] {
		p.Related = append(p.Related, inventory.Note{Message: "also registered here", Position: at})
	}
}

// candidates are the things among which one is chosen for an entry.
type candidates[T any] struct {
	entry  *ask.Entry
	things []T
}

// candidatesOf finds those of each entry, on all cores. So find must not evaluate.
func candidatesOf[T any](entries []*ask.Entry, find func(*ask.Entry) []T) []*candidates[T] {
	all := make([]*candidates[T], len(entries))
	for i, e := range entries {
		all[i] = &candidates[T]{entry: e}
	}
	load.Each(all, func(c *candidates[T]) { c.things = find(c.entry) })
	return all
}

// A tally counts how many different registrations share each of some things.
type tally[T comparable] map[T]*share

type share struct {
	count int
	last  inventory.Key
	// holder is the last entry that has it, and repeated says that two in one list do.
	holder   *ask.Entry
	repeated bool
	// forwards is the answer of reading.forwards for a place, which once computes.
	forwards bool
	once     sync.Once
}

func (t tally[T]) add(thing T, e *ask.Entry) {
	s := t[thing]
	if s == nil {
		s = &share{}
		t[thing] = s
	}
	if s.last != e.Key() || e.Name == "" {
		s.count, s.last = s.count+1, e.Key()
	} else if s.holder != e && isListed(s.holder) && isListed(e) {
		s.repeated = true
	}
	s.holder = e
}

// isListed reports whether e is in a provider's list, rather than overwritten or only noted.
func isListed(e *ask.Entry) bool { return e.Instance != nil }

// The score of a place. The lowest wins.
const (
	sharedPenalty     = 4 // for each name that passes through it
	repeatedPenalty   = 2 // if a name passes twice, since another place may tell the two apart
	forwardingPenalty = 7 // so that a helper with only one or two users is still a helper
	spellingBonus     = 1 // if it spells the name
)

// findSites gives each entry the place in its history that the fewest others
// share. That is the line to delete, as opposed to one in a helper or a loop.
func (r reading) findSites(entries []*ask.Entry) {
	// The tally needs the entries of one name to be together.
	slices.SortStableFunc(entries, func(a, b *ask.Entry) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(string(a.Kind), string(b.Kind)))
	})
	all := candidatesOf(entries, func(e *ask.Entry) []*eval.Step { return r.OwnSteps(e.Origin) })
	shares := tally[ast.Node]{}
	for _, c := range all {
		for _, step := range c.things {
			shares.add(step.Node, c.entry)
		}
	}
	load.Each(all, func(c *candidates[*eval.Step]) { r.chooseSite(c.entry, c.things, shares) })
}

// chooseSite gives an entry the step with the lowest score, and its position.
func (r reading) chooseSite(e *ask.Entry, steps []*eval.Step, shares tally[ast.Node]) {
	best := 0
	for _, step := range steps {
		share := shares[step.Node]
		score := sharedPenalty * share.count
		if share.repeated {
			score += repeatedPenalty
		}
		if e.Site != nil && score > best {
			continue
		}
		share.once.Do(func() { share.forwards = r.forwards(step.Node) })
		if spellsName(r.operands(step.Node), e.Name) {
			score -= spellingBonus
		} else if share.forwards {
			score += forwardingPenalty
		}
		if e.Site == nil || score < best {
			e.Site, best = step, score
		}
	}
	if e.Site != nil {
		e.Position = r.Prog.PositionOf(anchor(e.Site.Node))
	} else {
		e.Position = r.ServePosition()
	}
}
