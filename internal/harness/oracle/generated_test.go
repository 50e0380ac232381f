package oracle_test

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"testing"

	"golang.org/x/tools/txtar"
)

var (
	providers = flag.Uint64("providers", 60, "how many providers TestGenerated tries")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first of them")
)

// batchSize is how many providers share one program. Each start of it runs the initializers of all.
const batchSize = 200

func TestGenerated(t *testing.T) {
	t.Parallel()
	g, end := readGrammar(t), *firstSeed+*providers
	for start := *firstSeed; start < end; start += batchSize {
		t.Run(fmt.Sprint("from", start), func(t *testing.T) {
			var specimens []*specimen
			for seed := start; seed < min(start+batchSize, end); seed++ {
				archive, _ := g.generate(t, seed)
				specimens = append(specimens, newSpecimen(t, fmt.Sprint("seed", seed), archive))
			}
			hold(t, specimens)
		})
	}
}

func TestGeneratorRepeatsItselfAndUsesEveryWay(t *testing.T) {
	t.Parallel()
	g, used := readGrammar(t), map[string]bool{}
	for seed := range uint64(1000) {
		archive, ways := g.generate(t, seed)
		maps.Copy(used, ways)
		if seed >= 20 {
			continue
		}
		if again, _ := g.generate(t, seed); !bytes.Equal(txtar.Format(archive), txtar.Format(again)) {
			t.Errorf("seed %d gives two providers", seed)
		}
	}
	for _, way := range g.names {
		if !used[way] {
			t.Errorf("no provider uses %s", way)
		}
	}
}
