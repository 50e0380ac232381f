// Package cli is regcheck's command line. Each command is one file.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
)

// The exit statuses.
const (
	exitOK          = 0
	exitFindings    = 1
	exitCannotRun   = 2
	exitInterrupted = 130
)

// errFindings is what a command returns once it has printed why it fails.
var errFindings = errors.New("there are findings")

// failIf returns errFindings if failed is true.
func failIf(failed bool) error {
	if failed {
		return errFindings
	}
	return nil
}

// Main runs regcheck and returns its exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	root := newRoot()
	root.SetArgs(append([]string{}, args...)) // For nil, cobra reads os.Args.
	root.SetOut(stdout)
	root.SetErr(stderr)
	switch err := root.Execute(); {
	case err == nil:
		return exitOK
	case errors.Is(err, errFindings):
		return exitFindings
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	default:
		for line := range strings.Lines("regcheck: " + err.Error()) {
			root.PrintErrln(escape.Text(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")))
		}
		return exitCannotRun
	}
}

func newRoot() *cobra.Command {
	root := newList()
	root.Use = "regcheck [DIR | packages]"
	root.Long = `regcheck lists, counts and checks what a Terraform provider serves, from its
source alone. It compiles nothing and runs none of the provider's code.

With no command it runs list. With no argument it takes each provider whose main
package is at or below the current directory.

Exit status: 0, no error was found; 1, at least one was; 2, regcheck could not run.`
	root.Example = `  regcheck                          list what the provider here serves
  regcheck count --kind resource    print the number of resources
  regcheck history                  count the types of each release
  regcheck check --strict           fail on any finding
  regcheck diff origin/main...HEAD  fail if a branch breaks users`
	root.Version = version()
	root.SetVersionTemplate("regcheck {{.Version}}\n")
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SuggestionsMinimumDistance = 2
	root.Args = refuseMisspeltCommand
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nRun \"%s --help\" for usage", err, cmd.CommandPath())
	})
	root.AddCommand(
		newList(),
		newCount(),
		newSchema(),
		newCheck(),
		newDiff(),
		newHistory(),
		newMigrate(),
		newAdd(),
		newImports(),
		newExplain(),
		newVersion(),
	)
	// On its own, cobra answers an unknown shell with its help text and status 0.
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
	// It answers an unknown topic in the same way.
	root.InitDefaultHelpCmd()
	if help, _, err := root.Find([]string{"help"}); err == nil {
		help.Args = refuseUnknownTopic
	}
	return root
}

func refuseUnknownTopic(help *cobra.Command, args []string) error {
	if _, rest, err := help.Root().Find(args); err != nil || len(rest) > 0 {
		return fmt.Errorf(`%q is no command. "regcheck --help" lists them, and "regcheck explain" lists the rules`, strings.Join(args, " "))
	}
	return nil
}

// refuseMisspeltCommand keeps "regcheck chek" from being read as a package to list.
func refuseMisspeltCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 || strings.ContainsAny(args[0], `./\`) {
		return nil
	}
	if _, err := os.Stat(args[0]); err != nil {
		if near := root.SuggestionsFor(args[0]); len(near) > 0 {
			return fmt.Errorf("%q is no command and no folder; did you mean %q?", args[0], near[0])
		}
	}
	return nil
}
