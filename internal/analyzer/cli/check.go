package cli

import (
	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/report"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/regcheck"
)

func newCheck() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [DIR... | FILE... | packages]",
		Short: "Find lost and misnamed registrations, invalid schemas and stale pages",
		Long: `Apply every rule that is enabled, and print the findings. "regcheck explain"
lists the rules. A comment "//regcheck:ignore RULE reason" silences a finding.

Given a file or a package inside a provider, check that provider, and print the
findings that lie there.

The exit status is 1 if there is an error or, with --strict, any finding.`,
		Example: `  regcheck check
  regcheck check --strict --format github
  regcheck check --strict --new-from-rev origin/main...HEAD
  regcheck check internal/service/rooms/room.go
  regcheck check --enable computed-block --disable unknown-type
  regcheck check --format sarif > regcheck.sarif`,
	}
	a := addAnalysis(cmd)
	a.Check = true
	addChoices(cmd, &a.Enable, "enable", `rules to add, or "all"`, rules.Choosable())
	addRevision(cmd, &a.NewFromRev, "new-from-rev", "only the findings that this git revision lacks")
	strict := cmd.Flags().Bool("strict", false, "fail on warnings too")
	output := addFormat(cmd, []format[*regcheck.Report]{
		{"text", report.Printer.FindingsText, true},
		{"json", report.Printer.JSON, true},
		{"csv", report.Printer.FindingsCSV, true},
		{"markdown", report.Printer.FindingsMarkdown, true},
		{"sarif", report.Printer.SARIF, true},
		{"github", report.Printer.GitHub, true},
	})
	cmd.RunE = a.printing(output, func(r *regcheck.Report) bool { return r.Has(regcheck.Error) || *strict && r.Has(regcheck.Warning) })
	return cmd
}
