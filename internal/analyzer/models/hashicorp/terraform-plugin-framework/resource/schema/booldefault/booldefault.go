package booldefault

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

const realTypes = "*"

type staticBoolDefault struct{ defaultVal bool }

func StaticBool(defaultVal bool) defaults.Bool { return staticBoolDefault{defaultVal} }

func (d staticBoolDefault) Description(context.Context) string {
	return fmt.Sprintf("value defaults to %t", d.defaultVal)
}

func (d staticBoolDefault) MarkdownDescription(context.Context) string {
	return fmt.Sprintf("value defaults to `%t`", d.defaultVal)
}

func (d staticBoolDefault) DefaultBool(_ context.Context, _ defaults.BoolRequest, resp *defaults.BoolResponse) {
	resp.PlanValue = types.BoolValue(d.defaultVal)
}
