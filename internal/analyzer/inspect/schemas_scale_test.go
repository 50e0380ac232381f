package inspect_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/inspect"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema/tfjson"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// The texts of a type in each SDK. NUMBER is the type's or the attribute's, and ATTRIBUTES has all of those.
var sizedTypes = []struct{ sdk, file, attribute string }{{
	"sdkv2", `package main
import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"
func init() { sdk["campus_nNUMBER"] = resourceNUMBER() }
func resourceNUMBER() *schema.Resource {
	return &schema.Resource{Schema: map[string]*schema.Schema{
ATTRIBUTES	}}
}`,
	`"aNUMBER": {Type: schema.TypeString, Optional: true, Description: "Number NUMBER.", ValidateFunc: validation.StringLenBetween(1, 9)},`,
}, {
	"framework", `package main
import "github.com/hashicorp/terraform-plugin-framework/resource/schema"
import "github.com/hashicorp/terraform-plugin-framework/schema/validator"
import "github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
func init() { framework("campus_nNUMBER", schemaNUMBER) }
func schemaNUMBER() schema.Schema {
	return schema.Schema{Attributes: map[string]schema.Attribute{
ATTRIBUTES	}}
}`,
	`"aNUMBER": schema.StringAttribute{Optional: true, Description: "Number NUMBER.", Validators: []validator.String{stringvalidator.LengthAtMost(9)}},`,
}}

// sizedProvider writes a provider of a size, and returns a function that does all that regcheck schema --extended does with it.
func sizedProvider(tb testing.TB, file, attribute string, types, attributes int) func() {
	tb.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", "schemas.txtar"))
	if err != nil {
		tb.Fatal(err)
	}
	var all strings.Builder
	for i := range attributes {
		all.WriteString(strings.ReplaceAll(attribute, "NUMBER", fmt.Sprint(i)) + "\n")
	}
	for i := range types {
		text := strings.NewReplacer("NUMBER", fmt.Sprint(i), "ATTRIBUTES", all.String()).Replace(file)
		archive.Files = append(archive.Files, txtar.File{Name: fmt.Sprintf("n%d.go", i), Data: []byte(text)})
	}
	dir := tb.TempDir()
	for _, f := range archive.Files {
		if err := os.WriteFile(filepath.Join(dir, f.Name), f.Data, 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	return func() {
		inv, err := inspect.Read(tb.Context(), inspect.Options{Dir: dir, Facts: inventory.ExtendedSchemas})
		if err != nil {
			tb.Fatal(err)
		}
		p := inv.Providers[0].Schema
		gaps, err := tfjson.Write(io.Discard, []*tfschema.Provider{p}, filepos.RelativeTo(dir))
		if read := p.Types[kind.Resource]; err != nil || len(gaps) > 0 || len(read) != types || len(read["campus_n0"].Attributes) < attributes {
			tb.Fatalf("read %d of %d types, with %d gaps: %v", len(read), types, len(gaps), err)
		}
	}
}

// It is not parallel, since it counts the whole process's allocations.
func TestSchemasAllocateLinearly(t *testing.T) {
	for _, text := range sizedTypes {
		allocated := func(types, attributes int) uint64 {
			read := sizedProvider(t, text.file, text.attribute, types, attributes)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			read()
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc
		}
		base := allocated(40, 40)
		for what, more := range map[string]uint64{"types": allocated(400, 40), "attributes": allocated(40, 400)} {
			if more > 12*base {
				t.Errorf("%s: ten times the %s allocate %d bytes, against %d", text.sdk, what, more, base)
			}
		}
	}
}

func BenchmarkSchemas(b *testing.B) {
	for _, text := range sizedTypes {
		for _, size := range [][2]int{{200, 50}, {2000, 50}, {200, 500}, {1, 5000}, {1, 50000}} {
			b.Run(fmt.Sprintf("%s/types=%d/attributes=%d", text.sdk, size[0], size[1]), func(b *testing.B) {
				read := sizedProvider(b, text.file, text.attribute, size[0], size[1])
				b.ReportAllocs()
				for b.Loop() {
					read()
				}
			})
		}
	}
}
