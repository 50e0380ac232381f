package rewrite_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// The resources that the provider has, and those that the branches add.
var (
	oldResources = strings.Fields(`alarm antenna archive badge barrier bench bike_rack boiler bus_stop cafe camera classroom
		corridor desk door elevator fence fountain garden gate gym hall kitchen lamp lawn library locker mailbox
		meter office parking_lot printer projector roof room server stair studio vending_machine window`)
	newResources = strings.Fields(`pool atrium workshop chapel kiosk dormitory turnstile greenhouse observatory clinic
		stadium bookshop laundry theatre heater museum fire_exit reading_room nursery shuttle`)
)

// Twenty branches from one commit each add a resource, and are merged in turn.
// The counts of merges that conflict must be those in the manual.
func TestMergeConflicts(t *testing.T) {
	t.Parallel()
	page := string(must(os.ReadFile(filepath.Join("..", "..", "..", "docs", "choosing-a-style.md"))))
	for _, test := range []struct {
		label    string
		style    inventory.Style
		appended bool
	}{
		{"`init()`", inventory.Initreg, false},
		{"A map, kept sorted", inventory.Mapreg, false},
		{"A plain slice, kept sorted", inventory.Plain, false},
		{"A plain slice, appended to", inventory.Plain, true},
	} {
		t.Run(test.label, func(t *testing.T) {
			t.Parallel()
			conflicts := countConflicts(t, test.style, test.appended)
			if test.style == inventory.Initreg && conflicts > 0 {
				t.Errorf("%d merges conflict", conflicts)
			}
			if row := fmt.Sprintf("| %s | %d |", test.label, conflicts); !strings.Contains(page, row) {
				t.Errorf("the manual lacks the row %s", row)
			}
		})
	}
}

func countConflicts(t *testing.T, style inventory.Style, appended bool) (conflicts int) {
	const file = "provider/provider.go"
	m := emptyProvider(t)
	var entries strings.Builder
	for _, name := range oldResources {
		fmt.Fprintf(&entries, "\t\tkit.Named(%q),\n", name)
	}
	before, after, _ := strings.Cut(m.sources()[file], "resource.Resource{}")
	list := func(last string) string {
		return before + "resource.Resource{\n" + entries.String() + last + "\t}" + after
	}
	m.write(file, list(""))
	if style != inventory.Plain {
		m.migrate(style)
	}
	m.run("git", "init", "--quiet", "--initial-branch=base")
	commit := func() {
		m.run("git", "add", ".")
		m.run("git", "commit", "--quiet", "--message=Add")
	}
	commit()
	for _, name := range newResources {
		m.run("git", "switch", "--quiet", "--create", name, "base")
		m.add(kind.Resource, "campus_"+name)
		if appended {
			_, line, _ := strings.Cut(m.run("git", "diff", "--unified=0", file), "\n+\t")
			m.write(file, list("\t"+line))
		}
		commit()
	}
	m.run("git", "switch", "--quiet", "--create", "main", "base")
	for _, name := range newResources {
		if m.command("git", "merge", "--quiet", "--no-edit", name).Run() != nil {
			conflicts++
			m.write(file, keepBothSides(m.sources()[file]))
			commit()
		}
	}
	m.typeCheck()
	served := must(inspect.Read(t.Context(), m.options().Options)).Providers[0].Registrations
	if want := len(oldResources) + len(newResources); len(served) != want {
		t.Errorf("after the merges there are %d resources, want %d", len(served), want)
	}
	return conflicts
}

func keepBothSides(conflicted string) string {
	var out strings.Builder
	for line := range strings.Lines(conflicted) {
		if !strings.ContainsAny(line[:1], "<=>") {
			out.WriteString(line)
		}
	}
	return out.String()
}
