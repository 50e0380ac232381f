package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/report/escape"
	"github.com/tfreg/tfreg/internal/analyzer/schemadiff"
	"github.com/tfreg/tfreg/regcheck"
)

// A History is one provider's releases, the lowest version first. It is also the JSON form of "regcheck history".
type History struct {
	FormatVersion int             `json:"format_version"`
	Filter        regcheck.Filter `json:"filter,omitzero"`
	// Name and Package are the provider's in the latest release.
	Name     string    `json:"name"`
	Package  string    `json:"package"`
	Releases []Release `json:"releases"`
}

// A Release is what one tag serves, and how that differs from the release before.
type Release struct {
	Tag string `json:"tag"`
	// Version is the tag without any folder, and with a "v" at its start.
	Version string `json:"version"`
	Commit  string `json:"commit"`
	// Date is the day of the commit, in UTC.
	Date     string `json:"date"`
	Complete bool   `json:"complete"`
	// Error says why the tag cannot be read. It then has no numbers, and the next one is compared with the one before.
	Error string `json:"error,omitempty"`
	*regcheck.Count
	*schemadiff.Lists
}

// Complete reports whether every release's lists are known in full.
func (h *History) Complete() bool {
	return !slices.ContainsFunc(h.Releases, func(r Release) bool { return !r.Complete })
}

// HistoryText writes a row for each release or, with a filter by name, for each change to a type.
func (p Printer) HistoryText(h *History) error {
	var out page
	p.title(&out, h.Name, h.Package, plural(len(h.Releases), "release"))
	if t := historyTable(h); len(t.rows) > 0 {
		out.textTable(t)
	} else {
		out.paragraph("%s", noEvents(h))
	}
	return p.write(&out)
}

// HistoryMarkdown writes the same table, below a chart of the migration.
func (p Printer) HistoryMarkdown(h *History) error {
	var out page
	out.paragraph("# Releases of %s", escape.Code(h.Name))
	if len(h.Filter.Names) == 0 {
		out.chart(h)
	}
	if t := historyTable(h); len(t.rows) > 0 {
		out.markdownTable(t)
	} else {
		out.paragraph("%s", noEvents(h))
	}
	return p.write(&out)
}

// HistoryJSON writes each release with all its changes.
func (p Printer) HistoryJSON(h *History) error { return p.encode(h) }

// HistoryCSV writes a row for each release or, with a filter by name, for each change to a type.
func (p Printer) HistoryCSV(h *History) error {
	if len(h.Filter.Names) > 0 {
		rows := [][]string{{"tag", "date", "kind", "name", "change", "from", "to", "renamed_to"}}
		for _, e := range events(h) {
			rows = append(rows, []string{e.Tag, e.Date, string(e.Kind), e.Name, e.change, string(e.From), string(e.To), e.RenamedTo})
		}
		return p.csv(rows)
	}
	rows := [][]string{slices.Concat([]string{"tag", "date"}, countKeys, changeKeys, []string{"complete"})}
	for _, r := range h.Releases {
		changes := make([]string, len(changeKeys))
		for i, list := range changeLists(r) {
			changes[i] = strconv.Itoa(len(list))
		}
		rows = append(rows, slices.Concat([]string{r.Tag, r.Date}, countCells(r.Count, ""), changes, []string{strconv.FormatBool(r.Complete)}))
	}
	return p.csv(rows)
}

// HistoryCaveats writes why some releases have no numbers, or doubtful ones.
func (p Printer) HistoryCaveats(h *History) error {
	var out page
	var incomplete []string
	for _, r := range h.Releases {
		if r.Error != "" {
			out.linef("regcheck: %s", escape.Text(r.Error))
		} else if !r.Complete {
			incomplete = append(incomplete, r.Tag)
		}
	}
	if n := len(incomplete); n > 0 {
		out.linef("regcheck: types may be missing in %s; to see why, run: regcheck count --rev %s", plural(n, "release"), escape.Text(incomplete[n-1]))
	}
	return p.write(&out)
}

// changeKeys names the lists of changeLists.
var changeKeys = []string{"added", "removed", "moved", "renamed", "appeared", "missing"}

