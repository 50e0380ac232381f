package report_test

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/report"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/schemadiff"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/regcheck"
)

var update = flag.Bool("update", false, "rewrite the wanted output in testdata")

// hostile is a name that means something in every format.
const hostile = "=a|b\n\x1b[2J`c`%0A,{0}"

var root = filepath.FromSlash("/m")

func at(file string, line int) inventory.Position {
	return inventory.Position{File: filepath.Join(root, file), Line: line, Column: 3}
}

func entry(k regcheck.Kind, name string, sdk regcheck.SDK, line int) regcheck.Registration {
	return regcheck.Registration{Kind: k, Name: name, SDK: sdk, Style: regcheck.Plain, Position: in("p/p.go", line), Definition: in("p/def.go", line)}
}

func in(file string, line int) regcheck.Position {
	return regcheck.Position{File: file, Line: line, Column: 3}
}

// sample returns a report, narrowed as Analyze would.
func sample(filter regcheck.Filter) *regcheck.Report {
	odd := in("a b:é,#\n.go", 7)
	alias := entry("resource", "campus_door", regcheck.Framework, 14)
	alias.AliasOf = "campus_gate"
	types := slices.DeleteFunc([]regcheck.Registration{
		alias, entry("resource", "campus_gate", regcheck.Framework, 13), entry("resource", "campus_room", regcheck.SDKv2, 12),
		entry("data_source", "campus_room", regcheck.Protocol, 10),
		{Kind: "action", Name: hostile, SDK: regcheck.Framework, Style: regcheck.Initreg, Position: odd},
	}, func(e regcheck.Registration) bool { return !filter.Keeps(e.Kind, e.Name, e.SDK) })
	doubted := slices.DeleteFunc(filter.KeptKinds(), func(k regcheck.Kind) bool { return k != "data_source" && k != "action" })
	findings := slices.DeleteFunc([]regcheck.Finding{
		{
			Rule: "duplicate", Severity: regcheck.Error, Message: "twice", Kind: "resource", Name: "campus_room", Position: in("p/p.go", 12),
			Related: []regcheck.Note{{Message: "first registered here", Position: in("../q.go", 11)}}, Cure: "remove one",
		},
		{
			Rule: "prefix", Severity: regcheck.Warning, Message: hostile, Kind: "action", Name: hostile, Position: odd,
			Related: []regcheck.Note{{Message: hostile, Position: odd}}, Cure: hostile,
		},
		{Rule: "unresolved", Severity: regcheck.Error, Message: "nowhere", Related: []regcheck.Note{}},
	}, func(f regcheck.Finding) bool { return f.Kind != "" && !slices.Contains(filter.KeptKinds(), f.Kind) })
	return &regcheck.Report{FormatVersion: regcheck.FormatVersion, Filter: filter, Findings: findings, Providers: []regcheck.Provider{
		{
			Name: "campus", Package: "example.com/campus", Folder: "campus", Complete: len(doubted) == 0, IncompleteKinds: doubted,
			Env: []string{"CAMPUS_BETA", hostile}, Registrations: types,
			Retired: []regcheck.Rename{{Kind: "resource", Name: "campus_hall", RenamedTo: "campus_room"}},
		},
		{Name: "empty", Package: "example.com/empty", Folder: hostile, IncompleteKinds: filter.KeptKinds(), Env: []string{}, Registrations: []regcheck.Registration{}},
	}}
}

// detailed returns a report with every detail, and a folder that could not be read.
func detailed() *regcheck.Report {
	r, yes, no := sample(regcheck.Filter{}), true, false
	r.Details, r.Failures = regcheck.Details(), []regcheck.Failure{{Pattern: "./docs/", Message: "no provider"}}
	p := &r.Providers[0]
	p.Registrations[1].Deprecated, p.Registrations[1].Importable, p.Registrations[1].Documented = &yes, &no, &yes
	p.Registrations[1].Owners, p.Registrations[2].Owners = []string{"@acme/gates", hostile}, []string{"@acme/gates"}
	p.Optional = []regcheck.Registration{entry("resource", "campus_lab", regcheck.SDKv2, 15)}
	p.Optional[0].EnabledBy = []string{"CAMPUS_BETA=1", hostile}
	return r
}

