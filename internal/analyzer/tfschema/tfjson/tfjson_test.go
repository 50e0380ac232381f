package tfjson_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema/tfjson"
	"github.com/tfreg/tfreg/internal/library/kind"
)

func write(t *testing.T, providers ...*tfschema.Provider) (text string, pointers []string) {
	t.Helper()
	var out bytes.Buffer
	gaps, err := tfjson.Write(&out, providers, func(p filepos.Position) filepos.Position { return p })
	if err != nil {
		t.Fatal(err)
	}
	for _, gap := range gaps {
		pointers = append(pointers, gap.Pointer)
	}
	return out.String(), pointers
}

// terraformOutput has every key that Terraform prints, in its order.
var terraformOutput = strings.NewReplacer("\n", "", "\t", "").Replace(`{"format_version":"1.0","provider_schemas":{"example.com/acme/campus":{
	"provider":{"version":0,"block":{"description_kind":"plain"}},
	"resource_schemas":{"campus_room":{"version":2,"block":{
		"attributes":{
			"door":{"nested_type":{"attributes":{"width":{"type":"number","description_kind":"plain","required":true}},"nesting_mode":"single"},
				"description":"A \u003cdoor\u003e.","description_kind":"markdown","deprecated":true,"deprecation_message":"No.","optional":true,"computed":true},
			"tags":{"type":["map",["object",{"a":"bool"}]],"description_kind":"plain","optional":true,"sensitive":true,"write_only":true}},
		"block_types":{"seat":{"nesting_mode":"list","block":{"description_kind":"plain"},"min_items":1,"max_items":2}},
		"description_kind":"plain"}}},
	"functions":{"f":{"description":"D","summary":"S","deprecation_message":"M","return_type":"dynamic",
		"parameters":[{"name":"a","description":"A","is_nullable":true,"type":"string"}],"variadic_parameter":{"name":"b","type":"bool"}}},
	"resource_identity_schemas":{"campus_room":{"version":1,"attributes":{"id":{"type":"string","description":"I","required_for_import":true}}}},
	"action_schemas":{"campus_ring":{"block":{"description_kind":"plain"}}},
	"state_store_schemas":{"campus_vault":{"version":0,"block":{"description_kind":"plain"}}}}}}`) + "\n"

func TestTerraformsOutputComesBackAsItWas(t *testing.T) {
	providers, err := tfjson.Read([]byte("\uFEFF" + terraformOutput))
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := write(t, providers...); got != terraformOutput {
		t.Errorf("got  %swant %s", got, terraformOutput)
	}
}

