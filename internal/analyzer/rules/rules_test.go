package rules_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/schemadiff"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/registry/registration"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md from the rules")

type (
	entry   = inventory.Registration
	entries = []inventory.Registration
)

func at(line int) inventory.Position {
	return inventory.Position{File: filepath.FromSlash("/m/p.go"), Line: line, Column: 2}
}

func typed(k kind.Kind, name string, line int) entry {
	return entry{Kind: k, Name: name, SDK: inventory.Framework, Style: inventory.Plain, Position: at(line)}
}

func resource(name string, line int) entry { return typed(kind.Resource, name, line) }

func with(e entry, change func(*entry)) entry {
	change(&e)
	return e
}

func via(e entry, lines ...int) entry {
	for _, line := range lines {
		e.Via = append(e.Via, at(line))
	}
	return e
}

func campus(list entries, gaps ...inventory.Gap) inventory.Inventory {
	return inventory.Inventory{Providers: []inventory.Provider{{Name: "campus", Registrations: list, Gaps: gaps}}}
}

func named(name string, list ...entry) inventory.Inventory {
	return inventory.Inventory{Providers: []inventory.Provider{{Name: name, Registrations: list}}}
}

// run returns each finding as "LINE message | LINE note | cure".
func run(t *testing.T, inv inventory.Inventory, opts rules.Options) []string {
	t.Helper()
	findings := rules.Run(&inv, opts)
	var lines []string
	for _, f := range findings {
		if rule := rules.Lookup(f.Rule); rule == nil || rule.Severity != f.Severity {
			t.Errorf("a finding has rule %q and severity %q", f.Rule, f.Severity)
		}
		parts := []string{fmt.Sprint(f.Position.Line, " ", f.Message)}
		for _, note := range f.Related {
			parts = append(parts, fmt.Sprint(note.Position.Line, " ", note.Message))
		}
		lines = append(lines, strings.Join(append(parts, f.Cure), " | "))
	}
	return lines
}

func only(list ...*rules.Rule) rules.Options { return rules.Options{Rules: list} }

