package report_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/report"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/schemadiff"
	"github.com/tfreg/tfreg/internal/library/kind"
)

var update = flag.Bool("update", false, "rewrite the wanted output in testdata")

// hostile is a name that means something in every format.
const hostile = "=a|b\n\x1b[2J`c`%0A,{0}"

var root = filepath.FromSlash("/m")

func at(file string, line int) inventory.Position {
	return inventory.Position{File: filepath.Join(root, file), Line: line, Column: 3}
}

func entry(k kind.Kind, name string, sdk inventory.SDK, line int) inventory.Registration {
	return inventory.Registration{Kind: k, Name: name, SDK: sdk, Style: inventory.Plain, Position: at("p/p.go", line), Definition: at("p/def.go", line)}
}

func sample(filter report.Filter) *report.Report {
	odd := at("a b:é,#\n.go", 7)
	overwritten := entry(kind.Resource, "campus_room", inventory.SDKv2, 11)
	overwritten.Overwritten = true
	alias := entry(kind.Resource, "campus_door", inventory.Framework, 14)
	alias.AliasOf = "campus_gate"
	return report.New(&inventory.Inventory{Providers: []inventory.Provider{
		{
			Name: "campus", Package: "example.com/campus", Env: []string{"CAMPUS_BETA", hostile},
			Registrations: []inventory.Registration{
				entry(kind.DataSource, "campus_room", inventory.Protocol, 10),
				overwritten, alias,
				entry(kind.Resource, "campus_room", inventory.SDKv2, 12),
				entry(kind.Resource, "campus_gate", inventory.Framework, 13),
				{Kind: kind.Action, Name: hostile, SDK: inventory.Framework, Style: inventory.Initreg, Position: odd},
			},
			Retired: []inventory.Rename{{Key: inventory.Key{Kind: kind.Resource, Name: "campus_hall"}, RenamedTo: "campus_room"}},
			Gaps:    []inventory.Gap{{Kind: kind.Action}, {Kind: kind.DataSource}},
		},
		{Name: "empty", Package: "example.com/empty", Gaps: []inventory.Gap{{}}},
	}}, []rules.Finding{
		{
			Rule: "duplicate", Severity: rules.Error, Message: "twice", Kind: kind.Resource, Name: "campus_room", Position: at("p/p.go", 12),
			Related: []inventory.Note{{Message: "first registered here", Position: at("../q.go", 11)}}, Cure: "remove one",
		},
		{
			Rule: "prefix", Severity: rules.Warning, Message: hostile, Kind: kind.Action, Name: hostile, Position: odd,
			Related: []inventory.Note{{Message: hostile, Position: odd}}, Cure: hostile,
		},
		{Rule: "unresolved", Severity: rules.Error, Message: "nowhere"},
	}, filter, root)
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
	}, root)
}

type printFunc = func(report.Printer) error

func of[T any](value T, method func(report.Printer, T) error) printFunc {
	return func(p report.Printer) error { return method(p, value) }
}

