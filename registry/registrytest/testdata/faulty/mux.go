package faulty

import (
	"github.com/hashicorp/terraform-plugin-framework/provider/metaschema"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func muxCases() map[string]Case {
	const differing = "differing provider schema"
	token := func(variable string) Provider {
		return Provider{
			Protocol5: true,
			Framework: configured(map[string]providerschema.Attribute{"token": providerschema.StringAttribute{Required: true}}),
			SDKv2:     &sdk.Provider{Schema: sdkSchema{"token": {Type: sdk.TypeString, Required: true, DefaultFunc: sdk.EnvDefaultFunc(variable, nil)}}},
		}
	}
	return map[string]Case{
		"served twice": {
			Provider: Provider{Protocol5: true, Framework: Serving(sound), SDKv2: &sdk.Provider{ResourcesMap: sdkResources{x: sdkResource(nil)}}},
			Want:     one("mux", "resource faulty_x", "both server 1 (framework faulty.Plain) and server 2 (SDKv2) serve it"),
			Refusal:  "Duplicate resource type: faulty_x",
		},
		"provider schemas differ": {
			Provider: Provider{
				Framework: Plain{Base: Base{Config: providerschema.Schema{
					Attributes: map[string]providerschema.Attribute{
						"region": providerschema.StringAttribute{Optional: true},
						"zones":  providerschema.ListAttribute{Optional: true, ElementType: types.StringType},
					},
					Blocks: map[string]providerschema.Block{"retry": providerschema.ListNestedBlock{NestedObject: providerschema.NestedBlockObject{
						Attributes: map[string]providerschema.Attribute{"wait": providerschema.Int64Attribute{Optional: true, Description: "Seconds."}},
					}}},
				}}},
				SDKv2: &sdk.Provider{Schema: sdkSchema{
					"proxy": sdkBlock(sdkSchema{"host": sdkString()}),
					"retry": sdkBlock(sdkSchema{"wait": {Type: sdk.TypeInt, Optional: true, Sensitive: true}}),
					"zones": {Type: sdk.TypeSet, Optional: true, Elem: &sdk.Schema{Type: sdk.TypeString}},
				}},
			},
			Want: []Problem{
				{"mux", "provider proxy", "has no block of this name, but server 2 (SDKv2) has a block of this name"},
				{"mux", "provider region", "has an attribute of this name, but server 2 (SDKv2) has no attribute"},
				{"mux", "provider retry.wait", `has Description "Seconds.", Sensitive false, but server 2 (SDKv2) has Description "", Sensitive true`},
				{"mux", "provider zones", "has Type List[String], but server 2 (SDKv2) has Type Set[String]"},
			},
			Refusal: differing,
		},
		"provider_meta schemas differ": {
			Provider: Provider{
				Framework: withMeta{meta: metaschema.Schema{Attributes: map[string]metaschema.Attribute{"module": metaschema.StringAttribute{Optional: true}}}},
				SDKv2:     &sdk.Provider{},
			},
			Want:    one("mux", "provider_meta module", "has no attribute of this name"),
			Refusal: "differing provider meta schema",
		},
		"empty list against nil": {
			Provider: Provider{Framework: Plain{}, Raw: raw(rawSchemas{Provider: &tfprotov6.Schema{Block: holding([]*rawAttribute{}...)}}).Raw},
			Want:     one("mux", "provider", "Attributes:"),
			Refusal:  differing,
		},
		"DefaultFunc's variable is set": {
			Provider: token("PATH"),
			Want:     one("mux", "provider token", "has Required true, Optional false, but server 2 (SDKv2) has Required false, Optional true"),
			Refusal:  differing,
		},
		"DefaultFunc's variable is set only for the user": {
			Provider: token("FAULTY_TOKEN"),
			Want:     one("mux", "provider token", "turns Optional when its variable is set"),
			Env:      []string{"FAULTY_TOKEN=t"},
			Refusal:  differing,
		},
	}
}
