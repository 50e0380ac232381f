package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/schemadiff"
	"github.com/tfreg/tfreg/regcheck"
)

// A Diff is how providers have changed since a base. It is also diff's JSON form.
type Diff struct {
	FormatVersion int            `json:"format_version"`
	Providers     []ProviderDiff `json:"providers"`
	// UnusedAllowances are those that match no change.
	UnusedAllowances []schemadiff.Allowance `json:"unused_allowances,omitempty"`
}

// A ProviderDiff has one provider's changes, sorted as lists are.
type ProviderDiff struct {
	Name    string `json:"name"`
	Package string `json:"package"`
	// Position is where the provider is served. It stands in for a place that is not known, since code scanning needs one.
	Position filepos.Position `json:"-"`
	// Complete says that both lists are known in full.
	Complete bool  `json:"complete"`
	Compared Depth `json:"compared"`
	schemadiff.Lists
	schemadiff.Result
}

// A Depth is how much of a provider both sides have.
type Depth int

// The depths, of which each includes those before it.
const (
	Names Depth = iota
	// Schemas is what Terraform's own JSON has.
	Schemas
	ExtendedSchemas
)

// MarshalText gives the depth as JSON does.
func (d Depth) MarshalText() ([]byte, error) {
	return []byte([]string{"names", "schemas", "extended"}[d]), nil
}

// NewDiff sorts the providers, and makes their paths relative to dir.
func NewDiff(providers []ProviderDiff, unused []schemadiff.Allowance, dir string) *Diff {
	relative := filepos.RelativeTo(dir)
	for i, p := range providers {
		providers[i].Position = relative(p.Position)
		for j, c := range p.Changes {
			p.Changes[j].Position = relative(cmp.Or(c.Position, p.Position))
		}
		for j, n := range p.NotCompared {
			p.NotCompared[j].Position = relative(cmp.Or(n.Position, p.Position))
		}
	}
	for i, a := range unused {
		unused[i].Position = relative(a.Position)
	}
	slices.SortStableFunc(providers, func(a, b ProviderDiff) int { return cmp.Compare(a.Package, b.Package) })
	return &Diff{regcheck.FormatVersion, append([]ProviderDiff{}, providers...), unused}
}

// Breaks reports whether any change is breaking, and not allowed.
func (d *Diff) Breaks() bool {
	return slices.ContainsFunc(d.Providers, func(p ProviderDiff) bool { return p.count(isBreaking) > p.count(isAllowed) })
}

func isBreaking(c schemadiff.Change) bool { return c.Breaking }

func isAllowed(c schemadiff.Change) bool { return c.Allowed != "" }

func isRewording(c schemadiff.Change) bool { return c.Rule == schemadiff.DescriptionChanged.Name }

func (p ProviderDiff) count(is func(schemadiff.Change) bool) (n int) {
	for _, c := range p.Changes {
		if is(c) {
			n++
		}
	}
	return n
}

// caveats returns a sentence for each way in which the whole comparison falls short.
func (p ProviderDiff) caveats() (sentences []string) {
	if !p.Complete {
		sentences = append(sentences, "A list is incomplete, so there may be further changes.")
	}
	switch p.Compared {
	case Names:
		sentences = append(sentences, "Only names were compared, not schemas.")
	case Schemas:
		sentences = append(sentences, "The base has only what Terraform is told, so defaults, replacement, validators and import were not compared.")
	}
	return sentences
}

// An unknownGroup is the facts that were not compared for one reason.
type unknownGroup struct {
	first schemadiff.NotCompared
	count int
}

func (g unknownGroup) String() string {
	if g.count == 1 {
		return fmt.Sprintf("%s: %q", g.first.Target, g.first.Reason)
	}
	return fmt.Sprintf("%s and %d more: %q", g.first.Target, g.count-1, g.first.Reason)
}

// maxReasons is how many reasons for unknown facts are shown. JSON has them all.
const maxReasons = 5

