package cli

import (
	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/report"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
)

func newCheck() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [DIR | packages]",
		Short: "Find duplicated, lost and misnamed registrations",
		Long: `Apply every rule that is enabled, and print the findings. "regcheck explain"
lists the rules. A comment "//regcheck:ignore RULE reason" silences a finding.

The exit status is 1 if there is an error or, with --strict, any finding.`,
		Example: `  regcheck check
  regcheck check --strict --format github
  regcheck check --enable computed-block --disable unknown-type
  regcheck check --format sarif > regcheck.sarif`,
	}
	a := addAnalysis(cmd)
	addChoices(cmd, &a.enable, "enable", `rules to add, or "all"`, append(rules.Names(), allRules))
	strict := cmd.Flags().Bool("strict", false, "fail on warnings too")
	output := addFormat(cmd, []format[*report.Report]{
		{"text", report.Printer.FindingsText, true},
		{"json", report.Printer.JSON, true},
		{"csv", report.Printer.FindingsCSV, true},
		{"markdown", report.Printer.FindingsMarkdown, true},
		{"sarif", report.Printer.SARIF, true},
		{"github", report.Printer.GitHub, true},
	})
	cmd.RunE = a.command(output,
		func(r *rules.Rule) bool { return !r.Off },
		func(r *report.Report) bool { return r.Has(rules.Error) || *strict && r.Has(rules.Warning) })
	return cmd
}
