package report_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfreg/tfreg/internal/analyzer/report"
	"github.com/tfreg/tfreg/regcheck"
)

func TestSARIF(t *testing.T) {
	t.Parallel()
	type location struct {
		PhysicalLocation struct {
			ArtifactLocation struct{ URI string }
			Region           struct{ StartLine, StartColumn int }
		}
	}
	var log struct {
		Version string
		Runs    [1]struct {
			ColumnKind string
			Tool       struct {
				Driver struct{ Rules []struct{ ID string } }
			}
			Results []struct {
				RuleID, Level               string
				RuleIndex                   int
				Message                     struct{ Text string }
				Locations, RelatedLocations []location
			}
		}
	}
	if err := json.Unmarshal([]byte(printed(t, of(sample(regcheck.Filter{}), report.Printer.SARIF))), &log); err != nil {
		t.Fatal(err)
	}
	got := []string{log.Version, log.Runs[0].ColumnKind}
	for _, r := range log.Runs[0].Results {
		got = append(got, fmt.Sprint(r.RuleID, "=", log.Runs[0].Tool.Driver.Rules[r.RuleIndex].ID, " ", r.Level, r.Locations, r.RelatedLocations), r.Message.Text)
	}
	const odd, escaped = "[{{{./a%20b:%C3%A9,%23%0A.go} {7 2}}}]", "=a|b\\n\\x1b\\[2J`c`%0A,{{0}}"
	want := []string{
		"2.1.0", "unicodeCodePoints",
		"duplicate=duplicate error[{{{p/p.go} {12 2}}}] [{{{../q.go} {11 2}}}]", "twice. See: [first registered here](1). Fix: remove one",
		"prefix=prefix warning" + odd + " " + odd, escaped + ". See: [" + escaped + "](1). Fix: " + escaped,
		"unresolved=unresolved error[] []", "nowhere",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("results (-want +got):\n%s", diff)
	}
}
