//regcheck:also github.com/hashicorp/terraform-plugin-sdk/helper/schema
//regcheck:also github.com/hashicorp/terraform/helper/schema

package schema

import (
	"context"
	"os"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	actual "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/reader"
)

type Provider struct {
	Schema, ProviderMetaSchema   map[string]*Schema
	ResourcesMap, DataSourcesMap map[string]*Resource
	ConfigureFunc                actual.ConfigureFunc
	ConfigureContextFunc         actual.ConfigureContextFunc
	meta                         any
}

func (p *Provider) Meta() any        { return p.meta }
func (p *Provider) SetMeta(meta any) { p.meta = meta }

func (p *Provider) GRPCProvider() reader.Server { return NewGRPCProviderServer(p) }

type GRPCProviderServer = reader.SDK

func NewGRPCProviderServer(p *Provider) *GRPCProviderServer { return &GRPCProviderServer{Provider: p} }

type Resource struct {
	Schema                          map[string]*Schema
	SchemaFunc                      func() map[string]*Schema
	SchemaVersion                   int
	Description, DeprecationMessage string

	Create, Read, Update, Delete func(*actual.ResourceData, any) error

	CreateContext, ReadContext, UpdateContext, DeleteContext,
	CreateWithoutTimeout, ReadWithoutTimeout, UpdateWithoutTimeout, DeleteWithoutTimeout func(context.Context, *actual.ResourceData, any) diag.Diagnostics

	Exists         func(*actual.ResourceData, any) (bool, error)
	CustomizeDiff  CustomizeDiffFunc
	MigrateState   func(int, *terraform.InstanceState, any) (*terraform.InstanceState, error)
	Importer       *ResourceImporter
	Identity       *ResourceIdentity
	Timeouts       *ResourceTimeout
	StateUpgraders []StateUpgrader

	ValidateRawResourceConfigFuncs []ValidateRawResourceConfigFunc
}

func (r *Resource) SchemaMap() map[string]*Schema {
	if r.SchemaFunc != nil {
		return r.SchemaFunc()
	}
	return r.Schema
}

type (
	ResourceImporter struct {
		State        StateFunc
		StateContext StateContextFunc
	}
	ResourceTimeout struct{ Create, Read, Update, Delete, Default *time.Duration }
	StateUpgrader   struct {
		Version int
		Type    cty.Type
		Upgrade actual.StateUpgradeFunc
	}

	ResourceIdentity struct {
		Version           int64
		SchemaFunc        func() map[string]*Schema
		IdentityUpgraders []IdentityUpgrader
	}
	IdentityUpgrader struct{ Version int64 }
)

func (i *ResourceIdentity) SchemaMap() map[string]*Schema {
	if i == nil || i.SchemaFunc == nil {
		return nil
	}
	return i.SchemaFunc()
}

func DefaultTimeout(value any) *time.Duration {
	duration, ok := value.(time.Duration)
	if !ok {
		duration = intrinsic.Unknown[time.Duration]("a timeout that is no time.Duration")
	}
	return &duration
}

func DataSourceResourceShim(name string, dataSource *Resource) *Resource {
	forceNew(dataSource.Schema)
	dataSource.Create, dataSource.Update = dataSource.Read, nil
	dataSource.Delete = func(*actual.ResourceData, any) error { return nil }
	dataSource.DeprecationMessage = "using " + name + " as a resource is deprecated; consider using the data source instead"
	return dataSource
}

func forceNew(attributes map[string]*Schema) {
	for _, s := range attributes {
		if s.Required || s.Optional {
			s.ForceNew = true
		}
		if block, ok := s.Elem.(*Resource); ok {
			forceNew(block.Schema)
		}
	}
}

