// Package gaps puts into words what a reading could not tell: where, why, and what cures it.
package gaps

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/source"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// maxRelated is how many of the entries that one unknown affects are shown.
const maxRelated = 5

// A reading carries this package's steps as methods.
type reading struct{ *ask.Reading }

// Explain describes each unknown that could change the list, once for each place and kind.
func Explain(of *ask.Reading) []inventory.Gap {
	r := reading{of}
	unknowns := slices.Concat(r.unexplainedAbort(), r.Gaps)
	if r.Halt != nil {
		unknowns = append(unknowns, &ask.Gap{What: "what is served", Cause: r.Halt})
	} else if r.Serve == nil && len(unknowns) == 0 {
		return []inventory.Gap{{
			Position: r.ServePosition(),
			Reason:   "cannot tell what is served: main returns without serving a provider",
			Cure:     "if the provider is served only under some variable or build tag, give it with --env or --tags",
		}}
	}
	// A gap of all kinds stands for those of one kind at its place, so it comes first.
	slices.SortStableFunc(unknowns, func(a, b *ask.Gap) int { return strings.Compare(string(a.Kind), string(b.Kind)) })
	type key struct {
		inventory.Position
		kind kind.Kind
	}
	var gaps []inventory.Gap
	indexes, hidden := map[key]int{}, map[int]int{}
	for _, g := range unknowns {
		at := r.placeOf(g)
		i, seen := indexes[key{at, ""}]
		if !seen {
			i, seen = indexes[key{at, g.Kind}]
		}
		if !seen {
			reason, cure := Cause(r.Prog, g.Cause)
			i, indexes[key{at, g.Kind}] = len(gaps), len(gaps)
			gaps = append(gaps, inventory.Gap{
				Kind: g.Kind, Position: at, Reason: "cannot tell " + g.What + ": " + reason, Cure: cure, Module: absentModule(r.Prog, g.Cause),
			})
			if g.Stops {
				gaps[i].Stop = &inventory.Stop{Message: LastWords(g.Cause), Position: at}
			}
		}
		switch e := g.Entry; {
		case e == nil || e.Position == at && e.Name == "":
		case len(gaps[i].Related) == maxRelated:
			hidden[i]++
		default:
			gaps[i].Related = append(gaps[i].Related, inventory.Note{Message: cmp.Or(e.Name, "this entry") + " is left out", Position: e.Position})
		}
	}
	for i, n := range hidden {
		gaps[i].Related[maxRelated-1].Message += fmt.Sprintf(", and so are %d more", n)
	}
	return gaps
}

// unexplainedAbort returns the first abort that no duplicate accounts for.
func (r reading) unexplainedAbort() []*ask.Gap {
	if len(r.Machine.Aborts) == 0 {
		return nil
	}
	duplicates, sites := r.Duplicates(), map[*eval.Step]bool{}
	for _, e := range duplicates {
		sites[e.Site] = true
	}
	for _, abort := range r.Machine.Aborts[:min(len(r.Machine.Aborts), maxAborts)] {
		words := strings.FieldsFunc(abort.Message, func(c rune) bool { return strings.ContainsRune(" \t\n\"'`,.:;()[]", c) })
		explained := slices.ContainsFunc(duplicates, func(e *ask.Entry) bool {
			return slices.ContainsFunc(words, func(word string) bool { return ask.IsKeyOf(word, e.Name) })
		})
		for step := range abort.Trail.History() {
			explained = explained || sites[step]
		}
		if !explained {
			// What follows it may be only its echo.
			return []*ask.Gap{{What: "what is served", Stops: true, Cause: &eval.Cause{Why: eval.Aborted, Node: abort.Node, Subject: abort.Message}}}
		}
	}
	return nil
}

// maxAborts is how many aborts are looked at.
const maxAborts = 1000

// placeOf returns the place in the provider's own code that is nearest to a gap's cause.
func (r reading) placeOf(g *ask.Gap) inventory.Position {
	switch {
	case g.At != nil:
		return source.Position(g.At.Position())
	case r.Prog.IsOwn(g.Cause.Node):
		return r.Prog.PositionOf(g.Cause.Node)
	case g.Entry != nil:
		return g.Entry.Position
	}
	return r.ServePosition()
}