func sampleHistory(names ...string) *report.History {
	room := inventory.Key{Kind: kind.Resource, Name: "campus_room"}
	odd := []schemadiff.TypeChange{{Key: inventory.Key{Kind: kind.Action, Name: hostile}, To: inventory.Framework}}
	return &report.History{Name: "campus", Package: "example.com/campus", Filter: regcheck.Filter{Names: names}, Releases: []report.Release{
		{
			Tag: "a|b/v1.0.0", Version: "v1.0.0", Date: "2024-01-02", Complete: true, Count: &regcheck.Count{Total: 1, SDKv2: 1},
			Lists: &schemadiff.Lists{Added: []schemadiff.TypeChange{{Key: room, To: inventory.SDKv2}}},
		},
		{Tag: "v1.1.0", Version: "v1.1.0", Date: "2024-02-02", Error: hostile},
		{
			Tag: "v1.2.0", Version: "v1.2.0", Date: "2024-03-02", Count: &regcheck.Count{Total: 1, Framework: 1},
			Lists: &schemadiff.Lists{Moved: []schemadiff.TypeChange{{Key: room, From: inventory.SDKv2, To: inventory.Framework}}},
		},
		{
			Tag: "2.0.0", Version: "v2.0.0", Date: "2024-04-02", Complete: true, Count: &regcheck.Count{Total: 3, Framework: 3},
			Lists: &schemadiff.Lists{Appeared: odd, Renamed: []schemadiff.TypeChange{{Key: room, RenamedTo: hostile}}},
		},
	}}
}

func sampleDiff() *report.Diff {
	types := func(name string, from, to inventory.SDK) []schemadiff.TypeChange {
		return []schemadiff.TypeChange{{Key: inventory.Key{Kind: kind.DataSource, Name: name}, From: from, To: to}}
	}
	room := schemadiff.Target{Kind: kind.Resource, Name: "campus_room", Path: hostile}
	change := func(rule *rules.Rule, predicate string) schemadiff.Change {
		return schemadiff.Change{
			Rule: rule.Name, Breaking: rule.Severity == rules.Breaking, Target: room, Message: room.String() + " " + predicate, Position: at("p/p.go", 4),
		}
	}
	result := schemadiff.Result{
		Changes: []schemadiff.Change{
			{
				Rule: schemadiff.TypeRemoved.Name, Breaking: true, Target: schemadiff.Target{Kind: kind.DataSource, Name: "campus_gate"},
				Message: "a gate is removed", Cure: "declare the rename", LikelyRenamedTo: hostile,
			},
			change(schemadiff.BecameRequired, "is now required"), change(schemadiff.AttributeAdded, "is new"),
			change(schemadiff.Deprecated, "is deprecated"), change(schemadiff.Loosened, `now allows "*a*"`),
			change(schemadiff.DescriptionChanged, "has another description"),
		},
		NotCompared: []schemadiff.NotCompared{{Target: room, Differs: true, Reason: "another validator", Position: at("p/p.go", 4)}},
	}
	result.Changes = append(result.Changes, change(schemadiff.AttributeRemoved, "is removed"))
	result.Changes[len(result.Changes)-1].Allowed = hostile
	for _, reason := range []string{"p", "q", "r", "s", "t", "u", hostile, hostile} {
		result.NotCompared = append(result.NotCompared, schemadiff.NotCompared{Target: room, Reason: reason, Cure: "download " + reason})
	}
	return report.NewDiff([]report.ProviderDiff{
		{Name: "same", Package: "example.com/same", Complete: true, Compared: report.Names},
		{Name: "campus", Package: "example.com/campus", Compared: report.ExtendedSchemas, Result: result, Lists: schemadiff.Lists{
			Added: types(hostile, "", inventory.Framework), Removed: types("campus_gate", inventory.SDKv2, ""),
			Moved:    types("campus_room", inventory.SDKv2, inventory.Framework),
			Renamed:  []schemadiff.TypeChange{{Key: inventory.Key{Kind: kind.Resource, Name: "campus_hall"}, From: inventory.SDKv2, To: inventory.SDKv2, RenamedTo: hostile}},
			Appeared: types("campus_bike", "", inventory.SDKv2), Missing: types("campus_bell", inventory.SDKv2, ""),
		}},
	}, []schemadiff.Allowance{{Rule: "type-removed", Target: room, Position: at(".regcheck.hcl", 2)}}, root)
}

type printFunc = func(report.Printer) error

func of[T any](value T, method func(report.Printer, T) error) printFunc {
	return func(p report.Printer) error { return method(p, value) }
}

