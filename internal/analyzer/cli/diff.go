package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/diff"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/report"
	"github.com/tfreg/tfreg/internal/analyzer/revision"
)

func newDiff() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff BASE [DIR | packages]",
		Short: "Show the types added, removed and moved between SDKs",
		Long: `Compare what the work tree serves with BASE: a file saved from "regcheck list
--format json", or else a git revision. As in git, A..B compares two revisions, and
A...B shows what B has changed since it branched from A. The work tree and the
index stay untouched.

A removal strands users' state, so it makes the exit status 1. So does a type that
is missing from an incomplete list, though it is not called removed.`,
		Example: `  regcheck diff origin/main...HEAD
  regcheck diff --merge-base origin/main
  regcheck diff v1.4.0 --format markdown >> release-notes.md
  regcheck diff types.json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("diff needs a BASE: a git revision, or a saved JSON report")
			}
			return nil
		},
	}
	s := addSource(cmd)
	fromMergeBase := cmd.Flags().Bool("merge-base", false, "compare the work tree with the commit where HEAD branched from BASE")
	var filter report.Filter
	addFilter(cmd, &filter)
	output := addFormat(cmd, []format[*report.Diff]{
		{name: "text", print: report.Printer.DiffText},
		{name: "json", print: report.Printer.DiffJSON},
		{name: "markdown", print: report.Printer.DiffMarkdown},
		{name: "github", print: report.Printer.DiffGitHub},
		{name: "sarif", print: report.Printer.DiffSARIF},
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := s.locate(args[1:]); err != nil {
			return err
		}
		base, head, err := readSides(cmd.Context(), s, args[0], *fromMergeBase)
		if err != nil {
			return err
		}
		d := diff.Compare(base, head, filter, s.Dir)
		var all []string
		d.Providers = slices.DeleteFunc(d.Providers, func(p report.ProviderDiff) bool {
			all = append(all, label(p.Name, p.Package))
			return !s.picks(p.Name, p.Package)
		})
		if len(d.Providers) == 0 {
			return s.noSuchProvider(all)
		}
		if err := output.print(printer(cmd.OutOrStdout()), d); err != nil {
			return err
		}
		return failIf(d.Breaks())
	}
	return cmd
}

// readSides returns the providers on both sides. The base is a saved report or,
// if its name is no file's, a revision or a range.
func readSides(ctx context.Context, s *source, baseName string, fromMergeBase bool) (base, head []report.Provider, err error) {
	providers := func(inv *inventory.Inventory) []report.Provider {
		return report.New(inv, nil, report.Filter{}, s.Dir).Providers
	}
	err = s.analyze(ctx, func(ctx context.Context) error {
		if info, err := os.Stat(baseName); err == nil && !info.IsDir() {
			now, err := revision.ReadWorkTree(ctx, s.folder(), s.Options)
			if err != nil {
				return err
			}
			head = providers(now)
			base, err = readSaved(baseName)
			return err
		}
		sides, err := revision.Open(ctx, s.folder(), baseName, fromMergeBase)
		if err != nil {
			return fmt.Errorf("%q is no file, and cannot be read as a revision: %w", baseName, err)
		}
		defer sides.Close()
		before, now, err := sides.Read(ctx, s.Options)
		if err == nil {
			base, head = providers(before), providers(now)
		}
		return err
	})
	return base, head, err
}

func readSaved(path string) ([]report.Provider, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	saved, err := report.Decode(data)
	if err != nil {
		return nil, fmt.Errorf(`%s is not a whole report from "regcheck list --format json": %w`, path, err)
	}
	return saved.Providers, nil
}
