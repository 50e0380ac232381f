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
	"github.com/tfreg/tfreg/regcheck"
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
	var filter regcheck.Filter
	addFilter(cmd, &filter)
	output := addFormat(cmd, []format[*report.Diff]{
		{name: "text", print: report.Printer.DiffText},
		{name: "json", print: report.Printer.DiffJSON, hasFindings: true},
		{name: "markdown", print: report.Printer.DiffMarkdown},
		{name: "github", print: report.Printer.DiffGitHub, hasFindings: true},
		{name: "sarif", print: report.Printer.DiffSARIF, hasFindings: true},
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := s.locate(args[1:]); err != nil {
			return err
		}
		var base, head []inventory.Provider
		if err := analyze(cmd, "reading both sides", func(ctx context.Context, _ *progress) (err error) {
			base, head, err = readSides(ctx, s, args[0], *fromMergeBase)
			return err
		}); err != nil {
			return err
		}
		if _, err := s.Pick(slices.Concat(base, head)); err != nil {
			return err
		}
		d := diff.Compare(base, head, diff.Options{Filter: filter, Policy: s.Config.Policy, Dir: s.Dir})
		d.Providers = slices.DeleteFunc(d.Providers, func(p report.ProviderDiff) bool { return !s.Picks(p.Name, p.Package) })
		if len(d.Providers) == 0 {
			return fmt.Errorf("--provider %q matches only the base; give the present name or package", s.Provider)
		}
		if err := output.print(printer(cmd.OutOrStdout()), d); err != nil {
			return err
		}
		if !output.hasFindings {
			if err := printer(cmd.ErrOrStderr()).UnusedAllowances(d); err != nil {
				return err
			}
		}
		return failIf(d.Breaks())
	}
	return cmd
}

// readSides returns the providers on both sides. The base is a saved file or,
// if its name is no file's, a revision or a range.
func readSides(ctx context.Context, s *source, baseName string, fromMergeBase bool) (base, head []inventory.Provider, err error) {
	if info, err := os.Stat(baseName); err == nil && !info.IsDir() {
		now, err := revision.ReadWorkTree(ctx, s.Folder(), s.Options)
		if err != nil {
			return nil, nil, err
		}
		base, err = readSaved(baseName, now.Providers)
		return base, now.Providers, err
	}
	sides, err := revision.Open(ctx, s.Folder(), baseName, fromMergeBase)
	if err != nil {
		return nil, nil, fmt.Errorf("%q is no file, and cannot be read as a revision: %w", baseName, err)
	}
	defer sides.Close()
	before, now, err := sides.Read(ctx, s.Options)
	if err != nil {
		return nil, nil, err
	}
	return before.Providers, now.Providers, nil
}

func readSaved(path string, head []inventory.Provider) ([]inventory.Provider, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	base, err := diff.Decode(data, head)
	if err != nil {
		return nil, fmt.Errorf(`%s is not a whole report from "regcheck list --format json": %w`, path, err)
	}
	return base, nil
}
