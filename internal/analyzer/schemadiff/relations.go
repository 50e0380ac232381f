package schemadiff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// ConflictsTightened is about attributes that depend on each other.
var ConflictsTightened = &rules.Rule{
	Name: "conflicts-tightened", Severity: rules.Breaking,
	Summary: "Attributes that could be set together, or left out together, no longer can.",
	Doc: "`ConflictsWith`, `RequiredWith`, `ExactlyOneOf` and `AtLeastOneOf` are compared by their effect. So it\n" +
		"does not matter which attribute declares one, and a conflict with a new attribute breaks nobody.",
}

var relationFacts = []tfschema.Fact{tfschema.FactConflictsWith, tfschema.FactRequiredWith, tfschema.FactExactlyOneOf, tfschema.FactAtLeastOneOf}

// relations are the demands that one side makes on attributes together.
type relations struct {
	byPath map[string]*attribute
	// conflicts has each pair that cannot be set together, in alphabetical order.
	conflicts map[[2]string]bool
	// needs has each pair whose first needs its second.
	needs map[[2]string]bool
	// groups has, by path, the groups of which one must be set.
	groups map[string][][]string
}

func relationsOf(root *attribute) relations {
	r := relations{root.index(map[string]*attribute{}), map[[2]string]bool{}, map[[2]string]bool{}, map[string][][]string{}}
	for _, a := range r.byPath {
		for _, other := range a.conflicting() {
			r.conflicts[unordered(a.path, other)] = true
		}
		for _, other := range a.RequiredWith {
			r.needs[[2]string{a.path, other}] = true
		}
		if groups := slices.Concat(a.ExactlyOneOf, a.AtLeastOneOf); len(groups) > 0 {
			r.groups[a.path] = groups
		}
	}
	// Each member of a group of exactly one conflicts with each other, whoever declares it.
	seen := map[string]bool{}
	for _, a := range r.byPath {
		for _, group := range a.ExactlyOneOf {
			if key := strings.Join(group, " "); !seen[key] {
				seen[key] = true
				r.addConflicts(group)
			}
		}
	}
	return r
}

func (r relations) addConflicts(group []string) {
	for i, a := range group {
		for _, b := range group[:i] {
			r.conflicts[unordered(a, b)] = true
		}
	}
}

func (a *attribute) conflicting() []string {
	return without(a.ConflictsWith, []string{a.path})
}

func unordered(a, b string) [2]string { return [2]string{min(a, b), max(a, b)} }

// canSet reports whether a configuration can set the attribute at a path.
func (r relations) canSet(path string) bool {
	return r.byPath[path] != nil && r.byPath[path].isConfigurable()
}

// lineage returns a path, and those of all that it is inside.
func (r relations) lineage(path string) []string {
	var paths []string
	for a := r.byPath[path]; a != nil && a.parent != nil; a = a.parent {
		paths = append(paths, a.path)
	}
	return paths
}

// forbids reports whether two attributes cannot be set together.
func (r relations) forbids(pair [2]string) bool {
	for _, a := range r.lineage(pair[0]) {
		for _, b := range r.lineage(pair[1]) {
			if r.conflicts[unordered(a, b)] {
				return true
			}
		}
	}
	return !r.canSet(pair[0]) || !r.canSet(pair[1])
}

// demands reports whether a configuration that sets the first of a pair must set the second.
func (r relations) demands(pair [2]string) bool {
	return r.needs[pair] || !r.canSet(pair[0]) || r.isSetWith(pair[1], pair[0])
}

// isSetWith reports whether the flags alone make a configuration set an attribute
// if it sets another. A required attribute may be left out along with its parent.
func (r relations) isSetWith(path, other string) bool {
	lineage := r.lineage(other)
	a := r.byPath[path]
	return a != nil && (slices.Contains(lineage, path) || a.Required && (a.parent.parent == nil || r.isSetWith(a.parent.path, other)))
}