func TestFormats(t *testing.T) {
	t.Parallel()
	type P = report.Printer
	whole, resources := sample(report.Filter{}), sample(report.Filter{Kinds: []kind.Kind{kind.Resource}, SDKs: []inventory.SDK{inventory.SDKv2}})
	single := sample(report.Filter{Kinds: []kind.Kind{kind.Resource, kind.Action}})
	single.Providers, single.Findings = single.Providers[:1], nil
	tests := map[string]printFunc{
		"list.txt": of(whole, P.ListText), "list.json": of(whole, P.JSON), "list.csv": of(whole, P.ListCSV),
		"list.md": of(whole, P.ListMarkdown), "names.txt": of(whole, P.ListNames), "filtered.json": of(resources, P.JSON),
		"count.txt": of(whole, P.CountText), "count.json": of(resources, P.CountJSON), "count.csv": of(whole, P.CountCSV),
		"count.md": of(whole, P.CountMarkdown), "numbers.txt": of(resources, P.CountText), "number.txt": of(single, P.CountText),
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
	if err := (report.Printer{Out: &out, Color: true}).FindingsText(sample(report.Filter{})); err != nil {
		t.Fatal(err)
	}
	if want := "\x1b[1mp/p.go:12:3:\x1b[0m \x1b[1;31merror:\x1b[0m twice"; !strings.HasPrefix(out.String(), want) {
		t.Errorf("got %q, want it to start with %q", out.String(), want)
	}
}

func TestVerdicts(t *testing.T) {
	t.Parallel()
	r := sample(report.Filter{Kinds: []kind.Kind{kind.Resource}})
	if r.Complete() || !r.Has(rules.Error) || r.Has(rules.Warning) {
		t.Errorf("complete: %t, errors: %t, warnings: %t", r.Complete(), r.Has(rules.Error), r.Has(rules.Warning))
	}
	if r.Providers = r.Providers[:1]; !r.Complete() {
		t.Error("gaps in other kinds made the resources incomplete")
	}
}

func TestDecodeReadsWhatJSONWrote(t *testing.T) {
	t.Parallel()
	want := sample(report.Filter{})
	saved := printed(t, of(want, report.Printer.JSON))
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(saved)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{saved, "\uFEFF" + strings.ReplaceAll(saved, "\n", "\r\n"), utf16} {
		got, err := report.Decode([]byte(text))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("Decode: %v (-want +got):\n%s", err, diff)
		}
	}
}

func TestDecodeRefuses(t *testing.T) {
	t.Parallel()
	for cause, text := range map[string]string{
		"unexpected end":           "",
		"format_version is 2":      `{"format_version": 2}`,
		"no providers":             `{"format_version": 1}`,
		"--kind or --sdk":          printed(t, of(sample(report.Filter{SDKs: report.SDKs()}), report.Printer.JSON)),
		"no list of registrations": printed(t, of(sample(report.Filter{}), report.Printer.CountJSON)),
		`unknown kind "x"`:         `{"format_version": 1, "providers": [{"registrations": [{"kind": "x", "sdk": "sdkv2"}]}]}`,
		`unknown sdk ""`:           `{"format_version": 1, "providers": [{"registrations": [{"kind": "action"}]}]}`,
	} {
		if _, err := report.Decode([]byte(text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("Decode returned %v, want %q", err, cause)
		}
	}
}

// BenchmarkScale judges and prints a provider in which every tenth name is duplicated.
func BenchmarkScale(b *testing.B) {
	for _, size := range []int{5_000, 50_000} {
		provider := inventory.Provider{Name: "campus"}
		for i := range size {
			e := entry(kind.Resource, fmt.Sprint("campus_", i-i%10/9), inventory.Framework, i)
			e.Position.File = fmt.Sprintf("/m/p/%d.go", i)
			provider.Registrations = append(provider.Registrations, e)
		}
		inv := &inventory.Inventory{Providers: []inventory.Provider{provider}}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			type P = report.Printer
			for b.Loop() {
				findings := rules.Run(inv, rules.Options{Rules: rules.All()})
				r := report.New(inv, findings, report.Filter{}, root)
				for _, method := range []func(P, *report.Report) error{P.ListText, P.JSON, P.ListCSV, P.ListMarkdown, P.ListNames, P.FindingsText, P.SARIF, P.GitHub} {
					if err := method(P{Out: io.Discard}, r); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}

// The file was written by the first release, and is never written again.
func TestReportOfTheFirstReleaseOpens(t *testing.T) {
	t.Parallel()
	data, err := os.ReadFile(filepath.Join("testdata", "first-release.json"))
	if err != nil {
		t.Fatal(err)
	}
	saved, err := report.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	var want, got any
	if err := errors.Join(json.Unmarshal(data, &want), json.Unmarshal([]byte(printed(t, of(saved, report.Printer.JSON))), &got)); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the report changed on the way (-saved +printed):\n%s", diff)
	}
}
