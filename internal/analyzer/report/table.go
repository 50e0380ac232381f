package report

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
)

// A table is rows of raw text. Each format escapes a cell as its column says.
type table struct {
	columns []column
	rows    [][]string
}

type column struct {
	title string
	holds cellKind
}

type cellKind int

const (
	// A wordCell has regcheck's own words, and so has a numberCell, which aligns to the right.
	wordCell cellKind = iota
	numberCell
	// A nameCell has the name of a type, and a codeCell any other text from the provider.
	nameCell
	codeCell
)

// maxWidth keeps one huge cell from padding every row.
const maxWidth = 120

// textTable writes aligned rows, after a blank line unless the page is empty.
func (p *page) textTable(t table) {
	rows := [][]string{mapped(t.columns, func(c column) string { return strings.ToUpper(c.title) })}
	rows = append(rows, t.escaped(escape.Name, escape.Text)...)
	widths := make([]int, len(t.columns))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = min(maxWidth, max(widths[i], utf8.RuneCountInString(cell)))
		}
	}
	p.gap()
	for _, row := range rows {
		for i, cell := range row {
			padding := strings.Repeat(" ", max(0, widths[i]-utf8.RuneCountInString(cell)))
			if row[i] = cell + padding; t.columns[i].holds == numberCell {
				row[i] = padding + cell
			}
		}
		p.linef("%s", strings.TrimRight(strings.Join(row, "  "), " "))
	}
}

// markdownTable is textTable for Markdown.
func (p *page) markdownTable(t table) {
	header := [][]string{mapped(t.columns, func(c column) string { return c.title }), slices.Repeat([]string{"---"}, len(t.columns))}
	p.gap()
	for _, row := range append(header, t.escaped(escape.TableCode, escape.TableCode)...) {
		p.linef("| %s |", strings.Join(row, " | "))
	}
}

// escaped returns a copy of the rows in which the provider's text has passed through one of two functions.
func (t table) escaped(name, code func(string) string) [][]string {
	rows := make([][]string, len(t.rows))
	for i, row := range t.rows {
		rows[i] = slices.Clone(row)
		for j, cell := range row {
			switch holds := t.columns[j].holds; {
			case holds == nameCell:
				rows[i][j] = name(cell)
			case holds == codeCell && cell != "":
				rows[i][j] = code(cell)
			}
		}
	}
	return rows
}

func yesOrNo(answer bool) string {
	if answer {
		return "yes"
	}
	return "no"
}
