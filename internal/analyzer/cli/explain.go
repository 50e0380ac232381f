package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/rules"
)

func newExplain() *cobra.Command {
	return &cobra.Command{
		Use:   "explain [RULE...]",
		Short: "Explain a rule, or list them all",
		Example: `  regcheck explain
  regcheck explain unlinked`,
		ValidArgs: rules.Names(),
		RunE: func(cmd *cobra.Command, names []string) error {
			var sections []string
			for _, name := range names {
				if err := oneOf(name, rules.Names()); err != nil {
					return fmt.Errorf("unknown rule %q: %w", name, err)
				}
				sections = append(sections, rules.Lookup(name).Explain())
			}
			if len(names) == 0 {
				return printer(cmd.OutOrStdout()).Rules()
			}
			_, err := io.WriteString(cmd.OutOrStdout(), strings.Join(sections, "\n"))
			return err
		},
	}
}
