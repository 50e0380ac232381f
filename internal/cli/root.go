// Package cli is regcheck's command line. Each command is one file.
package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/inspect"
	"github.com/tfreg/tfreg/internal/report"
	"github.com/tfreg/tfreg/internal/rules"
)

// Main runs regcheck and returns its exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	status := 0
	var opts inspect.Options
	cmd := &cobra.Command{Use: "list", SilenceUsage: true, SilenceErrors: true, RunE: func(_ *cobra.Command, args []string) error {
		dir, err := os.Getwd()
		if err != nil {
			return err
		}
		if opts.Dir, err = filepath.EvalSymlinks(dir); err != nil {
			return err
		}
		if len(args) > 0 && args[0] == "list" {
			args = args[1:]
		}
		opts.Patterns = args
		inv, err := inspect.Read(context.Background(), opts)
		if err != nil {
			return err
		}
		findings, err := rules.Run(inv, rules.Options{Rules: rules.All()})
		if err != nil {
			return err
		}
		r := report.New(inv, findings, report.Filter{}, opts.Dir)
		if r.Has(rules.Error) {
			status = 1
		}
		return json.NewEncoder(stdout).Encode(r)
	}}
	cmd.Flags().String("format", "json", "output format; only json so far")
	cmd.Flags().StringToStringVar(&opts.Env, "env", nil, "NAME=VALUE")
	cmd.Flags().StringSliceVar(&opts.Tags, "tags", nil, "build tags")
	cmd.SetArgs(args)
	if err := cmd.Execute(); err != nil {
		_, _ = fmt.Fprintln(stderr, "regcheck:", err)
		return 2
	}
	return status
}
