package faulty

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/action"
	actionschema "github.com/hashicorp/terraform-plugin-framework/action/schema"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dataschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	ephemeralschema "github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/list"
	listschema "github.com/hashicorp/terraform-plugin-framework/list/schema"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/metaschema"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/statestore"
	storeschema "github.com/hashicorp/terraform-plugin-framework/statestore/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfreg/tfreg/mapreg"
	"github.com/tfreg/tfreg/registry"
)

// Base is a framework provider but for its lists.
type Base struct{ Config providerschema.Schema }

// Metadata implements provider.Provider.
func (Base) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "faulty"
}

// Schema implements provider.Provider.
func (b Base) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema = b.Config
}

// Configure implements provider.Provider.
func (Base) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}

// Plain is a framework provider without tfreg.
type Plain struct {
	Base
	Lists registry.Slices
}

// Resources returns that field of Lists.
func (p Plain) Resources(context.Context) []func() resource.Resource { return p.Lists.Resources }

// DataSources returns that field of Lists.
func (p Plain) DataSources(context.Context) []func() datasource.DataSource {
	return p.Lists.DataSources
}

// EphemeralResources returns that field of Lists.
func (p Plain) EphemeralResources(context.Context) []func() ephemeral.EphemeralResource {
	return p.Lists.EphemeralResources
}

// ListResources returns that field of Lists.
func (p Plain) ListResources(context.Context) []func() list.ListResource {
	return p.Lists.ListResources
}

// Actions returns that field of Lists.
func (p Plain) Actions(context.Context) []func() action.Action { return p.Lists.Actions }

// Functions returns that field of Lists.
func (p Plain) Functions(context.Context) []func() function.Function { return p.Lists.Functions }

// StateStores returns that field of Lists.
func (p Plain) StateStores(context.Context) []func() statestore.StateStore {
	return p.Lists.StateStores
}

// Serving returns a provider of the resources.
func Serving(resources ...func() resource.Resource) Plain {
	return Plain{Lists: registry.Slices{Resources: resources}}
}

type withMeta struct {
	Plain
	meta metaschema.Schema
}

func (p withMeta) MetaSchema(_ context.Context, _ provider.MetaSchemaRequest, resp *provider.MetaSchemaResponse) {
	resp.Schema = p.meta
}

// Registered is a framework provider with tfreg.
type Registered struct {
	Base
	*registry.Registry
}

// Register returns a provider of the map.
func Register(m mapreg.Map) *Registered {
	p := new(Registered)
	p.Registry = mapreg.New(p, m)
	return p
}

// Resource is a resource whose Schema method is Define.
type Resource struct {
	resource.Resource
	Name   string
	Define func(*resource.SchemaResponse)
}

// New is the factory of r.
func (r Resource) New() resource.Resource { return r }

// Metadata implements resource.Resource.
func (r Resource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = r.Name
}

// Schema implements resource.Resource.
func (r Resource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	if r.Define != nil {
		r.Define(resp)
	}
}

// The members of a resource's schema.
type (
	// Attributes are by name.
	Attributes = map[string]schema.Attribute
	// Blocks are by name.
	Blocks = map[string]schema.Block
)

// NewResource returns the factory of a resource.
func NewResource(name string, attributes Attributes, blocks Blocks) func() resource.Resource {
	return Resource{Name: name, Define: func(resp *resource.SchemaResponse) {
		resp.Schema = schema.Schema{Attributes: attributes, Blocks: blocks}
	}}.New
}

type identified struct {
	Resource
	identity identityschema.Schema
}

func (r identified) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema = r.identity
}

func newIdentified(id identityschema.Attribute) func() resource.Resource {
	return func() resource.Resource {
		return identified{Resource{Name: x}, identityschema.Schema{Attributes: map[string]identityschema.Attribute{"id": id}}}
	}
}

// x is the name of most types.
const x = "faulty_x"

type dataSource struct {
	datasource.DataSource
	attributes map[string]dataschema.Attribute
}

func (d dataSource) new() datasource.DataSource { return d }

func (dataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = x
}

func (d dataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = d.attributes
}

type ephemeralResource struct {
	ephemeral.EphemeralResource
	attributes map[string]ephemeralschema.Attribute
}

