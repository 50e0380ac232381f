package attr

import (
	"context"

	actual "github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

type Type interface {
	TerraformType(context.Context) tftypes.Type
	ValueFromTerraform(context.Context, tftypes.Value) (actual.Value, error)
	ValueType(context.Context) actual.Value
	Equal(actual.Type) bool
	String() string
	ApplyTerraform5AttributePathStep(tftypes.AttributePathStep) (any, error)
}

type TypeWithAttributeTypes interface {
	Type
	WithAttributeTypes(map[string]actual.Type) actual.TypeWithAttributeTypes
	AttributeTypes() map[string]actual.Type
}

type TypeWithElementType interface {
	Type
	WithElementType(actual.Type) actual.TypeWithElementType
	ElementType() actual.Type
}

type Value interface {
	Type(context.Context) actual.Type
	ToTerraformValue(context.Context) (tftypes.Value, error)
	Equal(actual.Value) bool
	IsNull() bool
	IsUnknown() bool
	String() string
}
