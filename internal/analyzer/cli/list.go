package cli

import (
	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/report"
	"github.com/tfreg/tfreg/regcheck"
)

func newList() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list [DIR... | packages]",
		Short: "List every type that a provider serves",
		Long: `List every type that each provider serves, with the place that registers it.

The errors met on the way go to standard error, unless the format holds them.
If there are any, the exit status is 1.`,
		Example: `  regcheck list
  regcheck list --kind resource --sdk sdkv2 --format names
  regcheck list --columns deprecated,importable,documented
  regcheck list --rev v1.4.0
  regcheck list --format markdown > TYPES.md
  regcheck list --env CAMPUS_BETA=1 ../terraform-provider-campus`,
	}
	a := addAnalysis(cmd)
	addChoices(cmd, &a.Details, "columns", "further columns, each of which takes time: CHOICES", regcheck.Details())
	output := addFormat(cmd, []format[*regcheck.Report]{
		{"table", report.Printer.ListText, false},
		{"json", report.Printer.JSON, true},
		{"csv", report.Printer.ListCSV, false},
		{"markdown", report.Printer.ListMarkdown, false},
		{"names", report.Printer.ListNames, false},
		{"sarif", report.Printer.SARIF, true},
		{"github", report.Printer.GitHub, true},
	})
	cmd.RunE = a.printing(output, func(r *regcheck.Report) bool { return r.Has(regcheck.Error) })
	return cmd
}
