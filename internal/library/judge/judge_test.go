package judge_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfreg/tfreg/internal/library/judge"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/registry/registration"
)

var campus = []judge.Source{{Provider: "campus", Named: true}}

func resources(names ...string) (all []judge.Registration) {
	for _, name := range names {
		all = append(all, judge.Registration{Kind: kind.Resource, Key: name, Metadata: name})
	}
	return all
}

// renames takes pairs of an old and a new name.
func renames(names ...string) (all []judge.Rename) {
	for i := 0; i < len(names); i += 2 {
		all = append(all, judge.Rename{Kind: kind.Resource, From: names[i], To: names[i+1]})
	}
	return all
}

func TestProblems(t *testing.T) {
	t.Parallel()
	one := func(r judge.Registration) judge.Registry {
		r.Kind = kind.Resource
		return judge.Registry{Sources: campus, Registrations: []judge.Registration{r}}
	}
	renamed := func(names ...string) judge.Registry {
		return judge.Registry{Sources: campus, Registrations: resources("room"), Renames: renames(names...)}
	}
	// Each problem is its cause, and the indexes of its sources, registrations and renames.
	for name, test := range map[string]struct {
		registry judge.Registry
		want     []string
	}{
		"never set":    {judge.Registry{}, []string{"never-set [] [] []"}},
		"nil provider": {judge.Registry{Sources: []judge.Source{{NilProvider: true}}}, []string{"nil-provider [0] [] []"}},
		"a refused source hides its types and their renames": {judge.Registry{
			Sources:       []judge.Source{campus[0], {Provider: "town", Named: true}},
			Registrations: []judge.Registration{{Source: 1, Kind: kind.Resource, Key: "no good"}},
			Renames:       renames("hall", "no good"),
		}, []string{"wrong-provider [1] [] []"}},
		"another's default set": {
			judge.Registry{Sources: []judge.Source{{Provider: "town", Named: true, DefaultSet: true, Owner: "campus"}}},
			[]string{"wrong-provider [0] [] []"},
		},
		"SDKv2 needs no Metadata and no name": {judge.Registry{
			SDKv2: true, Sources: []judge.Source{{}, campus[0]}, Registrations: []judge.Registration{{Kind: kind.Resource, Key: "a"}},
		}, nil},
		"duplicate":         {judge.Registry{Sources: campus, Registrations: resources("b", "a", "b")}, []string{"duplicate [] [0 2] []"}},
		"mismatch":          {one(judge.Registration{Key: "a", Metadata: "b"}), []string{"name-mismatch [] [0] []"}},
		"unnamed":           {one(judge.Registration{Key: "a"}), []string{"unnamed [] [0] []"}},
		"unnamed element":   {one(judge.Registration{Element: 1, Prefix: "p_"}), []string{"unnamed [] [0] []"}},
		"prefixed":          {one(judge.Registration{Key: "p_a", Prefix: "p_", Metadata: "a"}), nil},
		"prefixed twice":    {one(judge.Registration{Key: "p_a", Prefix: "p_", Metadata: "p_a"}), []string{"name-mismatch [] [0] []"}},
		"failure":           {one(judge.Registration{Key: "a", Failure: &judge.Failure{Cause: registration.Exited}}), []string{"exited [] [0] []"}},
		"renamed twice":     {renamed("hall", "room", "hall", "room"), []string{"duplicate [] [] [0 1]"}},
		"bad old name":      {renamed("a b", "room"), []string{"invalid-name [] [] [0]"}},
		"to itself":         {renamed("room", "room"), []string{"bad-rename [] [0] [0]"}},
		"the wrong way":     {renamed("room", "hall"), []string{"bad-rename [] [0] [0]", "bad-rename [] [] [0]"}},
		"a chain that ends": {renamed("a", "b", "b", "c"), []string{"bad-rename [] [] [1]"}},
		"a circle":          {renamed("a", "b", "b", "a"), []string{"bad-rename [] [] [0]", "bad-rename [] [] [1]"}},
	} {
		var got []string
		for _, p := range judge.Judge(test.registry).Problems {
			got = append(got, fmt.Sprintf("%s %v %v %v", p.Cause, p.Sources, p.Registrations, p.Renames))
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestSoundRegistry(t *testing.T) {
	t.Parallel()
	got := judge.Judge(judge.Registry{Sources: campus, Registrations: resources("room", "gate"), Renames: renames("hall", "room", "aula", "hall")})
	want := judge.Verdict{Provider: "campus", Order: []int{1, 0}, Renames: renames("aula", "room", "hall", "room")}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
