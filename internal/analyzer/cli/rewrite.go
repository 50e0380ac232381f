package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite"
)

// rewrite runs the body of a command that changes source. An interrupt ends the
// analysis, and lets a write that has begun come to its end.
func (s *source) rewrite(cmd *cobra.Command, patterns []string, body func(context.Context, rewrite.Options) error) error {
	if err := s.locate(patterns); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return body(ctx, rewrite.Options{Options: s.Options, Picks: s.Picks})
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

// printRaises prints the versions that adopting the library will raise.
func printRaises(cmd *cobra.Command, raises []rewrite.Raise) {
	if len(raises) > 0 {
		cmd.PrintErrln("Requiring tfreg will raise these versions in go.mod:")
	}
	for _, raise := range raises {
		cmd.PrintErrf("\t%s %s => %s\n", raise.Module, escape.Text(raise.From), raise.To)
	}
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
	// Until tfreg is published, go get cannot find it unaided.
	if slices.Contains(result.Needs, "github.com/tfreg/tfreg") {
		cmd.PrintErrln(`First tell the go command where tfreg is: see "The library" in tfreg's docs/install.md.`)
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
