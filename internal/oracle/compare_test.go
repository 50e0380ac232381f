package oracle_test

import (
	"flag"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/tfreg/tfreg/internal/inspect"
	"github.com/tfreg/tfreg/internal/inventory"
	"github.com/tfreg/tfreg/internal/kind"
	"github.com/tfreg/tfreg/internal/served"
)

var keep = flag.String("keep", "", "write each provider that fails into this `folder`, as a fixture")

// hold compares, in a subtest for each specimen, the engine's reading with the running provider's answer.
func hold(t *testing.T, specimens []*specimen) {
	t.Helper()
	program := build(t, specimens)
	var withGap, refused atomic.Int32
	t.Cleanup(func() {
		t.Logf("%d providers: %d read with a gap, %d refused by their libraries for a duplicate", len(specimens), withGap.Load(), refused.Load())
	})
	for _, s := range specimens {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			t.Cleanup(func() {
				if t.Failed() && *keep != "" {
					writeFile(t, filepath.Join(*keep, s.name+".txtar"), txtar.Format(s.archive))
				}
			})
			truth := ask(t, program, append(s.env, "SPECIMEN="+s.name)...)
			env := map[string]string{}
			for _, setting := range s.env {
				name, value, _ := strings.Cut(setting, "=")
				env[name] = value
			}
			p := read(t, inspect.Options{Dir: s.checkOut(t), Env: env, Tags: s.tags})
			if len(p.Gaps) > 0 {
				withGap.Add(1)
			}
			marks := s.marks()
			if truth.diagnostics == "" {
				compareLists(t, truth, p, s.want)
			} else {
				refused.Add(1)
				checkRefusal(t, truth, marks)
			}
			checkGaps(t, p, s.want)
			comparePlaces(t, marks, p)
		})
	}
}

// read returns the one provider that the engine finds.
func read(t testing.TB, opts inspect.Options) inventory.Provider {
	t.Helper()
	inv, err := inspect.Read(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	if len(inv.Providers) != 1 {
		t.Fatalf("found %d providers, want 1", len(inv.Providers))
	}
	return inv.Providers[0]
}

func compareLists(t *testing.T, truth answer, p inventory.Provider, want standard) {
	t.Helper()
	types := served.Types(p)
	for _, info := range kind.All() {
		complete := served.Complete(p, info.Kind)
		for _, name := range truth.names[info.Kind] {
			key := served.Key{Kind: info.Kind, Name: name}
			if types[key] == nil && (complete || want == exact) {
				t.Errorf("served but not listed: %s %q", info.Kind, name)
			}
			delete(types, key)
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(types), served.Compare) {
		if served.Complete(p, key.Kind) || want != honest {
			t.Errorf("listed but not served: %s %q", key.Kind, key.Name)
		}
	}
}

// checkRefusal checks that a provider which does not load fails on a duplicate that its source marks.
func checkRefusal(t *testing.T, truth answer, marks map[served.Key][]string) {
	t.Helper()
	for key, places := range marks {
		if len(places) > 1 && strings.Contains(truth.diagnostics, key.Name) {
			return
		}
	}
	t.Errorf("the provider does not load:\n%s", truth.diagnostics)
}

func checkGaps(t *testing.T, p inventory.Provider, want standard) {
	t.Helper()
	for _, gap := range p.Gaps {
		if want == exact {
			t.Errorf("gap at %s: %s", place(p, gap.Position), gap.Reason)
		} else if gap.Position.Line == 0 || gap.Reason == "" || gap.Cure == "" {
			t.Errorf("a gap lacks its place, reason or cure: %+v", gap)
		}
	}
}

var mark = regexp.MustCompile(`// registers (\w+) (.+)`)

// marks returns the sorted places that comments give for each type.
func (s *specimen) marks() map[served.Key][]string {
	marks := map[served.Key][]string{}
	for _, file := range s.archive.Files {
		for i, line := range strings.Split(string(file.Data), "\n") {
			if match := mark.FindStringSubmatch(line); match != nil {
				for name := range strings.FieldsSeq(match[2]) {
					key := served.Key{Kind: kind.Kind(match[1]), Name: name}
					marks[key] = append(marks[key], fmt.Sprintf("%s:%d", file.Name, i+1))
					slices.Sort(marks[key])
				}
			}
		}
	}
	return marks
}

func comparePlaces(t *testing.T, marks map[served.Key][]string, p inventory.Provider) {
	t.Helper()
	types := served.Types(p)
	for key, want := range marks {
		if diff := cmp.Diff(want, places(p, types[key])); diff != "" && served.Complete(p, key.Kind) {
			t.Errorf("places of %s %q (-marked +found):\n%s", key.Kind, key.Name, diff)
		}
	}
	for key, registrations := range types {
		if marks[key] == nil && len(registrations) > 1 {
			t.Errorf("false duplicate: %s %q at %s", key.Kind, key.Name, places(p, registrations))
		}
	}
}

func places(p inventory.Provider, registrations []inventory.Registration) []string {
	var all []string
	for _, r := range registrations {
		all = append(all, place(p, r.Position))
	}
	slices.Sort(all)
	return all
}

func place(p inventory.Provider, at inventory.Position) string {
	file := strings.TrimPrefix(at.File, p.Dir+string(filepath.Separator))
	return fmt.Sprintf("%s:%d", filepath.ToSlash(file), at.Line)
}
