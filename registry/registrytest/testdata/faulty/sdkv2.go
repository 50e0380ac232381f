package faulty

import (
	"context"
	"maps"

	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

type (
	sdkSchema    = map[string]*sdk.Schema
	sdkResources = map[string]*sdk.Resource
)

func succeed(context.Context, *sdk.ResourceData, any) diag.Diagnostics { return nil }

func sdkString() *sdk.Schema { return &sdk.Schema{Type: sdk.TypeString, Optional: true} }

func sdkBlock(attributes sdkSchema) *sdk.Schema {
	return &sdk.Schema{Type: sdk.TypeList, Optional: true, MaxItems: 1, Elem: &sdk.Resource{Schema: attributes}}
}

// sdkResource has a name attribute besides the given ones.
func sdkResource(attributes sdkSchema) *sdk.Resource {
	all := sdkSchema{"name": sdkString()}
	maps.Copy(all, attributes)
	return &sdk.Resource{Schema: all, CreateContext: succeed, ReadContext: succeed, UpdateContext: succeed, DeleteContext: succeed}
}

func sdkProvider(p *sdk.Provider) Provider { return Provider{Protocol5: true, SDKv2: p} }

func sdkv2Cases() map[string]Case {
	const invalid = "Internal validation of the provider failed"
	conflicting := &sdk.Schema{Type: sdk.TypeString, Optional: true, ConflictsWith: []string{"missing"}}
	noDelete := sdkResource(nil)
	noDelete.DeleteContext = nil

	return map[string]Case{
		"attributes": {
			Provider: sdkProvider(&sdk.Provider{ResourcesMap: sdkResources{x: sdkResource(sdkSchema{
				"a":    {Type: sdk.TypeString, Required: true, Default: "a"},
				"b":    sdkBlock(sdkSchema{"a": conflicting}),
				"fine": {Type: sdk.TypeString, Optional: true, ConflictsWith: []string{"name"}},
			})}}),
			Want: []Problem{
				{"sdkv2", "resource faulty_x a", "Default cannot be set with Required"},
				{"sdkv2", "resource faulty_x b.a", "ConflictsWith"},
			},
			Config:  `resource "faulty_x" "a" { a = 1 }`,
			Refusal: invalid,
		},
		"resource": {
			Provider: sdkProvider(&sdk.Provider{ResourcesMap: sdkResources{x: noDelete}}),
			Want:     one("sdkv2", "resource faulty_x", "Delete must be implemented"),
			Config:   useX,
			Refusal:  invalid,
		},
		"data source": {
			Provider: sdkProvider(&sdk.Provider{ResourcesMap: sdkResources{x: sdkResource(nil)}, DataSourcesMap: sdkResources{x: sdkResource(nil)}}),
			Want:     one("sdkv2", "data_source faulty_x", "must not implement Create"),
			Config:   useX,
			Refusal:  invalid,
		},
		"provider schema": {
			Provider: sdkProvider(&sdk.Provider{Schema: sdkSchema{"a": conflicting}, ResourcesMap: sdkResources{x: sdkResource(nil)}}),
			Want:     one("sdkv2", "provider a", "ConflictsWith"),
			Config:   useX,
			Refusal:  invalid,
		},
		"reserved name in the provider schema": {
			Provider: sdkProvider(&sdk.Provider{Schema: sdkSchema{"alias": sdkString()}, ResourcesMap: sdkResources{x: sdkResource(nil)}}),
			Want:     one("sdkv2", "provider", "alias is a reserved field name"),
			Config:   useX,
			Refusal:  invalid,
		},
		"provider_meta without a type": {
			Provider: sdkProvider(&sdk.Provider{ProviderMetaSchema: sdkSchema{"a": {Optional: true}}}),
			Want:     one("panic", "provider", "invalid Schema.Type"),
			Refusal:  crashed,
		},
		"behind a mux": {
			Provider: Provider{
				Framework: Plain{Base: Base{Config: providerschema.Schema{
					Attributes: map[string]providerschema.Attribute{"token": providerschema.StringAttribute{Required: true}},
					Blocks:     map[string]providerschema.Block{"b": providerschema.ListNestedBlock{}},
				}}},
				SDKv2: &sdk.Provider{
					Schema:       sdkSchema{"token": {Type: sdk.TypeString, Required: true}, "b": sdkBlock(nil)},
					ResourcesMap: sdkResources{x: noDelete},
				},
			},
			Want:    one("sdkv2", "resource faulty_x", "Delete must be implemented"),
			Config:  useX + "\nprovider \"faulty\" { token = 1 }",
			Refusal: invalid,
		},
		"a fault that Terraform finds too": {
			Provider: sdkProvider(&sdk.Provider{ResourcesMap: sdkResources{x: sdkResource(sdkSchema{"a": {Type: sdk.TypeString, Required: true, Computed: true}})}}),
			Want:     one("sdkv2", "resource faulty_x a", "Cannot be both Required and Computed"),
			Refusal:  "cannot set both Computed and Required",
		},
		"SchemaFunc panics": {
			Provider: sdkProvider(&sdk.Provider{ResourcesMap: sdkResources{
				x:          {SchemaFunc: func() sdkSchema { panic("no client") }},
				"faulty_y": noDelete,
			}}),
			Want:    []Problem{{"panic", "resource faulty_x", "faulty/sdkv2.go:"}, {"sdkv2", "resource faulty_y", "Delete must be implemented"}},
			Refusal: crashed,
		},
		"no type": {
			Provider: sdkProvider(&sdk.Provider{ResourcesMap: sdkResources{x: sdkResource(sdkSchema{"a": {Optional: true}})}}),
			Want:     one("sdkv2", "resource faulty_x a", "Type must be specified"),
			Refusal:  crashed,
		},
		"nil resource": {
			Provider: sdkProvider(&sdk.Provider{ResourcesMap: sdkResources{x: nil}}),
			Want:     one("registration", "resource faulty_x", "is nil"),
			Refusal:  crashed,
		},
	}
}
