package load_test

import (
	"slices"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// A package that is searched often gets an index, which must change no answer.
func TestMentionsStayTheSameWithAnIndex(t *testing.T) {
	t.Parallel()
	dir := extract(t, txtar.Parse([]byte(`
-- go.mod --
module example.com/m
-- a/a.go --
package a

var Room, Gate int // Room
-- a/b.go --
package a

var hall = Room+Room
-- b/b.go --
package b

import "example.com/m/a"

var x, Rooms = a.Room, a.Gate
`)))
	programs, err := load.Open(t.Context(), load.Config{Dir: dir})
	check(t, err)
	first := programs[0].Mentions("example.com/m/a", "Room")
	if len(first) != 3 {
		t.Fatalf("found %d mentions, want 3", len(first))
	}
	for i := range 1000 {
		if again := programs[0].Mentions("example.com/m/a", "Room"); !slices.Equal(first, again) {
			t.Fatalf("search %d found %d mentions, and the first found %d", i, len(again), len(first))
		}
	}
}
