package timeouts

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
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

type Opts struct {
	Create, Read, Update, Delete bool

	CreateDescription, ReadDescription, UpdateDescription, DeleteDescription string
}

var all = Opts{Create: true, Read: true, Update: true, Delete: true}

func BlockAll(ctx context.Context) schema.Block          { return Block(ctx, all) }
func AttributesAll(ctx context.Context) schema.Attribute { return Attributes(ctx, all) }

func Block(_ context.Context, opts Opts) schema.Block {
	attributes, typ := opts.build()
	return schema.SingleNestedBlock{Attributes: attributes, CustomType: typ}
}

func Attributes(_ context.Context, opts Opts) schema.Attribute {
	attributes, typ := opts.build()
	return schema.SingleNestedAttribute{Attributes: attributes, CustomType: typ, Optional: true}
}

func (o Opts) build() (map[string]schema.Attribute, Type) {
	attributes, attrTypes := map[string]schema.Attribute{}, map[string]attr.Type{}
	add := func(wanted bool, name, description, remark string) {
		if wanted {
			attributes[name] = schema.StringAttribute{Optional: true, Description: shared.Describe(description, remark)}
			attrTypes[name] = types.StringType
		}
	}
	add(o.Create, "create", o.CreateDescription, "")
	add(o.Read, "read", o.ReadDescription, " Read operations occur during any refresh or planning operation when refresh is enabled.")
	add(o.Update, "update", o.UpdateDescription, "")
	add(o.Delete, "delete", o.DeleteDescription,
		" Setting a timeout for a Delete operation is only applicable if changes are saved into state before the destroy operation occurs.")
	return attributes, Type{types.ObjectType{AttrTypes: attrTypes}}
}