func (e ephemeralResource) new() ephemeral.EphemeralResource { return e }

func (ephemeralResource) Metadata(_ context.Context, _ ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = x
}

func (e ephemeralResource) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) {
	resp.Schema.Attributes = e.attributes
}

type listResource struct {
	attributes map[string]listschema.Attribute
}

func (l listResource) new() list.ListResource { return l }

func (listResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = x
}

func (l listResource) ListResourceConfigSchema(_ context.Context, _ list.ListResourceSchemaRequest, resp *list.ListResourceSchemaResponse) {
	resp.Schema.Attributes = l.attributes
}

func (listResource) List(_ context.Context, _ list.ListRequest, stream *list.ListResultsStream) {
	stream.Results = list.NoListResults
}

type someAction struct {
	action.Action
	attributes map[string]actionschema.Attribute
}

func (a someAction) new() action.Action { return a }

func (someAction) Metadata(_ context.Context, _ action.MetadataRequest, resp *action.MetadataResponse) {
	resp.TypeName = x
}

func (a someAction) Schema(_ context.Context, _ action.SchemaRequest, resp *action.SchemaResponse) {
	resp.Schema.Attributes = a.attributes
}

type someFunction struct {
	function.Function
	definition function.Definition
}

func (f someFunction) new() function.Function { return f }

func (someFunction) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = "f"
}

func (f someFunction) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition = f.definition
}

type stateStore struct {
	statestore.StateStore
	attributes map[string]storeschema.Attribute
}

func (s stateStore) new() statestore.StateStore { return s }

func (stateStore) Metadata(_ context.Context, _ statestore.MetadataRequest, resp *statestore.MetadataResponse) {
	resp.TypeName = x
}

func (s stateStore) Schema(_ context.Context, _ statestore.SchemaRequest, resp *statestore.SchemaResponse) {
	resp.Schema.Attributes = s.attributes
}

func listOf[T any](factory func() T) []func() T { return []func() T{factory} }

// Raw is a protocol 6 server that sends its fields, and can plan and list.
type Raw struct {
	tfprotov6.ProviderServer
	Schemas                tfprotov6.GetProviderSchemaResponse
	Identities             tfprotov6.GetResourceIdentitySchemasResponse
	SchemaErr, IdentityErr error
}

// Server is the factory of r.
func (r *Raw) Server() tfprotov6.ProviderServer { return r }

// GetProviderSchema is part of the protocol.
func (r *Raw) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return &r.Schemas, r.SchemaErr
}

// GetResourceIdentitySchemas is part of the protocol.
func (r *Raw) GetResourceIdentitySchemas(context.Context, *tfprotov6.GetResourceIdentitySchemasRequest) (*tfprotov6.GetResourceIdentitySchemasResponse, error) {
	return &r.Identities, r.IdentityErr
}

// ValidateProviderConfig is part of the protocol.
func (*Raw) ValidateProviderConfig(context.Context, *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error) {
	return &tfprotov6.ValidateProviderConfigResponse{}, nil
}

// ConfigureProvider is part of the protocol.
func (*Raw) ConfigureProvider(context.Context, *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	return &tfprotov6.ConfigureProviderResponse{}, nil
}

// ValidateResourceConfig is part of the protocol.
func (*Raw) ValidateResourceConfig(context.Context, *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	return &tfprotov6.ValidateResourceConfigResponse{}, nil
}

// PlanResourceChange is part of the protocol.
func (*Raw) PlanResourceChange(_ context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	return &tfprotov6.PlanResourceChangeResponse{PlannedState: req.ProposedNewState}, nil
}

// ValidateListResourceConfig is part of the protocol.
func (*Raw) ValidateListResourceConfig(context.Context, *tfprotov6.ValidateListResourceConfigRequest) (*tfprotov6.ValidateListResourceConfigResponse, error) {
	return &tfprotov6.ValidateListResourceConfigResponse{}, nil
}

// ListResource is part of the protocol.
func (*Raw) ListResource(context.Context, *tfprotov6.ListResourceRequest) (*tfprotov6.ListResourceServerStream, error) {
	return &tfprotov6.ListResourceServerStream{Results: tfprotov6.NoListResults}, nil
}
