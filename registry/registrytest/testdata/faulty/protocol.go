package faulty

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

type (
	rawSchemas   = tfprotov6.GetProviderSchemaResponse
	rawAttribute = tfprotov6.SchemaAttribute
	rawBlock     = tfprotov6.SchemaNestedBlock
)

const (
	singleBlock = tfprotov6.SchemaNestedBlockNestingModeSingle
	listBlock   = tfprotov6.SchemaNestedBlockNestingModeList
	setBlock    = tfprotov6.SchemaNestedBlockNestingModeSet
	mapBlock    = tfprotov6.SchemaNestedBlockNestingModeMap
)

var (
	emptyBlock  = &tfprotov6.SchemaBlock{}
	emptySchema = &tfprotov6.Schema{Block: emptyBlock}
)

// raw returns a server of the schemas, with an empty provider schema if they have none.
func raw(schemas rawSchemas) Provider {
	if schemas.Provider == nil {
		schemas.Provider = emptySchema
	}
	return Provider{Raw: &Raw{Schemas: schemas}}
}

func named(schema *tfprotov6.Schema) map[string]*tfprotov6.Schema {
	return map[string]*tfprotov6.Schema{x: schema}
}

func holding(attributes ...*rawAttribute) *tfprotov6.SchemaBlock {
	return &tfprotov6.SchemaBlock{Attributes: attributes}
}

func withAttribute(a *rawAttribute) Provider {
	return raw(rawSchemas{ResourceSchemas: named(&tfprotov6.Schema{Block: holding(a)})})
}

func withBlock(b *rawBlock) Provider {
	return raw(rawSchemas{ResourceSchemas: named(&tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{BlockTypes: []*rawBlock{b}}})})
}

func withIdentity(version int64, attributes ...*tfprotov6.ResourceIdentitySchemaAttribute) Provider {
	p := raw(rawSchemas{ResourceSchemas: named(emptySchema)})
	p.Raw.Identities.IdentitySchemas = map[string]*tfprotov6.ResourceIdentitySchema{x: {Version: version, IdentityAttributes: attributes}}
	return p
}

func withFunction(name string, parameters ...*tfprotov6.FunctionParameter) Provider {
	return raw(rawSchemas{Functions: map[string]*tfprotov6.Function{name: {Parameters: parameters, Return: &tfprotov6.FunctionReturn{Type: tftypes.String}}}})
}

