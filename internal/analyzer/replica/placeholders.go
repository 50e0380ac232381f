package replica

import (
	"context"
	"reflect"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

var placeholders sync.Map

// Placeholder returns a function of a type that returns zero values.
func Placeholder(t reflect.Type) reflect.Value {
	fn, ok := placeholders.Load(t)
	if !ok {
		fn = reflect.MakeFunc(t, func([]reflect.Value) (results []reflect.Value) {
			for i := range t.NumOut() {
				results = append(results, reflect.Zero(t.Out(i)))
			}
			return results
		})
		placeholders.Store(t, fn)
	}
	return fn.(reflect.Value)
}

// AttrType returns the framework's own type for one of Terraform's. Nil stays nil.
func AttrType(t tftypes.Type) attr.Type {
	switch t := t.(type) {
	case nil:
		return nil
	case tftypes.List:
		return basetypes.ListType{ElemType: AttrType(t.ElementType)}
	case tftypes.Set:
		return basetypes.SetType{ElemType: AttrType(t.ElementType)}
	case tftypes.Map:
		return basetypes.MapType{ElemType: AttrType(t.ElementType)}
	case tftypes.Object:
		if len(t.OptionalAttributes) > 0 {
			break
		}
		types := make(map[string]attr.Type, len(t.AttributeTypes))
		for name, part := range t.AttributeTypes {
			types[name] = AttrType(part)
		}
		return basetypes.ObjectType{AttrTypes: types}
	case tftypes.Tuple:
		types := make([]attr.Type, len(t.ElementTypes))
		for i, part := range t.ElementTypes {
			types[i] = AttrType(part)
		}
		return basetypes.TupleType{ElemTypes: types}
	}
	if t.Is(tftypes.DynamicPseudoType) {
		return basetypes.DynamicType{}
	}
	return CustomType{Type: t}
}

// A CustomType stands for any type, and fits the CustomType field of a string attribute, parameter or return.
type CustomType struct {
	basetypes.StringType
	Type tftypes.Type
}

// TerraformType implements attr.Type.
func (c CustomType) TerraformType(context.Context) tftypes.Type { return c.Type }

// String implements attr.Type.
func (c CustomType) String() string { return c.Type.String() }

// Equal implements attr.Type.
func (c CustomType) Equal(other attr.Type) bool {
	o, ok := other.(CustomType)
	return ok && c.Type.Equal(o.Type)
}

// Default returns a default that fits the Default field of any attribute of a type.
func Default(of attr.Type) any { return nullDefault{of} }

// nullDefault gives the null value, whose type the framework compares with the attribute's.
type nullDefault struct{ of attr.Type }

func (nullDefault) Description(context.Context) string         { return "" }
func (nullDefault) MarkdownDescription(context.Context) string { return "" }

func (nullDefault) DefaultBool(context.Context, defaults.BoolRequest, *defaults.BoolResponse) {}
func (nullDefault) DefaultDynamic(context.Context, defaults.DynamicRequest, *defaults.DynamicResponse) {
}
func (nullDefault) DefaultFloat32(context.Context, defaults.Float32Request, *defaults.Float32Response) {
}
func (nullDefault) DefaultFloat64(context.Context, defaults.Float64Request, *defaults.Float64Response) {
}
func (nullDefault) DefaultInt32(context.Context, defaults.Int32Request, *defaults.Int32Response)    {}
func (nullDefault) DefaultInt64(context.Context, defaults.Int64Request, *defaults.Int64Response)    {}
func (nullDefault) DefaultNumber(context.Context, defaults.NumberRequest, *defaults.NumberResponse) {}
func (nullDefault) DefaultString(context.Context, defaults.StringRequest, *defaults.StringResponse) {}

func (d nullDefault) DefaultList(ctx context.Context, _ defaults.ListRequest, resp *defaults.ListResponse) {
	resp.PlanValue, _ = d.of.ValueType(ctx).(basetypes.ListValue)
}

func (d nullDefault) DefaultMap(ctx context.Context, _ defaults.MapRequest, resp *defaults.MapResponse) {
	resp.PlanValue, _ = d.of.ValueType(ctx).(basetypes.MapValue)
}

func (d nullDefault) DefaultObject(ctx context.Context, _ defaults.ObjectRequest, resp *defaults.ObjectResponse) {
	resp.PlanValue, _ = d.of.ValueType(ctx).(basetypes.ObjectValue)
}

func (d nullDefault) DefaultSet(ctx context.Context, _ defaults.SetRequest, resp *defaults.SetResponse) {
	resp.PlanValue, _ = d.of.ValueType(ctx).(basetypes.SetValue)
}
