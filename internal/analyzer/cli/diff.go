package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/diff"
	"github.com/tfreg/tfreg/internal/analyzer/git"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/report"
	"github.com/tfreg/tfreg/internal/analyzer/revision"
	"github.com/tfreg/tfreg/regcheck"
)

func newDiff() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff BASE [DIR | packages]",
		Short: "Show how types and schemas have changed, and fail if that breaks users",
		Long: `Compare what the work tree serves with BASE: a saved file, or else a git revision.
As in git, A..B compares two revisions, and A...B shows what B has changed since it
branched from A. The work tree and the index stay untouched.

The file is from "regcheck schema --extended", from "terraform providers schema -json",
or, for names alone, from "regcheck list --format json".

A change is breaking if a configuration or a state that worked now fails, plans a
change, or shows a secret. That makes the exit status 1, and so does something that was
known in the base and no longer is. "regcheck explain" lists the rules.`,
		Example: `  regcheck diff origin/main...HEAD
  regcheck diff --merge-base origin/main
  regcheck diff v1.4.0 --format markdown >> release-notes.md
  regcheck diff schema.json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("diff needs a BASE: a git revision, or a saved JSON report")
			}
			return nil
		},
	}
	s := addSource(cmd)
	fromMergeBase := cmd.Flags().Bool("merge-base", false, "compare the work tree with the commit where HEAD branched from BASE")
	namesOnly := cmd.Flags().Bool("names-only", false, "compare which types there are, and not their schemas")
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
		s.Facts = inventory.ExtendedSchemas | inventory.Switches
		if *namesOnly {
			s.Facts = inventory.Switches
		}
		s.narrowSchemas(filter)
		info, err := os.Stat(args[0])
		isSaved := err == nil && !info.IsDir()
		if isSaved && *fromMergeBase {
			return fmt.Errorf("--merge-base takes a revision, and %q is a file", args[0])
		}
		var base, head []inventory.Provider
		if err := analyze(cmd, "reading both sides", func(ctx context.Context, _ *progress) (err error) {
			if isSaved {
				base, head, err = readBesideSaved(ctx, s, args[0])
			} else {
				base, head, err = readRevisions(ctx, s, args[0], *fromMergeBase)
			}
			return err
		}); err != nil {
			return err
		}
		if _, err := s.Pick(slices.Concat(base, head)); err != nil {
			return err
		}
		d := diff.Compare(base, head, diff.Options{Filter: filter, Policy: s.Config.Policy, IsBaseSaved: isSaved, Dir: s.Dir})
		d.Providers = slices.DeleteFunc(d.Providers, func(p report.ProviderDiff) bool { return !s.Picks(p.Name, p.Package) })
		if len(d.Providers) == 0 {
			return fmt.Errorf("--provider %q matches only the base; give the present name or package", s.Provider)
		}
		p := printer(cmd.OutOrStdout())
		if !isSaved && git.IsRange(args[0]) {
			p.ReadFile = nil // The files on disk are not those of the report.
		}
		if err := output.print(p, d); err != nil {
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

// readRevisions returns the providers on both sides of a range, or at a revision and in the work tree.
func readRevisions(ctx context.Context, s *source, baseName string, fromMergeBase bool) (base, head []inventory.Provider, err error) {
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

// readBesideSaved returns the providers of a saved file, and those in the work tree.
func readBesideSaved(ctx context.Context, s *source, path string) (base, head []inventory.Provider, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	now, err := revision.ReadWorkTree(ctx, s.Folder(), s.Options)
	if err != nil {
		return nil, nil, err
	}
	if base, err = diff.Decode(data, now.Providers); err != nil {
		return nil, nil, fmt.Errorf(`%s is not a whole report from "regcheck list --format json", nor the schemas of this provider: %w`, path, err)
	}
	return base, now.Providers, nil
}
