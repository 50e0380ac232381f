package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/regcheck"
)

// An analysis is the flags that list, count and check turn into a call of [regcheck.Analyze].
type analysis struct {
	source *source
	regcheck.Options
}

// addAnalysis adds the flags of the source, --rev, the filter and --disable.
func addAnalysis(cmd *cobra.Command) *analysis {
	a := &analysis{source: addSource(cmd)}
	a.source.addRev(cmd)
	addFilter(cmd, &a.Filter)
	addChoices(cmd, &a.Disable, "disable", `rules to leave out, or "all"`, rules.Choosable())
	return a
}

func (a *analysis) run(cmd *cobra.Command, patterns []string) (r *regcheck.Report, err error) {
	req := a.source.request
	a.Patterns, a.Rev, a.Provider, a.Config, a.Env, a.Tags = patterns, req.Rev, req.Provider, req.Config, req.Env, req.Tags
	err = analyze(cmd, "reading source", func(ctx context.Context, _ *progress) error {
		r, err = regcheck.Analyze(ctx, a.Options)
		return err
	})
	return r, err
}

// conclude follows a report that is printed with what its format leaves out, and gives the exit status.
func conclude(cmd *cobra.Command, r *regcheck.Report, hasFindings, fails bool) error {
	if stderr := printer(cmd.ErrOrStderr()); !hasFindings {
		if err := errors.Join(stderr.FindingsText(r), stderr.Caveats(r)); err != nil {
			return err
		}
	}
	var unread []error
	for _, f := range r.Failures {
		unread = append(unread, errors.New(f.Pattern+": "+f.Message))
	}
	if len(unread) > 0 {
		return printable(errors.Join(unread...))
	}
	return failIf(fails)
}

// printing returns the body of a command that prints the report as it is.
func (a *analysis) printing(output *format[*regcheck.Report], fails func(*regcheck.Report) bool) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, patterns []string) error {
		r, err := a.run(cmd, patterns)
		if err != nil {
			return err
		}
		p := printer(cmd.OutOrStdout())
		if a.Rev != "" {
			p.ReadFile = nil // The files on disk are not those of the report.
		}
		if err := output.print(p, r); err != nil {
			return err
		}
		return conclude(cmd, r, output.hasFindings, fails(r))
	}
}
