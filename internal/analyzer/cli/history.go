package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/history"
	"github.com/tfreg/tfreg/internal/analyzer/report"
)

func newHistory() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "history [DIR | packages]",
		Short: "Count a provider's types in each release",
		Long: `Print a row for each release tag, such as v1.2.0: its types by SDK, and how many
were added, removed and moved between SDKs. With --name, print the release in
which each such type came, moved or went. Nothing is checked out.

The exit status is 1 if a release's list is incomplete, or cannot be read.`,
		Example: `  regcheck history
  regcheck history --last 20 --kind resource
  regcheck history --name campus_room
  regcheck history --format markdown > MIGRATION.md`,
	}
	s := addSource(cmd)
	var opts history.Options
	addFilter(cmd, &opts.Filter)
	cmd.Flags().StringVar(&opts.Since, "since", "", "only the releases from this `VERSION` on")
	cmd.Flags().IntVar(&opts.Last, "last", 0, "only the last `N` releases")
	cmd.Flags().BoolVar(&opts.Prereleases, "prereleases", false, "count tags such as v2.0.0-rc.1 as releases too")
	output := addFormat(cmd, []format[*report.History]{
		{name: "table", print: report.Printer.HistoryText},
		{name: "json", print: report.Printer.HistoryJSON},
		{name: "csv", print: report.Printer.HistoryCSV},
		{name: "markdown", print: report.Printer.HistoryMarkdown},
	})
	cmd.RunE = func(cmd *cobra.Command, patterns []string) error {
		if err := s.locate(patterns); err != nil {
			return err
		}
		var h *report.History
		if err := analyze(cmd, "reading releases", func(ctx context.Context, p *progress) (err error) {
			opts.Progress = p.update
			h, err = history.Read(ctx, s.Selection, opts)
			return err
		}); err != nil {
			return err
		}
		if err := output.print(printer(cmd.OutOrStdout()), h); err != nil {
			return err
		}
		if err := printer(cmd.ErrOrStderr()).HistoryCaveats(h); err != nil {
			return err
		}
		return failIf(!h.Complete())
	}
	return cmd
}
