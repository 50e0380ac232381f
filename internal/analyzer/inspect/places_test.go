package inspect_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// TestPlaces checks what the running provider cannot tell: positions, definitions, and the entries that were lost.
func TestPlaces(t *testing.T) {
	t.Parallel()
	runCases(t, "bare.txtar", "places", inspect.Options{}, describeLists)
}

// TestTfreg checks the library's faults and renames, and the SDKv2 styles.
func TestTfreg(t *testing.T) {
	t.Parallel()
	runCases(t, "tfreg.txtar", "tfreg", inspect.Options{}, describeLists)
}

// TestOldLibraries checks the ways to serve that this module cannot build, since it requires later versions.
func TestOldLibraries(t *testing.T) {
	t.Parallel()
	runCases(t, "bare.txtar", "old", inspect.Options{}, describeLists)
}

func describeLists(inv *inventory.Inventory, place func(inventory.Position) string) (lines []string) {
	for _, p := range inv.Providers {
		for _, r := range slices.Concat(p.Registrations, p.Collisions) {
			line := fmt.Sprintf("%s %s at %s, defined at %s", r.Kind, r.Name, place(r.Position), place(r.Definition))
			if r.SDK == inventory.SDKv2 && r.Style != inventory.Plain {
				line += ", " + string(r.Style)
			}
			if r.AliasOf != "" {
				line += ", alias of " + r.AliasOf
			}
			if r.Overwritten {
				line += ", lost"
			}
			if r.Mismatch != nil {
				line += ", calls itself " + r.Mismatch.Name
			}
			lines = append(lines, line)
		}
		for _, r := range p.Retired {
			lines = append(lines, fmt.Sprintf("%s is retired for %s", r.Name, r.RenamedTo))
		}
		for _, problem := range p.Problems {
			lines = append(lines, fmt.Sprintf("problem at %s: %s", place(problem.Position), problem.Message))
		}
		for _, gap := range p.Gaps {
			lines = append(lines, fmt.Sprintf("gap at %s: %s", place(gap.Position), gap.Reason))
		}
	}
	for _, u := range inv.Unlinked {
		lines = append(lines, fmt.Sprintf("unlinked %s at %s: import %q, unused %q, hidden %t", u.Name, place(u.Position), u.Import, u.Unused, u.Shadow != nil))
	}
	return lines
}
