package schemadiff

import (
	"fmt"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// Include adds what a comparison under an environment variable's setting found, and r lacks.
func (r *Result) Include(other Result, setting string) {
	type key struct {
		Target
		what string
	}
	has := map[key]bool{}
	for _, c := range r.Changes {
		has[key{c.Target, c.Rule}] = true
	}
	for _, n := range r.NotCompared {
		has[key{n.Target, string(n.Fact)}] = true
	}
	for _, c := range other.Changes {
		// A list that is no longer known is reported through the types that it has lost.
		if !has[key{c.Target, c.Rule}] && c.Name != "" {
			c.Env, c.Message = setting, fmt.Sprintf("%s, with %q", c.Message, setting)
			r.Changes = append(r.Changes, c)
		}
	}
	for _, n := range other.NotCompared {
		if !has[key{n.Target, string(n.Fact)}] && n.Name != "" {
			r.NotCompared = append(r.NotCompared, n)
		}
	}
	r.Sort()
}

// Include is as for a [Result].
func (l *Lists) Include(other Lists, setting string) {
	theirs := other.all()
	for i, list := range l.all() {
		has := map[inventory.Key]bool{}
		for _, t := range *list {
			has[t.Key] = true
		}
		for _, t := range *theirs[i] {
			if t.Env = setting; !has[t.Key] {
				*list = append(*list, t)
			}
		}
		slices.SortStableFunc(*list, func(a, b TypeChange) int { return a.Compare(b.Key) })
	}
}

func (l *Lists) all() []*[]TypeChange {
	return []*[]TypeChange{&l.Added, &l.Removed, &l.Moved, &l.Renamed, &l.Appeared, &l.Missing}
}

// Variable stands in for a kind where the target is the types that an environment variable decides.
const Variable kind.Kind = "variable"

// LeaveOutVariable records that the types which an environment variable decides were not compared.
func (r *Result) LeaveOutVariable(name, reason string) {
	entry := NotCompared{Target: Target{Kind: Variable, Name: name}, Fact: tfschema.FactAll, Reason: reason}
	if !slices.Contains(r.NotCompared, entry) {
		r.NotCompared = append(r.NotCompared, entry)
		r.Sort()
	}
}
