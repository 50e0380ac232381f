package rules

import (
	"fmt"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/typename"
)

// BadIgnore finds a directive that is malformed or no longer needed.
var BadIgnore = &Rule{
	Name:     "bad-ignore",
	Severity: Warning,
	Summary:  "A //regcheck:ignore directive is malformed, or silences nothing.",
	Doc: `A directive names one rule and gives a reason:

    //regcheck:ignore prefix released under this name in v1
    "legacy_room": newRoom,

After code, it covers its own line. On a line of its own, it covers the next line
that is not such a directive. It silences that rule's findings that show the line
as one of their places. In a .tf file it may also start with "# regcheck:",
and in a documentation page it is a line <!-- regcheck:ignore RULE reason -->.

A directive with no reason or with an unknown rule silences nothing. A directive
is called unused only when the run can tell: its rule ran, no list is incomplete,
and no provider that it could be for was left out.

Mend the directive, or delete it.`,
	check: func(p *pass) {
		shown := map[target]bool{}
		for _, f := range p.earlier {
			for _, t := range targets(f) {
				shown[t] = true
			}
		}
		const form = "write //regcheck:ignore RULE reason"
		for _, d := range directives(p.Comments) {
			f := Finding{Position: d.position, Cure: form}
			switch {
			case d.verb != ignore:
				f.Message = fmt.Sprintf("unknown directive %q", "regcheck:"+d.verb)
			case d.rule == "":
				f.Message = "this directive names no rule"
			case !slices.Contains(p.known, d.rule):
				f.Message = fmt.Sprintf("this directive names the unknown rule %q", d.rule)
				f.Cure = `"regcheck explain" lists the rules`
				if nearest, ok := typename.Nearest(d.rule, p.known); ok {
					f.Cure = fmt.Sprintf("did you mean %q?", nearest)
				}
			case !d.hasReason:
				f.Message = "this directive gives no reason, so it silences nothing"
			case !shown[d.target] && p.wouldHaveFound(d):
				f.Message = fmt.Sprintf("this directive silences nothing: line %d has no %s finding", d.line.number, d.rule)
				f.Cure = "delete it"
			default:
				continue
			}
			p.report(f)
		}
	},
}

// wouldHaveFound reports whether this run is sure to have met the finding that d is for.
func (p *pass) wouldHaveFound(d directive) bool {
	ran := p.runs(d.rule) && d.rule != p.rule.Name
	incomplete := slices.ContainsFunc(p.Providers, func(pr inventory.Provider) bool { return len(pr.Gaps) > 0 })
	ours := slices.ContainsFunc(p.Providers, func(pr inventory.Provider) bool {
		return pr.Dir != pr.ModuleDir && filepos.Within(pr.Dir, d.position.File)
	})
	return ran && (!incomplete || d.rule == Unresolved.Name) && (!p.Partial || ours)
}
