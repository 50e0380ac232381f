package offer

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/tfreg/tfreg/internal/library/kind"
)

// Upgrade presents a protocol 5 server in the terms of protocol 6.
func Upgrade(ctx context.Context, server tfprotov5.ProviderServer) tfprotov6.ProviderServer {
	upgraded, _ := tf5to6server.UpgradeServer(ctx, func() tfprotov5.ProviderServer { return server }) // It cannot fail.
	return upgraded
}

// Ask makes the two calls with which Terraform loads a provider, and records the
// answers. It reports whether both succeeded.
func (s *Server) Ask(ctx context.Context, server tfprotov6.ProviderServer) bool {
	s.Partial = true
	s.Guard(Place{}, "GetProviderSchema", func() { s.askSchemas(ctx, server) })
	s.Guard(Place{}, "GetResourceIdentitySchemas", func() { s.askIdentities(ctx, server) })
	return len(s.Faults) == 0
}

func (s *Server) askSchemas(ctx context.Context, server tfprotov6.ProviderServer) {
	resp, err := server.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})
	if err != nil {
		s.Report(Place{}, ServerError, "GetProviderSchema failed: "+err.Error(), "")
		return
	}
	resp = orEmpty(resp)
	s.Partial = s.reportErrors(resp.Diagnostics)
	s.Config, s.Meta = resp.Provider, resp.ProviderMeta

	// A server that reports an error leaves out what it could not build. From
	// any other, nil reaches Terraform as an empty message.
	schemas := map[kind.Kind]map[string]*tfprotov6.Schema{
		kind.Resource:          resp.ResourceSchemas,
		kind.DataSource:        resp.DataSourceSchemas,
		kind.EphemeralResource: resp.EphemeralResourceSchemas,
		kind.ListResource:      resp.ListResourceSchemas,
		kind.StateStore:        resp.StateStoreSchemas,
		kind.Action:            {},
	}
	for name, action := range resp.ActionSchemas {
		schemas[kind.Action][name] = orEmpty(action).Schema
	}
	for k, named := range schemas {
		for name, schema := range named {
			if !s.Partial {
				schema = orEmpty(schema)
			}
			s.Types = append(s.Types, Type{Kind: k, Name: name, Schema: schema})
		}
	}
	for name, function := range resp.Functions {
		s.Types = append(s.Types, Type{Kind: kind.Function, Name: name, Function: orEmpty(function)})
	}
}

func orEmpty[T any](message *T) *T {
	if message == nil {
		return new(T)
	}
	return message
}

func (s *Server) askIdentities(ctx context.Context, server tfprotov6.ProviderServer) {
	resp, err := server.GetResourceIdentitySchemas(ctx, &tfprotov6.GetResourceIdentitySchemasRequest{})
	if err != nil {
		if status.Code(err) != codes.Unimplemented { // Terraform allows that of older servers.
			s.Report(Place{}, ServerError, "GetResourceIdentitySchemas failed: "+err.Error(), "")
		}
		return
	}
	resp = orEmpty(resp)
	s.reportErrors(resp.Diagnostics)
	for i, t := range s.Types {
		if t.Kind == kind.Resource {
			s.Types[i].Identity = resp.IdentitySchemas[t.Name]
		}
	}
}

// reportErrors records the errors among diagnostics, and reports whether there were any.
func (s *Server) reportErrors(diagnostics []*tfprotov6.Diagnostic) (found bool) {
	for _, d := range diagnostics {
		if d != nil && d.Severity == tfprotov6.DiagnosticSeverityError {
			s.Report(Place{}, ServerError, Condense(d.Summary, d.Detail), "")
			found = true
		}
	}
	return found
}

// AskInternalValidate finds the faults of an SDKv2 provider somewhere behind
// server. SDKv2 runs its InternalValidate when it validates the provider's
// configuration, so this sends one in which nothing is known yet. Anything else
// that comes of it is about that made-up configuration, and is dropped.
func (s *Server) AskInternalValidate(ctx context.Context, server tfprotov6.ProviderServer) {
	var diagnostics []*tfprotov6.Diagnostic
	Try(func() {
		object := s.Config.ValueType().(tftypes.Object)
		unknowns := make(map[string]tftypes.Value)
		for name, typ := range object.AttributeTypes {
			unknowns[name] = tftypes.NewValue(typ, tftypes.UnknownValue)
		}
		config, err := tfprotov6.NewDynamicValue(object, tftypes.NewValue(object, unknowns))
		if err != nil {
			return
		}
		if resp, _ := server.ValidateProviderConfig(ctx, &tfprotov6.ValidateProviderConfigRequest{Config: &config}); resp != nil {
			diagnostics = resp.Diagnostics
		}
	})
	for _, d := range diagnostics {
		if d != nil && d.Summary == "InternalValidate" {
			_, faults, _ := strings.Cut(d.Detail, "\n\n") // After an apology to the provider's users.
			for fault := range strings.Lines(faults) {
				s.Report(Place{}, SDKv2Check, strings.TrimSpace(fault), "")
			}
		}
	}
}
