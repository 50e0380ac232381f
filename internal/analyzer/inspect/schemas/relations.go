package schemas

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// A relation ties some attributes together.
type relation struct {
	// fact says how, and is one of the four facts of tfschema.Relations.
	fact tfschema.Fact
	// from is the attribute that declares it. If it is empty, each of the paths relates to each other one.
	from  string
	paths []string
}

// relationFacts has the framework's validators of relations: those of an attribute, and those of a whole configuration.
var relationFacts = map[string]tfschema.Fact{
	"ConflictsWith": tfschema.FactConflictsWith, "Conflicting": tfschema.FactConflictsWith,
	"AlsoRequires": tfschema.FactRequiredWith, "RequiredTogether": tfschema.FactRequiredWith,
	"ExactlyOneOf": tfschema.FactExactlyOneOf, "AtLeastOneOf": tfschema.FactAtLeastOneOf,
}

// relationValidator handles a framework validator of a relation, and reports whether the call made one.
func (r *reader) relationValidator(call eval.Maker, at site) bool {
	fact := relationFacts[call.Name]
	if fact == "" {
		return false
	}
	expressions, cause := r.flatten(call.Args)
	var paths []string
	for _, expression := range expressions {
		rec, unknown := r.record(expression)
		steps, open := r.strings(rec.get("steps"))
		if !eval.IsTrue(rec.get("root")) {
			steps = slices.Concat(at.steps, steps)
		}
		paths, cause = append(paths, pathOf(steps)), cmp.Or(cause, unknown, open)
	}
	r.addRelation(at, fact, paths, cause)
	return true
}

// pathOf returns the attribute that some steps lead to. The step ".." takes back the one before it.
func pathOf(steps []string) string {
	var taken []string
	for _, step := range steps {
		if step != ".." {
			taken = append(taken, step)
		} else if len(taken) > 0 {
			taken = taken[:len(taken)-1]
		}
	}
	return strings.Join(slices.DeleteFunc(taken, func(step string) bool { return step == anyElement }), ".")
}

// addRelation notes a relation that is declared at a site, or why it is not known.
func (r *reader) addRelation(at site, fact tfschema.Fact, paths []string, cause *eval.Cause) {
	switch {
	case cause != nil && at.attribute != nil:
		r.mark(&at.attribute.Unknown, cause, fact)
	case cause != nil:
		r.mark(&r.unit.tree.Unknown, cause, tfschema.FactValidators)
	case len(paths) > 0:
		r.unit.relations = append(r.unit.relations, relation{fact, pathOf(at.steps), paths})
	}
}

// relate shows each relation on every attribute that has a part in it. Then it
// does not matter which of them declares it, or whether the resource does.
func (u *unit) relate() {
	done := map[string]bool{} // In SDKv2, each member of a group declares it again.
	for _, rel := range u.relations {
		members := slices.Compact(slices.Sorted(slices.Values(append(rel.paths, rel.from))))
		members = slices.DeleteFunc(members, func(path string) bool { return path == "" })
		isGroup := rel.fact == tfschema.FactExactlyOneOf || rel.fact == tfschema.FactAtLeastOneOf
		if isGroup {
			key := string(rel.fact) + " " + strings.Join(members, " ")
			if done[key] {
				continue
			}
			done[key] = true
		}
		for _, path := range members {
			a := u.tree.Attributes.At(path)
			switch {
			case a == nil || a.Gap(rel.fact) != nil:
			case isGroup:
				addGroup(a, rel.fact, members)
			case rel.from == "" || rel.from == path:
				addOthers(a, rel.fact, path, members)
			case rel.fact == tfschema.FactConflictsWith:
				addOthers(a, rel.fact, path, []string{rel.from})
			}
		}
	}
}

func addGroup(a *tfschema.Attribute, fact tfschema.Fact, members []string) {
	groups := &a.ExactlyOneOf
	if fact == tfschema.FactAtLeastOneOf {
		groups = &a.AtLeastOneOf
	}
	i, _ := slices.BinarySearchFunc(*groups, members, slices.Compare)
	*groups = slices.Insert(*groups, i, members)
}

func addOthers(a *tfschema.Attribute, fact tfschema.Fact, own string, members []string) {
	others := &a.ConflictsWith
	if fact == tfschema.FactRequiredWith {
		others = &a.RequiredWith
	}
	for _, path := range members {
		if path != own {
			*others = insert(*others, path)
		}
	}
}
