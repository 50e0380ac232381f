package inspect_test

import (
	"fmt"
	"io"
	"regexp"
	"testing"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/schemas"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema/tfjson"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// The oracle holds known values to running providers. These cases are about what is unknown, and how far that spreads.

var gapSubject = regexp.MustCompile(`depends on ([\w.]+)|takes more than|nest more than|would stop here|would fail`)

// unresolved gives a line for each pointer: where it points, the place of its cause, and what that is.
func unresolved(inv *inventory.Inventory, place func(inventory.Position) string) (lines []string) {
	all, err := tfjson.Write(io.Discard, []*tfschema.Provider{inv.Providers[0].Schema}, func(p filepos.Position) filepos.Position { return p })
	if err != nil {
		return []string{err.Error()}
	}
	for _, u := range all {
		lines = append(lines, fmt.Sprintf("%s %s %s", u.Pointer, place(u.Position), gapSubject.FindString(u.Message)))
	}
	return lines
}

func TestAnUnknownCostsOnlyWhatItDecides(t *testing.T) {
	t.Parallel()
	runCases(t, "schemas.txtar", "schemas", inspect.Options{Facts: inventory.Schemas}, unresolved)
}

func TestUnknownExtendedFacts(t *testing.T) {
	t.Parallel()
	runCases(t, "schemas.txtar", "extended", inspect.Options{Facts: inventory.ExtendedSchemas}, unresolved)
}

func TestOneTypeIsEvaluatedWithWhatChangesIt(t *testing.T) {
	t.Parallel()
	opts := inspect.Options{Facts: inventory.Schemas, Schemas: schemas.Selection{Names: func(name string) bool { return name == "campus_room" }}}
	runCases(t, "schemas.txtar", "selected", opts, func(inv *inventory.Inventory, place func(inventory.Position) string) []string {
		lines := unresolved(inv, place)
		for name, s := range inv.Providers[0].Schema.Types[kind.Resource] {
			for path, a := range s.Attributes.All() {
				lines = append(lines, fmt.Sprintf("%s.%s %q", name, path, a.Description))
			}
		}
		return lines
	})
}
