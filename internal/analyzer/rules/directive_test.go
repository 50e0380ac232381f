package rules_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
)

func TestDirectives(t *testing.T) {
	t.Parallel()
	type comments = []inventory.Comment
	after := func(line int, text string) inventory.Comment {
		return inventory.Comment{Text: text, Position: at(line)}
	}
	alone := func(line int, text string) inventory.Comment {
		return inventory.Comment{Text: text, Position: at(line), Alone: true}
	}
	const (
		duplicate = `20 resource "campus_room" is registered twice`
		unused    = "5 this directive silences nothing: line 5 has no duplicate finding"
	)
	tests := map[string]struct {
		comments comments
		change   func(*inventory.Provider, *rules.Options)
		want     []string
	}{
		"after code":       {comments: comments{after(20, "ignore duplicate on purpose")}},
		"on the line over": {comments: comments{alone(19, "ignore\tduplicate  on purpose")}},
		"at another place": {comments: comments{after(10, "ignore duplicate on purpose")}},
		"stacked": {
			comments: comments{alone(18, "ignore duplicate on purpose"), alone(19, "ignore prefix old")},
			want:     []string{"19 this directive silences nothing: line 20 has no prefix finding"},
		},
		"after the code on the line over": {
			comments: comments{after(19, "ignore duplicate on purpose")},
			want:     []string{"19 this directive silences nothing: line 19 has no duplicate finding", duplicate},
		},
		"no reason": {
			comments: comments{alone(19, "ignore duplicate")},
			want:     []string{"19 this directive gives no reason, so it silences nothing", duplicate},
		},
		"malformed": {
			comments: comments{after(1, ""), after(2, "ignore"), after(3, "ignore duplicates why"), alone(19, "skip duplicate why")},
			want: []string{
				`1 unknown directive "regcheck:"`, "2 this directive names no rule", `3 this directive names the unknown rule "duplicates"`,
				`19 unknown directive "regcheck:skip"`, duplicate,
			},
		},
		"unused": {comments: comments{after(5, "ignore duplicate why")}, want: []string{unused, duplicate}},
		"for a rule that did not run": {
			comments: comments{after(5, "ignore computed-block why")}, want: []string{duplicate},
		},
		"beside a gap": {
			comments: comments{after(5, "ignore duplicate why"), after(6, "ignore unresolved why"), after(7, "ignore unresolved why")},
			change:   func(p *inventory.Provider, _ *rules.Options) { p.Gaps = []inventory.Gap{{Position: at(6)}} },
			want:     []string{"7 this directive silences nothing: line 7 has no unresolved finding", duplicate},
		},
		"perhaps for a provider left out": {
			comments: comments{after(5, "ignore duplicate why")},
			change:   func(p *inventory.Provider, o *rules.Options) { p.Dir, o.Partial = filepath.FromSlash("/m/cmd"), true },
			want:     []string{duplicate},
		},
		"in the folder of the provider picked": {
			comments: comments{after(5, "ignore duplicate why")},
			change:   func(p *inventory.Provider, o *rules.Options) { p.Dir, o.Partial = filepath.FromSlash("/m"), true },
			want:     []string{unused, duplicate},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			inv := campus(entries{resource("campus_room", 10), resource("campus_room", 20)})
			inv.Comments = test.comments
			opts := only(rules.BadIgnore, rules.Duplicate, rules.Prefix, rules.Unresolved)
			if test.change != nil {
				test.change(&inv.Providers[0], &opts)
			}
			got := run(t, inv, opts)
			for i := range got {
				got[i], _, _ = strings.Cut(got[i], " | ")
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Errorf("findings (-want +got):\n%s", diff)
			}
		})
	}
}
