package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/library/kind"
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
func (p Printer) ListText(r *Report) error {
	var out page
	for _, provider := range r.Providers {
		p.heading(&out, provider.Heading, len(provider.Registrations))
		if len(provider.Registrations) == 0 {
			continue
		}
		rows := [][]string{{"KIND", "NAME", "SDK", "REGISTERED AT"}}
		if slices.ContainsFunc(provider.Registrations, func(e Registration) bool { return e.AliasOf != "" }) {
			rows[0] = append(rows[0], "ALIAS OF")
		}
		for _, e := range provider.Registrations {
			row := []string{string(e.Kind), escape.Name(e.Name), string(e.SDK), escape.Text(place(e.Position)), escape.Text(e.AliasOf)}
			rows = append(rows, row[:len(rows[0])])
		}
		out.linef("")
		out.table(rows, leftAligned)
	}
	return p.write(&out)
}

// CountText writes a table of totals for each provider. With a filter by kind it
// writes the bare number, followed by the package if there are several providers.
func (p Printer) CountText(r *Report) error {
	var out page
	for _, c := range r.counts() {
		switch {
		case len(r.Filter.Kinds) == 0:
			p.heading(&out, c.Heading, c.Total)
			out.linef("")
			rows := append([][]string{{"KIND", "FRAMEWORK", "SDKV2", "PROTOCOL", "TOTAL"}}, c.rows()...)
			out.table(append(rows, c.cells("total")), 1)
		case len(r.Providers) == 1:
			out.linef("%d", c.Total)
		default:
			out.linef("%d\t%s", c.Total, escape.Text(c.Package))
		}
	}
	return p.write(&out)
}

// FindingsText writes findings as the compiler does: the place and the message,
// then the other places, then what to do.
func (p Printer) FindingsText(r *Report) error {
	var out page
	for _, f := range r.Findings {
		style := yellow
		if f.Severity == rules.Error {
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
	rows := [][]string{{"RULE", "LEVEL", "FINDING"}}
	for _, rule := range all {
		rows = append(rows, []string{rule.Name, rule.Level(), rule.Summary})
	}
	var out page
	out.table(rows, leftAligned)
	return p.write(&out)
}

// Caveats writes a line for each provider whose list may be short.
func (p Printer) Caveats(r *Report) error {
	var out page
	for _, provider := range r.Providers {
		if !provider.Complete {
			out.linef("regcheck: %s: %s", escape.Text(provider.Package), provider.caveat())
		}
	}
	return p.write(&out)
}

func (p Printer) title(out *page, name, pkg, summary string) {
	out.paragraph("%s (%s): %s", p.paint(bold, escape.Name(name)), escape.Text(pkg), summary)
}

func (p Printer) heading(out *page, h Heading, types int) {
	p.title(out, h.Name, h.Package, plural(types, "type"))
	if !h.Complete {
		out.linef("%s", p.paint(red, "Incomplete:")+" "+h.caveat())
	}
	if len(h.Env) > 0 {
		out.linef("Environment variables read: %s", strings.Join(mapped(h.Env, escape.Name), ", "))
	}
}

// caveat says which of an incomplete provider's lists may be short.
func (h Heading) caveat() string {
	if len(h.IncompleteKinds) == len(kind.All()) {
		return "types of any kind may be missing"
	}
	nouns := mapped(h.IncompleteKinds, func(k kind.Kind) string { return k.Info().Noun + "s" })
	return strings.Join(nouns, " and ") + " may be missing"
}

// relatedLines returns a finding's other places, as text.
func relatedLines(f rules.Finding) []string {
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

const (
	// leftAligned is the first right-aligned column of a table that has none.
	leftAligned = 1 << 10
	// maxWidth keeps one huge cell from padding every row.
	maxWidth = 120
)

// table writes aligned rows. From the column firstNumber on, they align to the right.
func (p *page) table(rows [][]string, firstNumber int) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = min(maxWidth, max(widths[i], utf8.RuneCountInString(cell)))
		}
	}
	cells := make([]string, len(widths))
	for _, row := range rows {
		for i, cell := range row {
			padding := strings.Repeat(" ", max(0, widths[i]-utf8.RuneCountInString(cell)))
			if cells[i] = cell + padding; i >= firstNumber {
				cells[i] = padding + cell
			}
		}
		p.linef("%s", strings.TrimRight(strings.Join(cells, "  "), " "))
	}
}
