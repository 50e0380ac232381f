package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/choice"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite"
)

func newMigrate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "migrate --to map|init [DIR]",
		Short: "Move a provider's registrations to a map or to init functions",
		Long: `Move the framework's plain slices and SDKv2's plain maps to either style, or a
tfreg map to init functions. The provider's own wrappers keep applying. An entry
that cannot move safely keeps working where it is, and is listed with the reason.

The command prints a diff, and changes files only with --write. Either way it
first checks that the result serves exactly the same names.`,
		Example: `  regcheck migrate --to map
  regcheck migrate --to init --write`,
	}
	s := addSource(cmd)
	styles, names := map[string]inventory.Style{"map": inventory.Mapreg, "init": inventory.Initreg}, []string{"map", "init"}
	var to inventory.Style
	addFlag(cmd, "to", "the style: map or init", names, funcValue{"STYLE", func(name string) error {
		to = styles[name]
		return choice.Check(name, names)
	}})
	write := cmd.Flags().Bool("write", false, "change the files, and print their names instead of a diff")
	cmd.RunE = func(cmd *cobra.Command, patterns []string) error {
		if to == "" {
			return errors.New("say which style: --to map or --to init")
		}
		return s.rewrite(cmd, patterns, func(ctx context.Context, opts rewrite.Options) error {
			m, err := rewrite.Migrate(ctx, opts, to)
			if err != nil {
				return unchanged(err)
			}
			printRaises(cmd, m.Raises)
			if err := s.deliver(cmd, m.Result, *write); err != nil {
				return err
			}
			for _, stay := range m.Stays {
				cmd.PrintErrln(escape.Text(fmt.Sprintf("%s:%d: %s stays: %s", s.relative(stay.Position.File), stay.Position.Line, stay.What, stay.Reason)))
			}
			cmd.PrintErrf("Entries: %d moved, %d already in that style, %d left as they are.\n", m.Moved, m.Already, len(m.Stays))
			if m.MergesByHand {
				cmd.PrintErrln("The provider's own code still merges its SDKv2 maps. To have a name in two of them fail at run time, join their registries with sdkv2reg.Merge.")
			}
			if len(m.Changes) == 0 {
				cmd.PrintErrln("There is nothing to change.")
			} else if !*write {
				cmd.PrintErrln("No file was changed. To apply this diff, add --write.")
			}
			printNeeds(cmd, m.Result)
			return nil
		})
	}
	return cmd
}
