// Code generated from protocol6.go by go test -update. DO NOT EDIT.

package rename

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfreg/tfreg/internal/library/core"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// server5 puts the new name in each request about an old one.
type server5 struct {
	tfprotov5.ProviderServer
	renames    cached[table]
	versions   cached[map[string]int64]
	identities cached[map[string]*tfprotov5.ResourceIdentitySchema]
}

// table returns the renames. Terraform need not have asked for any list yet.
func (s *server5) table(ctx context.Context) table {
	return s.renames.get(func() (table, bool) {
		// A mux that is asked GetMetadata before it has routed any request takes
		// every type for a duplicate afterwards. So it first gets one to route.
		attempt(func() {
			_, _ = s.ProviderServer.UpgradeResourceState(ctx, &tfprotov5.UpgradeResourceStateRequest{RawState: &tfprotov5.RawState{}})
		})
		if resp, err := s.ProviderServer.GetMetadata(ctx, &tfprotov5.GetMetadataRequest{}); err == nil && resp != nil {
			return s.tableOfMetadata(resp), !s.failed(resp.Diagnostics)
		}
		if resp, err := s.ProviderServer.GetProviderSchema(ctx, &tfprotov5.GetProviderSchemaRequest{}); err == nil && resp != nil {
			return s.tableOfSchemas(resp), !s.failed(resp.Diagnostics)
		}
		return table{}, false
	})
}

func (*server5) tableOfMetadata(resp *tfprotov5.GetMetadataResponse) table {
	return table{readRenames(kind.Resource, typeNames(resp.Resources)), readRenames(kind.DataSource, typeNames(resp.DataSources))}
}

func (*server5) tableOfSchemas(resp *tfprotov5.GetProviderSchemaResponse) table {
	return table{readRenames(kind.Resource, maps.Keys(resp.ResourceSchemas)), readRenames(kind.DataSource, maps.Keys(resp.DataSourceSchemas))}
}

func (*server5) failed(diagnostics []*tfprotov5.Diagnostic) bool {
	return slices.ContainsFunc(diagnostics, func(d *tfprotov5.Diagnostic) bool {
		return d != nil && d.Severity == tfprotov5.DiagnosticSeverityError
	})
}

// announce keeps a table that was read from an answer, and returns that answer's
// capabilities and diagnostics with what the renames add to them.
func (s *server5) announce(t table, capabilities *tfprotov5.ServerCapabilities, diagnostics []*tfprotov5.Diagnostic) (*tfprotov5.ServerCapabilities, []*tfprotov5.Diagnostic) {
	s.renames.get(func() (table, bool) { return t, !s.failed(diagnostics) })
	if len(t.resources.successors) > 0 {
		var own tfprotov5.ServerCapabilities
		if capabilities != nil {
			own = *capabilities
		}
		own.MoveResourceState = true
		capabilities = &own
	}
	for _, conflict := range slices.Concat(t.resources.conflicts, t.dataSources.conflicts) {
		diagnostics = append(slices.Clip(diagnostics), &tfprotov5.Diagnostic{
			Severity: tfprotov5.DiagnosticSeverityError, Summary: core.Summary, Detail: conflict + "\n\n" + core.Apology,
		})
	}
	return capabilities, diagnostics
}

func (s *server5) GetMetadata(ctx context.Context, req *tfprotov5.GetMetadataRequest) (*tfprotov5.GetMetadataResponse, error) {
	inner, err := s.ProviderServer.GetMetadata(ctx, req)
	if err != nil || inner == nil {
		return inner, err
	}
	resp, t := *inner, s.tableOfMetadata(inner)
	resp.Resources, resp.DataSources = rewriteList(t.resources, resp.Resources), rewriteList(t.dataSources, resp.DataSources)
	resp.ServerCapabilities, resp.Diagnostics = s.announce(t, resp.ServerCapabilities, resp.Diagnostics)
	return &resp, nil
}

func (s *server5) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	inner, err := s.ProviderServer.GetProviderSchema(ctx, req)
	if err != nil || inner == nil {
		return inner, err
	}
	resp, t := *inner, s.tableOfSchemas(inner)
	resp.ResourceSchemas, resp.DataSourceSchemas = s.withAliases(t.resources, resp.ResourceSchemas), s.withAliases(t.dataSources, resp.DataSourceSchemas)
	resp.ServerCapabilities, resp.Diagnostics = s.announce(t, resp.ServerCapabilities, resp.Diagnostics)
	return &resp, nil
}

