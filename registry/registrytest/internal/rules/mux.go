package rules

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-mux/tf6muxserver"

	"github.com/tfreg/tfreg/registry/registrytest/internal/served"
)

const fickleFix = "make it Optional in every server, and check for a value when the provider is configured"

func checkNamesServedOnce(servers []*served.Server) {
	first := make(map[served.Place]*served.Server)
	for _, s := range servers {
		for _, t := range s.Types {
			if other, taken := first[t.Place()]; taken {
				s.Report(t.Place(), served.MuxConflict, fmt.Sprintf("both %s and %s serve it", other.Label, s.Label), "remove it from one")
			} else {
				first[t.Place()] = s
			}
		}
	}
}

// checkSchemasAgree compares each server's provider and provider_meta schemas
// with those of the first server that has one.
func checkSchemasAgree(ctx context.Context, servers []*served.Server) {
	for name, schemaOf := range map[string]func(*served.Server) *tfprotov6.Schema{
		served.ConfigSchema: func(s *served.Server) *tfprotov6.Schema { return s.Config },
		served.MetaSchema:   func(s *served.Server) *tfprotov6.Schema { return s.Meta },
	} {
		var first *served.Server
		for _, s := range servers {
			switch {
			case schemaOf(s) == nil:
			case first == nil:
				first = s
			default:
				root := served.Place{Schema: name}
				s.Guard(root, "terraform-plugin-mux", func() { compare(ctx, root, first, s, schemaOf(first), schemaOf(s)) })
			}
		}
	}
}

// compare leaves the verdict to the real mux, and then looks for the reasons.
func compare(ctx context.Context, root served.Place, a, b *served.Server, ofA, ofB *tfprotov6.Schema) {
	mux, _ := tf6muxserver.NewMuxServer(ctx, schemaServer{schema: ofA}.new, schemaServer{schema: ofB}.new) // It cannot fail.
	resp, _ := mux.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})                           // It fails only if they do.
	if len(resp.Diagnostics) == 0 {
		return
	}

	differences := diff(root, ofA, ofB)
	if len(differences) == 0 {
		b.Report(root, served.MuxConflict, served.Condense(a.Label+" and "+b.Label+" differ", resp.Diagnostics[0].Detail), "")
	}
	for _, d := range differences {
		fix := "make them the same"
		if d.requiredness {
			fix += ". In SDKv2, Required with a DefaultFunc turns Optional when its variable is set: if that is the cause, " + fickleFix
		}
		b.Report(d.at, served.MuxConflict, fmt.Sprintf("%s has %s, but %s has %s", a.Label, d.left, b.Label, d.right), fix)
	}
}

// A schemaServer offers a provider schema and nothing else.
type schemaServer struct {
	tfprotov6.ProviderServer
	schema *tfprotov6.Schema
}

func (s schemaServer) new() tfprotov6.ProviderServer { return s }

func (s schemaServer) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return &tfprotov6.GetProviderSchemaResponse{Provider: s.schema}, nil
}

// checkFickleAttributes finds provider schemas that agree here, and won't for a
// user who sets an environment variable.
func checkFickleAttributes(servers []*served.Server) {
	for _, s := range servers {
		for _, path := range s.Fickle {
			at := served.Place{Schema: served.ConfigSchema, Path: path}
			steady := slices.IndexFunc(servers, func(other *served.Server) bool {
				return other.Config != nil && !slices.Contains(other.Fickle, path)
			})
			differs := slices.ContainsFunc(servers, func(other *served.Server) bool { return other.Reported(at) })
			if steady >= 0 && !differs {
				s.Report(at, served.MuxConflict,
					fmt.Sprintf("it is Required with a DefaultFunc, so it turns Optional when its variable is set, and then differs from %s", servers[steady].Label),
					fickleFix)
			}
		}
	}
}
