package defaults

import (
	"context"

	actual "github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type Describer interface {
	Description(context.Context) string
	MarkdownDescription(context.Context) string
}

type (
	Bool interface {
		Describer
		DefaultBool(context.Context, actual.BoolRequest, *BoolResponse)
	}
	Dynamic interface {
		Describer
		DefaultDynamic(context.Context, actual.DynamicRequest, *DynamicResponse)
	}
	Float32 interface {
		Describer
		DefaultFloat32(context.Context, actual.Float32Request, *Float32Response)
	}
	Float64 interface {
		Describer
		DefaultFloat64(context.Context, actual.Float64Request, *Float64Response)
	}
	Int32 interface {
		Describer
		DefaultInt32(context.Context, actual.Int32Request, *Int32Response)
	}
	Int64 interface {
		Describer
		DefaultInt64(context.Context, actual.Int64Request, *Int64Response)
	}
	List interface {
		Describer
		DefaultList(context.Context, actual.ListRequest, *ListResponse)
	}
	Map interface {
		Describer
		DefaultMap(context.Context, actual.MapRequest, *MapResponse)
	}
	Number interface {
		Describer
		DefaultNumber(context.Context, actual.NumberRequest, *NumberResponse)
	}
	Object interface {
		Describer
		DefaultObject(context.Context, actual.ObjectRequest, *ObjectResponse)
	}
	Set interface {
		Describer
		DefaultSet(context.Context, actual.SetRequest, *SetResponse)
	}
	String interface {
		Describer
		DefaultString(context.Context, actual.StringRequest, *StringResponse)
	}
)

type (
	BoolResponse    struct{ PlanValue types.Bool }
	DynamicResponse struct{ PlanValue types.Dynamic }
	Float32Response struct{ PlanValue types.Float32 }
	Float64Response struct{ PlanValue types.Float64 }
	Int32Response   struct{ PlanValue types.Int32 }
	Int64Response   struct{ PlanValue types.Int64 }
	ListResponse    struct{ PlanValue types.List }
	MapResponse     struct{ PlanValue types.Map }
	NumberResponse  struct{ PlanValue types.Number }
	ObjectResponse  struct{ PlanValue types.Object }
	SetResponse     struct{ PlanValue types.Set }
	StringResponse  struct{ PlanValue types.String }
)
