package oracle_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/harness/tftest"
)

func TestFixtures(t *testing.T) {
	t.Parallel()
	specimens := readFixtures(t, "providers", "language", "puzzles", "schemas")
	hold(t, build(t, specimens), specimens)
}

func TestFixturesWithCompanions(t *testing.T) {
	t.Parallel()
	specimens := readFixtures(t, "companions")
	hold(t, build(t, specimens, withCompanions(t)), specimens)
}

func readFixtures(t *testing.T, folders ...string) (specimens []*specimen) {
	t.Helper()
	for _, folder := range folders {
		for _, file := range glob(t, "testdata/"+folder+"/*.txtar") {
			s := newSpecimen(t, strings.TrimSuffix(filepath.Base(file), ".txtar"), readArchive(t, file))
			s.path, specimens = file, append(specimens, s)
		}
	}
	return specimens
}

func TestExamples(t *testing.T) {
	t.Parallel()
	for _, file := range glob(t, "../../../examples/*/main.go") {
		t.Run(filepath.Base(filepath.Dir(file)), func(t *testing.T) {
			t.Parallel()
			dir, err := filepath.Abs(filepath.Dir(file))
			if err != nil {
				t.Fatal(err)
			}
			truth := ask(t, tftest.Build(t, "campus", dir).Binary())
			if truth.diagnostics != "" || len(truth.names) == 0 {
				t.Fatalf("the example serves nothing:\n%s", truth.diagnostics)
			}
			report(t, faults(truth, read(t, inspect.Options{Dir: dir}), exact, nil))
			holdSchemas(t, inspect.Options{Dir: dir}, exact, truth)
		})
	}
}

func glob(t testing.TB, pattern string) []string {
	t.Helper()
	files, err := filepath.Glob(pattern)
	if err != nil || len(files) == 0 {
		t.Fatalf("no files match %s: %v", pattern, err)
	}
	return files
}
