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
	// Needs are the costly facts that the rule reads. It is shown no others.
	Needs inventory.Facts

	check func(*pass)
}

// All returns every rule, in the order in which they run. BadIgnore is last,
// because it looks at what the others found.
func All() []*Rule {
	return []*Rule{
		Duplicate, DuplicateInTable, NameMismatch, InvalidName, CannotLoad, StopsAtStart, Unresolved, Unlinked, ListWithoutResource,
		InvalidSchema, MuxConflict, UnknownKey, ModelMismatch,
		Unregistered, DroppedEntry, HiddenMethod, Prefix, UnknownType, StrayPage, Undocumented, ComputedBlock, BadIgnore,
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

// Needs returns the facts that an inventory must have for some rules.
func Needs(rules []*Rule) (facts inventory.Facts) {
	for _, r := range rules {
		facts |= r.Needs
	}
	return facts
}

// Run applies the rules and returns, sorted, the findings that no directive silences.
func Run(inv *inventory.Inventory, opts Options) []Finding {
	var findings []Finding
	misspelt := map[inventory.Key]bool{}
	for _, rule := range All() {
		if slices.Contains(opts.Rules, rule) {
			p := &pass{Inventory: inv.Only(rule.Needs), Options: opts, rule: rule, known: Names(), earlier: findings, misspelt: misspelt}
			rule.check(p)
			findings = append(findings, p.findings...)
		}
	}
	return sorted(unsilenced(findings, inv.Comments))
}

// A pass is what one rule reads, and what it finds.
type pass struct {
	inventory.Inventory
	Options
	rule *Rule
	// known has the names of all rules, and earlier the findings of those that ran before this one.
	known   []string
	earlier []Finding
	// misspelt has the served types whose names a rule has called misspelt. All passes of a run share it.
	misspelt map[inventory.Key]bool

	findings []Finding
}

// runs reports whether the rule of a name is among those applied.
func (p *pass) runs(name string) bool {
	return slices.ContainsFunc(p.Rules, func(r *Rule) bool { return r.Name == name })
}

// describe gives a type as messages do. The empty key is the provider itself.
func describe(key inventory.Key) string {
	if key.Kind == "" {
		return "the provider"
	}
	return key.Kind.Describe(key.Name)
}

// report adds a finding of the rule.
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