// notCompared returns each difference that could not be judged, then the commonest
// reasons for unknown facts, and last the number of facts that this leaves out.
func (p ProviderDiff) notCompared() (groups []unknownGroup, others int) {
	byReason := map[string]unknownGroup{}
	for _, n := range p.NotCompared {
		switch group, seen := byReason[n.Reason]; {
		case n.Differs:
			groups = append(groups, unknownGroup{n, 1})
		case seen:
			byReason[n.Reason] = unknownGroup{group.first, group.count + 1}
		default:
			byReason[n.Reason] = unknownGroup{n, 1}
		}
	}
	commonest := slices.SortedFunc(maps.Values(byReason), func(a, b unknownGroup) int {
		return cmp.Or(b.count-a.count, cmp.Compare(a.first.Reason, b.first.Reason))
	})
	shown := min(len(commonest), maxReasons)
	for _, group := range commonest[shown:] {
		others += group.count
	}
	return append(groups, commonest[:shown]...), others
}

// notComparedRule heads what was not compared, in the formats that have only findings.
var notComparedRule = &rules.Rule{
	Name: "not-compared", Severity: rules.Warning,
	Summary: "Something may have changed, and regcheck cannot tell.",
	Doc:     "The JSON format lists each such fact.",
}

// findings gives the changes and the caveats as findings, the breaking ones first.
func (d *Diff) findings() []regcheck.Finding {
	var breaking, caveats, harmless []regcheck.Finding
	for _, p := range d.Providers {
		for _, c := range p.Changes {
			f := regcheck.Finding{Rule: c.Rule, Severity: regcheck.Severity(rules.Harmless), Message: c.Message, Position: regcheck.Position(c.Position), Cure: c.Cure}
			switch {
			case isAllowed(c):
				f.Message, f.Cure = f.Message+allowedNote(c, strconv.Quote), ""
				harmless = append(harmless, f)
			case c.Breaking:
				f.Severity = regcheck.Severity(rules.Breaking)
				breaking = append(breaking, f)
			case !isRewording(c):
				harmless = append(harmless, f)
			}
		}
		caveat := regcheck.Finding{Rule: notComparedRule.Name, Severity: regcheck.Warning, Position: regcheck.Position(p.Position)}
		groups, others := p.notCompared()
		for _, caveat.Message = range append(p.caveats(), moreNotCompared(others)...) {
			caveats = append(caveats, caveat)
		}
		for _, g := range groups {
			caveat.Message, caveat.Position, caveat.Cure = "not compared: "+g.String(), regcheck.Position(g.first.Position), g.first.Cure
			caveats = append(caveats, caveat)
		}
	}
	return slices.Concat(breaking, d.unusedAllowances(), caveats, harmless)
}

// allowedNote returns the words that follow a change which is allowed, or else "". The reason passes through spell.
func allowedNote(c schemadiff.Change, spell func(string) string) string {
	if !isAllowed(c) {
		return ""
	}
	return " (allowed: " + spell(c.Allowed) + ")"
}

func (d *Diff) unusedAllowances() (findings []regcheck.Finding) {
	for _, a := range d.UnusedAllowances {
		findings = append(findings, regcheck.Finding{
			Rule: schemadiff.UnusedAllowance.Name, Severity: regcheck.Warning, Position: regcheck.Position(a.Position),
			Message: fmt.Sprintf("this allows nothing: there is no %s change to %s", a.Rule, a.Target), Cure: "correct it, or delete it",
		})
	}
	return findings
}

// UnusedAllowances writes a warning for each allowance that matches no change.
func (p Printer) UnusedAllowances(d *Diff) error {
	return p.FindingsText(&regcheck.Report{Findings: d.unusedAllowances()})
}

// moreNotCompared returns the sentence about facts that are not shown, if there are any.
func moreNotCompared(others int) []string {
	if others == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Not compared for other reasons: %s, which the JSON format lists.", plural(others, "fact"))}
}
