package timeouts

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/list/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	shared "github.com/tfreg/tfreg/internal/analyzer/models/regcheck/timeouts"
)

type (
	Type  struct{ types.ObjectType }
	Value struct{ types.Object }
)

func (t Type) Equal(other attr.Type) bool {
	o, ok := other.(Type)
	return ok && t.ObjectType.Equal(o.ObjectType)
}

func (v Value) Type(ctx context.Context) attr.Type {
	return Type{types.ObjectType{AttrTypes: v.AttributeTypes(ctx)}}
}

type Opts struct{ ListDescription string }

func Block(ctx context.Context) schema.Block          { return BlockWithOpts(ctx, Opts{}) }
func Attributes(ctx context.Context) schema.Attribute { return AttributesWithOpts(ctx, Opts{}) }

func BlockWithOpts(_ context.Context, opts Opts) schema.Block {
	return schema.SingleNestedBlock{Attributes: opts.attributes(), CustomType: ownType()}
}

func AttributesWithOpts(_ context.Context, opts Opts) schema.Attribute {
	return schema.SingleNestedAttribute{Attributes: opts.attributes(), CustomType: ownType(), Optional: true}
}

func (o Opts) attributes() map[string]schema.Attribute {
	return map[string]schema.Attribute{"list": schema.StringAttribute{Optional: true, Description: shared.Describe(o.ListDescription, "")}}
}

func ownType() Type {
	return Type{types.ObjectType{AttrTypes: map[string]attr.Type{"list": types.StringType}}}
}
