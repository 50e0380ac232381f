package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/choice"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/schemadiff"
)

func newExplain() *cobra.Command {
	all := slices.Concat(rules.All(), schemadiff.Rules())
	known := make([]string, len(all))
	for i, rule := range all {
		known[i] = rule.Name
	}
	return &cobra.Command{
		Use:   "explain [RULE...]",
		Short: "Explain a rule of check or diff, or list them all",
		Example: `  regcheck explain
  regcheck explain unlinked
  regcheck explain now-replaces`,
		ValidArgs: known,
		RunE: func(cmd *cobra.Command, names []string) error {
			var sections []string
			for _, name := range names {
				if err := choice.Check(name, known); err != nil {
					return fmt.Errorf("unknown rule %q: %w", name, err)
				}
				sections = append(sections, all[slices.Index(known, name)].Explain())
			}
			if len(names) == 0 {
				return printer(cmd.OutOrStdout()).Rules(all)
			}
			_, err := io.WriteString(cmd.OutOrStdout(), strings.Join(sections, "\n"))
			return err
		},
	}
}
