package replica

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/action"
	actionschema "github.com/hashicorp/terraform-plugin-framework/action/schema"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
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
	statestoreschema "github.com/hashicorp/terraform-plugin-framework/statestore/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfreg/tfreg/internal/library/kind"
)

// Framework is what a framework type answers.
type Framework struct {
	// Schema is that of any kind but a function. A resource's attributes and blocks
	// have all the fields of the other kinds', and implement their interfaces too.
	Schema   schema.Schema
	Identity *identityschema.Schema
	Function function.Definition
	// HasRawSchemas says that a list resource can be served without its resource.
	HasRawSchemas bool
}

// frameworkProvider serves a replica. Like the types below, it embeds a nil
// interface for the methods that reading schemas never calls.
type frameworkProvider struct {
	provider.Provider
	*Server
	// acceptsLoneLists lets a list resource through whose resource is not in the server.
	acceptsLoneLists bool
}

func (p frameworkProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = p.Name
}

func (p frameworkProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	if p.Config != nil {
		s := p.Config.Framework.Schema
		resp.Schema = providerschema.Schema{
			Attributes: as[providerschema.Attribute](s.Attributes), Blocks: as[providerschema.Block](s.Blocks),
			Description: s.Description, MarkdownDescription: s.MarkdownDescription, DeprecationMessage: s.DeprecationMessage,
		}
	}
}

func (p frameworkProvider) MetaSchema(_ context.Context, _ provider.MetaSchemaRequest, resp *provider.MetaSchemaResponse) {
	if p.Meta != nil {
		resp.Schema = metaschema.Schema{Attributes: as[metaschema.Attribute](p.Meta.Framework.Schema.Attributes)}
	}
}

func (p frameworkProvider) Resources(context.Context) []func() resource.Resource {
	return factories(p, kind.Resource, func(t *Type) resource.Resource {
		if t.Framework.Identity != nil {
			return identifiedResource{managedResource{t: t}}
		}
		return managedResource{t: t}
	})
}

func (p frameworkProvider) DataSources(context.Context) []func() datasource.DataSource {
	return factories(p, kind.DataSource, func(t *Type) datasource.DataSource { return dataSource{t: t} })
}

func (p frameworkProvider) EphemeralResources(context.Context) []func() ephemeral.EphemeralResource {
	return factories(p, kind.EphemeralResource, func(t *Type) ephemeral.EphemeralResource { return ephemeralResource{t: t} })
}

func (p frameworkProvider) ListResources(context.Context) []func() list.ListResource {
	return factories(p, kind.ListResource, func(t *Type) list.ListResource {
		if t.Framework.HasRawSchemas || p.acceptsLoneLists {
			return loneListResource{listResource{t: t}}
		}
		return listResource{t: t}
	})
}

func (p frameworkProvider) Actions(context.Context) []func() action.Action {
	return factories(p, kind.Action, func(t *Type) action.Action { return providerAction{t: t} })
}

func (p frameworkProvider) Functions(context.Context) []func() function.Function {
	return factories(p, kind.Function, func(t *Type) function.Function { return providerFunction{t: t} })
}

func (p frameworkProvider) StateStores(context.Context) []func() statestore.StateStore {
	return factories(p, kind.StateStore, func(t *Type) statestore.StateStore { return stateStore{t: t} })
}

func factories[T any](p frameworkProvider, k kind.Kind, instance func(*Type) T) (all []func() T) {
	for _, t := range p.Types {
		if t.Kind == k {
			all = append(all, func() T { return instance(t) })
		}
	}
	return all
}

// as converts a resource's attributes or blocks to another kind's. A nil stays nil.
func as[To, From any](from map[string]From) map[string]To {
	to := make(map[string]To, len(from))
	for name, value := range from {
		to[name], _ = any(value).(To)
	}
	return to
}

type managedResource struct {
	resource.Resource
	t *Type
}

func (r managedResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = r.t.Name
}

func (r managedResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.t.Framework.Schema
}

type identifiedResource struct{ managedResource }

func (r identifiedResource) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema = *r.t.Framework.Identity
}

type dataSource struct {
	datasource.DataSource
	t *Type
}

func (d dataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = d.t.Name
}

func (d dataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	s := d.t.Framework.Schema
	resp.Schema = datasourceschema.Schema{
		Attributes: as[datasourceschema.Attribute](s.Attributes), Blocks: as[datasourceschema.Block](s.Blocks),
		Description: s.Description, MarkdownDescription: s.MarkdownDescription, DeprecationMessage: s.DeprecationMessage,
	}
}

type ephemeralResource struct {
	ephemeral.EphemeralResource
	t *Type
}

func (e ephemeralResource) Metadata(_ context.Context, _ ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = e.t.Name
}

func (e ephemeralResource) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) {
	s := e.t.Framework.Schema
	resp.Schema = ephemeralschema.Schema{
		Attributes: as[ephemeralschema.Attribute](s.Attributes), Blocks: as[ephemeralschema.Block](s.Blocks),
		Description: s.Description, MarkdownDescription: s.MarkdownDescription, DeprecationMessage: s.DeprecationMessage,
	}
}

type listResource struct {
	list.ListResource
	t *Type
}

func (l listResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = l.t.Name
}

func (l listResource) ListResourceConfigSchema(_ context.Context, _ list.ListResourceSchemaRequest, resp *list.ListResourceSchemaResponse) {
	s := l.t.Framework.Schema
	resp.Schema = listschema.Schema{
		Attributes: as[listschema.Attribute](s.Attributes), Blocks: as[listschema.Block](s.Blocks),
		Description: s.Description, MarkdownDescription: s.MarkdownDescription, DeprecationMessage: s.DeprecationMessage,
	}
}

type loneListResource struct{ listResource }

func (loneListResource) RawV6Schemas(_ context.Context, _ list.RawV6SchemaRequest, resp *list.RawV6SchemaResponse) {
	resp.ProtoV6Schema, resp.ProtoV6IdentitySchema = &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{}}, &tfprotov6.ResourceIdentitySchema{}
}

type providerAction struct {
	action.Action
	t *Type
}

func (a providerAction) Metadata(_ context.Context, _ action.MetadataRequest, resp *action.MetadataResponse) {
	resp.TypeName = a.t.Name
}

func (a providerAction) Schema(_ context.Context, _ action.SchemaRequest, resp *action.SchemaResponse) {
	s := a.t.Framework.Schema
	resp.Schema = actionschema.Schema{
		Attributes: as[actionschema.Attribute](s.Attributes), Blocks: as[actionschema.Block](s.Blocks),
		Description: s.Description, MarkdownDescription: s.MarkdownDescription, DeprecationMessage: s.DeprecationMessage,
	}
}

type providerFunction struct {
	function.Function
	t *Type
}

func (f providerFunction) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = f.t.Name
}

func (f providerFunction) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition = f.t.Framework.Function
}

type stateStore struct {
	statestore.StateStore
	t *Type
}

func (st stateStore) Metadata(_ context.Context, _ statestore.MetadataRequest, resp *statestore.MetadataResponse) {
	resp.TypeName = st.t.Name
}

func (st stateStore) Schema(_ context.Context, _ statestore.SchemaRequest, resp *statestore.SchemaResponse) {
	s := st.t.Framework.Schema
	resp.Schema = statestoreschema.Schema{
		Attributes: as[statestoreschema.Attribute](s.Attributes), Version: s.Version,
		Description: s.Description, MarkdownDescription: s.MarkdownDescription, DeprecationMessage: s.DeprecationMessage,
	}
}
