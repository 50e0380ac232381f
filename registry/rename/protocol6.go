package rename

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfreg/tfreg/internal/library/core"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// server6 puts the new name in each request about an old one.
type server6 struct {
	tfprotov6.ProviderServer
	renames    cached[table]
	versions   cached[map[string]int64]
	identities cached[map[string]*tfprotov6.ResourceIdentitySchema]
}

// table returns the renames. Terraform need not have asked for any list yet.
func (s *server6) table(ctx context.Context) table {
	return s.renames.get(func() (table, bool) {
		// A mux that is asked GetMetadata before it has routed any request takes
		// every type for a duplicate afterwards. So it first gets one to route.
		attempt(func() {
			_, _ = s.ProviderServer.UpgradeResourceState(ctx, &tfprotov6.UpgradeResourceStateRequest{RawState: &tfprotov6.RawState{}})
		})
		if resp, err := s.ProviderServer.GetMetadata(ctx, &tfprotov6.GetMetadataRequest{}); err == nil && resp != nil {
			return s.tableOfMetadata(resp), !s.failed(resp.Diagnostics)
		}
		if resp, err := s.ProviderServer.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{}); err == nil && resp != nil {
			return s.tableOfSchemas(resp), !s.failed(resp.Diagnostics)
		}
		return table{}, false
	})
}

func (*server6) tableOfMetadata(resp *tfprotov6.GetMetadataResponse) table {
	return table{readRenames(kind.Resource, typeNames(resp.Resources)), readRenames(kind.DataSource, typeNames(resp.DataSources))}
}

func (*server6) tableOfSchemas(resp *tfprotov6.GetProviderSchemaResponse) table {
	return table{readRenames(kind.Resource, maps.Keys(resp.ResourceSchemas)), readRenames(kind.DataSource, maps.Keys(resp.DataSourceSchemas))}
}

func (*server6) failed(diagnostics []*tfprotov6.Diagnostic) bool {
	return slices.ContainsFunc(diagnostics, func(d *tfprotov6.Diagnostic) bool {
		return d != nil && d.Severity == tfprotov6.DiagnosticSeverityError
	})
}

// announce keeps a table that was read from an answer, and returns that answer's
// capabilities and diagnostics with what the renames add to them.
func (s *server6) announce(t table, capabilities *tfprotov6.ServerCapabilities, diagnostics []*tfprotov6.Diagnostic) (*tfprotov6.ServerCapabilities, []*tfprotov6.Diagnostic) {
	s.renames.get(func() (table, bool) { return t, !s.failed(diagnostics) })
	if len(t.resources.successors) > 0 {
		var own tfprotov6.ServerCapabilities
		if capabilities != nil {
			own = *capabilities
		}
		own.MoveResourceState = true
		capabilities = &own
	}
	for _, conflict := range slices.Concat(t.resources.conflicts, t.dataSources.conflicts) {
		diagnostics = append(slices.Clip(diagnostics), &tfprotov6.Diagnostic{
			Severity: tfprotov6.DiagnosticSeverityError, Summary: core.Summary, Detail: conflict + "\n\n" + core.Apology,
		})
	}
	return capabilities, diagnostics
}

func (s *server6) GetMetadata(ctx context.Context, req *tfprotov6.GetMetadataRequest) (*tfprotov6.GetMetadataResponse, error) {
	inner, err := s.ProviderServer.GetMetadata(ctx, req)
	if err != nil || inner == nil {
		return inner, err
	}
	resp, t := *inner, s.tableOfMetadata(inner)
	resp.Resources, resp.DataSources = rewriteList(t.resources, resp.Resources), rewriteList(t.dataSources, resp.DataSources)
	resp.ServerCapabilities, resp.Diagnostics = s.announce(t, resp.ServerCapabilities, resp.Diagnostics)
	return &resp, nil
}

func (s *server6) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	inner, err := s.ProviderServer.GetProviderSchema(ctx, req)
	if err != nil || inner == nil {
		return inner, err
	}
	resp, t := *inner, s.tableOfSchemas(inner)
	resp.ResourceSchemas, resp.DataSourceSchemas = s.withAliases(t.resources, resp.ResourceSchemas), s.withAliases(t.dataSources, resp.DataSourceSchemas)
	resp.ServerCapabilities, resp.Diagnostics = s.announce(t, resp.ServerCapabilities, resp.Diagnostics)
	return &resp, nil
}

func (*server6) withAliases(r renames, schemas map[string]*tfprotov6.Schema) map[string]*tfprotov6.Schema {
	return rewriteMap(r, schemas, func(old string, current *tfprotov6.Schema) *tfprotov6.Schema {
		if current == nil || current.Block == nil {
			return current
		}
		schema, block := *current, *current.Block
		block.Deprecated, block.DeprecationMessage = true, r.deprecation(old)
		schema.Block = &block
		return &schema
	})
}

