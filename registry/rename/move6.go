package rename

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// MoveResourceState answers a move between two names of one type by having that
// type upgrade the state, as it would if the name had never changed.
func (s *server6) MoveResourceState(ctx context.Context, req *tfprotov6.MoveResourceStateRequest) (*tfprotov6.MoveResourceStateResponse, error) {
	renamed, resources := *req, s.table(ctx).resources
	renamed.TargetTypeName = resources.current(req.TargetTypeName)
	if req.SourceTypeName == req.TargetTypeName || !resources.connects(req.SourceTypeName, req.TargetTypeName) || req.SourceState == nil {
		return s.ProviderServer.MoveResourceState(ctx, &renamed)
	}
	refuse := func(format string, args ...any) (*tfprotov6.MoveResourceStateResponse, error) {
		return &tfprotov6.MoveResourceStateResponse{Diagnostics: []*tfprotov6.Diagnostic{{
			Severity: tfprotov6.DiagnosticSeverityError, Summary: "Unable to Move Resource State", Detail: fmt.Sprintf(format, args...),
		}}}, nil
	}

	// Terraform checks this only when the type stays the same, and SDKv2 would
	// drop the attributes that it does not know.
	if req.SourceSchemaVersion > 0 {
		if version, known := s.schemaVersions(ctx)[renamed.TargetTypeName]; known && req.SourceSchemaVersion > version {
			return refuse("The state of %s has schema version %d, but this release of the provider has only version %d of %s. Use a newer release.",
				req.SourceTypeName, req.SourceSchemaVersion, version, req.TargetTypeName)
		}
	}

	var upgraded *tfprotov6.UpgradeResourceStateResponse
	var err error
	if panicked := attempt(func() {
		upgraded, err = s.ProviderServer.UpgradeResourceState(ctx, &tfprotov6.UpgradeResourceStateRequest{
			TypeName: renamed.TargetTypeName, Version: req.SourceSchemaVersion, RawState: req.SourceState,
		})
	}); panicked != nil {
		return refuse("Upgrading the state of %s from schema version %d panicked: %v\n\n"+
			"Terraform moves state before it configures the provider, so an upgrade that needs the provider's client cannot be part of a move. "+
			"Apply once with the old name, in a release that serves it, and then add the moved block.",
			req.SourceTypeName, req.SourceSchemaVersion, panicked)
	}
	if err != nil || upgraded == nil {
		return nil, err
	}

	resp := &tfprotov6.MoveResourceStateResponse{Diagnostics: upgraded.Diagnostics}
	if !s.failed(resp.Diagnostics) {
		resp.TargetState, resp.TargetPrivate, resp.TargetIdentity = upgraded.UpgradedState, req.SourcePrivate, s.moveIdentity(ctx, &renamed)
	}
	return resp, nil
}

func (s *server6) schemaVersions(ctx context.Context) map[string]int64 {
	return s.versions.get(func() (map[string]int64, bool) {
		resp, err := s.ProviderServer.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})
		if err != nil || resp == nil {
			return nil, false
		}
		versions := make(map[string]int64)
		for name, schema := range resp.ResourceSchemas {
			if schema != nil {
				versions[name] = schema.Version
			}
		}
		return versions, true
	})
}

func (s *server6) identitySchemas(ctx context.Context) map[string]*tfprotov6.ResourceIdentitySchema {
	return s.identities.get(func() (map[string]*tfprotov6.ResourceIdentitySchema, bool) {
		resp, err := s.ProviderServer.GetResourceIdentitySchemas(ctx, &tfprotov6.GetResourceIdentitySchemasRequest{})
		if err != nil || resp == nil {
			return nil, false
		}
		return resp.IdentitySchemas, true
	})
}

// moveIdentity returns the source's identity in the target's current schema.
//
// Terraform leaves the identity's version out of the request, so 0 may mean any.
// The identity is then read as each version in turn. If that gives no complete
// identity, or two that differ, the result is nil: the next refresh fills in a
// missing identity, but fails on a wrong one.
func (s *server6) moveIdentity(ctx context.Context, req *tfprotov6.MoveResourceStateRequest) *tfprotov6.ResourceIdentityData {
	if req.SourceIdentity == nil || len(req.SourceIdentity.JSON) == 0 {
		return nil
	}
	schema := s.identitySchemas(ctx)[req.TargetTypeName]
	if schema == nil {
		return nil
	}
	first, last := req.SourceIdentitySchemaVersion, req.SourceIdentitySchemaVersion
	if first == 0 {
		last = schema.Version
	}

	var found *tftypes.Value
	for version := first; version <= last; version++ {
		identity, ok := s.readIdentity(ctx, req, schema, version)
		switch {
		case !ok, first != last && !s.isComplete(identity, schema):
		case found != nil && !found.Equal(identity):
			return nil
		default:
			found = &identity
		}
	}
	if found == nil {
		return nil
	}
	data, err := tfprotov6.NewDynamicValue(schema.ValueType(), *found)
	if err != nil {
		return nil
	}
	return &tfprotov6.ResourceIdentityData{IdentityData: &data}
}

// readIdentity returns what the source's identity becomes if it has that version.
// An upgrader may fail in any way on an identity of another version.
func (s *server6) readIdentity(ctx context.Context, req *tfprotov6.MoveResourceStateRequest, schema *tfprotov6.ResourceIdentitySchema, version int64) (identity tftypes.Value, ok bool) {
	if version == schema.Version { // The framework refuses to upgrade this one.
		identity, err := req.SourceIdentity.Unmarshal(schema.ValueType())
		return identity, err == nil
	}
	attempt(func() {
		resp, err := s.ProviderServer.UpgradeResourceIdentity(ctx, &tfprotov6.UpgradeResourceIdentityRequest{
			TypeName: req.TargetTypeName, Version: version, RawIdentity: req.SourceIdentity,
		})
		if err == nil && !s.failed(resp.Diagnostics) && resp.UpgradedIdentity != nil {
			identity, err = resp.UpgradedIdentity.IdentityData.Unmarshal(schema.ValueType())
			ok = err == nil
		}
	})
	return identity, ok
}

// isComplete reports whether identity has every attribute that an import requires.
func (*server6) isComplete(identity tftypes.Value, schema *tfprotov6.ResourceIdentitySchema) bool {
	var values map[string]tftypes.Value
	if identity.IsNull() || identity.As(&values) != nil {
		return false
	}
	for _, attribute := range schema.IdentityAttributes {
		if attribute.RequiredForImport && values[attribute.Name].IsNull() {
			return false
		}
	}
	return true
}
