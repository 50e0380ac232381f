package schemadiff

import (
	"math/rand/v2"
	"slices"
	"testing"

	tf "github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// TestFindRefused holds the search to package regexp, which is tried on every short string.
func TestFindRefused(t *testing.T) {
	texts := []string{""}
	for i := 0; len(texts[i]) < 4; i++ {
		for _, letter := range []string{"a", "b", "A", "-"} {
			texts = append(texts, texts[i]+letter)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	term := func() string {
		return pick("a", "[ab]", "[^a]", ".", `\w`, "(a|b-)", `(\ba)`) + pick("", "*", "+", "?", "{1,2}")
	}
	constraints := func() (c tf.Constraints) {
		if c.Patterns = []string{pick("", "^", "^", "(?i)^") + term() + pick("", term()) + pick("", "$", "$")}; random.IntN(3) == 0 {
			c.Length = between(float64(random.IntN(3)), float64(2+random.IntN(3)))
		}
		return c
	}
	outcomes := map[bool]int{}
	for range 400 {
		lax, strict := constraints(), constraints()
		before, after := acceptor(lax), acceptor(strict)
		isRefused := func(text string) bool { return before(tf.ValueOf(text)) && !after(tf.ValueOf(text)) }
		refused, ok := findRefused(lax, strict)
		outcomes[refused != ""]++
		if i := slices.IndexFunc(texts, isRefused); !ok || refused == "" && i >= 0 {
			t.Errorf("from %q to %q: found nothing, with ok=%t", lax.Patterns, strict.Patterns, ok)
		}
	}
	if outcomes[true] < 20 || outcomes[false] < 20 {
		t.Errorf("the cases are one-sided: %v", outcomes)
	}
}

func TestFindRefusedGivesUp(t *testing.T) {
	lax, strict := tf.Constraints{Patterns: []string{"a.{40}$"}}, tf.Constraints{Patterns: []string{"[ab].{40}$"}}
	if refused, ok := findRefused(lax, strict); ok {
		t.Errorf("it claims to have tried 2^40 states, and gives %q", refused)
	}
}
