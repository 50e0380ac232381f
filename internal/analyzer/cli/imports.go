package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite"
)

func newImports() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "imports [DIR]",
		Short: "Write the file of blank imports that the init style needs",
		Long: `Write imports_gen.go, which imports every package that registers with initreg or
sdkv2init. The file changes only when such a package comes or goes. The command
also mends a merge conflict in it.

It can run from a go:generate line in any package of the provider.`,
		Example: `  regcheck imports
  regcheck imports --check`,
	}
	s := addSource(cmd)
	check := cmd.Flags().Bool("check", false, "change no file; if it is out of date, print a diff and exit with status 1")
	cmd.RunE = func(cmd *cobra.Command, patterns []string) error {
		return s.rewrite(cmd, patterns, func(ctx context.Context, opts rewrite.Options) error {
			result, err := rewrite.Imports(ctx, opts)
			if err != nil {
				return unchanged(err)
			}
			if err := s.deliver(cmd, result, !*check); err != nil || !*check || len(result.Changes) == 0 {
				return err
			}
			for _, file := range result.Changes {
				cmd.PrintErrf("%s is out of date. Run regcheck imports.\n", escape.Text(s.relative(file.Path)))
			}
			return errFindings
		})
	}
	return cmd
}
