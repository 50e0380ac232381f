//go:build unix

package registry_test

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfreg/tfreg/initreg"
	"github.com/tfreg/tfreg/internal/harness/stub"
	"github.com/tfreg/tfreg/mapreg"
	"github.com/tfreg/tfreg/registry"
)

const (
	benchmarkResources  = 5000
	benchmarkAttributes = 20
)

func numbered(format string, n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprintf(format, i)
	}
	return names
}

var attributeNames = numbered("attribute_%d", benchmarkAttributes)

func buildSchema() schema.Schema {
	attributes := make(map[string]schema.Attribute, len(attributeNames))
	for _, name := range attributeNames {
		attributes[name] = schema.StringAttribute{Optional: true}
	}
	return schema.Schema{Attributes: attributes}
}

// wide builds its schema when asked, unless its factory already has.
type wide struct {
	resource.Resource
	built *schema.Schema
}

func newWide(expensive bool) (w wide) {
	if expensive {
		built := buildSchema()
		w.built = &built
	}
	return w
}

func (w wide) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	if w.built != nil {
		resp.Schema = *w.built
	} else {
		resp.Schema = buildSchema()
	}
}

type wideWithHelper struct {
	registry.NamedResource
	wide
}

type wideByHand struct {
	wide
	name string
}

func (w *wideByHand) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = w.name
}

// sliceProvider uses nothing of tfreg's: the embedded Provider is only asked for
// its name and its schema.
type sliceProvider struct {
	provider.Provider
	resources []func() resource.Resource
}

func (p sliceProvider) Resources(context.Context) []func() resource.Resource { return p.resources }

func (sliceProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

type style struct {
	name     string
	register func() provider.Provider
}

// styles returns the hand-written slice first.
func styles(expensive bool) []style {
	names := numbered("campus_thing_%d", benchmarkResources)
	withHelper := func() resource.Resource { return &wideWithHelper{wide: newWide(expensive)} }
	byHand := make([]func() resource.Resource, len(names))
	for i, name := range names {
		byHand[i] = func() resource.Resource { return &wideByHand{newWide(expensive), name} }
	}
	return []style{
		{"slice", func() provider.Provider {
			return sliceProvider{&stub.Provider{Name: "campus"}, slices.Clone(byHand)}
		}},
		{"mapreg", func() provider.Provider {
			resources := make(mapreg.Resources, len(names))
			for _, name := range names {
				resources[name] = withHelper
			}
			return newCampus(mapreg.Map{Resources: resources})
		}},
		{"initreg", func() provider.Provider {
			set := initreg.NewSet()
			for _, name := range names {
				set.RegisterResource(name, withHelper)
			}
			p := &stub.Provider{Name: "campus"}
			p.Registry = set.Registry(p)
			return p
		}},
	}
}

// BenchmarkStart measures each style from registration to its first answer.
func BenchmarkStart(b *testing.B) {
	getProviderSchema := func(server tfprotov6.ProviderServer) (int, error) {
		resp, err := server.GetProviderSchema(b.Context(), &tfprotov6.GetProviderSchemaRequest{})
		return len(resp.ResourceSchemas), err
	}
	getMetadata := func(server tfprotov6.ProviderServer) (int, error) {
		resp, err := server.GetMetadata(b.Context(), &tfprotov6.GetMetadataRequest{})
		return len(resp.Resources), err
	}
	for _, factories := range []string{"cheap", "expensive"} {
		all := styles(factories == "expensive")
		b.Run("GetProviderSchema/"+factories, func(b *testing.B) { compare(b, all, getProviderSchema) })
		b.Run("GetMetadata/"+factories, func(b *testing.B) { compare(b, all, getMetadata) })
	}
}

// compare runs the styles in turn in every round, so that noise from the machine
// hits them alike. It reports the first one's medians, and for each other one the
// median of its ratios to the first.
func compare(b *testing.B, all []style, request func(tfprotov6.ProviderServer) (int, error)) {
	b.Helper()
	samples := map[string][]float64{}
	for round := 0; b.Loop(); round++ {
		costs := make([]map[string]float64, len(all))
		for turn := range all {
			i := (round + turn) % len(all)
			costs[i] = measure(b, func() {
				if served, err := request(providerserver.NewProtocol6(all[i].register())()); served != benchmarkResources {
					b.Fatalf("%s serves %d resources, error %v", all[i].name, served, err)
				}
			})
		}
		for unit, first := range costs[0] {
			base := all[0].name + "-" + unit
			samples[base] = append(samples[base], first)
			for i := 1; i < len(all); i++ {
				ratio := all[i].name + "/" + base
				samples[ratio] = append(samples[ratio], costs[i][unit]/first)
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	for unit, values := range samples {
		slices.Sort(values)
		b.ReportMetric(values[len(values)/2], unit)
	}
}

// measure returns the time that f takes and the memory that it allocates, by unit.
func measure(b *testing.B, f func()) map[string]float64 {
	b.Helper()
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start, startCPU := time.Now(), cpuTime(b)
	f()
	elapsed, cpu := time.Since(start), cpuTime(b)-startCPU
	runtime.ReadMemStats(&after)
	return map[string]float64{
		"ms":     elapsed.Seconds() * 1e3,
		"cpu-ms": cpu.Seconds() * 1e3,
		"MB":     float64(after.TotalAlloc-before.TotalAlloc) / 1e6,
	}
}

func cpuTime(b *testing.B) time.Duration {
	b.Helper()
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
