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

	"golang.org/x/tools/txtar"

	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

var keep = flag.String("keep", "", "write each provider that fails into this `folder`, as a fixture")

// hold compares, in a subtest for each specimen, the engine's reading with the running provider's answer.
func hold(t *testing.T, program string, specimens []*specimen) {
	t.Helper()
	var withGap, refused atomic.Int32
	t.Cleanup(func() {
		t.Logf("%d providers: %d read with a gap, %d did not load", len(specimens), withGap.Load(), refused.Load())
	})
	for _, s := range specimens {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			s.keepOnFailure(t)
			truth, opts := ask(t, program, s.environment(headsUp)...), s.options(t)
			p := read(t, opts)
			if len(p.Gaps) > 0 {
				withGap.Add(1)
			}
			if truth.diagnostics != "" {
				refused.Add(1)
			}
			if s.path != "" && (s.want == honest || s.want == subset) {
				s.checkPinned(t, p)
			}
			if report(t, faults(truth, p, s.want, s.marks())); truth.diagnostics != "" {
				return
			}
			answers := []answer{truth}
			if s.imports(campusModule + "/coin") {
				answers = append(answers, ask(t, program, s.environment(tailsUp)...))
			}
			holdSchemas(t, opts, s.wantOfSchemas, answers...)
		})
	}
}

func (s *specimen) keepOnFailure(t *testing.T) {
	t.Helper()
	t.Cleanup(func() {
		if t.Failed() && *keep != "" {
			writeFile(t, filepath.Join(*keep, s.name+".txtar"), txtar.Format(s.archive))
		}
	})
}

func report(t *testing.T, faults []string) {
	t.Helper()
	for _, fault := range faults {
		t.Error(fault)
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

// faults tells how a reading falls short of a standard.
func faults(truth answer, p inventory.Provider, want standard, marks map[inventory.Key][]string) []string {
	found := slices.Concat(gapFaults(p, want), placeFaults(p, marks))
	if truth.diagnostics == "" {
		return append(listFaults(truth, p, want), found...)
	}
	// A provider that does not load has no list. It must fail on a duplicate that its source marks.
	for key, places := range marks {
		if len(places) > 1 && strings.Contains(truth.diagnostics, key.Name) {
			return found
		}
	}
	return append(found, "the provider does not load: "+truth.diagnostics)
}

func listFaults(truth answer, p inventory.Provider, want standard) (found []string) {
	types := p.Types()
	for _, info := range kind.All() {
		for _, name := range truth.names[info.Kind] {
			key := inventory.Key{Kind: info.Kind, Name: name}
			if types[key] == nil && (want == exact || p.Complete(info.Kind)) {
				found = append(found, fmt.Sprintf("served but not listed: %s %q", info.Kind, name))
			}
			delete(types, key)
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(types), inventory.Key.Compare) {
		if want == exact || want == subset || p.Complete(key.Kind) {
			found = append(found, fmt.Sprintf("listed but not served: %s %q", key.Kind, key.Name))
		}
	}
	return found
}

func gapFaults(p inventory.Provider, want standard) (found []string) {
	for _, gap := range p.Gaps {
		if want == exact {
			found = append(found, fmt.Sprintf("gap at %s: %s", place(p, gap.Position), gap.Reason))
		} else if gap.Position.Line == 0 || gap.Reason == "" || gap.Cure == "" {
			found = append(found, fmt.Sprintf("a gap lacks its place, reason or cure: %+v", gap))
		}
	}
	return found
}

var mark = regexp.MustCompile(`// registers (\w+) (.+)`)

// marks returns the sorted places that comments give for each type.
func (s *specimen) marks() map[inventory.Key][]string {
	marks := map[inventory.Key][]string{}
	for _, file := range s.archive.Files {
		for i, line := range strings.Split(string(file.Data), "\n") {
			if match := mark.FindStringSubmatch(line); match != nil {
				for name := range strings.FieldsSeq(match[2]) {
					key := inventory.Key{Kind: kind.Kind(match[1]), Name: name}
					marks[key] = append(marks[key], fmt.Sprintf("%s:%d", file.Name, i+1))
					slices.Sort(marks[key])
				}
			}
		}
	}
	return marks
}

func placeFaults(p inventory.Provider, marks map[inventory.Key][]string) (found []string) {
	types := p.Types()
	for key, want := range marks {
		if got := places(p, types[key]); !slices.Equal(got, want) && p.Complete(key.Kind) {
			found = append(found, fmt.Sprintf("%s %q is placed at %s, want %s", key.Kind, key.Name, got, want))
		}
	}
	for key, registrations := range types {
		if marks[key] == nil && len(registrations) > 1 {
			found = append(found, fmt.Sprintf("false duplicate: %s %q at %s", key.Kind, key.Name, places(p, registrations)))
		}
	}
	return found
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
