package rules

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/served"
	"github.com/tfreg/tfreg/internal/analyzer/tfconfig"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// UnknownType finds an example that uses a type which is not served.
var UnknownType = &Rule{
	Name:     "unknown-type",
	Severity: Warning,
	Summary:  "An example uses a type that the provider does not serve.",
	Doc: `Examples become a provider's documentation, and they outlive renamed and removed
types. The rule reads the .tf, .tofu and .tfquery.hcl files under the examples
folder that is nearest to the main package, within its module. A provider that is
itself in an examples folder has the files of its own folder.

It reports each block whose type has the provider's prefix and is not served as
that kind, and each call of an unserved provider function. It passes over a block
that picks another provider with the provider argument, and over a kind whose list
is incomplete. Of a file with a syntax error it reads as much as parses.

Correct the name or delete the example. For a type that is served only on
request, select that variant with --env or --tags.`,
	check: func(p *pass) {
		// Providers that share both examples and prefix, as the stable and the
		// beta build of one provider do, answer for the examples together.
		type shelf struct{ dir, prefix string }
		var shelves []shelf
		owners := map[shelf][]inventory.Provider{}
		for _, provider := range p.Providers {
			if s := (shelf{examplesOf(provider), prefixOf(provider)}); s.dir != "" && s.prefix != "" {
				if owners[s] = append(owners[s], provider); len(owners[s]) == 1 {
					shelves = append(shelves, s)
				}
			}
		}
		for _, s := range shelves {
			if p.err = checkExamples(p, s.dir, s.prefix, owners[s]); p.err != nil {
				return
			}
		}
	},
}

// examplesOf returns the folder of a provider's examples, or nothing.
func examplesOf(provider inventory.Provider) string {
	const folder = "examples"
	for dir := provider.Dir; inventory.Within(provider.ModuleDir, dir); dir = filepath.Dir(dir) {
		examples := filepath.Join(dir, folder)
		if inventory.Within(examples, provider.Dir) {
			return provider.Dir
		}
		if info, err := os.Stat(examples); err == nil && info.IsDir() {
			return examples
		}
		if dir == provider.ModuleDir || filepath.Base(dir) == "testdata" {
			break
		}
	}
	return ""
}

func checkExamples(p *pass, dir, prefix string, owners []inventory.Provider) error {
	complete := map[kind.Kind]names{}
	for _, info := range kind.All() {
		if !slices.ContainsFunc(owners, func(o inventory.Provider) bool { return !served.Complete(o, info.Kind) }) {
			complete[info.Kind] = namesOf(info.Kind, owners...)
		}
	}
	found, err := tfconfig.Scan(dir, tfconfig.Provider{
		Name: owners[0].Name, Prefix: prefix,
		Serves: func(k kind.Kind, name string) bool {
			list, known := complete[k]
			return !known || list.has(name)
		},
	})
	p.Comments = append(p.Comments, found.Comments...)
	// Suggestions are rationed, so the order must be the same on every run.
	slices.SortFunc(found.Unserved, func(a, b tfconfig.Use) int { return a.Position.Compare(b.Position) })
	cure := "correct or delete the example"
	if slices.ContainsFunc(owners, func(o inventory.Provider) bool { return len(o.Env) > 0 }) {
		cure += ", unless a variable turns the type on: then pass it with --env"
	}
	for _, use := range found.Unserved {
		message := "the provider serves no " + use.Kind.Describe(use.Name)
		if others := kindsOf(use.Name, complete); others != "" {
			message += "; it serves that name as: " + others
		}
		p.report(Finding{
			Message: message, Kind: use.Kind, Name: use.Name, Position: use.Position,
			Cure: complete[use.Kind].suggest(use.Name) + cure,
		})
	}
	return err
}

func kindsOf(name string, lists map[kind.Kind]names) string {
	var nouns []string
	for _, info := range kind.All() {
		if lists[info.Kind].has(name) {
			nouns = append(nouns, info.Noun)
		}
	}
	return strings.Join(nouns, ", ")
}
