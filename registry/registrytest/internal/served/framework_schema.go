package served

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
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

// fetch calls one of the provider's schema methods and runs the framework's
// checks on the result. It reports whether there is a schema to look at.
func (s *Server) fetch(ctx context.Context, at Place, method string, get func() (frameworkSchema, diag.Diagnostics)) (result frameworkSchema, ok bool) {
	var diags diag.Diagnostics
	if !s.Guard(at, method, func() { result, diags = get() }) || s.reportDiags(at, diags) {
		return result, false
	}
	s.Guard(at, "the framework's check of the schema", func() { s.reportDiags(at, result.ValidateImplementation(ctx)) })
	return result, true
}

func (s *Server) schema(ctx context.Context, at Place, method string, get func() (frameworkSchema, diag.Diagnostics)) *tfprotov6.Schema {
	from, ok := s.fetch(ctx, at, method, get)
	if !ok {
		return nil
	}
	return &tfprotov6.Schema{Version: from.GetVersion(), Block: s.block(ctx, at, from, from.attributes, from.blocks)}
}

var blockNestings = map[uint8]tfprotov6.SchemaNestedBlockNestingMode{
	uint8(schema.SingleNestedBlock{}.GetNestingMode()): tfprotov6.SchemaNestedBlockNestingModeSingle,
	uint8(schema.ListNestedBlock{}.GetNestingMode()):   tfprotov6.SchemaNestedBlockNestingModeList,
	uint8(schema.SetNestedBlock{}.GetNestingMode()):    tfprotov6.SchemaNestedBlockNestingModeSet,
}

func (s *Server) block(ctx context.Context, at Place, docs documented, attributes map[string]schema.Attribute, blocks map[string]schema.Block) *tfprotov6.SchemaBlock {
	to := &tfprotov6.SchemaBlock{
		Attributes:         s.attributes(ctx, at, attributes),
		Deprecated:         docs.GetDeprecationMessage() != "",
		DeprecationMessage: docs.GetDeprecationMessage(),
	}
	to.Description, to.DescriptionKind = description(docs)
	for name, from := range blocks {
		at := at.Child(name)
		if from == nil {
			s.Report(at, UnsoundSchema, "the block is nil", "define it or remove it")
			continue
		}
		s.Guard(at, "the block", func() {
			object := from.GetNestedObject()
			to.BlockTypes = append(to.BlockTypes, &tfprotov6.SchemaNestedBlock{
				TypeName: name,
				Nesting:  blockNestings[uint8(from.GetNestingMode())],
				Block:    s.block(ctx, at, from, widen[schema.Attribute](object.GetAttributes()), widen[schema.Block](object.GetBlocks())),
			})
		})
	}
	return to
}

func (s *Server) attributes(ctx context.Context, at Place, attributes map[string]schema.Attribute) (to []*tfprotov6.SchemaAttribute) {
	for name, from := range attributes {
		s.convert(at.Child(name), from, func(at Place) { to = append(to, s.attribute(ctx, at, name, from)) })
	}
	return to
}

// convert calls f to convert an attribute, unless it is nil. An attribute whose
// type is incomplete panics, which adds nothing once the framework has said so.
func (s *Server) convert(at Place, from schema.Attribute, f func(Place)) {
	if from == nil {
		s.Report(at, UnsoundSchema, "the attribute is nil", "define it or remove it")
		return
	}
	var trial Server
	if !trial.Guard(at, "the attribute", func() { f(at) }) && !s.Reported(at) {
		s.Faults = append(s.Faults, trial.Faults...)
	}
}

var attributeNestings = map[uint8]tfprotov6.SchemaObjectNestingMode{
	uint8(schema.SingleNestedAttribute{}.GetNestingMode()): tfprotov6.SchemaObjectNestingModeSingle,
	uint8(schema.ListNestedAttribute{}.GetNestingMode()):   tfprotov6.SchemaObjectNestingModeList,
	uint8(schema.SetNestedAttribute{}.GetNestingMode()):    tfprotov6.SchemaObjectNestingModeSet,
	uint8(schema.MapNestedAttribute{}.GetNestingMode()):    tfprotov6.SchemaObjectNestingModeMap,
}

func (s *Server) attribute(ctx context.Context, at Place, name string, from schema.Attribute) *tfprotov6.SchemaAttribute {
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
		to.Type = from.GetType().TerraformType(ctx)
	}
	return to
}

func description(docs documented) (string, tfprotov6.StringKind) {
	if markdown := docs.GetMarkdownDescription(); markdown != "" {
		return markdown, tfprotov6.StringKindMarkdown
	}
	return docs.GetDescription(), tfprotov6.StringKindPlain
}

func (s *Server) identity(ctx context.Context, at Place, x resource.ResourceWithIdentity) *tfprotov6.ResourceIdentitySchema {
	from, ok := s.fetch(ctx, at, "IdentitySchema", func() (frameworkSchema, diag.Diagnostics) {
		resp := call(ctx, x.IdentitySchema, resource.IdentitySchemaRequest{})
		return adapt(resp.IdentitySchema), resp.Diagnostics
	})
	to := &tfprotov6.ResourceIdentitySchema{}
	if !ok {
		return to // The resource still has an identity.
	}
	to.Version = from.GetVersion()
	for name, a := range from.attributes {
		s.convert(at.Child(name), a, func(Place) {
			to.IdentityAttributes = append(to.IdentityAttributes, &tfprotov6.ResourceIdentitySchemaAttribute{
				Name:              name,
				Type:              a.GetType().TerraformType(ctx),
				RequiredForImport: a.IsRequiredForImport(),
				OptionalForImport: a.IsOptionalForImport(),
			})
		})
	}
	return to
}

// function returns nil for a definition that the framework refuses.
func (s *Server) function(ctx context.Context, at Place, x function.Function) (to *tfprotov6.Function) {
	s.Guard(at, "Definition", func() {
		resp := call(ctx, x.Definition, function.DefinitionRequest{})
		from := resp.Definition
		if s.reportDiags(at, resp.Diagnostics) ||
			s.reportDiags(at, call(ctx, from.ValidateImplementation, function.DefinitionValidateRequest{FuncName: at.Name}).Diagnostics) {
			return
		}
		parameter := func(p function.Parameter) *tfprotov6.FunctionParameter {
			return &tfprotov6.FunctionParameter{Name: p.GetName(), Type: p.GetType().TerraformType(ctx)}
		}
		result := &tfprotov6.Function{Return: &tfprotov6.FunctionReturn{Type: from.Return.GetType().TerraformType(ctx)}}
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