func TestRules(t *testing.T) {
	t.Parallel()
	const oneOnly = " | remove or rename all but one"
	room, shadow := resource("campus_room", 1), at(9)
	twice := campus(entries{room, resource("campus_room", 2)})
	refused := campus(entries{room})
	refused.Providers[0].Problems = []inventory.Problem{
		{Cause: registration.NeverSet, Message: "never set", Cure: "set it", Position: at(3)},
		{Cause: registration.NilFactory, Message: "nil factory", Position: at(4), Related: []inventory.Note{{Message: "also registered here", Position: at(5)}}},
		{Cause: registration.Duplicate, Message: "renamed twice", Cure: "keep one", Position: at(6)},
		{Cause: registration.InvalidName, Message: "bad old name", Position: at(7)},
		{Cause: registration.InvalidName, Key: room.Key(), Message: "the list shows this one", Position: at(8)},
	}
	tests := map[string]struct {
		rule *rules.Rule
		inv  inventory.Inventory
		want []string
	}{
		"duplicate": {rules.Duplicate, twice, []string{
			`2 resource "campus_room" is registered twice | 1 first registered here` + oneOnly,
		}},
		"duplicate in code that two providers share": {
			rules.Duplicate, inventory.Inventory{Providers: append(twice.Providers[:1:1], twice.Providers...)},
			[]string{`2 resource "campus_room" is registered twice | 1 first registered here` + oneOnly},
		},
		"duplicate three times, muxed": {
			rules.Duplicate,
			campus(entries{room, resource("campus_room", 2), with(resource("campus_room", 3), func(e *entry) { e.Server = 1 })}),
			[]string{`2 resource "campus_room" is registered 3 times, on different muxed servers | 1 first registered here | 3 also registered here` + oneOnly},
		},
		"duplicate overwritten": {
			rules.Duplicate, campus(entries{with(room, func(e *entry) { e.Overwritten = true }), resource("campus_room", 2)}),
			[]string{`2 resource "campus_room" is registered twice, and a later entry overwrites an earlier one | 1 first registered here` + oneOnly},
		},
		"duplicate from one line": {
			rules.Duplicate, campus(entries{via(room, 5, 10, 30), via(room, 5, 20, 40)}),
			[]string{`1 resource "campus_room" is registered twice | 1 first registered here | 10 first reached through this call | 20 reached again through this call` + oneOnly},
		},
		"duplicate from one line, once with no call": {
			rules.Duplicate, campus(entries{room, via(room, 7)}),
			[]string{`1 resource "campus_room" is registered twice | 1 first registered here | 7 reached again through this call` + oneOnly},
		},
		"duplicate from a loop": {
			rules.Duplicate, campus(entries{via(room, 5), via(room, 5), via(room, 5), via(room, 5)}),
			[]string{`1 resource "campus_room" is registered 4 times | 1 first registered here | 1 also registered here` + oneOnly},
		},
		"kinds share a name": {rules.Duplicate, campus(entries{room, typed(kind.DataSource, "campus_room", 2)}), nil},
		"providers share a name": {
			rules.Duplicate, inventory.Inventory{Providers: []inventory.Provider{{Registrations: entries{room}}, {Registrations: entries{room}}}}, nil,
		},

		"mismatch": {
			rules.NameMismatch,
			campus(entries{room, with(typed(kind.DataSource, "campus_gate", 2), func(e *entry) { e.Mismatch = &inventory.Mismatch{Name: "campus_door", Position: at(8)} })}),
			[]string{`2 data source "campus_gate" is named "campus_door" by its Metadata method | 8 Metadata names it here | make the two agree, or replace the method by embedding registry.NamedDataSource`},
		},

		"invalid names": {rules.InvalidName, campus(entries{resource("", 1), resource("a\nb", 2), resource("Odd-Name", 3)}), []string{
			`1 resource "" cannot be used: a name cannot be empty | rename it`,
			`2 resource "a\nb" cannot be used: a name can hold only letters, digits, underscores and dashes, not '\n' | rename it`,
		}},

		"cannot load": {rules.CannotLoad, refused, []string{
			"3 never set | set it", "4 nil factory | 5 also registered here | correct the registration, or delete it",
		}},
		"duplicate that only tfreg sees": {rules.Duplicate, refused, []string{"6 renamed twice | keep one"}},
		"invalid old name":               {rules.InvalidName, refused, []string{"7 bad old name | correct the registration, or delete it"}},

		"gap": {
			rules.Unresolved,
			campus(nil, inventory.Gap{Position: at(4), Reason: "why", Cure: "how", Related: []inventory.Note{{Message: "see", Position: at(5)}}}),
			[]string{"4 why | 5 see | how"},
		},

		"unlinked": {
			rules.Unlinked,
			inventory.Inventory{Unlinked: []inventory.Unlinked{
				{Registration: typed(kind.Action, "campus_ring", 2), Import: "m/rooms"},
				{Registration: room, Import: "m/rooms"},
				{Registration: resource("campus_gate", 3), Import: "m/gates"},
				{Registration: resource("campus_bike", 4), Shadow: &shadow},
				{Registration: resource("campus_lost", 5)},
			}},
			[]string{
				`1 resource "campus_room" is not served: no provider imports package m/rooms | 2 nor is action "campus_ring" | add to the provider: import _ "m/rooms"`,
				`3 resource "campus_gate" is not served: no provider imports package m/gates | add to the provider: import _ "m/gates"`,
				`4 resource "campus_bike" is not served: the provider's own Resources method hides the registry's | 9 Resources is declared here | delete that method; its entries can join the registry through registry.FromSlices`,
				`5 resource "campus_lost" is not served: no provider uses its registry | embed the registry in the provider, or merge it into the embedded one with registry.Merge`,
			},
		},

		"list without resource": {
			rules.ListWithoutResource,
			campus(entries{room, typed(kind.ListResource, "campus_rooms", 2), typed(kind.DataSource, "campus_rooms", 3)}, inventory.Gap{Kind: kind.Action}),
			[]string{`2 list resource "campus_rooms" has no managed resource of that name | did you mean "campus_room"? If not, register the resource, or rename the list resource`},
		},
		"list with a resource on another server": {
			rules.ListWithoutResource,
			campus(entries{with(room, func(e *entry) { e.Server, e.SDK = 1, inventory.SDKv2 }), typed(kind.ListResource, "campus_room", 2)}), nil,
		},
		"list beside incomplete resources": {
			rules.ListWithoutResource, campus(entries{typed(kind.ListResource, "campus_room", 2)}, inventory.Gap{Kind: kind.Resource}), nil,
		},
		"list beside a gap in every kind": {
			rules.ListWithoutResource, campus(entries{typed(kind.ListResource, "campus_room", 2)}, inventory.Gap{}), nil,
		},

		"prefix slips": {rules.Prefix, campus(entries{resource("campusroom", 1), resource("Campus_room", 2), resource("_room", 3)}), []string{
			`1 resource "campusroom" does not start with "campus_", the provider's prefix | rename it, say to "campus_room"`,
			`2 resource "Campus_room" does not start with "campus_", the provider's prefix | rename it, say to "campus_room"`,
			`3 resource "_room" does not start with "campus_", the provider's prefix | rename it, say to "campus_room"`,
		}},
		"prefix slip that every type shares": {rules.Prefix, campus(entries{resource("_room", 1), resource("_gate", 2)}), []string{
			`1 resource "_room" does not start with "campus_", the provider's prefix | rename it, say to "campus_room"`,
			`2 resource "_gate" does not start with "campus_", the provider's prefix | rename it, say to "campus_gate"`,
		}},
		"prefix near misses": {
			rules.Prefix, campus(entries{resource("campus", 1), typed(kind.Function, "parse_room", 2), resource("not valid", 3)}), nil,
		},
		"prefix of a long provider name": {rules.Prefix, named("campus_main_site", room), nil},
		"prefix that is not the provider's name": {
			rules.Prefix, named("campus-beta", room, resource("campus_gate", 2), resource("bike", 3)),
			[]string{`3 resource "bike" does not start with "campus_", the provider's prefix | rename it, say to "campus_bike"`},
		},
		"prefix unknown": {rules.Prefix, named("", room), nil},

		"unregistered": {
			rules.Unregistered,
			inventory.Inventory{Unregistered: []inventory.Implementation{
				{Kind: kind.Resource, GoName: "resourceGate", Position: at(1)},
				{Kind: kind.Action, Name: "campus_ring", GoName: "ring", Position: at(2), Misspelt: inventory.Note{Message: "Action", Position: at(7)}},
			}},
			[]string{
				"1 this resource is implemented by resourceGate, but no provider serves it | register it, or delete it",
				`2 action "campus_ring" is implemented by ring, but no provider serves it | 7 the method Action lists it, but the framework never calls that method | rename the method to Actions`,
			},
		},

		"unregistered by a mistyped method, or under a served name": {
			rules.Unregistered,
			inventory.Inventory{
				Providers: []inventory.Provider{{Registrations: []inventory.Registration{{Kind: kind.Resource, Name: "campus_room"}}}},
				Unregistered: []inventory.Implementation{
					{Kind: kind.Resource, Name: "campus_room", GoName: "roomV2", Position: at(1)},
					{Kind: kind.Action, GoName: "ring", Position: at(2), Misspelt: inventory.Note{Message: "Actions", Position: at(7)}},
				},
			},
			[]string{
				`1 resource "campus_room" is served, but not by roomV2, which also implements it | serve this implementation in the other's place, or delete it`,
				"2 this action is implemented by ring, but no provider serves it | 7 the method Actions lists it, but the framework never calls that method | " +
					"declare it as Actions(context.Context) []func() action.Action, on the type that is served: a value lacks its pointer's methods",
			},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if diff := cmp.Diff(test.want, run(t, test.inv, only(test.rule))); diff != "" {
				t.Errorf("findings (-want +got):\n%s", diff)
			}
		})
	}
}

