package models_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/models"
)

// catalogReader has a function for each way to read an embedded catalog. Each returns the last name in it.
const catalogReader = `package catalog

import (
	"bufio"
	"bytes"
	_ "embed"
	"encoding/json"
	"strings"
)

//go:embed catalog.json
var data []byte

func Structs() string {
	var types []struct {
		Name, Description string
		Attributes        map[string]struct{ Required bool }
	}
	if err := json.Unmarshal(data, &types); err != nil {
		panic(err)
	}
	return types[len(types)-1].Name
}

func Any() string {
	var types []any
	if err := json.NewDecoder(bytes.NewReader(data)).Decode(&types); err != nil {
		panic(err)
	}
	return types[len(types)-1].(map[string]any)["name"].(string)
}

func Lines() (name string) {
	var all strings.Builder
	for lines := bufio.NewScanner(bytes.NewReader(data)); lines.Scan(); {
		all.WriteString(lines.Text())
	}
	name, _, _ = strings.Cut(all.String()[strings.LastIndex(all.String(), "campus_"):], "\"")
	return name
}
`

var catalogWays = []string{"Structs", "Any", "Lines"}

// openCatalog returns a program whose catalog has a number of types, of about 500 bytes each.
func openCatalog(t testing.TB, size int) *load.Program {
	t.Helper()
	types := make([]string, size)
	for i := range types {
		types[i] = fmt.Sprintf(`{"name": "campus_%d", "description": %q, "attributes": {"a": {"required": true}, "b": {"required": false}, "c": {}}}`,
			i+1, strings.Repeat("Some words. ", 32))
	}
	dir := t.TempDir()
	for name, content := range map[string]string{
		"go.mod": "module catalog\n\ngo 1.25\n", "catalog.go": catalogReader, "catalog.json": "[" + strings.Join(types, ",\n") + "]",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	programs, err := load.Open(t.Context(), load.Config{Dir: dir, Models: models.Sources()})
	if err != nil {
		t.Fatal(err)
	}
	return programs[0]
}

func readCatalog(t testing.TB, prog *load.Program, way string, size int) {
	t.Helper()
	var last string
	m := newMachine(t, prog)
	halt, err := m.Do(func() { last, _ = eval.AsString(m.Call(m.Lookup("catalog", way))) })
	if want := fmt.Sprint("campus_", size); last != want {
		t.Errorf("%s: the last name is %q, want %q (halt %+v, error %v)", way, last, want, halt, err)
	}
}

func TestMegabytesOfDataStayWithinTheLimits(t *testing.T) {
	t.Parallel()
	const size = 20_000
	prog := openCatalog(t, size)
	for _, way := range catalogWays {
		readCatalog(t, prog, way, size)
	}
}

// BenchmarkCatalog reads about 1 MB and about 10 MB of embedded JSON.
func BenchmarkCatalog(b *testing.B) {
	for _, size := range []int{2_000, 20_000} {
		prog := openCatalog(b, size)
		for _, way := range catalogWays {
			b.Run(fmt.Sprint(way, "/", size), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					readCatalog(b, prog, way, size)
				}
			})
		}
	}
}

// BenchmarkAll is what the models add to each start of regcheck.
func BenchmarkAll(b *testing.B) {
	for b.Loop() {
		models.All()
	}
}
