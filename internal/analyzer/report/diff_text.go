package report

import (
	"fmt"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
	"github.com/tfreg/tfreg/internal/analyzer/schemadiff"
	"github.com/tfreg/tfreg/regcheck"
)

// A section is one sort of change, as text and Markdown show it. It has either whole types or other changes.
type section struct {
	title, mark, style string
	types              []schemadiff.TypeChange
	changes            []schemadiff.Change
}

// sections returns the sorts of change that the provider has.
func (p ProviderDiff) sections() []section {
	isMissing := map[inventory.Key]bool{}
	for _, t := range p.Missing {
		isMissing[t.Key] = true
	}
	var breaking, attributes, deprecated, others []schemadiff.Change
	for _, c := range p.Changes {
		switch c.Rule {
		case schemadiff.TypeAdded.Name, schemadiff.TypeRemoved.Name, schemadiff.TypeRenamed.Name, schemadiff.SDKChanged.Name:
			// The lists have these.
		case schemadiff.DescriptionChanged.Name:
		case schemadiff.AttributeAdded.Name:
			attributes = append(attributes, c)
		case schemadiff.Deprecated.Name:
			deprecated = append(deprecated, c)
		default:
			if !c.Breaking {
				others = append(others, c)
			} else if !isMissing[inventory.Key{Kind: c.Kind, Name: c.Name}] {
				breaking = append(breaking, c)
			}
		}
	}
	return slices.DeleteFunc([]section{
		{"Breaking changes", "!", red, nil, breaking},
		{"Removed", "-", red, p.Removed, nil},
		{"Added", "+", green, p.Added, nil},
		{"Renamed", ">", yellow, p.Renamed, nil},
		{"Moved between SDKs", "~", yellow, p.Moved, nil},
		{"Missing from a list that is incomplete", "?", red, p.Missing, nil},
		{"Not in the base's list, which is incomplete", "?", green, p.Appeared, nil},
		{"Deprecated", "~", yellow, nil, deprecated},
		{"New attributes", "+", green, nil, attributes},
		{"Other changes", "~", green, nil, others},
	}, func(s section) bool { return len(s.types)+len(s.changes) == 0 })
}

// losses returns, for each type that is removed or missing, the change that says so.
func (p ProviderDiff) losses() map[inventory.Key]schemadiff.Change {
	losses := map[inventory.Key]schemadiff.Change{}
	for _, c := range p.Changes {
		if c.Path == "" && (c.Rule == schemadiff.TypeRemoved.Name || c.Rule == schemadiff.NoLongerKnown.Name) {
			losses[inventory.Key{Kind: c.Kind, Name: c.Name}] = c
		}
	}
	return losses
}

// detail describes a type's new name and its change of SDK, as far as it has them. Names pass through spell.
func detail(t schemadiff.TypeChange, likelyName string, spell func(string) string) string {
	var text string
	if t.RenamedTo != "" {
		text = ", now " + spell(t.RenamedTo)
	} else if likelyName != "" {
		text = ", likely renamed to " + spell(likelyName)
	}
	if t.From != "" && t.To != "" && t.From != t.To {
		text += fmt.Sprintf(", from %s to %s", t.From, t.To)
	}
	if t.Env != "" {
		text += ", with " + spell(t.Env)
	}
	return text
}

// DiffText writes the changes of each provider.
func (p Printer) DiffText(d *Diff) error {
	var out page
	fix := func(cure string) {
		if cure != "" {
			out.linef("    %s %s", p.paint(green, "fix:"), escape.Text(cure))
		}
	}
	for _, provider := range d.Providers {
		sections, losses := provider.sections(), provider.losses()
		p.title(&out, provider.Name, provider.Package, provider.summary(sections))
		for _, sentence := range provider.caveats() {
			out.linef("%s", sentence)
		}
		for _, s := range sections {
			out.paragraph("%s:", s.title)
			for _, t := range s.types {
				loss := losses[t.Key]
				out.linef("  %s %s %s%s%s", p.paint(s.style, s.mark), t.Kind, escape.Name(t.Name), detail(t, loss.LikelyRenamedTo, escape.Name), allowedNote(loss, escape.Text))
				if loss.LikelyRenamedTo != "" && !isAllowed(loss) {
					fix(loss.Cure)
				}
			}
			for _, c := range s.changes {
				if !c.Breaking {
					out.linef("  %s %s", p.paint(s.style, s.mark), escape.Text(c.Message))
					continue
				}
				out.linef("  %s %s [%s]%s", p.paint(bold, escape.Text(exactPlace(regcheck.Position(c.Position)))+":"), escape.Text(c.Message), c.Rule, allowedNote(c, escape.Text))
				if !isAllowed(c) {
					fix(c.Cure)
				}
			}
		}
		groups, others := provider.notCompared()
		if len(groups) > 0 {
			out.paragraph("Not compared:")
		}
		for _, g := range groups {
			out.linef("  %s %s", p.paint(bold, escape.Text(exactPlace(regcheck.Position(g.first.Position)))+":"), escape.Text(g.String()))
			fix(g.first.Cure)
		}
		for _, sentence := range moreNotCompared(others) {
			out.linef("  %s", sentence)
		}
	}
	return p.write(&out)
}

// summary counts what the sections show, and what they do not.
func (p ProviderDiff) summary(sections []section) string {
	total := 0
	for _, s := range sections {
		total += len(s.types) + len(s.changes)
	}
	text := plural(total, "change")
	if n := p.count(isBreaking); n > 0 {
		text += fmt.Sprintf(", %d breaking", n)
	}
	if n := p.count(isAllowed); n > 0 {
		text += fmt.Sprintf(" (%d allowed)", n)
	}
	if n := p.count(isRewording); n > 0 {
		text += "; " + plural(n, "description") + " reworded"
	}
	if n := len(p.NotCompared); n > 0 {
		text += "; " + plural(n, "fact") + " not compared"
	}
	return text
}

// DiffMarkdown writes the changes as sections of release notes.
func (p Printer) DiffMarkdown(d *Diff) error {
	var out page
	for _, provider := range d.Providers {
		if len(d.Providers) > 1 {
			out.paragraph("## %s (%s)", escape.Code(provider.Name), escape.Code(provider.Package))
		}
		sections, losses := provider.sections(), provider.losses()
		for _, s := range sections {
			out.paragraph("### %s\n", s.title)
			for _, t := range s.types {
				loss := losses[t.Key]
				out.linef("- %s %s%s%s", t.Kind.Info().Noun, escape.Code(t.Name), detail(t, loss.LikelyRenamedTo, escape.Code), allowedNote(loss, escape.Code))
			}
			for _, c := range s.changes {
				out.linef("- %s%s", escape.Prose(c.Message), allowedNote(c, escape.Code))
			}
		}
		groups, others := provider.notCompared()
		switch {
		case len(groups) > 0:
			out.paragraph("### Not compared\n")
		case len(sections) == 0:
			out.paragraph("No changes.")
		}
		for _, g := range groups {
			out.linef("- %s", escape.Prose(g.String()))
		}
		for _, sentence := range append(moreNotCompared(others), provider.caveats()...) {
			out.paragraph("%s", sentence)
		}
	}
	return p.write(&out)
}
