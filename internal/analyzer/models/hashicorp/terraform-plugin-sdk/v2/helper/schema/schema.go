//regcheck:also github.com/hashicorp/terraform-plugin-sdk/helper/schema
//regcheck:also github.com/hashicorp/terraform/helper/schema

package schema

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	actual "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/reader"
)

type Provider struct {
	ResourcesMap   map[string]*Resource
	DataSourcesMap map[string]*Resource
	meta           any
}

func (p *Provider) Meta() any        { return p.meta }
func (p *Provider) SetMeta(meta any) { p.meta = meta }

// A Resource is evaluated only for a provider that looks into it to make its lists.
type Resource struct {
	Schema                          map[string]*Schema
	SchemaFunc                      func() map[string]*Schema
	SchemaVersion                   int
	Description, DeprecationMessage string

	Create, Read, Update, Delete func(*actual.ResourceData, any) error

	CreateContext, ReadContext, UpdateContext, DeleteContext,
	CreateWithoutTimeout, ReadWithoutTimeout, UpdateWithoutTimeout, DeleteWithoutTimeout func(context.Context, *actual.ResourceData, any) diag.Diagnostics

	Exists         func(*actual.ResourceData, any) (bool, error)
	CustomizeDiff  func(context.Context, *actual.ResourceDiff, any) error
	MigrateState   func(int, *terraform.InstanceState, any) (*terraform.InstanceState, error)
	Importer       *actual.ResourceImporter
	Identity       *actual.ResourceIdentity
	Timeouts       *actual.ResourceTimeout
	StateUpgraders []actual.StateUpgrader
}

func (r *Resource) SchemaMap() map[string]*Schema {
	if r.SchemaFunc != nil {
		return r.SchemaFunc()
	}
	return r.Schema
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
	Required, Optional, Computed, ForceNew, Sensitive, WriteOnly bool
	Description, Deprecated                                      string
	Elem, Default                                                any
}

func (p *Provider) GRPCProvider() reader.Server { return NewGRPCProviderServer(p) }

type GRPCProviderServer = reader.SDK

func NewGRPCProviderServer(p *Provider) *GRPCProviderServer { return &GRPCProviderServer{Provider: p} }
