package report

import (
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// ListMarkdown writes a table for each kind of each provider. It has no line
// numbers, so that a committed copy changes only with the list.
func (p Printer) ListMarkdown(r *Report) error {
	var out page
	for _, provider := range r.Providers {
		out.markdownHeading(provider.Heading)
		for _, info := range kind.All() {
			var rows [][]string
			for _, e := range provider.Registrations {
				if e.Kind != info.Kind {
					continue
				}
				name := escape.TableCode(e.Name)
				if e.AliasOf != "" {
					name += " (alias of " + escape.TableCode(e.AliasOf) + ")"
				}
				rows = append(rows, []string{name, string(e.SDK), escape.TableCode(e.Position.File)})
			}
			if len(rows) > 0 {
				out.paragraph("## %s%ss (%d)", strings.ToUpper(info.Noun[:1]), info.Noun[1:], len(rows))
				out.markdownTable([]string{"Name", "SDK", "Registered in"}, rows)
			}
		}
	}
	return p.write(&out)
}

// CountMarkdown writes a table of totals for each provider.
func (p Printer) CountMarkdown(r *Report) error {
	var out page
	for _, c := range r.counts() {
		out.markdownHeading(c.Heading)
		out.markdownTable([]string{"Kind", "Framework", "SDKv2", "Protocol", "Total"}, append(c.rows(), c.cells("total")))
	}
	return p.write(&out)
}

// FindingsMarkdown writes a list item for each finding.
func (p Printer) FindingsMarkdown(r *Report) error {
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

func (p *page) markdownHeading(h Heading) {
	p.paragraph("# Provider %s", escape.Code(h.Name))
	p.paragraph("Main package: %s", escape.Code(h.Package))
	if !h.Complete {
		p.paragraph("**Incomplete:** %s.", h.caveat())
	}
	if len(h.Env) > 0 {
		p.paragraph("Environment variables read: %s", strings.Join(mapped(h.Env, escape.Code), ", "))
	}
}

func (p *page) markdownTable(header []string, rows [][]string) {
	p.linef("")
	for _, row := range append([][]string{header, slices.Repeat([]string{"---"}, len(header))}, rows...) {
		p.linef("| %s |", strings.Join(row, " | "))
	}
}
