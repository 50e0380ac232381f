package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/report"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
)

// allRules stands for every rule in --enable and --disable.
const allRules = "all"

// An analysis is what list, count and check share: read, judge, and make a report.
type analysis struct {
	*source
	filter          report.Filter
	enable, disable []string
}

// addAnalysis adds the flags of the source, the filter and --disable.
func addAnalysis(cmd *cobra.Command) *analysis {
	a := &analysis{source: addSource(cmd)}
	addFilter(cmd, &a.filter)
	addChoices(cmd, &a.disable, "disable", `rules to leave out, or "all"`, append(rules.Names(), allRules))
	return a
}

// isAboutTheList reports whether list and count apply a rule: it finds errors, and needs nothing costly.
func isAboutTheList(r *rules.Rule) bool { return r.Severity == rules.Error && r.Needs == 0 }

// command returns the body of a command that, flags aside, applies the usual
// rules. It prints the report, and ends with status 1 if that fails.
func (a *analysis) command(output *format[*report.Report], usual func(*rules.Rule) bool, fails func(*report.Report) bool) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, patterns []string) error {
		r, err := a.run(cmd.Context(), patterns, usual)
		if err != nil {
			return err
		}
		if err := printReport(cmd, output, r); err != nil {
			return err
		}
		return failIf(fails(r))
	}
}

func (a *analysis) run(ctx context.Context, patterns []string, usual func(*rules.Rule) bool) (*report.Report, error) {
	selected, err := a.selectRules(usual)
	if err != nil {
		return nil, err
	}
	if err := a.locate(patterns); err != nil {
		return nil, err
	}
	a.Facts = rules.Needs(selected)
	inv, partial, err := a.read(ctx)
	if err != nil {
		return nil, err
	}
	findings := rules.Run(inv, rules.Options{Rules: selected, Partial: partial})
	return report.New(inv, findings, a.filter, a.Dir), nil
}

// selectRules lets a rule's own name in a flag prevail over "all", and that over the default.
func (a *analysis) selectRules(usual func(*rules.Rule) bool) ([]*rules.Rule, error) {
	for _, name := range a.enable {
		if slices.Contains(a.disable, name) {
			return nil, fmt.Errorf("%q is given to both --enable and --disable", name)
		}
	}
	return slices.DeleteFunc(rules.All(), func(r *rules.Rule) bool {
		on := usual(r)
		for _, name := range []string{allRules, r.Name} {
			on = (on || slices.Contains(a.enable, name)) && !slices.Contains(a.disable, name)
		}
		return !on
	}), nil
}