func TestLookupOfUnknownRule(t *testing.T) {
	t.Parallel()
	if rule := rules.Lookup("duplicates"); rule != nil {
		t.Errorf("Lookup found %q", rule.Name)
	}
}

func TestManualHasTheTextOfExplain(t *testing.T) {
	t.Parallel()
	holdPage(t, "../../../docs/rules.md", rules.All())
	holdPage(t, "../../../docs/diff-rules.md", schemadiff.Rules())
}

// holdPage wants a page to end with a table of some rules, and a section for each.
func holdPage(t *testing.T, manual string, all []*rules.Rule) {
	t.Helper()
	const tableHead = "| Rule | Level | Finding |\n|---|---|---|\n"
	data, err := os.ReadFile(manual)
	if err != nil {
		t.Fatal(err)
	}
	got := strings.ReplaceAll(string(data), "\r\n", "\n")
	intro, _, _ := strings.Cut(got, tableHead)
	var table, sections strings.Builder
	for _, r := range all {
		fmt.Fprintf(&table, "| [%s](#%[1]s) | %s | %s |\n", r.Name, r.Level(), r.Summary)
		fmt.Fprintf(&sections, "\n%s", r.Explain())
	}
	want := intro + tableHead + table.String() + sections.String()
	if *update {
		if err := os.WriteFile(manual, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("run go test ./internal/analyzer/rules -update (-want +got):\n%s", diff)
	}
}
