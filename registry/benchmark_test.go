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
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/initreg"
	"github.com/tfreg/tfreg/initreg/sdkv2init"
	"github.com/tfreg/tfreg/internal/harness/stub"
	"github.com/tfreg/tfreg/mapreg"
	"github.com/tfreg/tfreg/mapreg/sdkv2map"
	"github.com/tfreg/tfreg/registry"
	"github.com/tfreg/tfreg/registry/rename"
	"github.com/tfreg/tfreg/registry/sdkv2reg"
)

// Every style serves benchmarkResources names. With renames, benchmarkRenames of
// them are old names.
const (
	benchmarkResources  = 5000
	benchmarkAttributes = 20
	benchmarkRenames    = 100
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

// A style goes from registration to its first answer, and returns how many
// resources that has.
type style struct {
	name  string
	start func() (int, error)
}

var (
	resourceNames = numbered("campus_thing_%d", benchmarkResources)
	oldNames      = numbered("campus_old_%d", benchmarkRenames)
)

// frameworkStyles returns the hand-written slice first.
func frameworkStyles(expensive bool, request func(tfprotov6.ProviderServer) (int, error)) []style {
	withHelper := func() resource.Resource { return &wideWithHelper{wide: newWide(expensive)} }
	byHand := make([]func() resource.Resource, len(resourceNames))
	for i, name := range resourceNames {
		byHand[i] = func() resource.Resource { return &wideByHand{newWide(expensive), name} }
	}
	fromSet := func(oldNames []string) func() tfprotov6.ProviderServer {
		set := initreg.NewSet()
		for _, name := range resourceNames[:benchmarkResources-len(oldNames)] {
			set.RegisterResource(name, withHelper)
		}
		for i, old := range oldNames {
			set.RenameResource(old, resourceNames[i])
		}
		p := &stub.Provider{Name: "campus"}
		p.Registry = set.Registry(p)
		return providerserver.NewProtocol6(p)
	}
	return []style{
		{"slice", func() (int, error) {
			return request(providerserver.NewProtocol6(sliceProvider{&stub.Provider{Name: "campus"}, slices.Clone(byHand)})())
		}},
		{"mapreg", func() (int, error) {
			resources := make(mapreg.Resources, len(resourceNames))
			for _, name := range resourceNames {
				resources[name] = withHelper
			}
			return request(providerserver.NewProtocol6(newCampus(mapreg.Map{Resources: resources}))())
		}},
		{"initreg", func() (int, error) { return request(fromSet(nil)()) }},
		{"renames", func() (int, error) { return request(rename.Protocol6(fromSet(oldNames))()) }},
	}
}

// BenchmarkStart measures each style of the framework from registration to its first answer.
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
		expensive := factories == "expensive"
		b.Run("GetProviderSchema/"+factories, func(b *testing.B) { compare(b, frameworkStyles(expensive, getProviderSchema)) })
		b.Run("GetMetadata/"+factories, func(b *testing.B) { compare(b, frameworkStyles(expensive, getMetadata)) })
	}
}

func wideSDKv2() *sdk.Resource {
	attributes := make(map[string]*sdk.Schema, len(attributeNames))
	for _, name := range attributeNames {
		attributes[name] = &sdk.Schema{Type: sdk.TypeString, Optional: true}
	}
	return &sdk.Resource{Schema: attributes}
}

// BenchmarkStartSDKv2 measures each style of SDKv2 from registration to its schemas.
func BenchmarkStartSDKv2(b *testing.B) {
	request := func(server func() tfprotov5.ProviderServer) (int, error) {
		resp, err := server().GetProviderSchema(b.Context(), &tfprotov5.GetProviderSchemaRequest{})
		return len(resp.ResourceSchemas), err
	}
	serve := func(types *sdkv2reg.Registry) func() tfprotov5.ProviderServer {
		return (&sdk.Provider{ResourcesMap: types.ResourcesMap(), DataSourcesMap: types.DataSourcesMap()}).GRPCProvider
	}
	fromSet := func(oldNames []string) func() tfprotov5.ProviderServer {
		set := sdkv2init.NewSet()
		for _, name := range resourceNames[:benchmarkResources-len(oldNames)] {
			set.RegisterResource(name, wideSDKv2)
		}
		for i, old := range oldNames {
			set.RenameResource(old, resourceNames[i])
		}
		return serve(set.Registry("campus"))
	}
	compare(b, []style{
		{"map", func() (int, error) {
			resources := make(map[string]*sdk.Resource, len(resourceNames))
			for _, name := range resourceNames {
				resources[name] = wideSDKv2()
			}
			return request((&sdk.Provider{ResourcesMap: resources}).GRPCProvider)
		}},
		{"sdkv2map", func() (int, error) {
			resources := make(sdkv2map.Resources, len(resourceNames))
			for _, name := range resourceNames {
				resources[name] = wideSDKv2
			}
			return request(serve(sdkv2map.New(sdkv2map.Map{Resources: resources})))
		}},
		{"sdkv2init", func() (int, error) { return request(fromSet(nil)) }},
		{"renames", func() (int, error) { return request(rename.Protocol5(fromSet(oldNames))) }},
	})
}

// compare runs the styles in turn in every round, so that noise from the machine
// hits them alike. It reports the first one's medians, and for each other one the
// median of its ratios to the first.
func compare(b *testing.B, all []style) {
	b.Helper()
	samples := map[string][]float64{}
	for round := 0; b.Loop(); round++ {
		costs := make([]map[string]float64, len(all))
		for turn := range all {
			i := (round + turn) % len(all)
			costs[i] = measure(b, func() {
				if served, err := all[i].start(); served != benchmarkResources {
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
