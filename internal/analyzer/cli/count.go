package cli

import (
	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/report"
)

func newCount() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "count [DIR | packages]",
		Short: "Count a provider's types by kind and SDK",
		Long: `Count the types that each provider serves, by kind and SDK. With --kind, print
the bare number, followed by the main package if there are several providers.

The exit status is 1 only when a number may be wrong, because a list is incomplete.`,
		Example: `  regcheck count
  regcheck count --kind resource
  regcheck count --kind resource,data_source --sdk sdkv2`,
	}
	a := addAnalysis(cmd)
	output := addFormat(cmd, []format[*report.Report]{
		{"table", report.Printer.CountText, false},
		{"json", report.Printer.CountJSON, true},
		{"csv", report.Printer.CountCSV, false},
		{"markdown", report.Printer.CountMarkdown, false},
	})
	cmd.RunE = a.command(output, isAboutTheList, func(r *report.Report) bool { return !r.Complete() })
	return cmd
}
