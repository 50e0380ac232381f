package report

import (
	"encoding/csv"
	"strconv"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
)

// ListCSV writes a row for each registration.
func (p Printer) ListCSV(r *Report) error {
	rows := [][]string{{"provider", "package", "kind", "name", "sdk", "file", "line", "definition_file", "definition_line", "alias_of"}}
	for _, provider := range r.Providers {
		for _, e := range provider.Registrations {
			rows = append(rows, []string{
				provider.Name, provider.Package, string(e.Kind), e.Name, string(e.SDK),
				e.Position.File, strconv.Itoa(e.Position.Line), e.Definition.File, strconv.Itoa(e.Definition.Line), e.AliasOf,
			})
		}
	}
	return p.csv(rows)
}

// CountCSV writes a row for each kind of each provider.
func (p Printer) CountCSV(r *Report) error {
	rows := [][]string{{"provider", "package", "kind", "framework", "sdkv2", "protocol", "total"}}
	for _, c := range r.counts() {
		for _, row := range c.rows() {
			rows = append(rows, append([]string{c.Name, c.Package}, row...))
		}
	}
	return p.csv(rows)
}

// FindingsCSV writes a row for each finding.
func (p Printer) FindingsCSV(r *Report) error {
	rows := [][]string{{"rule", "severity", "kind", "name", "file", "line", "column", "message", "related", "cure"}}
	for _, f := range r.Findings {
		rows = append(rows, []string{
			f.Rule, string(f.Severity), string(f.Kind), f.Name,
			f.Position.File, strconv.Itoa(f.Position.Line), strconv.Itoa(f.Position.Column),
			f.Message, strings.Join(relatedLines(f), "; "), f.Cure,
		})
	}
	return p.csv(rows)
}

func (p Printer) csv(rows [][]string) error {
	for i, row := range rows {
		rows[i] = mapped(row, escape.Cell)
	}
	return csv.NewWriter(p.Out).WriteAll(rows)
}
