package faulty

import (
	actionschema "github.com/hashicorp/terraform-plugin-framework/action/schema"
	"github.com/hashicorp/terraform-plugin-framework/function"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/tfreg/tfreg/mapreg"
	"github.com/tfreg/tfreg/registry"
)

// oddities are providers that Terraform accepts.
func oddities() map[string]Case {
	old := withAttribute(&rawAttribute{Name: "camelCase-Name", Type: tftypes.String, Optional: true})
	old.Raw.IdentityErr = status.Error(codes.Unimplemented, "unknown method")
	old.Raw.Schemas.Diagnostics = []*tfprotov6.Diagnostic{{Severity: tfprotov6.DiagnosticSeverityWarning, Summary: "Old"}}

	lax := configured(map[string]providerschema.Attribute{"a": providerschema.StringAttribute{Required: true, Optional: true}})
	lax.Lists = registry.Slices{Resources: listOf(sound), Actions: listOf(someAction{attributes: map[string]actionschema.Attribute{
		"a": actionschema.StringAttribute{Required: true, Optional: true},
	}}.new)}

	withDefault := func(value any) *sdk.Provider {
		return &sdk.Provider{
			Schema:       sdkSchema{"a": {Type: sdk.TypeString, Required: true, DefaultFunc: sdk.EnvDefaultFunc("FAULTY_A", value)}},
			ResourcesMap: sdkResources{x: sdkResource(nil)},
		}
	}

	return map[string]Case{
		"all seven kinds under one name": {
			Since: "1.14",
			Provider: Provider{Framework: Register(mapreg.Map{
				Resources:          mapreg.Resources{x: soundIdentity},
				DataSources:        mapreg.DataSources{x: dataSource{}.new},
				EphemeralResources: mapreg.EphemeralResources{x: ephemeralResource{}.new},
				ListResources:      mapreg.ListResources{x: listResource{}.new},
				Actions:            mapreg.Actions{x: someAction{}.new},
				Functions:          mapreg.Functions{"f": someFunction{definition: function.Definition{Return: function.StringReturn{}}}.new},
				StateStores:        mapreg.StateStores{x: stateStore{}.new},
			})},
			Query: listX,
		},
		"an old server": {Provider: old, Config: `resource "faulty_x" "a" { camelCase-Name = 1 }`},
		"a type without the prefix": {
			Provider: Provider{Framework: Serving(Resource{Name: "Other-Name"}.New)},
			Config:   `resource "Other-Name" "a" { provider = faulty }`,
		},
		"write-only in a list": {Provider: deep(schema.StringAttribute{Optional: true, WriteOnly: true}), Config: useX},
		"Required and Optional where Terraform doesn't look": {
			Since:    "1.14",
			Provider: Provider{Framework: lax},
			Config:   useX + "\nprovider \"faulty\" { a = 1 }\naction \"faulty_x\" \"a\" {\nconfig { a = 1 }\n}",
		},
		"no flag in a raw provider schema": {
			Provider: raw(rawSchemas{
				Provider:        &tfprotov6.Schema{Block: holding(&rawAttribute{Name: "a", Type: tftypes.String})},
				ResourceSchemas: named(emptySchema),
			}),
			Config: useX + "\nprovider \"faulty\" { a = 1 }",
		},
		"a name that only SDKv2 allows": {
			Provider: sdkProvider(&sdk.Provider{ResourcesMap: sdkResources{x: sdkResource(sdkSchema{
				"2fa": sdkString(),
			})}}),
			Config: useX,
		},
		"DefaultFunc without a mux": {Provider: sdkProvider(withDefault(nil)), Config: useX, Env: []string{"FAULTY_A=a"}},
		"DefaultFunc that always has a value": {
			Provider: Provider{Framework: configured(map[string]providerschema.Attribute{"a": providerschema.StringAttribute{Optional: true}}), SDKv2: withDefault("a")},
			Config:   useX,
		},
		"limits that differ across a mux": {
			Provider: Provider{
				Framework: Plain{Base: Base{Config: providerschema.Schema{Blocks: map[string]providerschema.Block{"b": providerschema.ListNestedBlock{}}}}},
				SDKv2:     &sdk.Provider{Schema: sdkSchema{"b": sdkBlock(nil)}, ResourcesMap: sdkResources{x: sdkResource(nil)}},
			},
			Config: useX,
		},
	}
}
