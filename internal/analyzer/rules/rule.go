// Package rules judges an inventory. Each rule is one file, with the text that
// both "regcheck explain" and the manual show.
package rules

import (
	"fmt"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// A Rule finds one kind of fault.
type Rule struct {
	Name     string
	Severity Severity
	// Off says that the rule runs only on request.
	Off bool
	// Summary is one sentence, and Doc the explanation in Markdown.
	Summary, Doc string

	check func(*pass)
}

// All returns every rule, in the order in which they run. BadIgnore is last,
// because it looks at what the others found.
func All() []*Rule {
	return []*Rule{
		Duplicate, NameMismatch, InvalidName, Unresolved, Unlinked, ListWithoutResource,
		Unregistered, Prefix, UnknownType, ComputedBlock, BadIgnore,
	}
}

// Names returns the name of every rule.
func Names() []string {
	var names []string
	for _, r := range All() {
		names = append(names, r.Name)
	}
	return names
}

// Lookup returns the rule of that name, or nil.
func Lookup(name string) *Rule {
	if i := slices.Index(Names(), name); i >= 0 {
		return All()[i]
	}
	return nil
}

// Level is the rule's severity, and whether it is off by default.
func (r *Rule) Level() string {
	if r.Off {
		return string(r.Severity) + ", off by default"
	}
	return string(r.Severity)
}

// Explain returns the rule's section of the manual.
func (r *Rule) Explain() string {
	return fmt.Sprintf("## %s\n\n%s Level: %s.\n\n%s\n", r.Name, r.Summary, r.Level(), r.Doc)
}

// Options say how to judge an inventory.
type Options struct {
	Rules []*Rule
	// Partial says that providers were left out of the inventory, so that a
	// directive that silences nothing here may still be needed.
	Partial bool
}

// Run applies the rules and returns, sorted, the findings that no directive
// silences. It fails only when a rule cannot read a file.
func Run(inv *inventory.Inventory, opts Options) ([]Finding, error) {
	p := &pass{Inventory: *inv, Options: opts, known: Names()}
	p.Comments = slices.Clone(p.Comments) // UnknownType adds to them.
	for _, p.rule = range All() {
		if !slices.Contains(opts.Rules, p.rule) {
			continue
		}
		if p.rule.check(p); p.err != nil {
			return nil, fmt.Errorf("rule %s: %w", p.rule.Name, p.err)
		}
	}
	p.silence()
	return sorted(p.findings), nil
}

// A pass takes the rules over an inventory, one after the other.
type pass struct {
	inventory.Inventory
	Options
	known    []string // the names of all rules
	rule     *Rule
	findings []Finding
	err      error
}

// report adds a finding of the current rule.
func (p *pass) report(f Finding) {
	f.Rule, f.Severity = p.rule.Name, p.rule.Severity
	p.findings = append(p.findings, f)
}

// reportEntry adds a finding whose message is a predicate of one registration.
func (p *pass) reportEntry(r inventory.Registration, predicate, cure string, related ...inventory.Note) {
	p.report(Finding{
		Message: r.Kind.Describe(r.Name) + " " + predicate,
		Kind:    r.Kind, Name: r.Name, Position: r.Position, Related: related, Cure: cure,
	})
}