func TestUnknownsAndExtendedFactsComeBack(t *testing.T) {
	at := filepos.Position{File: "room.go", Line: 3, Column: 2}
	gap := &tfschema.Gap{Message: "why", Cure: "how", Position: at}
	unknown := func(facts ...tfschema.Fact) (u tfschema.Unknown) {
		for _, fact := range facts {
			u.Mark(fact, gap)
		}
		return u
	}
	one := 1.0
	want := &tfschema.Provider{
		Address: "a", Extended: true, Config: &tfschema.Schema{SDK: "sdkv2", Unknown: unknown(tfschema.FactAttributes)},
		Incomplete: map[kind.Kind]*tfschema.Gap{kind.DataSource: gap},
	}
	want.Add(kind.DataSource, "lost", &tfschema.Schema{Unknown: unknown(tfschema.FactAll), Position: at})
	want.Add(kind.Resource, "plain", &tfschema.Schema{Unknown: unknown(tfschema.FactIdentity)})
	want.Add(kind.Resource, "room", &tfschema.Schema{
		Unknown: unknown(tfschema.FactVersion, tfschema.FactImportable), Upgraders: []int64{0, 1}, ModifiesPlan: true,
		Identity: &tfschema.Identity{Upgraders: []int64{0}, Attributes: tfschema.Attributes{
			"id": {Unknown: unknown(tfschema.FactRequired), Type: cty.String},
		}},
		Attributes: tfschema.Attributes{
			"a/b": {Unknown: unknown(tfschema.FactAll, tfschema.FactForm)},
			"size": {
				Unknown: unknown(tfschema.FactDescription, tfschema.FactDefaultEnv), Type: cty.List(cty.Number), Position: at,
				Replaces: tfschema.IfConfigured, Default: `["\u003c"]`, Relations: tfschema.Relations{ExactlyOneOf: [][]string{{"seat", "size"}}},
				Constraints: &tfschema.Constraints{Items: tfschema.Bounds{Min: &one}, Elements: &tfschema.Constraints{
					Unknown: unknown(tfschema.FactValidators, tfschema.FactRange), OneOf: []tfschema.Value{},
				}},
			},
			"seat": {
				Unknown: unknown(tfschema.FactMaxItems, tfschema.FactComputed, tfschema.FactMarkdown), Form: tfschema.Block, Nesting: tfschema.Set,
				Attributes: tfschema.Attributes{"legs": {Unknown: unknown(tfschema.FactType), Attributes: tfschema.Attributes{"n": {Type: cty.Number}}}},
			},
		},
	})
	want.Add(kind.Function, "f", &tfschema.Schema{Function: &tfschema.Function{
		Unknown: unknown(tfschema.FactReturn), Parameters: []*tfschema.Parameter{{Unknown: unknown(tfschema.FactAll)}},
	}})

	text, pointers := write(t, want)
	if diff := cmp.Diff(strings.Fields(`
		/data_source_schemas/-
		/data_source_schemas/lost
		/functions/f/parameters/0
		/functions/f/return_type
		/provider/block/attributes
		/provider/block/block_types
		/resource_identity_schemas/plain
		/resource_identity_schemas/room/attributes/id/required_for_import
		/resource_schemas/room/block/attributes/a~1b
		/resource_schemas/room/block/attributes/size/description
		/resource_schemas/room/block/attributes/size/extended/constraints/elements/-
		/resource_schemas/room/block/attributes/size/extended/constraints/elements/range
		/resource_schemas/room/block/attributes/size/extended/default_env
		/resource_schemas/room/block/block_types/a~1b
		/resource_schemas/room/block/block_types/seat/block/attributes/legs/type
		/resource_schemas/room/block/block_types/seat/block/description_kind
		/resource_schemas/room/block/block_types/seat/extended/computed
		/resource_schemas/room/block/block_types/seat/max_items
		/resource_schemas/room/extended/importable
		/resource_schemas/room/version`), pointers); diff != "" {
		t.Errorf("pointers (-want +got):\n%s", diff)
	}

	other := &tfschema.Provider{Address: "b", Config: &tfschema.Schema{}}
	both, _ := write(t, other, want)
	for text, want := range map[string][]*tfschema.Provider{text: {want}, both: {want, other}} {
		got, err := tfjson.Read([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got, cmp.Comparer(cty.Type.Equals)); diff != "" {
			t.Errorf("read back (-want +got):\n%s", diff)
		}
	}
}

func TestBadInputIsRefused(t *testing.T) {
	if _, err := tfjson.Read([]byte(`{"format_version":1,"providers":[]}`)); !errors.Is(err, tfjson.ErrNotSchemas) {
		t.Errorf("a report of names: got %v", err)
	}
	for _, c := range []struct{ old, replacement, want string }{
		{`"1.0"`, `"2.0"`, `format_version "2.0"`},
		{`"type":"number"`, `"type":"numbr"`, `provider example.com/acme/campus: the type "numbr"`},
		{`{"a":"bool"}]`, `{"a":"bool"},["b"]]`, `the type ["map"`},
		{`"version":2`, `"version":"2"`, "resource_schemas: json: cannot unmarshal string"},
	} {
		_, err := tfjson.Read([]byte(strings.Replace(terraformOutput, c.old, c.replacement, 1)))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s: got %v, want %s", c.replacement, err, c.want)
		}
	}
}
