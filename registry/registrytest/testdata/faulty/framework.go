package faulty

import (
	"maps"

	actionschema "github.com/hashicorp/terraform-plugin-framework/action/schema"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	dataschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	ephemeralschema "github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	listschema "github.com/hashicorp/terraform-plugin-framework/list/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider/metaschema"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	storeschema "github.com/hashicorp/terraform-plugin-framework/statestore/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfreg/tfreg/registry"
)

var soundIdentity = newIdentified(identityschema.StringAttribute{RequiredForImport: true})

func resourceOf(attributes Attributes, blocks Blocks) Provider {
	return Provider{Framework: Serving(NewResource(x, attributes, blocks))}
}

func serving(lists registry.Slices) Provider { return Provider{Framework: Plain{Lists: lists}} }

func configured(attributes map[string]providerschema.Attribute) Plain {
	return Plain{Base: Base{Config: providerschema.Schema{Attributes: attributes}}}
}

// frameworkCases are those that the framework's own checks find.
func frameworkCases() map[string]Case {
	const badName = "Invalid Attribute/Block Name"
	cases := map[string]Case{
		"data source": {
			Provider: serving(registry.Slices{DataSources: listOf(dataSource{attributes: map[string]dataschema.Attribute{"count": dataschema.StringAttribute{Optional: true}}}.new)}),
			Want:     one("framework", "data_source faulty_x count", "is a reserved root"),
			Refusal:  "Reserved Root Attribute/Block Name",
		},
		"ephemeral resource": {
			Provider: serving(registry.Slices{EphemeralResources: listOf(ephemeralResource{attributes: map[string]ephemeralschema.Attribute{"A": ephemeralschema.StringAttribute{Optional: true}}}.new)}),
			Want:     one("framework", "ephemeral_resource faulty_x A", badName),
			Refusal:  badName,
		},
		"action": {
			Provider: serving(registry.Slices{Actions: listOf(someAction{attributes: map[string]actionschema.Attribute{"A": actionschema.StringAttribute{Optional: true}}}.new)}),
			Want:     one("framework", "action faulty_x A", badName),
			Refusal:  badName,
		},
		"function": {
			Provider: serving(registry.Slices{Functions: listOf(someFunction{}.new)}),
			Want:     one("framework", "function f", "Return field is undefined"),
			Refusal:  "Return field is undefined",
		},
		"state store": {
			Provider: serving(registry.Slices{StateStores: listOf(stateStore{attributes: map[string]storeschema.Attribute{"A": storeschema.StringAttribute{Optional: true}}}.new)}),
			Want:     one("framework", "state_store faulty_x A", badName),
			Refusal:  badName,
		},
	}

	// The framework stops at the first of these kinds.
	everyKind := Case{Refusal: "Reserved Root Attribute/Block Name"}
	var lists registry.Slices
	for _, name := range []string{"data source", "ephemeral resource", "action", "function", "state store"} {
		part := cases[name].Provider.Framework.(Plain).Lists
		lists.DataSources = append(lists.DataSources, part.DataSources...)
		lists.EphemeralResources = append(lists.EphemeralResources, part.EphemeralResources...)
		lists.Actions = append(lists.Actions, part.Actions...)
		lists.Functions = append(lists.Functions, part.Functions...)
		lists.StateStores = append(lists.StateStores, part.StateStores...)
		everyKind.Want = append(everyKind.Want, cases[name].Want...)
	}
	everyKind.Provider = serving(lists)
	cases["several kinds"] = everyKind

	maps.Copy(cases, map[string]Case{
		"resource": {
			Provider: resourceOf(nil, Blocks{"b": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{
				Attributes: Attributes{"a": schema.StringAttribute{Optional: true, Default: stringdefault.StaticString("")}},
			}}}),
			Want:    one("framework", "resource faulty_x b.a", "must be computed when using default"),
			Refusal: "must be computed when using default",
		},
		"list resource": {
			Provider: serving(registry.Slices{
				Resources:     listOf(soundIdentity),
				ListResources: listOf(listResource{map[string]listschema.Attribute{"A": listschema.StringAttribute{Optional: true}}}.new),
			}),
			Want:    one("framework", "list_resource faulty_x A", badName),
			Refusal: badName,
		},
		"list resource alone": {
			Provider: serving(registry.Slices{ListResources: listOf(listResource{}.new)}),
			Want:     one("framework", "list_resource faulty_x", "no matching managed Resource"),
			Refusal:  "no matching managed Resource",
		},
		"identity": {
			Since:    "1.12",
			Provider: Provider{Framework: Serving(newIdentified(identityschema.ListAttribute{RequiredForImport: true}))},
			Want:     one("framework", "resource faulty_x identity id", "missing the CustomType or ElementType"),
			Refusal:  "missing the CustomType or ElementType",
		},
		"provider schema": {
			Provider: Provider{Framework: configured(map[string]providerschema.Attribute{"alias": providerschema.StringAttribute{Optional: true}})},
			Want:     one("framework", "provider alias", "is a reserved root"),
			Refusal:  "is a reserved root",
		},
		"provider_meta schema": {
			Provider: Provider{Framework: withMeta{meta: metaschema.Schema{Attributes: map[string]metaschema.Attribute{"A": metaschema.StringAttribute{Optional: true}}}}},
			Want:     one("framework", "provider_meta A", badName),
			Refusal:  badName,
		},
		"Schema returns an error": {
			Provider: Provider{Framework: Serving(Resource{Name: x, Define: func(resp *resource.SchemaResponse) {
				resp.Diagnostics.AddAttributeError(path.Root("a").AtName("b"), "No Spec", "")
			}}.New)},
			Want:    one("framework", "resource faulty_x a.b", "No Spec"),
			Refusal: "No Spec",
		},
		"incomplete object type": {
			Provider: resourceOf(Attributes{"a": schema.ObjectAttribute{Optional: true, AttributeTypes: map[string]attr.Type{"b": nil}}}, nil),
			Want:     one("schema", "resource faulty_x a", "type is incomplete"),
			Refusal:  crashed,
		},
		"write-only in a set, which Terraform refuses too": {
			Provider: resourceOf(nil, Blocks{"b": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{
				Attributes: Attributes{"a": schema.StringAttribute{Optional: true, WriteOnly: true}},
			}}}),
			Want:    one("framework", "resource faulty_x b", "contains a WriteOnly child"),
			Refusal: "contains a WriteOnly child",
		},
		"several in one schema": {
			Provider: resourceOf(Attributes{
				"A": schema.StringAttribute{Required: true, Computed: true},
				"b": schema.StringAttribute{},
				"c": schema.ListAttribute{ElementType: types.StringType},
			}, nil),
			Want: []Problem{
				{"framework", "resource faulty_x A", badName},
				{"schema", "resource faulty_x A", "both Required and Computed"},
				{"schema", "resource faulty_x b", "none of"},
				{"schema", "resource faulty_x c", "none of"},
			},
			Refusal: badName,
		},
	})
	return cases
}
