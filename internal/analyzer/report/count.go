package report

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"

	"github.com/tfreg/tfreg/regcheck"
)

// A Grouping says what the rows of a count stand for.
type Grouping string

// The groupings.
const (
	ByKind Grouping = "kind"
	// ByPackage is by the folder of a type's implementation.
	ByPackage Grouping = "package"
	// ByOwner counts a type for each of its owners. It needs the detail [regcheck.Owners].
	ByOwner Grouping = "owner"
	// ByFolder gives one row for each provider.
	ByFolder Grouping = "folder"
)

// Groupings returns every grouping.
func Groupings() []Grouping { return []Grouping{ByKind, ByPackage, ByOwner, ByFolder} }

// Counts is a report, to be printed as numbers.
type Counts struct {
	*regcheck.Report
	// By is empty unless the user has chosen.
	By Grouping
	// ManyFolders says that the user has named several, who then expects one table.
	ManyFolders bool
}

// isOneTable reports whether text and Markdown have a row for each provider, and not a table.
func (c Counts) isOneTable() bool { return c.By == ByFolder || c.By == "" && c.ManyFolders }

// noOwner is the group of the types that nobody owns.
const noOwner = "(none)"

// A group is some of a provider's types.
type group struct {
	name string
	regcheck.Count
}

// groups splits a provider's types. Kinds are in their usual order, and other groups by how much they have left to migrate.
func (c Counts) groups(p regcheck.Provider, by Grouping) []group {
	counts := map[string]regcheck.Count{}
	for _, e := range p.Registrations {
		for _, name := range groupsOf(e, by) {
			count := counts[name]
			count.Add(e.SDK)
			counts[name] = count
		}
	}
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b].SDKv2-counts[a].SDKv2, cmp.Compare(a, b)) })
	if by != ByPackage && by != ByOwner {
		names = mapped(c.Filter.KeptKinds(), func(k regcheck.Kind) string { return string(k) })
	}
	groups := make([]group, len(names))
	for i, name := range names {
		groups[i] = group{name, counts[name]}
	}
	return groups
}

func groupsOf(e regcheck.Registration, by Grouping) []string {
	switch {
	case by == ByPackage:
		return []string{path.Dir(cmp.Or(e.Definition.File, e.Position.File))}
	case by == ByOwner && len(e.Owners) == 0:
		return []string{noOwner}
	case by == ByOwner:
		return e.Owners
	}
	return []string{string(e.Kind)}
}

// The headings of countCells, in CSV and in a table.
var (
	countKeys    = []string{"framework", "sdkv2", "protocol", "total"}
	countColumns = []column{{"Framework", numberCell}, {"SDKv2", numberCell}, {"Protocol", numberCell}, {"Total", numberCell}}
)

// countCells spells a count. For nil, each cell is absent.
func countCells(c *regcheck.Count, absent string) []string {
	if c == nil {
		return slices.Repeat([]string{absent}, len(countKeys))
	}
	return mapped([]int{c.Framework, c.SDKv2, c.Protocol, c.Total}, strconv.Itoa)
}

func totalCells(p regcheck.Provider) []string {
	total := p.Count()
	return countCells(&total, "")
}

// providerTable has a row for each of a provider's groups, and the total.
func (c Counts) providerTable(p regcheck.Provider) table {
	first := column{"Kind", wordCell}
	if c.By == ByPackage || c.By == ByOwner {
		first = column{capitalized(string(c.By)), codeCell}
	}
	t := table{columns: append([]column{first}, countColumns...)}
	for _, g := range c.groups(p, c.By) {
		t.rows = append(t.rows, append([]string{g.name}, countCells(&g.Count, "")...))
	}
	t.rows = append(t.rows, append([]string{"total"}, totalCells(p)...))
	return t
}

// folderTable has a row for each provider, and for each folder that could not be read.
func (c Counts) folderTable() table {
	t := table{columns: slices.Concat([]column{{"Folder", codeCell}, {"Provider", codeCell}}, countColumns, []column{{"Complete", wordCell}})}
	for _, p := range c.Providers {
		t.rows = append(t.rows, slices.Concat([]string{p.Folder, p.Name}, totalCells(p), []string{yesOrNo(p.Complete)}))
	}
	for _, f := range c.Failures {
		t.rows = append(t.rows, slices.Concat([]string{path.Clean(f.Pattern), ""}, countCells(nil, "-"), []string{yesOrNo(false)}))
	}
	slices.SortStableFunc(t.rows, func(a, b []string) int { return cmp.Compare(a[0], b[0]) })
	return t
}
