package oracle_test

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/tfreg/tfreg/internal/harness/tftest"
)

var (
	providers = flag.Uint64("providers", 0, "how many providers each TestGenerated test tries, if not its own few")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first of them")
)

// batchSize is how many providers share one program. Each start of it runs the initializers of all.
const batchSize = 200

func TestGeneratedLists(t *testing.T) {
	t.Parallel()
	eachBatch(t, ofLists, 60, func(t *testing.T, specimens []*specimen) { hold(t, build(t, specimens), specimens) })
}

func TestGeneratedSchemas(t *testing.T) {
	t.Parallel()
	eachBatch(t, ofSchemas, 30, func(t *testing.T, specimens []*specimen) {
		program := build(t, specimens)
		hold(t, program, specimens)
		t.Run("PrintingEqualsTerraforms", func(t *testing.T) { holdPrinting(t, program, specimens[:min(len(specimens), 12)]) })
	})
}

// eachBatch generates the providers that the flags ask for, or else a few, and runs a subtest for each batch of them.
func eachBatch(t *testing.T, about topic, few uint64, test func(*testing.T, []*specimen)) {
	t.Helper()
	g, end := readGrammar(t), *firstSeed+few
	if *providers > 0 {
		end = *firstSeed + *providers
	}
	for start := *firstSeed; start < end; start += batchSize {
		t.Run(fmt.Sprint("from", start), func(t *testing.T) {
			var specimens []*specimen
			for seed := start; seed < min(start+batchSize, end); seed++ {
				archive, _ := g.generate(t, about, seed)
				specimens = append(specimens, newSpecimen(t, fmt.Sprint(about, seed), archive))
			}
			test(t, specimens)
		})
	}
}

// holdPrinting checks that what the oracle takes for Terraform's JSON is what Terraform prints.
func holdPrinting(t *testing.T, program string, specimens []*specimen) {
	t.Helper()
	terraform, campus := tftest.Find(t, tftest.Terraform), tftest.Provider{Name: "campus", Dir: t.TempDir()}
	terraform.RequireVersion(t, "1.15") // Older versions print fewer kinds and fields.
	must(t, os.Link(program, campus.Binary()))
	compared := 0
	for _, s := range specimens {
		w := terraform.Workspace(t, campus)
		w.Env = slices.Concat(w.Env, s.environment(headsUp))
		w.Write("main.tf", `provider "campus" {}`)
		text, err := w.Run("providers", "schema", "-json")
		if err != nil && strings.Contains(tftest.Unwrapped(err.Error()), "has invalid schema") {
			continue
		}
		must(t, err)
		compared++
		want := parseJSON(t, []byte(text)).object("provider_schemas").object("registry.terraform.io/hashicorp/campus")
		if diff := cmp.Diff(want, ask(t, program, s.environment(headsUp)...).schemas); diff != "" {
			t.Errorf("%s (-Terraform +oracle):\n%s", s.name, diff)
		}
	}
	if compared < len(specimens)/2 {
		t.Errorf("Terraform finds only %d of %d providers valid", compared, len(specimens))
	}
}

func TestGeneratorRepeatsItselfAndUsesEveryWay(t *testing.T) {
	t.Parallel()
	g, used := readGrammar(t), map[string]bool{}
	for about, seeds := range map[topic]uint64{ofLists: 1000, ofSchemas: 800, ofBehavior: 100} {
		for seed := range seeds {
			archive, ways := g.generate(t, about, seed)
			maps.Copy(used, ways)
			if seed >= 20 {
				continue
			}
			if again, _ := g.generate(t, about, seed); !bytes.Equal(txtar.Format(archive), txtar.Format(again)) {
				t.Errorf("seed %d gives two providers of %s", seed, about)
			}
		}
	}
	for _, way := range g.names {
		if !used[way] {
			t.Errorf("no provider uses %s", way)
		}
	}
}
