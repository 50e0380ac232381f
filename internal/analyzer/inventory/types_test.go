package inventory_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

func TestTypesServeTheEntryThatSurvives(t *testing.T) {
	t.Parallel()
	list := []inventory.Registration{
		{Kind: kind.DataSource, Name: "a"},
		{Kind: kind.Resource, Name: "b", Overwritten: true},
		{Kind: kind.Resource, Name: "b", Server: 1},
		{Kind: kind.Resource, Name: "b", Server: 2},
		{Kind: kind.Resource, Name: "a"},
	}
	types := inventory.Provider{Registrations: list}.Types()
	var got []inventory.Registration
	for _, key := range slices.SortedFunc(maps.Keys(types), inventory.Key.Compare) {
		got = append(got, types[key].Winner())
	}
	if diff := cmp.Diff([]inventory.Registration{list[4], list[2], list[0]}, got); diff != "" {
		t.Errorf("served (-want +got):\n%s", diff)
	}
}

func TestComplete(t *testing.T) {
	t.Parallel()
	for gap, want := range map[kind.Kind]bool{"": false, kind.Resource: false, kind.Action: true} {
		if got := (inventory.Provider{Gaps: []inventory.Gap{{Kind: gap}}}).Complete(kind.Resource); got != want {
			t.Errorf("with a gap of kind %q, Complete = %t", gap, got)
		}
	}
}
