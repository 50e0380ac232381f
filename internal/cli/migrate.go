package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/inventory"
	"github.com/tfreg/tfreg/internal/report/escape"
	"github.com/tfreg/tfreg/internal/rewrite"
)

func newMigrate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "migrate --to map|init [DIR]",
		Short: "Move a provider's registrations to a map or to init functions",
		Long: `Move the framework provider's plain slices to either style, or its map to init
functions, and embed the registry. SDKv2 maps are left alone. An entry that cannot
move safely keeps working where it is, and is listed with the reason.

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
		return oneOf(name, names)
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
			if err := s.deliver(cmd, m.Result, *write); err != nil {
				return err
			}
			for _, stay := range m.Stays {
				cmd.PrintErrln(escape.Text(fmt.Sprintf("%s:%d: %s stays: %s", s.relative(stay.Position.File), stay.Position.Line, stay.What, stay.Reason)))
			}
			cmd.PrintErrf("Entries: %d moved, %d already in that style, %d left as they are.\n", m.Moved, m.Already, len(m.Stays))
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

// rewrite runs the body of a command that changes source. An interrupt ends the
// analysis, and lets a write that has begun come to its end.
func (s *source) rewrite(cmd *cobra.Command, patterns []string, body func(context.Context, rewrite.Options) error) error {
	if err := s.locate(patterns); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return body(ctx, rewrite.Options{Options: s.Options, Picks: s.picks})
}

// deliver writes the changes and names the files, or else prints them as a diff.
func (s *source) deliver(cmd *cobra.Command, result rewrite.Result, write bool) error {
	if !write {
		_, err := cmd.OutOrStdout().Write(result.Changes.Diff(s.relative))
		return err
	}
	if err := result.Changes.Write(); err != nil {
		return err
	}
	var names strings.Builder
	for _, file := range result.Changes {
		verb := "changed"
		if file.Old == nil {
			verb = "created"
		}
		fmt.Fprintln(&names, verb, escape.Text(s.relative(file.Path)))
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), names.String())
	return err
}

// printNeeds prints the commands without which the changed provider will not build.
func printNeeds(cmd *cobra.Command, result rewrite.Result) {
	var commands []string
	if len(result.Needs) > 0 {
		commands = append(commands, "go get "+strings.Join(result.Needs, " "), "go mod tidy")
	}
	if result.Vendored {
		commands = append(commands, "go mod vendor")
	}
	if len(commands) > 0 {
		cmd.PrintErrf("To build the result, run in its module:\n\t%s\n", strings.Join(commands, "\n\t"))
	}
}

func unchanged(err error) error { return fmt.Errorf("%w\nNo file was changed", err) }

// relative spells a path as reports do.
func (s *source) relative(path string) string {
	if rel, err := filepath.Rel(s.Dir, path); err == nil {
		path = rel
	}
	return filepath.ToSlash(path)
}
