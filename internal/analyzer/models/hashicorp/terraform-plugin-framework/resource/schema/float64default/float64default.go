package float64default

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

const realTypes = "*"

type staticFloat64Default struct{ defaultVal float64 }

func StaticFloat64(defaultVal float64) defaults.Float64 { return staticFloat64Default{defaultVal} }

func (d staticFloat64Default) Description(context.Context) string {
	return fmt.Sprintf("value defaults to %f", d.defaultVal)
}

func (d staticFloat64Default) MarkdownDescription(context.Context) string {
	return fmt.Sprintf("value defaults to `%f`", d.defaultVal)
}

func (d staticFloat64Default) DefaultFloat64(_ context.Context, _ defaults.Float64Request, resp *defaults.Float64Response) {
	resp.PlanValue = types.Float64Value(d.defaultVal)
}
