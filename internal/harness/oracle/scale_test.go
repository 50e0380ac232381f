package oracle_test

import (
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/harness/tftest"
)

// perPackage is how many types a package of a large provider has.
const perPackage = 100

// A layout is a way to write a provider of any size. In its texts, NUMBER is a type's.
type layout struct {
	name string
	// main has the declarations of package main, in which ENTRIES is entry, once for each type.
	main, entry string
	// file is a type's own file, in one of the packages that main imports.
	file string
}

var layouts = []layout{{
	name: "literal",
	main: `import "example.com/campus/kit"

func main() {
	kit.ServeSDK(kit.Map{
ENTRIES	})
}`,
	entry: "\t\t\"campus_nNUMBER\": kit.SDK(),\n",
}, {
	name: "initreg",
	main: `import (
	"example.com/campus/kit"
	"github.com/tfreg/tfreg/initreg"
)

func main() {
	p := &kit.Registered{}
	p.Registry = initreg.Registry(p)
	kit.Serve(p)
}`,
	file: `import (
	"example.com/campus/kit"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/tfreg/tfreg/initreg"
	"github.com/tfreg/tfreg/registry"
)

func init() { initreg.RegisterResource("campus_nNUMBER", newNUMBER) }

type typeNUMBER struct {
	kit.Resource
	registry.NamedResource
}

func newNUMBER() resource.Resource { return &typeNUMBER{} }`,
}, {
	name: "home-made",
	main: `import (
	"maps"

	"example.com/campus/catalog"
	"example.com/campus/kit"
)

func main() { kit.ServeSDK(maps.Clone(catalog.All)) }`,
	file: `import (
	"example.com/campus/catalog"
	"example.com/campus/kit"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func init() { catalog.Register("campus_nNUMBER", resourceNUMBER) }

func resourceNUMBER() *schema.Resource { return kit.SDK() }`,
}}

const catalog = `package catalog

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

var All = map[string]*schema.Resource{}

func Register(name string, factory func() *schema.Resource) {
	if _, ok := All[name]; ok {
		panic("duplicate " + name)
	}
	All[name] = factory()
}
`

func (l layout) specimen(t testing.TB, size int) *specimen {
	t.Helper()
	archive := &txtar.Archive{}
	add := func(name, src string) {
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: []byte(src)})
	}
	var entries, imports strings.Builder
	for i := range size {
		number, pkg := strings.NewReplacer("NUMBER", fmt.Sprint(i)), fmt.Sprint("service", i/perPackage)
		entries.WriteString(number.Replace(l.entry))
		if l.file == "" {
			continue
		}
		add(fmt.Sprintf("%s/n%d.go", pkg, i), "package "+pkg+"\n\n"+number.Replace(l.file))
		if i%perPackage == 0 {
			fmt.Fprintf(&imports, "import _ %q\n", campusModule+"/"+pkg)
		}
	}
	add("catalog/catalog.go", catalog)
	add("main.go", "package main\n\n"+imports.String()+strings.Replace(l.main, "ENTRIES", entries.String(), 1))
	return newSpecimen(t, l.name, archive)
}

// What the benchmark reads are real providers.
func TestLayouts(t *testing.T) {
	t.Parallel()
	var specimens []*specimen
	for _, l := range layouts {
		specimens = append(specimens, l.specimen(t, perPackage+10))
	}
	hold(t, build(t, specimens), specimens)
}

// Code whose own cost grows faster than the list stays within the evaluator's limits.
func TestLongListsStayComplete(t *testing.T) {
	t.Parallel()
	const main = `import (
	"slices"
	"sort"

	"example.com/campus/kit"
)

type byName []string

func (s byName) Len() int           { return len(s) }
func (s byName) Less(i, j int) bool { return s[i] < s[j] }
func (s byName) Swap(i, j int)      { s[i], s[j] = s[j], s[i] }

func main() {
	var names []string
	for _, name := range slices.Backward([]string{
ENTRIES	}) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	sort.Sort(byName(names))
	all := kit.Map{}
	for _, name := range names {
		all[name] = kit.SDK()
	}
	kit.ServeSDK(all)
}`
	const size = 5_000
	l := layout{name: "guarded", main: main, entry: "\t\t\"campus_nNUMBER\",\n"}
	p := read(t, inspect.Options{Dir: l.specimen(t, size).checkOut(t)})
	if report(t, gapFaults(p, exact)); len(p.Registrations) != size {
		t.Errorf("read %d types, want %d", len(p.Registrations), size)
	}
}

// BenchmarkScale reads providers of 5,000 and of 50,000 resources in turn. It
// reports the cost of each and their ratios, which should be at most 12. Times
// are those of "regcheck count", and MiB is what the engine allocates in all.
func BenchmarkScale(b *testing.B) {
	const small, large = 5_000, 50_000
	regcheck := tftest.Build(b, "regcheck", tfregModule+"/cmd/regcheck").Binary()
	for _, l := range layouts {
		b.Run(l.name, func(b *testing.B) {
			smallDir, largeDir := l.specimen(b, small).checkOut(b), l.specimen(b, large).checkOut(b)
			var smallCost, largeCost cost
			for b.Loop() {
				smallCost.add(b, regcheck, smallDir, small)
				largeCost.add(b, regcheck, largeDir, large)
			}
			compare := func(unit string, small, large float64) {
				b.ReportMetric(small/float64(b.N), "small-"+unit)
				b.ReportMetric(large/float64(b.N), "large-"+unit)
				b.ReportMetric(large/small, "ratio-"+unit)
			}
			compare("sec", smallCost.elapsed.Seconds(), largeCost.elapsed.Seconds())
			compare("cpu-sec", smallCost.cpu.Seconds(), largeCost.cpu.Seconds())
			compare("MiB", float64(smallCost.allocated)/(1<<20), float64(largeCost.allocated)/(1<<20))
			b.ReportMetric(0, "ns/op")
		})
	}
}

type cost struct {
	elapsed, cpu time.Duration
	allocated    uint64
}

func (c *cost) add(b *testing.B, regcheck, dir string, size int) {
	b.Helper()
	before := allocated()
	read(b, inspect.Options{Dir: dir})
	c.allocated += allocated() - before
	runtime.GC() // not while the command runs

	cmd, start := exec.CommandContext(b.Context(), regcheck, "count", "--kind", "resource", dir), time.Now()
	if out, err := cmd.CombinedOutput(); err != nil || string(out) != fmt.Sprintln(size) {
		b.Fatalf("count = %q (%v), want %d", out, err, size)
	}
	c.elapsed += time.Since(start)
	c.cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

func allocated() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.TotalAlloc
}