func changeLists(r Release) [][]schemadiff.TypeChange {
	if r.Lists == nil {
		return nil
	}
	return [][]schemadiff.TypeChange{r.Added, r.Removed, r.Moved, r.Renamed, r.Appeared, r.Missing}
}

func historyTable(h *History) table {
	if len(h.Filter.Names) > 0 {
		t := table{columns: []column{{"Release", codeCell}, {"Date", wordCell}, {"Kind", wordCell}, {"Name", nameCell}, {"Change", codeCell}}}
		for _, e := range events(h) {
			t.rows = append(t.rows, []string{e.Tag, e.Date, string(e.Kind), e.Name, e.String()})
		}
		return t
	}
	t := table{columns: slices.Concat(
		[]column{{"Release", codeCell}, {"Date", wordCell}}, countColumns,
		[]column{{"Added", numberCell}, {"Removed", numberCell}, {"Moved", numberCell}, {"Complete", wordCell}},
	)}
	for _, r := range h.Releases {
		changes := []string{"-", "-", "-"}
		if r.Lists != nil {
			changes = []string{withDoubtful(r.Added, r.Appeared), withDoubtful(r.Removed, r.Missing), strconv.Itoa(len(r.Moved))}
		}
		t.rows = append(t.rows, slices.Concat([]string{r.Tag, r.Date}, countCells(r.Count, "-"), changes, []string{yesOrNo(r.Complete)}))
	}
	return t
}

// withDoubtful counts changes as "3", or as "3+2?" if an incomplete list may explain two more.
func withDoubtful(certain, doubtful []schemadiff.TypeChange) string {
	if len(doubtful) == 0 {
		return strconv.Itoa(len(certain))
	}
	return fmt.Sprintf("%d+%d?", len(certain), len(doubtful))
}

// An event is one change to a type, in one release.
type event struct {
	Tag, Date string
	schemadiff.TypeChange
	// change is one of changeKeys.
	change string
}

func events(h *History) (all []event) {
	for _, r := range h.Releases {
		for i, list := range changeLists(r) {
			for _, c := range list {
				all = append(all, event{r.Tag, r.Date, c, changeKeys[i]})
			}
		}
	}
	return all
}

func (e event) String() string {
	switch e.change {
	case "added":
		return fmt.Sprintf("added, in %s", e.To)
	case "moved":
		return fmt.Sprintf("moved from %s to %s", e.From, e.To)
	case "renamed":
		return "renamed to " + e.RenamedTo
	case "appeared":
		return fmt.Sprintf("added, in %s, unless the incomplete list before had it", e.To)
	case "missing":
		return "missing from a list that is incomplete"
	}
	return e.change
}

// noEvents says why a history by name has no rows.
func noEvents(h *History) string {
	if slices.ContainsFunc(h.Releases, func(r Release) bool { return r.Count != nil && r.Total > 0 }) {
		return "No such type came, moved or went in these releases."
	}
	return "None of these releases has such a type."
}

// maxBars is how many releases fit side by side in a chart, with their names.
const maxBars = 12

// chart writes a Mermaid chart, which GitHub and GitLab draw. Of many releases, it takes some at even steps.
func (p *page) chart(h *History) {
	known := slices.DeleteFunc(slices.Clone(h.Releases), func(r Release) bool { return !r.Complete })
	bars := min(len(known), maxBars)
	var versions, totals, migrated []string
	highest := 1
	for i := range bars {
		r := known[i*(len(known)-1)/max(bars-1, 1)]
		// A version has only letters, digits and ".+-", so it stays text.
		versions = append(versions, strconv.Quote(r.Version))
		totals, migrated = append(totals, strconv.Itoa(r.Total)), append(migrated, strconv.Itoa(r.Framework))
		highest = max(highest, r.Total)
	}
	if bars == 0 {
		return
	}
	p.paragraph("```mermaid\nxychart-beta")
	p.linef(`    title "All types (bars), and those on the framework (line)"`)
	p.linef("    x-axis [%s]", strings.Join(versions, ", "))
	p.linef(`    y-axis "Types" 0 --> %d`, highest)
	p.linef("    bar [%s]", strings.Join(totals, ", "))
	p.linef("    line [%s]\n```", strings.Join(migrated, ", "))
}
