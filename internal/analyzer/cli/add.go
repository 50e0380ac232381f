package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/choice"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite"
	"github.com/tfreg/tfreg/internal/library/kind"
)

func newAdd() *cobra.Command {
	var kinds []string
	for _, info := range kind.All() {
		kinds = append(kinds, string(info.Kind))
	}
	cmd := &cobra.Command{
		Use:   "add KIND NAME [DIR]",
		Short: "Write the skeleton of a new type, and register it",
		Long: `Write a type that compiles and loads, and whose methods return an error until
they are written. It is registered where the provider's other types are. NAME is
the full name, with the provider's prefix, and KIND is one of:

  ` + strings.Join(kinds, ", "),
		Example: `  regcheck add resource campus_hall
  regcheck add data_source campus_hall --in internal/service/halls
  regcheck add resource campus_gate --sdk sdkv2
  regcheck add function hall_name --dry-run`,
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return kinds, cobra.ShellCompDirectiveNoFileComp
			}
			return nil, cobra.ShellCompDirectiveFilterDirs
		},
	}
	s := addSource(cmd)
	in := cmd.Flags().String("in", "", "the `PATH` of the new file, or of its folder (default: beside the types of the most similar names)")
	var sdk inventory.SDK
	addChoice(cmd, &sdk, "sdk", "SDK", "framework or sdkv2 (default: the framework, if the provider uses it)", []inventory.SDK{inventory.Framework, inventory.SDKv2})
	dryRun := cmd.Flags().Bool("dry-run", false, "print a diff, and change no file")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) < 2 {
			return errors.New("give a kind and a name, as in: regcheck add resource campus_hall")
		}
		if err := choice.Check(args[0], kinds); err != nil {
			return fmt.Errorf("unknown kind %q: %w", args[0], err)
		}
		return s.rewrite(cmd, args[2:], func(ctx context.Context, opts rewrite.Options) error {
			t := rewrite.Type{Kind: kind.Kind(args[0]), Name: args[1], SDK: sdk, Path: *in}
			if t.Path != "" && !filepath.IsAbs(t.Path) {
				t.Path = filepath.Join(s.Dir, t.Path)
			}
			result, err := rewrite.Add(ctx, opts, t)
			if err != nil {
				return unchanged(err)
			}
			if err := s.deliver(cmd, result, !*dryRun); err != nil {
				return err
			}
			printNeeds(cmd, result)
			return nil
		})
	}
	return cmd
}
