package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/regcheck"
)

// The terminal's codes for the styles in use.
const (
	bold   = "1"
	red    = "1;31"
	green  = "32"
	yellow = "1;33"
)

func (p Printer) paint(style, text string) string {
	if !p.Color {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// ListText writes an aligned table for each provider.
func (p Printer) ListText(r *regcheck.Report) error {
	var out page
	for _, provider := range r.Providers {
		p.heading(&out, provider)
		types := listed(provider)
		t := table{columns: withDetails(r, column{"Kind", wordCell}, column{"Name", nameCell}, column{"SDK", wordCell}, column{"Registered at", codeCell})}
		if slices.ContainsFunc(types, func(e regcheck.Registration) bool { return e.AliasOf != "" }) {
			t.columns = append(t.columns, column{"Alias of", codeCell})
		}
		for _, e := range types {
			row := append([]string{string(e.Kind), e.Name, string(e.SDK), place(e.Position)}, detailCells(r, e, yesOrNo, "unknown")...)
			t.rows = append(t.rows, append(row, e.AliasOf)[:len(t.columns)])
		}
		if len(t.rows) > 0 {
			out.textTable(t)
		}
	}
	return p.write(&out)
}

// CountText writes a table of totals for each provider, or one for all. With a filter by kind, it writes bare numbers.
func (p Printer) CountText(c Counts) error {
	var out page
	switch {
	case c.By == "" && len(c.Filter.Kinds) > 0:
		out.numbers(c)
	case c.isOneTable():
		out.textTable(c.folderTable())
	default:
		for _, provider := range c.Providers {
			p.heading(&out, provider)
			out.textTable(c.providerTable(provider))
		}
	}
	return p.write(&out)
}

// numbers writes each provider's total, followed by what tells it from the others.
func (p *page) numbers(c Counts) {
	for _, provider := range c.Providers {
		fields := []string{strconv.Itoa(len(provider.Registrations))}
		switch {
		case c.ManyFolders && provider.Complete:
			fields = append(fields, provider.Package, provider.Folder, "complete")
		case c.ManyFolders:
			fields = append(fields, provider.Package, provider.Folder, "incomplete")
		case len(c.Providers) > 1:
			fields = append(fields, provider.Package)
		}
		p.linef("%s", strings.Join(mapped(fields, escape.Text), "\t"))
	}
}

// FindingsText writes findings as the compiler does: the place and the message,
// then the other places, then what to do.
func (p Printer) FindingsText(r *regcheck.Report) error {
	var out page
	for _, f := range r.Findings {
		style := yellow
		if f.Severity == regcheck.Error {
			style = red
		}
		out.linef("%s %s %s [%s]", p.paint(bold, escape.Text(exactPlace(f.Position))+":"),
			p.paint(style, string(f.Severity)+":"), escape.Text(f.Message), f.Rule)
		for _, note := range relatedLines(f) {
			out.linef("\t%s", note)
		}
		if f.Cure != "" {
			out.linef("\t%s %s", p.paint(green, "fix:"), escape.Text(f.Cure))
		}
	}
	return p.write(&out)
}

// Rules writes a table of the rules.
func (p Printer) Rules(all []*rules.Rule) error {
	t := table{columns: []column{{"Rule", wordCell}, {"Level", wordCell}, {"Finding", wordCell}}}
	for _, rule := range all {
		t.rows = append(t.rows, []string{rule.Name, rule.Level(), rule.Summary})
	}
	var out page
	out.textTable(t)
	return p.write(&out)
}

// Caveats writes a line for each provider whose list may be short.
func (p Printer) Caveats(r *regcheck.Report) error {
	var out page
	for _, provider := range r.Providers {
		if !provider.Complete {
			out.linef("regcheck: %s: %s", escape.Text(provider.Package), caveat(provider))
		}
	}
	return p.write(&out)
}

func (p Printer) title(out *page, name, pkg, summary string) {
	out.paragraph("%s (%s): %s", p.paint(bold, escape.Name(name)), escape.Text(pkg), summary)
}

func (p Printer) heading(out *page, h regcheck.Provider) {
	p.title(out, h.Name, h.Package, plural(len(h.Registrations), "type"))
	if !h.Complete {
		out.linef("%s", p.paint(red, "Incomplete:")+" "+caveat(h))
	}
	if len(h.Env) > 0 {
		out.linef("Environment variables read: %s", strings.Join(mapped(h.Env, escape.Name), ", "))
	}
}

// caveat says which of an incomplete provider's lists may be short.
func caveat(h regcheck.Provider) string {
	if len(h.IncompleteKinds) == len(regcheck.Kinds()) {
		return "types of any kind may be missing"
	}
	nouns := mapped(h.IncompleteKinds, func(k regcheck.Kind) string { return noun(k) + "s" })
	return strings.Join(nouns, " and ") + " may be missing"
}

// relatedLines returns a finding's other places, as text.
func relatedLines(f regcheck.Finding) []string {
	lines := make([]string, len(f.Related))
	for i, note := range f.Related {
		lines[i] = escape.Text(exactPlace(note.Position) + ": " + note.Message)
	}
	return lines
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