type Schema struct {
	Type       ValueType
	Elem       any
	ConfigMode SchemaConfigMode

	Required, Optional, Computed, ForceNew, Sensitive, WriteOnly bool
	RequiredForImport, OptionalForImport, DiffSuppressOnRefresh  bool

	Description, Deprecated, InputDefault string
	MinItems, MaxItems                    int

	ConflictsWith, ExactlyOneOf, AtLeastOneOf, RequiredWith, ComputedWhen []string

	Default          any
	DefaultFunc      SchemaDefaultFunc
	DiffSuppressFunc SchemaDiffSuppressFunc
	StateFunc        SchemaStateFunc
	Set              SchemaSetFunc
	ValidateFunc     SchemaValidateFunc
	ValidateDiagFunc SchemaValidateDiagFunc
}

func (s *Schema) DefaultValue() (any, error) {
	if s.Default != nil || s.DefaultFunc == nil {
		return s.Default, nil
	}
	return s.DefaultFunc()
}

type (
	SchemaDefaultFunc      func() (any, error)
	SchemaDiffSuppressFunc func(string, string, string, *actual.ResourceData) bool
	SchemaStateFunc        func(any) string
	SchemaSetFunc          func(any) int
	SchemaValidateFunc     func(any, string) ([]string, []error)
	SchemaValidateDiagFunc func(any, cty.Path) diag.Diagnostics

	CustomizeDiffFunc func(context.Context, *actual.ResourceDiff, any) error
	StateFunc         func(*actual.ResourceData, any) ([]*actual.ResourceData, error)
	StateContextFunc  func(context.Context, *actual.ResourceData, any) ([]*actual.ResourceData, error)

	ValidateRawResourceConfigFunc func(context.Context, actual.ValidateResourceConfigFuncRequest, *actual.ValidateResourceConfigFuncResponse)
)

// The constants have SDKv2's values, since the analyzer copies them into its structs.

type ValueType int

const (
	TypeInvalid ValueType = iota
	TypeBool
	TypeInt
	TypeFloat
	TypeString
	TypeList
	TypeMap
	TypeSet
)

func (t ValueType) String() string {
	return [...]string{"TypeInvalid", "TypeBool", "TypeInt", "TypeFloat", "TypeString", "TypeList", "TypeMap", "TypeSet"}[t]
}

func (t ValueType) Zero() any {
	switch t {
	case TypeBool:
		return false
	case TypeInt:
		return 0
	case TypeFloat:
		return 0.0
	case TypeString:
		return ""
	case TypeList:
		return []any{}
	case TypeMap:
		return map[string]any{}
	default:
		return intrinsic.Unknown[any]("an empty set")
	}
}

type SchemaConfigMode int

const (
	SchemaConfigModeAuto SchemaConfigMode = iota
	SchemaConfigModeAttr
	SchemaConfigModeBlock
)

type StringKind int

const (
	StringPlain StringKind = iota
	StringMarkdown
)

const (
	TimeoutCreate     = "create"
	TimeoutRead       = "read"
	TimeoutUpdate     = "update"
	TimeoutDelete     = "delete"
	TimeoutDefault    = "default"
	TimeoutsConfigKey = "timeouts"
)

var (
	DescriptionKind            = StringPlain
	SchemaDescriptionBuilder   = func(s *Schema) string { return s.Description }
	ResourceDescriptionBuilder = func(r *Resource) string { return r.Description }
)

func EnvDefaultFunc(name string, otherwise any) SchemaDefaultFunc {
	return MultiEnvDefaultFunc([]string{name}, otherwise)
}

func MultiEnvDefaultFunc(names []string, otherwise any) SchemaDefaultFunc {
	return func() (any, error) {
		for _, name := range names {
			if value := os.Getenv(name); value != "" {
				return value, nil
			}
		}
		return otherwise, nil
	}
}

// These have a model so that a field that holds one is known not to be nil.

func Noop(*actual.ResourceData, any) error                                    { return nil }
func NoopContext(context.Context, *actual.ResourceData, any) diag.Diagnostics { return nil }
func RemoveFromState(*actual.ResourceData, any) error                         { return nil }

func ImportStatePassthrough(d *actual.ResourceData, _ any) ([]*actual.ResourceData, error) {
	return []*actual.ResourceData{d}, nil
}

func ImportStatePassthroughContext(_ context.Context, d *actual.ResourceData, meta any) ([]*actual.ResourceData, error) {
	return ImportStatePassthrough(d, meta)
}
