package cli

import (
	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/report"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
)

func newList() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list [DIR | packages]",
		Short: "List every type that a provider serves",
		Long: `List every type that each provider serves, with the place that registers it.

The errors met on the way go to standard error, unless the format holds them.
If there are any, the exit status is 1.`,
		Example: `  regcheck list
  regcheck list --kind resource --sdk sdkv2 --format names
  regcheck list --format markdown > TYPES.md
  regcheck list --env CAMPUS_BETA=1 ../terraform-provider-campus`,
	}
	a := addAnalysis(cmd)
	output := addFormat(cmd, []format[*report.Report]{
		{"table", report.Printer.ListText, false},
		{"json", report.Printer.JSON, true},
		{"csv", report.Printer.ListCSV, false},
		{"markdown", report.Printer.ListMarkdown, false},
		{"names", report.Printer.ListNames, false},
		{"sarif", report.Printer.SARIF, true},
		{"github", report.Printer.GitHub, true},
	})
	cmd.RunE = a.command(output, isAboutTheList, func(r *report.Report) bool { return r.Has(rules.Error) })
	return cmd
}
