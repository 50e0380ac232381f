package report

import (
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
	"github.com/tfreg/tfreg/regcheck"
)

// ListMarkdown writes a table for each kind of each provider. It has no line
// numbers, so that a committed copy changes only with the list.
func (p Printer) ListMarkdown(r *regcheck.Report) error {
	var out page
	for _, provider := range r.Providers {
		out.markdownHeading(provider)
		types := listed(provider)
		for _, k := range regcheck.Kinds() {
			// The names are escaped here, since words may follow them.
			t := table{columns: withDetails(r, column{"Name", wordCell}, column{"SDK", wordCell}, column{"Registered in", codeCell})}
			for _, e := range types {
				if e.Kind != k {
					continue
				}
				name := escape.TableCode(e.Name)
				if e.AliasOf != "" {
					name += " (alias of " + escape.TableCode(e.AliasOf) + ")"
				}
				t.rows = append(t.rows, append([]string{name, string(e.SDK), e.Position.File}, detailCells(r, e, yesOrNo, "unknown")...))
			}
			if len(t.rows) > 0 {
				out.paragraph("## %ss (%d)", capitalized(noun(k)), len(t.rows))
				out.markdownTable(t)
			}
		}
	}
	return p.write(&out)
}

// CountMarkdown writes a table of totals for each provider, or one for all.
func (p Printer) CountMarkdown(c Counts) error {
	var out page
	if c.isOneTable() {
		out.markdownTable(c.folderTable())
		return p.write(&out)
	}
	for _, provider := range c.Providers {
		out.markdownHeading(provider)
		out.markdownTable(c.providerTable(provider))
	}
	return p.write(&out)
}

// FindingsMarkdown writes a list item for each finding.
func (p Printer) FindingsMarkdown(r *regcheck.Report) error {
	var out page
	for _, f := range r.Findings {
		out.linef("- **%s** (%s) at %s: %s", f.Severity, f.Rule, escape.Code(exactPlace(f.Position)), escape.Code(f.Message))
		for _, note := range relatedLines(f) {
			out.linef("  - %s", escape.Code(note))
		}
		if f.Cure != "" {
			out.linef("  - Fix: %s", escape.Code(f.Cure))
		}
	}
	if len(r.Findings) == 0 {
		out.linef("No findings.")
	}
	return p.write(&out)
}

func (p *page) markdownHeading(h regcheck.Provider) {
	p.paragraph("# Provider %s", escape.Code(h.Name))
	p.paragraph("Main package: %s", escape.Code(h.Package))
	if !h.Complete {
		p.paragraph("**Incomplete:** %s.", caveat(h))
	}
	if len(h.Env) > 0 {
		p.paragraph("Environment variables read: %s", strings.Join(mapped(h.Env, escape.Code), ", "))
	}
}
