package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/diff"
	"github.com/tfreg/tfreg/internal/analyzer/report"
)

func newDiff() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff BASE [DIR | packages]",
		Short: "Show the types added, removed and moved between SDKs",
		Long: `Compare what the work tree serves with BASE: a file saved from "regcheck list
--format json", or else a git revision. The work tree and the index stay untouched.

A removal strands users' state, so it makes the exit status 1. So does a type that
is missing from an incomplete list, though it is not called removed.`,
		Example: `  regcheck diff origin/main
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
		base, head, err := readSides(cmd.Context(), s, args[0])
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

// readSides reads the base and the work tree at once. If both fail, the work
// tree's fault is the one to report, since the user can mend it.
func readSides(ctx context.Context, s *source, baseName string) (base, head []report.Provider, err error) {
	var baseErr error
	var wg sync.WaitGroup
	wg.Go(func() { base, baseErr = readBase(ctx, *s, baseName) })
	head, err = readLists(ctx, s)
	wg.Wait()
	return base, head, cmp.Or(err, baseErr)
}

// readBase returns the lists of a saved report or, if base names no file, of a revision.
func readBase(ctx context.Context, s source, base string) ([]report.Provider, error) {
	if info, err := os.Stat(base); err == nil && !info.IsDir() {
		return readSaved(base)
	}
	var err error
	if s.Overlay, err = diff.Overlay(ctx, s.folder(), base); err != nil {
		return nil, fmt.Errorf("%q is no file, and cannot be read as a revision: %w", base, err)
	}
	providers, err := readLists(ctx, &s)
	if err != nil {
		return nil, fmt.Errorf("at revision %s: %w", base, err)
	}
	return providers, nil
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

func readLists(ctx context.Context, s *source) ([]report.Provider, error) {
	inv, err := s.readAll(ctx)
	if err != nil {
		return nil, err
	}
	return report.New(inv, nil, report.Filter{}, s.Dir).Providers, nil
}
