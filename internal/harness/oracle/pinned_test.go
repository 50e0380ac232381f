package oracle_test

import (
	"cmp"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

var update = flag.Bool("update", false, "write the gives lines of the fixtures that may have a gap")

const givesPrefix = "gives: "

// checkPinned holds a fixture that may have a gap to what it is recorded to give, so that a loss of precision shows.
func (s *specimen) checkPinned(t *testing.T, p inventory.Provider) {
	t.Helper()
	var recorded, comment string
	for line := range strings.Lines(string(s.archive.Comment)) {
		if strings.HasPrefix(line, givesPrefix) {
			recorded += line
		} else {
			comment += line
		}
	}
	switch got := givesLines(p); {
	case got == recorded:
	case *update:
		comment = strings.TrimRight(comment, "\n") + "\n" + got + "\n"
		writeFile(t, s.path, txtar.Format(&txtar.Archive{Comment: []byte(comment), Files: s.archive.Files}))
	default:
		t.Errorf("%s now has\n%sand not\n%sIf that is no loss, run this test with -update.", s.path, got, cmp.Or(recorded, "any such line\n"))
	}
}

// givesLines describes a reading: which lists are incomplete, and the names that are listed.
func givesLines(p inventory.Provider) string {
	var incomplete []string
	for _, info := range kind.All() {
		if !p.Complete(info.Kind) {
			incomplete = append(incomplete, string(info.Kind))
		}
	}
	lines := givesPrefix + "a gap in " + strings.Join(incomplete, ", ") + "\n"
	switch len(incomplete) {
	case 0:
		lines = givesPrefix + "no gap\n"
	case len(kind.All()):
		lines = givesPrefix + "a gap in every kind\n"
	}
	var names []string
	for key := range p.Types() {
		names = append(names, fmt.Sprintf("%s%s %q\n", givesPrefix, key.Kind, key.Name))
	}
	slices.Sort(names)
	return lines + strings.Join(names, "")
}