func TestFormats(t *testing.T) {
	t.Parallel()
	type P = report.Printer
	whole, resources := sample(regcheck.Filter{}), sample(regcheck.Filter{Kinds: []regcheck.Kind{"resource"}, SDKs: []regcheck.SDK{regcheck.SDKv2}})
	single := sample(regcheck.Filter{Kinds: []regcheck.Kind{"resource", "action"}})
	single.Providers, single.Findings = single.Providers[:1], nil
	count := func(r *regcheck.Report, by report.Grouping) report.Counts {
		return report.Counts{Report: r, By: by, ManyFolders: len(r.Failures) > 0}
	}
	tests := map[string]printFunc{
		"details.txt": of(detailed(), P.ListText), "details.csv": of(detailed(), P.ListCSV), "details.md": of(detailed(), P.ListMarkdown),
		"folders.txt": of(count(detailed(), ""), P.CountText), "folders.md": of(count(detailed(), ""), P.CountMarkdown),
		"folders.csv": of(count(detailed(), report.ByFolder), P.CountCSV), "packages.csv": of(count(whole, report.ByPackage), P.CountCSV),
		"owners.txt": of(count(detailed(), report.ByOwner), P.CountText), "owners.md": of(count(detailed(), report.ByOwner), P.CountMarkdown),
		"history.txt": of(sampleHistory(), P.HistoryText), "history.md": of(sampleHistory(), P.HistoryMarkdown), "history.csv": of(sampleHistory(), P.HistoryCSV),
		"events.txt": of(sampleHistory("*"), P.HistoryText), "events.md": of(sampleHistory("*"), P.HistoryMarkdown), "events.csv": of(sampleHistory("*"), P.HistoryCSV),
		"history-caveats.txt": of(sampleHistory(), P.HistoryCaveats),
		"list.txt":            of(whole, P.ListText), "list.json": of(whole, P.JSON), "list.csv": of(whole, P.ListCSV),
		"list.md": of(whole, P.ListMarkdown), "names.txt": of(whole, P.ListNames), "filtered.json": of(resources, P.JSON),
		"count.txt": of(count(whole, ""), P.CountText), "count.json": of(count(resources, ""), P.CountJSON), "count.csv": of(count(whole, ""), P.CountCSV),
		"count.md": of(count(whole, ""), P.CountMarkdown), "numbers.txt": of(count(resources, ""), P.CountText), "number.txt": of(count(single, ""), P.CountText),
		"findings.txt": of(whole, P.FindingsText), "findings.csv": of(whole, P.FindingsCSV), "findings.md": of(whole, P.FindingsMarkdown),
		"no-findings.md": of(single, P.FindingsMarkdown), "github.txt": of(whole, P.GitHub), "caveats.txt": of(whole, P.Caveats),
		"diff.txt": of(sampleDiff(), P.DiffText), "diff.md": of(sampleDiff(), P.DiffMarkdown), "diff-github.txt": of(sampleDiff(), P.DiffGitHub),
	}
	for name, write := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got, golden := printed(t, write), filepath.Join("testdata", name)
			if strings.Contains(got, "\x1b") || strings.Contains(got, "b\n") {
				t.Errorf("a control character got through:\n%q", got)
			}
			if *update {
				if err := os.WriteFile(golden, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(golden)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(strings.ReplaceAll(string(want), "\r\n", "\n"), got); diff != "" {
				t.Errorf("output (-want +got):\n%s", diff)
			}
			if err := write(report.Printer{Out: closedPipe()}); err == nil {
				t.Error("a failed write was not reported")
			}
		})
	}
}

func closedPipe() io.Writer {
	reader, writer := io.Pipe()
	_ = reader.Close()
	return writer
}

// accented reads a file whose every line starts with a letter of two bytes.
func accented(string) ([]byte, error) { return []byte(strings.Repeat("é = 1\n", 20)), nil }

func printed(t *testing.T, write printFunc) string {
	t.Helper()
	var out strings.Builder
	if err := write(report.Printer{Out: &out, Version: "v1.2.3", ReadFile: accented}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestColor(t *testing.T) {
	t.Parallel()
	var out bytes.Buffer
	if err := (report.Printer{Out: &out, Color: true}).FindingsText(sample(regcheck.Filter{})); err != nil {
		t.Fatal(err)
	}
	if want := "\x1b[1mp/p.go:12:3:\x1b[0m \x1b[1;31merror:\x1b[0m twice"; !strings.HasPrefix(out.String(), want) {
		t.Errorf("got %q, want it to start with %q", out.String(), want)
	}
}

// BenchmarkScale prints a provider in every format.
func BenchmarkScale(b *testing.B) {
	for _, size := range []int{5_000, 50_000} {
		r := sample(regcheck.Filter{})
		for i := range size {
			r.Providers[0].Registrations = append(r.Providers[0].Registrations, entry("resource", fmt.Sprint("campus_", i), regcheck.Framework, i))
			if i%10 == 0 {
				r.Findings = append(r.Findings, r.Findings[0])
			}
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			type P = report.Printer
			for b.Loop() {
				for _, method := range []func(P, *regcheck.Report) error{P.ListText, P.JSON, P.ListCSV, P.ListMarkdown, P.ListNames, P.FindingsText, P.SARIF, P.GitHub} {
					if err := method(P{Out: io.Discard}, r); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
