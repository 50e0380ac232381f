package regcheck

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/selection"
)

const migrating = "../examples/migrating"

func TestAnalyzeRefuses(t *testing.T) {
	t.Parallel()
	for cause, opts := range map[string]Options{
		`unknown kind "datasource": did you mean "data_source"`: {Filter: Filter{Kinds: []Kind{"datasource"}}},
		`unknown SDK "v1"`:      {Filter: Filter{SDKs: []SDK{"v1"}}},
		`a [ has no ]`:          {Filter: Filter{Names: []string{"campus_["}}},
		`unknown detail "size"`: {Details: []Detail{"size"}},
		`unknown rule "x"`:      {Disable: []string{"x"}},
		`given to both`:         {Enable: []string{"prefix"}, Disable: []string{"prefix"}},
		`matches none`:          {Dir: migrating, Provider: "town"},
		`absent`:                {Dir: "absent"},
		`no provider`:           {Dir: "../docs"},
	} {
		if r, err := Analyze(t.Context(), opts); r != nil || err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("Analyze returned %v, want %q", err, cause)
		}
	}
}

func TestAnalyzeStopsWithItsContext(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Analyze(ctx, Options{Dir: migrating}); !errors.Is(err, context.Canceled) {
		t.Errorf("Analyze returned %v", err)
	}
}

func TestConcurrentCallsAgree(t *testing.T) {
	t.Parallel()
	opts := Options{Dir: migrating, Check: true, Env: map[string]string{"A": "1"}, Details: []Detail{Importable, EnabledBy}}
	var reports [3]*Report
	var group sync.WaitGroup
	for i := range reports {
		group.Go(func() {
			var err error
			if reports[i], err = Analyze(t.Context(), opts); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if diff := cmp.Diff(reports[0], reports[1]) + cmp.Diff(reports[0], reports[2]); diff != "" {
		t.Errorf("the reports differ:\n%s", diff)
	}
}

func TestAPlainListGathersNoCostlyFact(t *testing.T) {
	t.Parallel()
	sel, err := selection.New(selection.Request{Dir: migrating})
	if err != nil {
		t.Fatal(err)
	}
	a := &analysis{Options: Options{Enable: []string{"all"}}}
	if a.askForFacts(sel, a.rulesFor(sel)); sel.Facts != 0 {
		t.Errorf("the facts are %b", sel.Facts)
	}
}

// A report's words are converted from the engine's, so they must be spelt alike.
func TestConstantsMatchTheEngine(t *testing.T) {
	t.Parallel()
	public := []string{string(Framework), string(SDKv2), string(Protocol), string(Plain), string(Joined), string(Mapreg), string(Initreg), string(Error), string(Warning)}
	engine := []string{
		string(inventory.Framework), string(inventory.SDKv2), string(inventory.Protocol), string(inventory.Plain), string(inventory.Joined),
		string(inventory.Mapreg), string(inventory.Initreg), string(rules.Error), string(rules.Warning),
	}
	if diff := cmp.Diff(engine, public); diff != "" {
		t.Errorf("(-engine +public):\n%s", diff)
	}
}
