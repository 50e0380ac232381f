package diff_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/tfreg/tfreg/internal/analyzer/diff"
	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/schemadiff"
)

// TestChangesInSource goes the whole way from Go source to changes, in both SDKs and from one to the other.
func TestChangesInSource(t *testing.T) {
	t.Parallel()
	archive, err := txtar.ParseFile("testdata/changes.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	read := func(tags ...string) []inventory.Provider {
		inv, err := inspect.Read(t.Context(), inspect.Options{Dir: dir, Tags: tags, Facts: inventory.ExtendedSchemas})
		if err != nil {
			t.Fatal(err)
		}
		return inv.Providers
	}
	base, head := read(), read("head")

	result, outcomes := diff.Compare(base, head, diff.Options{}).Providers[0], map[string][]string{}
	for _, c := range result.Changes {
		if c.Rule != schemadiff.SDKChanged.Name && c.Rule != schemadiff.DescriptionChanged.Name {
			outcomes[c.Name] = append(outcomes[c.Name], strings.TrimSpace(c.Rule+" "+c.Path))
		}
	}
	for _, n := range result.NotCompared {
		outcomes[n.Name] = append(outcomes[n.Name], strings.TrimSpace("?"+string(n.Fact)+" "+n.Path))
	}
	cases := regexp.MustCompile(`change\("(\w+)", "(.*?)"`).FindAllStringSubmatch(string(txtar.Format(archive)), -1)
	if len(cases) != len(head[0].Registrations) {
		t.Errorf("there are %d cases, and %d resources", len(cases), len(head[0].Registrations))
	}
	for _, c := range cases {
		if got := strings.Join(outcomes["campus_"+c[1]], ", "); got != c[2] {
			t.Errorf("%s: got %q, want %q", c[1], got, c[2])
		}
	}
	if same := diff.Compare(head, head, diff.Options{}).Providers[0]; len(same.Changes)+len(same.NotCompared) > 0 {
		t.Errorf("the provider differs from itself: %v", same.Result)
	}
}
