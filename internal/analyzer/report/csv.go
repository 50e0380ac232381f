package report

import (
	"cmp"
	"encoding/csv"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/choice"
	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
	"github.com/tfreg/tfreg/regcheck"
)

// ListCSV writes a row for each registration.
func (p Printer) ListCSV(r *regcheck.Report) error {
	header := []string{"provider", "package", "kind", "name", "sdk", "file", "line", "definition_file", "definition_line", "alias_of", "folder", "complete"}
	rows := [][]string{append(header, choice.As[string](r.Details)...)}
	for _, provider := range r.Providers {
		for _, e := range listed(provider) {
			rows = append(rows, append([]string{
				provider.Name, provider.Package, string(e.Kind), e.Name, string(e.SDK),
				e.Position.File, strconv.Itoa(e.Position.Line), e.Definition.File, strconv.Itoa(e.Definition.Line), e.AliasOf,
				provider.Folder, strconv.FormatBool(provider.Complete),
			}, detailCells(r, e, strconv.FormatBool, "")...))
		}
	}
	return p.csv(rows)
}

// groupKeys heads the column of a count's groups. The key "package" is taken by the main package.
var groupKeys = map[Grouping]string{ByKind: "kind", ByPackage: "implemented_in", ByOwner: "owner"}

// CountCSV writes a row for each group of each provider, and for each folder that could not be read.
func (p Printer) CountCSV(c Counts) error {
	by := cmp.Or(c.By, ByKind)
	var rows [][]string
	add := func(name, pkg, group string, counts []string, folder, complete string) {
		row := []string{name, pkg}
		if by != ByFolder {
			row = append(row, group)
		}
		rows = append(rows, append(append(row, counts...), folder, complete))
	}
	add("provider", "package", groupKeys[by], countKeys, "folder", "complete")
	for _, provider := range c.Providers {
		groups := []group{{Count: provider.Count()}}
		if by != ByFolder {
			groups = c.groups(provider, by)
		}
		for _, g := range groups {
			isComplete := provider.Complete || by == ByKind && !slices.Contains(provider.IncompleteKinds, regcheck.Kind(g.name))
			add(provider.Name, provider.Package, g.name, countCells(&g.Count, ""), provider.Folder, strconv.FormatBool(isComplete))
		}
	}
	for _, f := range c.Failures {
		add("", "", "", countCells(nil, ""), path.Clean(f.Pattern), "false")
	}
	return p.csv(rows)
}

// FindingsCSV writes a row for each finding.
func (p Printer) FindingsCSV(r *regcheck.Report) error {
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
