package int64default

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

const realTypes = "*"

type staticInt64Default struct{ defaultVal int64 }

func StaticInt64(defaultVal int64) defaults.Int64 { return staticInt64Default{defaultVal} }

func (d staticInt64Default) Description(context.Context) string {
	return fmt.Sprintf("value defaults to %d", d.defaultVal)
}

func (d staticInt64Default) MarkdownDescription(context.Context) string {
	return fmt.Sprintf("value defaults to `%d`", d.defaultVal)
}

func (d staticInt64Default) DefaultInt64(_ context.Context, _ defaults.Int64Request, resp *defaults.Int64Response) {
	resp.PlanValue = types.Int64Value(d.defaultVal)
}
