package stringdefault

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

const realTypes = "*"

type staticStringDefault struct{ defaultVal string }

func StaticString(defaultVal string) defaults.String { return staticStringDefault{defaultVal} }

func (d staticStringDefault) Description(context.Context) string {
	return fmt.Sprintf("value defaults to %s", d.defaultVal)
}

func (d staticStringDefault) MarkdownDescription(context.Context) string {
	return fmt.Sprintf("value defaults to `%s`", d.defaultVal)
}

func (d staticStringDefault) DefaultString(_ context.Context, _ defaults.StringRequest, resp *defaults.StringResponse) {
	resp.PlanValue = types.StringValue(d.defaultVal)
}