func (s *server6) GetResourceIdentitySchemas(ctx context.Context, req *tfprotov6.GetResourceIdentitySchemasRequest) (*tfprotov6.GetResourceIdentitySchemasResponse, error) {
	inner, err := s.ProviderServer.GetResourceIdentitySchemas(ctx, req)
	if err != nil || inner == nil {
		return inner, err
	}
	resp := *inner
	resp.IdentitySchemas = rewriteMap(s.table(ctx).resources, resp.IdentitySchemas,
		func(_ string, current *tfprotov6.ResourceIdentitySchema) *tfprotov6.ResourceIdentitySchema {
			return current
		})
	return &resp, nil
}

// warn adds the deprecation warning, if name is an old one.
func (*server6) warn(diagnostics []*tfprotov6.Diagnostic, r renames, name string) []*tfprotov6.Diagnostic {
	if r.current(name) == name {
		return diagnostics
	}
	return append(slices.Clip(diagnostics), &tfprotov6.Diagnostic{
		Severity: tfprotov6.DiagnosticSeverityWarning, Summary: "Deprecated Type Name", Detail: r.deprecation(name),
	})
}

func (s *server6) ValidateResourceConfig(ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	renamed, resources := *req, s.table(ctx).resources
	renamed.TypeName = resources.current(req.TypeName)
	resp, err := s.ProviderServer.ValidateResourceConfig(ctx, &renamed)
	if resp != nil {
		resp.Diagnostics = s.warn(resp.Diagnostics, resources, req.TypeName)
	}
	return resp, err
}

func (s *server6) ValidateDataResourceConfig(ctx context.Context, req *tfprotov6.ValidateDataResourceConfigRequest) (*tfprotov6.ValidateDataResourceConfigResponse, error) {
	renamed, dataSources := *req, s.table(ctx).dataSources
	renamed.TypeName = dataSources.current(req.TypeName)
	resp, err := s.ProviderServer.ValidateDataResourceConfig(ctx, &renamed)
	if resp != nil {
		resp.Diagnostics = s.warn(resp.Diagnostics, dataSources, req.TypeName)
	}
	return resp, err
}

func (s *server6) ImportResourceState(ctx context.Context, req *tfprotov6.ImportResourceStateRequest) (*tfprotov6.ImportResourceStateResponse, error) {
	renamed := *req
	renamed.TypeName = s.table(ctx).resources.current(req.TypeName)
	resp, err := s.ProviderServer.ImportResourceState(ctx, &renamed)
	if resp != nil {
		for _, imported := range resp.ImportedResources {
			if imported != nil && imported.TypeName == renamed.TypeName {
				imported.TypeName = req.TypeName
			}
		}
	}
	return resp, err
}

func (s *server6) ReadDataSource(ctx context.Context, req *tfprotov6.ReadDataSourceRequest) (*tfprotov6.ReadDataSourceResponse, error) {
	renamed := *req
	renamed.TypeName = s.table(ctx).dataSources.current(req.TypeName)
	return s.ProviderServer.ReadDataSource(ctx, &renamed)
}

func (s *server6) UpgradeResourceState(ctx context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	renamed := *req
	renamed.TypeName = s.table(ctx).resources.current(req.TypeName)
	return s.ProviderServer.UpgradeResourceState(ctx, &renamed)
}

func (s *server6) UpgradeResourceIdentity(ctx context.Context, req *tfprotov6.UpgradeResourceIdentityRequest) (*tfprotov6.UpgradeResourceIdentityResponse, error) {
	renamed := *req
	renamed.TypeName = s.table(ctx).resources.current(req.TypeName)
	return s.ProviderServer.UpgradeResourceIdentity(ctx, &renamed)
}

func (s *server6) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	renamed := *req
	renamed.TypeName = s.table(ctx).resources.current(req.TypeName)
	return s.ProviderServer.ReadResource(ctx, &renamed)
}

func (s *server6) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	renamed := *req
	renamed.TypeName = s.table(ctx).resources.current(req.TypeName)
	return s.ProviderServer.PlanResourceChange(ctx, &renamed)
}

func (s *server6) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	renamed := *req
	renamed.TypeName = s.table(ctx).resources.current(req.TypeName)
	return s.ProviderServer.ApplyResourceChange(ctx, &renamed)
}

func (s *server6) GenerateResourceConfig(ctx context.Context, req *tfprotov6.GenerateResourceConfigRequest) (*tfprotov6.GenerateResourceConfigResponse, error) {
	renamed := *req
	renamed.TypeName = s.table(ctx).resources.current(req.TypeName)
	return s.ProviderServer.GenerateResourceConfig(ctx, &renamed)
}
