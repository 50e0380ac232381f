package cli

import (
	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/report"
	"github.com/tfreg/tfreg/regcheck"
)

func newCount() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "count [DIR... | packages]",
		Short: "Count a provider's types by kind and SDK",
		Long: `Count the types that each provider serves, by kind and SDK. With --kind, print
the bare number, followed by the main package if there are several providers.
Several folders give one table, with a row for each.

The exit status is 1 only when a number may be wrong, because a list is incomplete.
It is 2 if a folder cannot be read, though the others are counted.`,
		Example: `  regcheck count
  regcheck count --kind resource
  regcheck count --kind resource --rev v1.4.0
  regcheck count --by owner
  regcheck count ../terraform-provider-*`,
	}
	a := addAnalysis(cmd)
	var by report.Grouping
	addChoice(cmd, &by, "by", "GROUP", "a row for each kind (default), package, owner in CODEOWNERS, or folder", report.Groupings())
	output := addFormat(cmd, []format[report.Counts]{
		{"table", report.Printer.CountText, false},
		{"json", report.Printer.CountJSON, true},
		{"csv", report.Printer.CountCSV, false},
		{"markdown", report.Printer.CountMarkdown, false},
	})
	cmd.RunE = func(cmd *cobra.Command, patterns []string) error {
		if by == report.ByOwner {
			a.Details = []regcheck.Detail{regcheck.Owners}
		}
		r, err := a.run(cmd, patterns)
		if err != nil {
			return err
		}
		manyFolders := len(patterns) > 1 && len(r.Providers)+len(r.Failures) > 1
		if err := output.print(printer(cmd.OutOrStdout()), report.Counts{Report: r, By: by, ManyFolders: manyFolders}); err != nil {
			return err
		}
		return conclude(cmd, r, output.hasFindings, !r.Complete())
	}
	return cmd
}
