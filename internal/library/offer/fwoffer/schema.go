package fwoffer

import (
	"cmp"
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfreg/tfreg/internal/library/offer"
)

// This file runs the framework's checks and turns its schemas into the
// protocol's. The framework's own conversion is internal, and gives up at the
// first fault.

// A frameworkSchema is the schema of any kind. The attributes and blocks of all
// kinds have the same methods, so the resource's interfaces hold them all.
type frameworkSchema struct {
	schemaRoot
	attributes map[string]schema.Attribute
	blocks     map[string]schema.Block
}

type schemaRoot interface {
	documented
	GetVersion() int64
	ValidateImplementation(context.Context) diag.Diagnostics
}

type documented interface {
	GetDescription() string
	GetMarkdownDescription() string
	GetDeprecationMessage() string
}

// adapt is generic because the framework's types for A and B cannot be named.
func adapt[A schema.Attribute, B schema.Block](s interface {
	schemaRoot
	GetAttributes() map[string]A
	GetBlocks() map[string]B
},
) frameworkSchema {
	return frameworkSchema{s, widen[schema.Attribute](s.GetAttributes()), widen[schema.Block](s.GetBlocks())}
}

// widen converts a map's values to the interface To. A nil stays nil.
func widen[To any, M ~map[string]From, From any](from M) map[string]To {
	to := make(map[string]To, len(from))
	for name, value := range from {
		to[name], _ = any(value).(To)
	}
	return to
}

// read calls one of the provider's schema methods, and hands the result to
// convert and to the framework's checks.
func (s reader) read(ctx context.Context, at offer.Place, method string, get func() (frameworkSchema, diag.Diagnostics), convert func(frameworkSchema)) {
	var from frameworkSchema
	var diags diag.Diagnostics
	if !s.Guard(at, method, func() { from, diags = get() }) || s.reportDiags(at, diags) {
		return
	}
	before := len(s.Faults)
	s.Guard(at, "the schema", func() { convert(from) })
	validate := func() { s.reportDiags(at, from.ValidateImplementation(ctx)) }
	if len(s.Faults) > before {
		offer.Try(validate) // It may trip over the nil that convert has just reported.
	} else {
		s.Guard(at, "the framework's check of the schema", validate)
	}
}

func (s reader) schema(ctx context.Context, at offer.Place, method string, get func() (frameworkSchema, diag.Diagnostics)) (to *tfprotov6.Schema) {
	s.read(ctx, at, method, get, func(from frameworkSchema) {
		to = &tfprotov6.Schema{Version: from.GetVersion(), Block: s.block(ctx, at, from, from.attributes, from.blocks)}
	})
	return to
}

var blockNestings = map[uint8]tfprotov6.SchemaNestedBlockNestingMode{
	uint8(schema.SingleNestedBlock{}.GetNestingMode()): tfprotov6.SchemaNestedBlockNestingModeSingle,
	uint8(schema.ListNestedBlock{}.GetNestingMode()):   tfprotov6.SchemaNestedBlockNestingModeList,
	uint8(schema.SetNestedBlock{}.GetNestingMode()):    tfprotov6.SchemaNestedBlockNestingModeSet,
}

func (s reader) block(ctx context.Context, at offer.Place, docs documented, attributes map[string]schema.Attribute, blocks map[string]schema.Block) *tfprotov6.SchemaBlock {
	to := &tfprotov6.SchemaBlock{
		Attributes:         s.attributes(ctx, at, attributes),
		Deprecated:         docs.GetDeprecationMessage() != "",
		DeprecationMessage: docs.GetDeprecationMessage(),
	}
	to.Description, to.DescriptionKind = description(docs)
	for name, from := range blocks {
		at := at.Child(name)
		if from == nil {
			s.Report(at, offer.UnsoundSchema, "the block is nil", "define it or remove it")
			continue
		}
		object := from.GetNestedObject()
		to.BlockTypes = append(to.BlockTypes, &tfprotov6.SchemaNestedBlock{
			TypeName: name,
			Nesting:  blockNestings[uint8(from.GetNestingMode())],
			Block:    s.block(ctx, at, from, widen[schema.Attribute](object.GetAttributes()), widen[schema.Block](object.GetBlocks())),
		})
	}
	return to
}

func (s reader) attributes(ctx context.Context, at offer.Place, attributes map[string]schema.Attribute) (to []*tfprotov6.SchemaAttribute) {
	for name, from := range attributes {
		if at := at.Child(name); s.defined(at, from) {
			to = append(to, s.attribute(ctx, at, name, from))
		}
	}
	return to
}

func (s reader) defined(at offer.Place, a schema.Attribute) bool {
	if a == nil {
		s.Report(at, offer.UnsoundSchema, "the attribute is nil", "define it or remove it")
	}
	return a != nil
}

