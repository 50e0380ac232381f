package inspect_test

import (
	"os"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
)

const sdkMain = `package main

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"
)

func main() {
	plugin.Serve(&plugin.ServeOpts{ProviderFunc: func() *schema.Provider {
		return &schema.Provider{ResourcesMap: map[string]*schema.Resource{"pNUMBER_room": {}}}
	}})
}
`

// Each workload is a module that grows by one finding with each copy of its files.
var workloads = []struct {
	name string
	size int
	// NUMBER in the names and texts of files is the copy's. One without it in its name is there once.
	files map[string]string
}{
	{"providers that share examples", 300, map[string]string{
		"cmd/pNUMBER/main.go":      sdkMain,
		"examples/pNUMBER/main.tf": `resource "pNUMBER_room" "a" {}`,
		"examples/pNUMBER/old.tf":  `resource "pNUMBER_hall" "a" {}`,
	}},
	{"unregistered SDKv2 resources", 10_000, map[string]string{
		"main.go": sdkMain,
		"rNUMBER.go": `package main

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

func resourceNUMBER() *schema.Resource { return &schema.Resource{Create: doNUMBER, Read: doNUMBER, Delete: doNUMBER} }

func doNUMBER(*schema.ResourceData, any) error { return nil }
`,
	}},
	{"unregistered framework types", 10_000, map[string]string{
		"main.go": sdkMain,
		"dNUMBER.go": `package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
)

type dataNUMBER struct{}

func newDataNUMBER() datasource.DataSource { return dataNUMBER{} }

func (dataNUMBER) Metadata(_ context.Context, req datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_dNUMBER"
}
func (dataNUMBER) Schema(context.Context, datasource.SchemaRequest, *datasource.SchemaResponse) {}
func (dataNUMBER) Read(context.Context, datasource.ReadRequest, *datasource.ReadResponse)       {}
`,
	}},
}

// BenchmarkFindings checks a module and one of a tenth its size, in turn. The ratio of their times should be at most 12.
func BenchmarkFindings(b *testing.B) {
	for _, w := range workloads {
		b.Run(w.name, func(b *testing.B) {
			smallDir, largeDir := writeCopies(b, w.files, w.size/10), writeCopies(b, w.files, w.size)
			var small, large time.Duration
			for b.Loop() {
				small += timeCheck(b, smallDir, w.size/10)
				large += timeCheck(b, largeDir, w.size)
			}
			b.ReportMetric(large.Seconds()/float64(b.N), "large-sec")
			b.ReportMetric(float64(large)/float64(small), "ratio")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func writeCopies(b *testing.B, files map[string]string, copies int) string {
	b.Helper()
	dir, tree := newModule(b), fstest.MapFS{}
	for i := range copies {
		number := strings.NewReplacer("NUMBER", strconv.Itoa(i))
		for name, text := range files {
			tree[number.Replace(name)] = &fstest.MapFile{Data: []byte(number.Replace(text))}
		}
	}
	if err := os.CopyFS(dir, tree); err != nil {
		b.Fatal(err)
	}
	return dir
}

func timeCheck(b *testing.B, dir string, want int) time.Duration {
	b.Helper()
	start, selected := time.Now(), []*rules.Rule{rules.Unregistered, rules.UnknownType}
	inv, err := inspect.Read(b.Context(), inspect.Options{Dir: dir, Facts: rules.Needs(selected)})
	if err != nil {
		b.Fatal(err)
	}
	if got := len(rules.Run(inv, rules.Options{Rules: selected})); got != want {
		b.Fatalf("there are %d findings, want %d", got, want)
	}
	return time.Since(start)
}
