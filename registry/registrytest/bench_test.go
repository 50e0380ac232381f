package registrytest_test

import (
	"fmt"
	"maps"
	"runtime"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/mapreg"
	"github.com/tfreg/tfreg/registry/registrytest"
	"github.com/tfreg/tfreg/registry/registrytest/sdkv2test"
	"github.com/tfreg/tfreg/registry/registrytest/testdata/faulty"
)

const benchResources = 5000

var benchAttributes = func() (names []string) {
	for i := range 20 {
		names = append(names, fmt.Sprintf("attribute_%d", i))
	}
	return names
}()

// BenchmarkVerify reports Verify's time as a multiple of one GetProviderSchema
// of a sound provider. The two alternate, so that noise falls on both.
func BenchmarkVerify(b *testing.B) {
	sound := mapreg.Resources{}
	legacy := &sdk.Provider{ResourcesMap: map[string]*sdk.Resource{}}
	for i := range benchResources {
		name := fmt.Sprintf("faulty_r%d", i)
		sound[name] = faulty.Resource{Name: name, Define: defineFramework}.New
		legacy.ResourcesMap[name] = &sdk.Resource{SchemaFunc: defineSDKv2}
	}
	broken := maps.Clone(sound)
	broken["faulty_gate"] = newGate
	brokenLegacy := &sdk.Provider{ResourcesMap: maps.Clone(legacy.ResourcesMap)}
	brokenLegacy.ResourcesMap["faulty_gate"] = &sdk.Resource{Schema: map[string]*sdk.Schema{"code": {Type: sdk.TypeString}}}
	soundProvider := faulty.Register(mapreg.Map{Resources: sound})

	getFramework := func(b *testing.B) {
		resp, err := providerserver.NewProtocol6(soundProvider)().GetProviderSchema(b.Context(), &tfprotov6.GetProviderSchemaRequest{})
		if err != nil || len(resp.ResourceSchemas) != benchResources {
			b.Fatal(err, resp.Diagnostics)
		}
	}
	getSDKv2 := func(b *testing.B) {
		resp, err := legacy.GRPCProvider().GetProviderSchema(b.Context(), &tfprotov5.GetProviderSchemaRequest{})
		if err != nil || len(resp.ResourceSchemas) != benchResources {
			b.Fatal(err, resp.Diagnostics)
		}
	}

	for _, bench := range []struct {
		name      string
		getSchema func(*testing.B)
		server    registrytest.Server
		faulty    bool
	}{
		{"framework", getFramework, registrytest.Framework6(soundProvider), false},
		{"framework-one-fault", getFramework, registrytest.Framework6(faulty.Register(mapreg.Map{Resources: broken})), true},
		{"protocol-6", getFramework, registrytest.Protocol6(providerserver.NewProtocol6(soundProvider)), false},
		{"sdkv2", getSDKv2, sdkv2test.Server(legacy), false},
		{"sdkv2-one-fault", getSDKv2, sdkv2test.Server(brokenLegacy), true},
	} {
		b.Run(bench.name, func(b *testing.B) {
			var getting, verifying time.Duration
			for b.Loop() {
				getting += timed(func() { bench.getSchema(b) })
				verifying += timed(func() {
					if err := registrytest.Verify(b.Context(), bench.server); (err != nil) != bench.faulty {
						b.Fatal(err)
					}
				})
			}
			b.ReportMetric(float64(verifying.Nanoseconds())/float64(b.N), "ns/op")
			b.ReportMetric(float64(verifying)/float64(getting), "x-GetProviderSchema")
		})
	}
}

func timed(f func()) time.Duration {
	runtime.GC() // So that neither side pays for the other's garbage.
	start := time.Now()
	f()
	return time.Since(start)
}

func defineFramework(resp *resource.SchemaResponse) {
	resp.Schema.Attributes = make(faulty.Attributes, len(benchAttributes))
	for _, name := range benchAttributes {
		resp.Schema.Attributes[name] = schema.StringAttribute{Optional: true}
	}
}

func defineSDKv2() map[string]*sdk.Schema {
	attributes := make(map[string]*sdk.Schema, len(benchAttributes))
	for _, name := range benchAttributes {
		attributes[name] = &sdk.Schema{Type: sdk.TypeString, Optional: true}
	}
	return attributes
}