// typeOf returns a's type, or any type if it has none, so that a's other faults
// can still be found.
func (s reader) typeOf(ctx context.Context, at offer.Place, a schema.Attribute) (t tftypes.Type) {
	offer.Try(func() { t = a.GetType().TerraformType(ctx) })
	if t == nil {
		s.Report(at, offer.UnsoundSchema, "the attribute's type is incomplete", "replace the nil in its AttributeTypes, ElementType or CustomType")
		return tftypes.String
	}
	return t
}

var attributeNestings = map[uint8]tfprotov6.SchemaObjectNestingMode{
	uint8(schema.SingleNestedAttribute{}.GetNestingMode()): tfprotov6.SchemaObjectNestingModeSingle,
	uint8(schema.ListNestedAttribute{}.GetNestingMode()):   tfprotov6.SchemaObjectNestingModeList,
	uint8(schema.SetNestedAttribute{}.GetNestingMode()):    tfprotov6.SchemaObjectNestingModeSet,
	uint8(schema.MapNestedAttribute{}.GetNestingMode()):    tfprotov6.SchemaObjectNestingModeMap,
}

func (s reader) attribute(ctx context.Context, at offer.Place, name string, from schema.Attribute) *tfprotov6.SchemaAttribute {
	to := &tfprotov6.SchemaAttribute{
		Name:               name,
		Required:           from.IsRequired(),
		Optional:           from.IsOptional(),
		Computed:           from.IsComputed(),
		Sensitive:          from.IsSensitive(),
		WriteOnly:          from.IsWriteOnly(),
		Deprecated:         from.GetDeprecationMessage() != "",
		DeprecationMessage: from.GetDeprecationMessage(),
	}
	to.Description, to.DescriptionKind = description(from)
	if nested, ok := from.(schema.NestedAttribute); ok {
		to.NestedType = &tfprotov6.SchemaObject{
			Nesting:    attributeNestings[uint8(nested.GetNestingMode())],
			Attributes: s.attributes(ctx, at, widen[schema.Attribute](nested.GetNestedObject().GetAttributes())),
		}
	} else {
		to.Type = s.typeOf(ctx, at, from)
	}
	return to
}

func description(docs documented) (string, tfprotov6.StringKind) {
	if markdown := docs.GetMarkdownDescription(); markdown != "" {
		return markdown, tfprotov6.StringKindMarkdown
	}
	return docs.GetDescription(), tfprotov6.StringKindPlain
}

func (s reader) identity(ctx context.Context, at offer.Place, x resource.ResourceWithIdentity) *tfprotov6.ResourceIdentitySchema {
	to := &tfprotov6.ResourceIdentitySchema{} // Even if it cannot be read, the resource has one.
	s.read(ctx, at, "IdentitySchema", func() (frameworkSchema, diag.Diagnostics) {
		resp := call(ctx, x.IdentitySchema, resource.IdentitySchemaRequest{})
		return adapt(resp.IdentitySchema), resp.Diagnostics
	}, func(from frameworkSchema) {
		to.Version = from.GetVersion()
		for name, a := range from.attributes {
			if at := at.Child(name); s.defined(at, a) {
				to.IdentityAttributes = append(to.IdentityAttributes, &tfprotov6.ResourceIdentitySchemaAttribute{
					Name:              name,
					Description:       a.GetDescription(),
					Type:              s.typeOf(ctx, at, a),
					RequiredForImport: a.IsRequiredForImport(),
					OptionalForImport: a.IsOptionalForImport(),
				})
			}
		}
	})
	return to
}

// function returns nil for a definition that the framework refuses.
func (s reader) function(ctx context.Context, at offer.Place, x function.Function) (to *tfprotov6.Function) {
	s.Guard(at, "Definition", func() {
		resp := call(ctx, x.Definition, function.DefinitionRequest{})
		from := resp.Definition
		if s.reportDiags(at, resp.Diagnostics) ||
			s.reportDiags(at, call(ctx, from.ValidateImplementation, function.DefinitionValidateRequest{FuncName: at.Name}).Diagnostics) {
			return
		}
		parameter := func(p function.Parameter) *tfprotov6.FunctionParameter {
			return &tfprotov6.FunctionParameter{
				Name: p.GetName(), Type: p.GetType().TerraformType(ctx), AllowNullValue: p.GetAllowNullValue(),
				Description: cmp.Or(p.GetMarkdownDescription(), p.GetDescription()),
			}
		}
		result := &tfprotov6.Function{
			Summary: from.Summary, Description: cmp.Or(from.MarkdownDescription, from.Description), DeprecationMessage: from.DeprecationMessage,
			Return: &tfprotov6.FunctionReturn{Type: from.Return.GetType().TerraformType(ctx)},
		}
		for _, p := range from.Parameters {
			result.Parameters = append(result.Parameters, parameter(p))
		}
		if from.VariadicParameter != nil {
			result.VariadicParameter = parameter(from.VariadicParameter)
		}
		to = result
	})
	return to
}
