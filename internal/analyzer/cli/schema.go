package cli

import (
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/report"
	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema/tfjson"
)

type schemaCommand struct {
	*source
	// names are the patterns of --name.
	names    []string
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
	addChoices(cmd, &s.Schemas.Kinds, "kind", "only these kinds: CHOICES", report.Filter{}.KeptKinds())
	addFlag(cmd, "name", "only the types whose names match, with * and ? as in a shell (repeatable)", nil, funcValue{"PATTERN", s.addName})
	cmd.Flags().StringVar(&s.address, "address", "", "the provider's `KEY` in the output, by default its address in the registry")
	cmd.Flags().BoolVar(&s.extended, "extended", false, "add what Terraform leaves out: replacement, defaults, allowed values, positions and more")
	cmd.RunE = s.run
	return cmd
}

func (s *schemaCommand) addName(pattern string) error {
	if _, err := path.Match(pattern, ""); err != nil {
		return errors.New("a [ has no ], or a \\ has nothing after it")
	}
	s.names = append(s.names, pattern)
	s.Schemas.Names = func(name string) bool {
		return slices.ContainsFunc(s.names, func(pattern string) bool { return matches(pattern, name) })
	}
	return nil
}

func matches(pattern, name string) bool {
	matched, _ := path.Match(pattern, name) // The pattern was checked.
	return matched
}

func (s *schemaCommand) run(cmd *cobra.Command, patterns []string) error {
	if err := s.locate(patterns); err != nil {
		return err
	}
	if s.Facts = inventory.Schemas; s.extended {
		s.Facts |= inventory.ExtendedSchemas
	}
	progress := startProgress(cmd.ErrOrStderr(), "reading schemas")
	s.Schemas.Providers, s.Schemas.Progress = s.picks, progress.update
	inv, _, err := s.read(cmd.Context())
	if progress.stop(); err != nil {
		return err
	}
	providers, err := s.schemas(inv)
	if err != nil {
		return err
	}
	unresolved, err := tfjson.Write(cmd.OutOrStdout(), providers, filepos.RelativeTo(s.Dir))
	if err != nil {
		return err
	}
	summarizeUnresolved(cmd.ErrOrStderr(), unresolved)
	return failIf(len(unresolved) > 0)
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
			return nil, fmt.Errorf("%s and %s would both be printed as %s; pick one with --provider", other, label(p.Name, p.Package), p.Schema.Address)
		}
		labels[p.Schema.Address], providers = label(p.Name, p.Package), append(providers, p.Schema)
	}
	for _, pattern := range s.names {
		if !slices.ContainsFunc(providers, func(p *tfschema.Provider) bool { return mayHaveMatch(p, pattern) }) {
			return nil, fmt.Errorf(`--name %q matches no type; "regcheck list" shows them`, pattern)
		}
	}
	return providers, nil
}

func mayHaveMatch(p *tfschema.Provider, pattern string) bool {
	for _, types := range p.Types {
		for name := range types {
			if matches(pattern, name) {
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
