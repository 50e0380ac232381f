package schemadiff

import (
	"path"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
)

// NotOnFramework is for a project that wants its SDKv2 part only to shrink.
var NotOnFramework = &rules.Rule{
	Name: "not-on-framework", Severity: rules.Breaking, Off: true,
	Summary: "A new type is not written with the framework.",
	Doc: "It breaks no user, but it is one more type to migrate. The line `require_framework = true` in\n" +
		"`.regcheck.hcl` turns the rule on. Types that the base has already may stay as they are.\n\n" +
		"Write the type with the framework, or let it pass with an `allow` block.",
}

// UnusedAllowance is about the policy itself.
var UnusedAllowance = &rules.Rule{
	Name: "unused-allowance", Severity: rules.Warning,
	Summary: "An allow block in .regcheck.hcl matches no change.",
	Doc: `Either it is misspelt, or the base has the change already. It does not fail the run, and it
is not reported where a filter or a saved base hides changes.

Correct its rule, kind, type and path, or delete it once the release is out.`,
}

// A Policy is a project's own say in which changes fail.
type Policy struct {
	// RequireFramework turns on [NotOnFramework].
	RequireFramework bool
	Allowances       []Allowance
}

// An Allowance lets an intended breaking change pass.
type Allowance struct {
	Rule string `json:"rule"`
	// Target's name and path are patterns, as for [path.Match].
	Target
	Reason string `json:"reason"`
	// Position is where the allowance is written.
	Position filepos.Position `json:"position"`
}

// Apply adds to a result the changes that the policy forbids, and marks those that it allows.
// It returns the allowances that matched a change.
func (p Policy) Apply(r *Result, lists Lists) (used []Allowance) {
	if p.RequireFramework {
		r.reportNotOnFramework(lists.Added)
	}
	for _, a := range p.Allowances {
		for i, c := range r.Changes {
			if !a.matches(c) {
				continue
			}
			r.Changes[i].Allowed = a.Reason
			if !slices.Contains(used, a) {
				used = append(used, a)
			}
		}
	}
	return used
}

func (a Allowance) matches(c Change) bool {
	if a.Rule != c.Rule || a.Kind != c.Kind {
		return false
	}
	// The patterns were checked as they were read.
	isType, _ := path.Match(a.Name, c.Name)
	isPath, _ := path.Match(a.Path, c.Path)
	return isType && isPath
}

func (r *Result) reportNotOnFramework(added []TypeChange) {
	c := &comparison{Result: *r}
	for _, t := range added {
		// An old name is another way to a type that is reported by its present name, if it is new.
		if t.To != inventory.Framework && t.RenamedTo == "" {
			s := &subject{comparison: c, Target: Target{Kind: t.Kind, Name: t.Name}, position: t.Position}
			s.report(NotOnFramework, "is new, and is served through %s", t.To).Cure = "write it with the framework"
		}
	}
	c.Sort()
	*r = c.Result
}
