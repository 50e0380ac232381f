//regcheck:also github.com/hashicorp/terraform-plugin-go/tfprotov5

package tfprotov6

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

type GetProviderSchemaRequest struct{}

type GetProviderSchemaResponse struct {
	Provider, ProviderMeta   *Schema
	ResourceSchemas          map[string]*Schema
	DataSourceSchemas        map[string]*Schema
	EphemeralResourceSchemas map[string]*Schema
	ListResourceSchemas      map[string]*Schema
	ActionSchemas            map[string]*ActionSchema
	Functions                map[string]*Function
	StateStoreSchemas        map[string]*Schema
	Diagnostics              []*Diagnostic
}

type Diagnostic struct {
	Severity DiagnosticSeverity
	Summary  string
}

type DiagnosticSeverity int32

const DiagnosticSeverityError DiagnosticSeverity = 1

type GetResourceIdentitySchemasRequest struct{}

type GetResourceIdentitySchemasResponse struct {
	IdentitySchemas map[string]*ResourceIdentitySchema
	Diagnostics     []*Diagnostic
}

type (
	Schema struct {
		Version int64
		Block   *SchemaBlock
	}
	ActionSchema struct{ Schema *Schema }

	SchemaBlock struct {
		Version                         int64
		Attributes                      []*SchemaAttribute
		BlockTypes                      []*SchemaNestedBlock
		Description, DeprecationMessage string
		DescriptionKind                 StringKind
		Deprecated                      bool
	}
	SchemaAttribute struct {
		Name, Description, DeprecationMessage                          string
		Type                                                           tftypes.Type
		NestedType                                                     *SchemaObject
		Required, Optional, Computed, Sensitive, Deprecated, WriteOnly bool
		DescriptionKind                                                StringKind
	}
	SchemaNestedBlock struct {
		TypeName           string
		Block              *SchemaBlock
		Nesting            SchemaNestedBlockNestingMode
		MinItems, MaxItems int64
	}
	SchemaObject struct {
		Attributes []*SchemaAttribute
		Nesting    SchemaObjectNestingMode
	}

	ResourceIdentitySchema struct {
		Version            int64
		IdentityAttributes []*ResourceIdentitySchemaAttribute
	}
	ResourceIdentitySchemaAttribute struct {
		Name, Description                    string
		Type                                 tftypes.Type
		RequiredForImport, OptionalForImport bool
	}

	Function struct {
		Parameters                               []*FunctionParameter
		VariadicParameter                        *FunctionParameter
		Return                                   *FunctionReturn
		Summary, Description, DeprecationMessage string
		DescriptionKind                          StringKind
	}
	FunctionParameter struct {
		Name, Description                  string
		AllowNullValue, AllowUnknownValues bool
		DescriptionKind                    StringKind
		Type                               tftypes.Type
	}
	FunctionReturn struct{ Type tftypes.Type }
)

// The constants have the protocol's values, since the analyzer copies them into its structs.

type StringKind int32

const (
	StringKindPlain StringKind = iota
	StringKindMarkdown
)

type SchemaNestedBlockNestingMode int32

const (
	SchemaNestedBlockNestingModeInvalid SchemaNestedBlockNestingMode = iota
	SchemaNestedBlockNestingModeSingle
	SchemaNestedBlockNestingModeList
	SchemaNestedBlockNestingModeSet
	SchemaNestedBlockNestingModeMap
	SchemaNestedBlockNestingModeGroup
)

type SchemaObjectNestingMode int32

const (
	SchemaObjectNestingModeInvalid SchemaObjectNestingMode = iota
	SchemaObjectNestingModeSingle
	SchemaObjectNestingModeList
	SchemaObjectNestingModeSet
	SchemaObjectNestingModeMap
)
