package regcheck

import (
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/baseline"
	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/selection"
)

// rulesFor returns the rules to apply, as the configuration file and then the options choose them.
func (a *analysis) rulesFor(sel *selection.Selection) []*rules.Rule {
	return slices.DeleteFunc(rules.Choose(sel.Config.Rules, a.choice()), func(r *rules.Rule) bool { return !a.Check && !r.IsAboutTheList() })
}

// judge applies rules, and returns the findings that the user wants to see.
func judge(src *selection.Source, result *selection.Result, chosen []*rules.Rule) []rules.Finding {
	opts := rules.Options{Rules: chosen, Partial: result.Partial}
	findings := rules.Run(result.Head, opts)
	if result.Base != nil {
		old := baseline.Side{Findings: rules.Run(result.Base, opts), Tree: src.Base}
		findings = baseline.Added(old, baseline.Side{Findings: findings, Tree: src.Head})
	}
	return slices.DeleteFunc(findings, func(f rules.Finding) bool {
		return src.Config.Excludes(f.Position.File) || len(result.Focus) > 0 && !liesIn(result.Focus, f)
	})
}

// liesIn reports whether one of a finding's places is among some files, or below some folders.
func liesIn(paths []string, f rules.Finding) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		return filepos.Within(path, f.Position.File) ||
			slices.ContainsFunc(f.Related, func(n inventory.Note) bool { return filepos.Within(path, n.Position.File) })
	})
}

// addFindings adds the findings that pass the filter, unless an earlier reading had them too.
func (a *analysis) addFindings(findings []rules.Finding) {
	type key struct {
		Position
		rule, message string
	}
	isKnown := map[key]bool{}
	for _, f := range a.report.Findings {
		isKnown[key{f.Position, f.Rule, f.Message}] = true
	}
	for _, f := range findings {
		public := Finding{
			Rule: f.Rule, Severity: Severity(f.Severity), Message: f.Message, Kind: Kind(f.Kind), Name: f.Name, Path: f.Path,
			Position: a.position(f.Position), Related: make([]Note, len(f.Related)), Cure: f.Cure,
		}
		for i, note := range f.Related {
			public.Related[i] = Note{note.Message, a.position(note.Position)}
		}
		if a.Filter.keepsFinding(public) && !isKnown[key{public.Position, f.Rule, f.Message}] {
			a.report.Findings = append(a.report.Findings, public)
		}
	}
}

// keepsFinding reports whether a finding may be about a type that the filter keeps.
func (f Filter) keepsFinding(finding Finding) bool {
	return (finding.Kind == "" || allows(f.Kinds, finding.Kind)) && (finding.Name == "" || f.KeepsName(finding.Name))
}

func (a *analysis) position(p filepos.Position) Position { return Position(a.relative(p)) }
