package faulty

import (
	actionschema "github.com/hashicorp/terraform-plugin-framework/action/schema"
	dataschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	ephemeralschema "github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-framework/function"
	listschema "github.com/hashicorp/terraform-plugin-framework/list/schema"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfreg/tfreg/registry"
)

// deep puts an attribute at the path block.list.map.a.
func deep(a schema.Attribute) Provider {
	return resourceOf(nil, Blocks{"block": schema.SingleNestedBlock{Attributes: Attributes{
		"list": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: Attributes{
			"map": schema.MapNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: Attributes{"a": a}}},
		}}},
	}}})
}

// schemaCases are framework providers that pass the framework's checks.
func schemaCases() map[string]Case {
	const deepA = "resource faulty_x block.list.map.a"
	nested := Attributes{"n": schema.SingleNestedAttribute{Optional: true}}
	return map[string]Case{
		"Required and Computed": {
			Provider: deep(schema.StringAttribute{Required: true, Computed: true}),
			Want:     one("schema", deepA, "both Required and Computed"),
			Refusal:  "cannot set both Computed and Required",
		},
		"Required and Optional": {
			Provider: deep(schema.StringAttribute{Required: true, Optional: true}),
			Want:     one("schema", deepA, "both Required and Optional"),
			Refusal:  "cannot set both Optional and Required",
		},
		"no element type": {
			Provider: resourceOf(Attributes{"a": schema.ListAttribute{Optional: true, ElementType: types.ListType{}}}, nil),
			Want:     one("schema", "resource faulty_x a", "no element type"),
			Config:   `resource "faulty_x" "a" { a = [["b"]] }`,
			Refusal:  "basetypes.missingType",
		},
		"required provider attribute named source": {
			Provider: Provider{Framework: configured(map[string]providerschema.Attribute{"source": providerschema.StringAttribute{Required: true}})},
			Want:     one("schema", "provider source", "for itself"),
			Config:   `provider "faulty" { source = "a" }`,
			Refusal:  "Reserved argument name",
		},
		"no flag": {
			Provider: deep(schema.StringAttribute{}),
			Want:     one("schema", deepA, "none of Required, Optional and Computed"),
			Refusal:  "must have Required, Optional, or Computed",
		},
		"no flag in the provider schema": {
			Provider: Provider{Framework: configured(map[string]providerschema.Attribute{"a": providerschema.StringAttribute{}})},
			Want:     one("schema", "provider a", "none of"),
			Refusal:  "must have Required, Optional, or Computed",
		},
		"write-only and Computed": {
			Provider: resourceOf(Attributes{"a": schema.StringAttribute{Optional: true, Computed: true, WriteOnly: true}}, nil),
			Want:     one("schema", "resource faulty_x a", "both WriteOnly and Computed"),
			Config:   useX,
			Refusal:  "WriteOnly Attributes cannot be set with Computed",
		},
		"write-only, Required and Optional in an action": {
			Since: "1.14",
			Provider: serving(registry.Slices{Actions: listOf(someAction{attributes: map[string]actionschema.Attribute{
				"a": actionschema.StringAttribute{Required: true, Optional: true, WriteOnly: true},
			}}.new)}),
			Want:    one("schema", "action faulty_x a", "both Required and Optional"),
			Config:  "action \"faulty_x\" \"a\" {\nconfig { a = 1 }\n}",
			Refusal: "only one of Required or Optional",
		},
		"attribute and block": {
			Provider: resourceOf(nil, Blocks{"b": schema.SingleNestedBlock{
				Attributes: Attributes{"a": schema.StringAttribute{Optional: true}},
				Blocks:     Blocks{"a": schema.ListNestedBlock{}},
			}}),
			Want:    one("schema", "resource faulty_x b.a", "an attribute and a block"),
			Refusal: "name defined as both attribute and child block type",
		},
		"attribute and block in the provider schema": {
			Provider: Provider{Framework: Plain{Base: Base{Config: providerschema.Schema{
				Attributes: map[string]providerschema.Attribute{"a": providerschema.StringAttribute{Optional: true}},
				Blocks:     map[string]providerschema.Block{"a": providerschema.ListNestedBlock{}},
			}}, Lists: registry.Slices{Resources: listOf(sound)}}},
			Want:    one("schema", "provider a", "an attribute and a block"),
			Config:  useX + "\nprovider \"faulty\" {\na {}\n}",
			Refusal: "Unsupported block type",
		},
		"nil attribute": {
			Provider: resourceOf(Attributes{"a": nil}, nil),
			Want:     one("schema", "resource faulty_x a", "the attribute is nil"),
			Refusal:  crashed,
		},
		"nil block": {
			Provider: resourceOf(nil, Blocks{"b": nil}),
			Want:     one("schema", "resource faulty_x b", "the block is nil"),
			Refusal:  crashed,
		},
		"data source": {
			Provider: serving(registry.Slices{DataSources: listOf(dataSource{attributes: map[string]dataschema.Attribute{"a": dataschema.StringAttribute{Required: true, Computed: true}}}.new)}),
			Want:     one("schema", "data_source faulty_x a", "both Required and Computed"),
			Refusal:  "cannot set both Computed and Required",
		},
		"ephemeral resource": {
			Provider: serving(registry.Slices{EphemeralResources: listOf(ephemeralResource{attributes: map[string]ephemeralschema.Attribute{"a": ephemeralschema.StringAttribute{Required: true, Computed: true}}}.new)}),
			Want:     one("schema", "ephemeral_resource faulty_x a", "both Required and Computed"),
			Refusal:  "cannot set both Computed and Required",
		},
		"list resource": {
			Since: "1.14",
			Provider: serving(registry.Slices{
				Resources:     listOf(soundIdentity),
				ListResources: listOf(listResource{map[string]listschema.Attribute{"a": listschema.StringAttribute{Required: true, Optional: true}}}.new),
			}),
			Want:    one("schema", "list_resource faulty_x a", "both Required and Optional"),
			Refusal: "cannot set both Optional and Required",
		},
		"list resource without an identity": {
			Since:    "1.14",
			Provider: serving(registry.Slices{Resources: listOf(sound), ListResources: listOf(listResource{}.new)}),
			Want:     one("schema", "list_resource faulty_x", "has no identity"),
			Query:    listX,
			Refusal:  "Identity schema not found",
		},
		"identity with both flags": {
			Since:    "1.12",
			Provider: Provider{Framework: Serving(newIdentified(identityschema.StringAttribute{RequiredForImport: true, OptionalForImport: true}))},
			Want:     one("schema", "resource faulty_x identity id", "both RequiredForImport and OptionalForImport"),
			Refusal:  "cannot set both Optional and Required",
		},
		"identity with no flag": {
			Since:    "1.12",
			Provider: Provider{Framework: Serving(newIdentified(identityschema.StringAttribute{}))},
			Want:     one("schema", "resource faulty_x identity id", "neither RequiredForImport"),
			Refusal:  "must have RequiredForImport or OptionalForImport",
		},
		"parameter's name beside another fault": {
			Provider: serving(registry.Slices{Resources: listOf(NewResource(x, Attributes{"a": schema.StringAttribute{}}, nil)), Functions: listOf(someFunction{definition: function.Definition{
				Parameters:        []function.Parameter{function.StringParameter{Name: "room"}},
				VariadicParameter: function.StringParameter{Name: "other rooms"},
				Return:            function.StringReturn{},
			}}.new)}),
			Want:    []Problem{{"schema", "resource faulty_x a", "none of"}, {"schema", "function f", `parameter 1 is named "other rooms"`}},
			Refusal: "must have Required, Optional, or Computed",
		},
		"nested attributes over protocol 5": {
			Provider: Provider{Protocol5: true, Framework: Serving(NewResource(x, nested, Blocks{"b": schema.SingleNestedBlock{Attributes: nested}}))},
			Want: []Problem{
				{"protocol-5", "resource faulty_x b.n", "no nested attributes"},
				{"protocol-5", "resource faulty_x n", "no nested attributes"},
			},
			Refusal: "protocol version 5 cannot have Attributes set",
		},
		"state store over protocol 5": {
			Provider: Provider{Protocol5: true, Framework: Plain{Lists: registry.Slices{StateStores: listOf(stateStore{}.new)}}},
			Want:     one("protocol-5", "state_store faulty_x", "no state stores"),
			Refusal:  "Unsupported State Store(s)",
		},
	}
}

const listX = `list "faulty_x" "a" { provider = faulty }`