// protocolCases are those that only a server without an SDK can have.
func protocolCases() map[string]Case {
	const (
		atX, atA, atB = "resource faulty_x", "resource faulty_x a", "resource faulty_x b"
		cliCrashed    = "TERRAFORM CRASH"
	)
	writeOnly := &rawAttribute{Name: "w", Type: tftypes.String, Optional: true, WriteOnly: true}
	dynamic := &rawAttribute{Name: "d", Optional: true, Type: tftypes.Object{AttributeTypes: map[string]tftypes.Type{
		"t": tftypes.Tuple{ElementTypes: []tftypes.Type{
			tftypes.Set{ElementType: tftypes.String},
			tftypes.Map{ElementType: tftypes.List{ElementType: tftypes.DynamicPseudoType}},
		}},
	}}}
	nested := func(name string, nesting tfprotov6.SchemaObjectNestingMode, attributes ...*rawAttribute) *rawAttribute {
		return &rawAttribute{Name: name, Optional: true, NestedType: &tfprotov6.SchemaObject{Nesting: nesting, Attributes: attributes}}
	}
	both := nested("a", tfprotov6.SchemaObjectNestingModeList)
	both.Type = tftypes.String
	parameter := &tfprotov6.FunctionParameter{Name: "p", Type: tftypes.String}

	return map[string]Case{
		"type and nested type": {
			Provider: withAttribute(both),
			Want:     one("schema", atA, "both Type and NestedType"),
			Refusal:  "Type and NestedType cannot both be set",
		},
		"no type": {
			Provider: withAttribute(&rawAttribute{Name: "a", Optional: true}),
			Want:     one("schema", atA, "has no type"),
			Refusal:  "either Type or NestedType must be defined",
		},
		"no flag": {
			Provider: withAttribute(&rawAttribute{Name: "a", Type: tftypes.String}),
			Want:     one("schema", atA, "none of"),
			Refusal:  "must set Optional, Required or Computed",
		},
		"message without Deprecated, on an attribute": {
			Since:    "1.15",
			Provider: withAttribute(&rawAttribute{Name: "a", Type: tftypes.String, Optional: true, DeprecationMessage: "Use b."}),
			Want:     one("schema", atA, "Deprecated is not"),
			Refusal:  "DeprecationMessage must not be set",
		},
		"message without Deprecated, on a block": {
			Since:    "1.15",
			Provider: withBlock(&rawBlock{TypeName: "b", Nesting: listBlock, Block: &tfprotov6.SchemaBlock{DeprecationMessage: "Use c."}}),
			Want:     one("schema", atB, "Deprecated is not"),
			Refusal:  "DeprecationMessage must not be set",
		},
		"message without Deprecated, on a type": {
			Since:    "1.15",
			Provider: raw(rawSchemas{DataSourceSchemas: named(&tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{DeprecationMessage: "Use y."}})}),
			Want:     one("schema", "data_source faulty_x", "Deprecated is not"),
			Refusal:  "DeprecationMessage must not be set",
		},
		"no element type": {
			Provider: withAttribute(&rawAttribute{Name: "a", Type: tftypes.List{ElementType: tftypes.Map{}}, Optional: true}),
			Want:     one("schema", atA, "no element type"),
			Refusal:  "Failed to load plugin schemas",
		},
		"required attribute named count": {
			Provider: withAttribute(&rawAttribute{Name: "count", Type: tftypes.Number, Required: true}),
			Want:     one("schema", "resource faulty_x count", "for itself"),
			Config:   `resource "faulty_x" "a" { count = 1 }`,
			Refusal:  `The argument "count" is required`,
		},
		"nil attribute": {
			Provider: withAttribute(nil),
			Want:     one("schema", atX, "Attributes holds a nil"),
			Refusal:  "either Type or NestedType must be defined",
		},
		"nested attribute without nesting": {
			Provider: withAttribute(nested("a", 0)),
			Want:     one("schema", atA, "no valid nesting mode"),
			Refusal:  "invalid nesting mode",
		},
		"dynamic in a set attribute": {
			Provider: withAttribute(nested("a", tfprotov6.SchemaObjectNestingModeSet, dynamic)),
			Want:     one("schema", atA, "dynamic type"),
			Refusal:  "may not contain attributes of cty.DynamicPseudoType",
		},
		"write-only deep in a set block": {
			Provider: withBlock(&rawBlock{TypeName: "b", Nesting: setBlock, Block: holding(nested("n", tfprotov6.SchemaObjectNestingModeSingle, writeOnly))}),
			Want:     one("schema", atB, "write-only attribute"),
			Refusal:  "may not contain WriteOnly attributes",
		},
		"block's name": {
			Provider: withBlock(&rawBlock{TypeName: "B", Nesting: listBlock, Block: emptyBlock}),
			Want:     one("schema", "resource faulty_x B", "only lower-case"),
			Refusal:  "name may contain only lowercase",
		},
		"block without nesting": {
			Provider: withBlock(&rawBlock{TypeName: "b", Block: emptyBlock}),
			Want:     one("schema", atB, "no valid nesting mode"),
			Refusal:  "invalid nesting mode",
		},
		"nil block": {
			Provider: withBlock(nil),
			Want:     one("schema", atX, "BlockTypes holds a nil"),
			Refusal:  cliCrashed,
		},
		"limits of a single block": {
			Provider: withBlock(&rawBlock{TypeName: "b", Nesting: singleBlock, MaxItems: 1, Block: emptyBlock}),
			Want:     one("schema", atB, "MinItems 0 and MaxItems 1"),
			Refusal:  "must match in NestingSingle mode",
		},
		"limits of a list block": {
			Provider: withBlock(&rawBlock{TypeName: "b", Nesting: listBlock, MinItems: 2, MaxItems: 1, Block: emptyBlock}),
			Want:     one("schema", atB, "MinItems 2 and MaxItems 1"),
			Refusal:  "must be less than or equal to MaxItems",
		},
		"negative limit": {
			Provider: withBlock(&rawBlock{TypeName: "b", Nesting: listBlock, MinItems: -1, Block: emptyBlock}),
			Want:     one("schema", atB, "MinItems -1"),
			Refusal:  "must both be greater than zero",
		},
		"limits of a map block": {
			Provider: withBlock(&rawBlock{TypeName: "b", Nesting: mapBlock, MaxItems: 1, Block: emptyBlock}),
			Want:     one("schema", atB, "nesting mode MAP"),
			Refusal:  "must both be 0 in NestingMap mode",
		},
		"negative version": {
			Provider: raw(rawSchemas{DataSourceSchemas: named(&tfprotov6.Schema{Version: -1, Block: emptyBlock})}),
			Want:     one("schema", "data_source faulty_x", "version is -1"),
			Refusal:  "negative schema version",
		},
		"nil schema": {
			Since:    "1.14",
			Provider: raw(rawSchemas{ActionSchemas: map[string]*tfprotov6.ActionSchema{x: nil}}),
			Want:     one("schema", "action faulty_x", "Block is nil"),
			Refusal:  cliCrashed,
		},
		"no provider schema": {
			Provider: Provider{Raw: &Raw{}},
			Want:     one("schema", "provider", "returned none"),
			Refusal:  "missing provider schema",
		},
		"list resource alone": {
			Since:    "1.14",
			Provider: raw(rawSchemas{ListResourceSchemas: named(emptySchema)}),
			Want:     one("schema", "list_resource faulty_x", "no managed resource"),
			Query:    listX,
			Refusal:  "Identity schema not found",
		},
		"map in an identity": {
			Since:    "1.12",
			Provider: withIdentity(0, &tfprotov6.ResourceIdentitySchemaAttribute{Name: "id", RequiredForImport: true, Type: tftypes.Map{ElementType: tftypes.String}}),
			Want:     one("schema", "resource faulty_x identity id", "cannot hold a map"),
			Refusal:  "not allowed in identity schemas",
		},
		"no type in an identity": {
			Since:    "1.12",
			Provider: withIdentity(0, &tfprotov6.ResourceIdentitySchemaAttribute{Name: "id", RequiredForImport: true}, nil),
			Want:     []Problem{{"schema", "resource faulty_x identity", "holds a nil"}, {"schema", "resource faulty_x identity id", "has no type"}},
			Refusal:  "either Type or NestedType must be defined",
		},
		"negative identity version": {
			Since:    "1.12",
			Provider: withIdentity(-1),
			Want:     one("schema", "resource faulty_x identity", "version is -1"),
			Refusal:  "negative identity schema version",
		},
		"function's name": {
			Provider: withFunction("a b"),
			Want:     one("registration", "function a b", "not ' '"),
			Refusal:  "declares function with invalid name",
		},
		"parameter's name": {
			Provider: withFunction("f", &tfprotov6.FunctionParameter{Name: "1st", Type: tftypes.String}),
			Want:     one("schema", "function f", `parameter 0 is named "1st"`),
			Refusal:  `declares invalid name "1st"`,
		},
		"parameters of one name": {
			Provider: withFunction("f", parameter, parameter),
			Want:     one("schema", "function f", "parameters 0 and 1"),
			Refusal:  `reuses name "p"`,
		},
		"parameter without a type": {
			Provider: withFunction("f", &tfprotov6.FunctionParameter{Name: "p"}),
			Want:     one("schema", "function f", "parameter 0 has no type"),
			Refusal:  "invalid type constraint",
		},
		"no return type": {
			Provider: raw(rawSchemas{Functions: map[string]*tfprotov6.Function{"f": {Return: &tfprotov6.FunctionReturn{}}}}),
			Want:     one("schema", "function f", "no return type"),
			Refusal:  "invalid return type constraint",
		},
		"error diagnostic": {
			Provider: raw(rawSchemas{Diagnostics: []*tfprotov6.Diagnostic{{Severity: tfprotov6.DiagnosticSeverityError, Summary: "No Spec", Detail: "It is\nlost."}}}),
			Want:     one("server", "", "No Spec: It is lost."),
			Refusal:  "No Spec",
		},
		"GetProviderSchema fails": {
			Provider: Provider{Raw: &Raw{SchemaErr: errors.New("no spec")}},
			Want:     one("server", "", "GetProviderSchema failed: no spec"),
			Refusal:  "no spec",
		},
		"GetResourceIdentitySchemas fails": {
			Since:    "1.12",
			Provider: Provider{Raw: &Raw{Schemas: rawSchemas{Provider: emptySchema}, IdentityErr: errors.New("no spec")}},
			Want:     one("server", "", "GetResourceIdentitySchemas failed: no spec"),
			Refusal:  "no spec",
		},
	}
}