func (*server5) withAliases(r renames, schemas map[string]*tfprotov5.Schema) map[string]*tfprotov5.Schema {
	return rewriteMap(r, schemas, func(old string, current *tfprotov5.Schema) *tfprotov5.Schema {
		if current == nil || current.Block == nil {
			return current
		}
		schema, block := *current, *current.Block
		block.Deprecated, block.DeprecationMessage = true, r.deprecation(old)
		schema.Block = &block
		return &schema
	})
}

func (s *server5) GetResourceIdentitySchemas(ctx context.Context, req *tfprotov5.GetResourceIdentitySchemasRequest) (*tfprotov5.GetResourceIdentitySchemasResponse, error) {
	inner, err := s.ProviderServer.GetResourceIdentitySchemas(ctx, req)
	if err != nil || inner == nil {
		return inner, err
	}
	resp := *inner
	resp.IdentitySchemas = rewriteMap(s.table(ctx).resources, resp.IdentitySchemas,
		func(_ string, current *tfprotov5.ResourceIdentitySchema) *tfprotov5.ResourceIdentitySchema {
			return current
		})
	return &resp, nil
}

// warn adds the deprecation warning, if name is an old one.
func (*server5) warn(diagnostics []*tfprotov5.Diagnostic, r renames, name string) []*tfprotov5.Diagnostic {
	if r.current(name) == name {
		return diagnostics
	}
	return append(slices.Clip(diagnostics), &tfprotov5.Diagnostic{
		Severity: tfprotov5.DiagnosticSeverityWarning, Summary: "Deprecated Type Name", Detail: r.deprecation(name),
	})
}

func (s *server5) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	renamed, resources := *req, s.table(ctx).resources
	renamed.TypeName = resources.current(req.TypeName)
	resp, err := s.ProviderServer.ValidateResourceTypeConfig(ctx, &renamed)
	if resp != nil {
		resp.Diagnostics = s.warn(resp.Diagnostics, resources, req.TypeName)
	}
	return resp, err
}

func (s *server5) ValidateDataSourceConfig(ctx context.Context, req *tfprotov5.ValidateDataSourceConfigRequest) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	renamed, dataSources := *req, s.table(ctx).dataSources
	renamed.TypeName = dataSources.current(req.TypeName)
	resp, err := s.ProviderServer.ValidateDataSourceConfig(ctx, &renamed)
	if resp != nil {
		resp.Diagnostics = s.warn(resp.Diagnostics, dataSources, req.TypeName)
	}
	return resp, err
}

func (s *server5) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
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

func (s *server5) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	renamed := *req
	renamed.TypeName = s.table(ctx).dataSources.current(req.TypeName)
	return s.ProviderServer.ReadDataSource(ctx, &renamed)
}

func (s *server5) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	renamed := *req
	renamed.TypeName = s.table(ctx).resources.current(req.TypeName)
	return s.ProviderServer.UpgradeResourceState(ctx, &renamed)
}

func (s *server5) UpgradeResourceIdentity(ctx context.Context, req *tfprotov5.UpgradeResourceIdentityRequest) (*tfprotov5.UpgradeResourceIdentityResponse, error) {
	renamed := *req
	renamed.TypeName = s.table(ctx).resources.current(req.TypeName)
	return s.ProviderServer.UpgradeResourceIdentity(ctx, &renamed)
}

func (s *server5) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	renamed := *req
	renamed.TypeName = s.table(ctx).resources.current(req.TypeName)
	return s.ProviderServer.ReadResource(ctx, &renamed)
}

func (s *server5) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	renamed := *req
	renamed.TypeName = s.table(ctx).resources.current(req.TypeName)
	return s.ProviderServer.PlanResourceChange(ctx, &renamed)
}

func (s *server5) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	renamed := *req
	renamed.TypeName = s.table(ctx).resources.current(req.TypeName)
	return s.ProviderServer.ApplyResourceChange(ctx, &renamed)
}

func (s *server5) GenerateResourceConfig(ctx context.Context, req *tfprotov5.GenerateResourceConfigRequest) (*tfprotov5.GenerateResourceConfigResponse, error) {
	renamed := *req
	renamed.TypeName = s.table(ctx).resources.current(req.TypeName)
	return s.ProviderServer.GenerateResourceConfig(ctx, &renamed)
}