// demandsOneOf reports whether a configuration that has the block at a path must set at least one attribute of a group.
// It ignores the attributes that the other side lacks, since those are reported as added or removed.
func (r relations) demandsOneOf(block string, group []string, otherSide relations) bool {
	isShared := func(path string) bool { return otherSide.byPath[path] != nil }
	isPartOfGroup := func(other []string) bool { return !slices.ContainsFunc(without(other, group), isShared) }
	return slices.ContainsFunc(group, func(path string) bool {
		return r.isSetWith(path, block) || slices.ContainsFunc(r.groups[path], isPartOfGroup)
	})
}

// isSureOf reports whether the relations of the attributes are all known.
func (r relations) isSureOf(paths ...string) bool {
	return !slices.ContainsFunc(paths, func(path string) bool {
		a := r.byPath[path]
		return a != nil && slices.ContainsFunc(relationFacts, func(fact tfschema.Fact) bool { return a.Gap(fact) != nil })
	})
}

func (s *schemaPair) compareRelations(baseRoot, headRoot *attribute) {
	if !s.extended {
		return
	}
	base, head := relationsOf(baseRoot), relationsOf(headRoot)
	// A validator of the whole configuration may make any demand.
	isKnown := s.knows(tfschema.FactValidators)
	added, removed := without(s.head.Validators, s.base.Validators), without(s.base.Validators, s.head.Validators)
	mayHaveDemanded := len(removed) > 0 || s.base.Gap(tfschema.FactValidators) != nil
	if isKnown && len(added) > 0 {
		s.cannotJudge(tfschema.FactValidators, "a new validator of the whole configuration is the provider's own code")
	} else if isKnown && len(removed) > 0 {
		s.report(HarmlessChange, "loses the validator %s", quotedNames(removed))
	}
	for path, a := range head.byPath {
		if old := base.byPath[path]; old != nil && len(old.Unknown)+len(a.Unknown) > 0 && cmp.Or(old.Gap(tfschema.FactAll), a.Gap(tfschema.FactAll)) == nil {
			s.about(a, old.Unknown).knows(relationFacts...)
		}
	}
	for _, d := range newDemands(head, base) {
		if a := s.about(head.byPath[d.path], nil); mayHaveDemanded {
			a.cannotJudge(tfschema.FactValidators, "a validator of the whole configuration may have demanded the same before")
		} else {
			a.report(ConflictsTightened, "now %s %s", d.verb, quotedList(d.others))
		}
	}
	for _, d := range newDemands(base, head) {
		if a := head.byPath[d.path]; a != nil && a.isConfigurable() {
			s.about(a, nil).report(Loosened, "no longer %s %s", d.verb, quotedList(d.others))
		}
	}
}

// A demand is one that an attribute makes on others: it "conflicts with" them.
type demand struct {
	path, verb string
	others     []string
}

// newDemands returns, sorted, what strict demands and lax is known not to.
func newDemands(strict, lax relations) []demand {
	others := map[[2]string][]string{} // by path and verb
	note := func(path, verb string, paths ...string) {
		key := [2]string{path, verb}
		others[key] = append(others[key], paths...)
	}
	for pair := range strict.conflicts {
		if strict.canSet(pair[0]) && strict.canSet(pair[1]) && !lax.forbids(pair) && lax.isSureOf(pair[:]...) {
			note(pair[0], "conflicts with", pair[1])
		}
	}
	for pair := range strict.needs {
		if !lax.demands(pair) && lax.isSureOf(pair[:]...) {
			note(pair[0], "needs", pair[1])
		}
	}
	seen := map[string]bool{}
	for _, path := range sortedUnion(strict.groups, nil) {
		// A group inside a block applies only to a configuration that has the block.
		parent := strict.byPath[path].parent
		if parent.parent != nil && !lax.canSet(parent.path) {
			continue
		}
		for _, group := range strict.groups[path] {
			if key := strings.Join(group, " "); !seen[key] && !lax.demandsOneOf(parent.path, group, strict) && lax.isSureOf(group...) {
				seen[key] = true
				note(path, "needs at least one of these to be set:", group...)
			}
		}
	}
	demands := make([]demand, 0, len(others))
	for key, paths := range others {
		slices.Sort(paths)
		demands = append(demands, demand{key[0], key[1], slices.Compact(paths)})
	}
	slices.SortFunc(demands, func(a, b demand) int { return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.verb, b.verb)) })
	return demands
}
