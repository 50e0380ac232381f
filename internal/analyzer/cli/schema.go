package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/choice"
	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
	"github.com/tfreg/tfreg/internal/analyzer/selection"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema/tfjson"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/regcheck"
)

type schemaCommand struct {
	*source
	filter   regcheck.Filter
	address  string
	extended bool
}

func newSchema() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "schema [DIR | packages]",
		Short: "Print every type's schema as Terraform would, without a build",
		Long: `Print what "terraform providers schema -json" would print for the built provider.

Where a value could not be told, the top-level key "unresolved" points at it and
says what to do, and the exit status is 1.`,
		Example: `  regcheck schema > schema.json
  regcheck schema --kind resource --name 'campus_room*' | jq
  regcheck schema --extended --name campus_room
  regcheck schema --address campus`,
	}
	s := &schemaCommand{source: addSource(cmd)}
	s.addRev(cmd)
	addKindAndName(cmd, &s.filter)
	cmd.Flags().StringVar(&s.address, "address", "", "the provider's `KEY` in the output, by default its address in the registry")
	cmd.Flags().BoolVar(&s.extended, "extended", false, "add what Terraform leaves out: replacement, defaults, allowed values, positions and more")
	cmd.RunE = s.run
	return cmd
}

func (s *schemaCommand) run(cmd *cobra.Command, patterns []string) error {
	if err := s.locate(patterns); err != nil {
		return err
	}
	if s.Facts = inventory.Schemas; s.extended {
		s.Facts |= inventory.ExtendedSchemas
	}
	s.narrowSchemas(s.filter)
	var providers []*tfschema.Provider
	if err := analyze(cmd, "reading schemas", func(ctx context.Context, p *progress) (err error) {
		s.Schemas.Progress = p.update
		providers, err = s.read(ctx)
		return err
	}); err != nil {
		return err
	}
	unresolved, err := tfjson.Write(cmd.OutOrStdout(), providers, filepos.RelativeTo(s.Dir))
	if err != nil {
		return err
	}
	summarizeUnresolved(cmd.ErrOrStderr(), unresolved)
	return failIf(len(unresolved) > 0)
}

func (s *schemaCommand) read(ctx context.Context) ([]*tfschema.Provider, error) {
	src, err := s.Open(ctx, "")
	if err != nil {
		return nil, err
	}
	defer src.Close()
	result, err := src.ReadProviders(ctx)
	if err != nil {
		return nil, err
	}
	if len(result.Idle) > 0 {
		return nil, fmt.Errorf("no provider in %s", strings.Join(result.Idle, ", "))
	}
	return s.schemas(result.Head)
}

// schemas returns each provider's schemas, under an address of its own.
func (s *schemaCommand) schemas(inv *inventory.Inventory) ([]*tfschema.Provider, error) {
	var providers []*tfschema.Provider
	labels := map[string]string{}
	for _, p := range inv.Providers {
		if s.address != "" {
			p.Schema.Address = s.address
		}
		if other, taken := labels[p.Schema.Address]; taken {
			return nil, fmt.Errorf("%s and %s would both be printed as %s; pick one with --provider", other, selection.Labels(p), p.Schema.Address)
		}
		labels[p.Schema.Address], providers = selection.Labels(p), append(providers, p.Schema)
	}
	for _, pattern := range s.filter.Names {
		if !slices.ContainsFunc(providers, func(p *tfschema.Provider) bool { return mayHaveMatch(p, pattern) }) {
			return nil, fmt.Errorf(`--name %q matches no type; "regcheck list" shows them`, pattern)
		}
	}
	return providers, nil
}

func mayHaveMatch(p *tfschema.Provider, pattern string) bool {
	for _, types := range p.Types {
		for name := range types {
			if (regcheck.Filter{Names: []string{pattern}}).KeepsName(name) {
				return true
			}
		}
	}
	return len(p.Incomplete) > 0
}

// summarizeUnresolved says how many values are unresolved, and each cure once.
func summarizeUnresolved(out io.Writer, unresolved []tfjson.Unresolved) {
	if len(unresolved) == 0 {
		return
	}
	counts := map[string]int{}
	var cures []string
	for _, u := range unresolved {
		if counts[u.Cure]++; counts[u.Cure] == 1 {
			cures = append(cures, u.Cure)
		}
	}
	slices.SortStableFunc(cures, func(a, b string) int { return counts[b] - counts[a] })
	var text strings.Builder
	fmt.Fprintf(&text, "regcheck: values that could not be told: %d. The key \"unresolved\" has each one's place and cause.\n", len(unresolved))
	for _, cure := range cures {
		fmt.Fprintf(&text, "  %d: %s\n", counts[cure], escape.Text(cure))
	}
	_, _ = io.WriteString(out, text.String()) // The output has all of it too.
}

// narrowSchemas has only the schemas read of the types that pass a filter.
func (s *source) narrowSchemas(filter regcheck.Filter) {
	if s.Schemas.Kinds = choice.As[kind.Kind](filter.Kinds); len(filter.Names) > 0 {
		s.Schemas.Names = filter.KeepsName
	}
}
