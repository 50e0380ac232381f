package soundness

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-mux/tf6muxserver"

	"github.com/tfreg/tfreg/internal/library/offer"
)

const makeOptional = "make it Optional in every server, and check for a value when the provider is configured"

func checkNamesServedOnce(servers []*offer.Server) {
	first := make(map[offer.Place]*offer.Server)
	for _, s := range servers {
		for _, t := range s.Types {
			if other, taken := first[t.Place()]; taken {
				s.Report(t.Place(), offer.MuxConflict, fmt.Sprintf("both %s and %s serve it", other.Label, s.Label), "remove it from one")
			} else {
				first[t.Place()] = s
			}
		}
	}
}

// checkSchemasAgree compares each server's provider and provider_meta schemas
// with those of the first server that has one.
func checkSchemasAgree(ctx context.Context, servers []*offer.Server) {
	for name, schemaOf := range map[string]func(*offer.Server) *tfprotov6.Schema{
		offer.ConfigSchema: func(s *offer.Server) *tfprotov6.Schema { return s.Config },
		offer.MetaSchema:   func(s *offer.Server) *tfprotov6.Schema { return s.Meta },
	} {
		var first *offer.Server
		for _, s := range servers {
			switch {
			case schemaOf(s) == nil:
			case first == nil:
				first = s
			default:
				root := offer.Place{Schema: name}
				s.Guard(root, "terraform-plugin-mux", func() { compare(ctx, root, first, s, schemaOf(first), schemaOf(s)) })
			}
		}
	}
}

// compare leaves the verdict to the real mux, and then looks for the reasons.
func compare(ctx context.Context, root offer.Place, a, b *offer.Server, ofA, ofB *tfprotov6.Schema) {
	mux, _ := tf6muxserver.NewMuxServer(ctx, schemaServer{schema: ofA}.new, schemaServer{schema: ofB}.new) // It cannot fail.
	resp, _ := mux.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})                           // It fails only if they do.
	if len(resp.Diagnostics) == 0 {
		return
	}

	differences := diff(root, ofA, ofB)
	if len(differences) == 0 {
		b.Report(root, offer.MuxConflict, offer.Condense(a.Label+" and "+b.Label+" differ", resp.Diagnostics[0].Detail), "")
	}
	for _, d := range differences {
		fix := "make them the same"
		if d.requiredness {
			fix += ". In SDKv2, Required with a DefaultFunc turns Optional when its variable is set: if that is the cause, " + makeOptional
		}
		b.Report(d.at, offer.MuxConflict, fmt.Sprintf("%s has %s, but %s has %s", a.Label, d.left, b.Label, d.right), fix)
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

// checkRequiredUntilSet finds provider schemas that agree here, and won't for a
// user who sets an environment variable.
func checkRequiredUntilSet(servers []*offer.Server) {
	for _, s := range servers {
		for _, path := range s.RequiredUntilSet {
			at := offer.Place{Schema: offer.ConfigSchema, Path: path}
			steady := slices.IndexFunc(servers, func(other *offer.Server) bool {
				return other.Config != nil && !slices.Contains(other.RequiredUntilSet, path)
			})
			differs := slices.ContainsFunc(servers, func(other *offer.Server) bool { return other.Reported(at) })
			if steady >= 0 && !differs {
				s.Report(at, offer.MuxConflict,
					fmt.Sprintf("it is Required with a DefaultFunc, so it turns Optional when its variable is set, and then differs from %s", servers[steady].Label),
					makeOptional)
			}
		}
	}
}
