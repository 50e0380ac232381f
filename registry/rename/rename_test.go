package rename_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/registry/rename"
	"github.com/tfreg/tfreg/registry/rename/testdata/releases"
)

func check[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func eachLayout(t *testing.T, release releases.Release, test func(*testing.T, tfprotov6.ProviderServer)) {
	for name, layout := range releases.Layouts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, layout(release).AsProtocol6())
		})
	}
}

func TestListsHaveOldNamesAndNoMarkers(t *testing.T) {
	t.Parallel()
	eachLayout(t, releases.Renamed, func(t *testing.T, server tfprotov6.ProviderServer) {
		want := []string{"campus_hall", "campus_room"}
		schemas := must(server.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{}))
		for _, byName := range []map[string]*tfprotov6.Schema{schemas.ResourceSchemas, schemas.DataSourceSchemas} {
			check(t, want, slices.Sorted(maps.Keys(byName)))
			check(t, []bool{true, false}, []bool{byName["campus_hall"].Block.Deprecated, byName["campus_room"].Block.Deprecated})
		}
		identities := must(server.GetResourceIdentitySchemas(t.Context(), &tfprotov6.GetResourceIdentitySchemasRequest{}))
		check(t, want, slices.Sorted(maps.Keys(identities.IdentitySchemas)))

		metadata := must(server.GetMetadata(t.Context(), &tfprotov6.GetMetadataRequest{}))
		check(t, []tfprotov6.ResourceMetadata{{TypeName: "campus_room"}, {TypeName: "campus_hall"}}, metadata.Resources)
		check(t, []tfprotov6.DataSourceMetadata{{TypeName: "campus_room"}, {TypeName: "campus_hall"}}, metadata.DataSources)
		check(t, true, metadata.ServerCapabilities.MoveResourceState)
	})
}

// Terraform asks only one of a provider's processes for the schemas.
func TestOldNameMayBeInTheFirstRequests(t *testing.T) {
	t.Parallel()
	eachLayout(t, releases.Renamed, func(t *testing.T, server tfprotov6.ProviderServer) {
		var requests sync.WaitGroup
		for range 8 {
			requests.Go(func() {
				resp := must(server.UpgradeResourceState(t.Context(), &tfprotov6.UpgradeResourceStateRequest{
					TypeName: "campus_hall", RawState: &tfprotov6.RawState{JSON: []byte(`{"id": "a", "size": 24}`)},
				}))
				if len(resp.Diagnostics) > 0 || resp.UpgradedState == nil {
					t.Errorf("no state, or diagnostics: %+v", resp)
				}
			})
		}
		requests.Wait()
	})
}

// moveOf returns a request to move a current room from its old name.
func moveOf(identity string) *tfprotov5.MoveResourceStateRequest {
	return &tfprotov5.MoveResourceStateRequest{
		SourceTypeName: "campus_hall", TargetTypeName: "campus_room", SourceSchemaVersion: 1,
		SourceState:    &tfprotov5.RawState{JSON: []byte(`{"id": "a", "seats": 24}`)},
		SourceIdentity: &tfprotov5.RawState{JSON: []byte(identity)},
	}
}

func move(t *testing.T, p *schema.Provider, req *tfprotov5.MoveResourceStateRequest) *tfprotov5.MoveResourceStateResponse {
	t.Helper()
	return must(rename.Protocol5(p.GRPCProvider)().MoveResourceState(t.Context(), req))
}

func TestIdentityOfAMove(t *testing.T) {
	t.Parallel()
	upper := func(_ context.Context, fields map[string]any, _ any) (map[string]any, error) {
		return map[string]any{"key": strings.ToUpper(fields["key"].(string))}, nil
	}
	for name, test := range map[string]struct {
		identity string
		version  int64
		upgrader schema.ResourceIdentityUpgradeFunc
		want     string
	}{
		"current":                         {identity: `{"key": "a"}`, want: "a"},
		"older":                           {identity: `{"code": "a"}`, want: "a"},
		"none":                            {},
		"of no version":                   {identity: `{"other": "a"}`, upgrader: upper},
		"the same in either version":      {identity: `{"key": "A"}`, upgrader: upper, want: "A"},
		"different in either version":     {identity: `{"key": "a"}`, upgrader: upper},
		"different, but with its version": {identity: `{"key": "a"}`, upgrader: upper, version: 1, want: "a"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, req := releases.SDKv2(releases.Renamed), moveOf(test.identity)
			req.SourceIdentitySchemaVersion = test.version
			if test.upgrader != nil {
				p.ResourcesMap["campus_room"].Identity.IdentityUpgraders[0].Upgrade = test.upgrader
			}
			resp := move(t, p, req)
			check(t, 0, len(resp.Diagnostics))
			check(t, test.want != "", resp.TargetIdentity != nil)
			if resp.TargetIdentity != nil {
				object := tftypes.Object{AttributeTypes: map[string]tftypes.Type{"key": tftypes.String}}
				check(t, tftypes.NewValue(object, map[string]tftypes.Value{"key": tftypes.NewValue(tftypes.String, test.want)}),
					must(resp.TargetIdentity.IdentityData.Unmarshal(object)))
			}
		})
	}
}

func TestWhichMovesAreAnswered(t *testing.T) {
	t.Parallel()
	type request = tfprotov5.MoveResourceStateRequest
	for name, test := range map[string]struct {
		change  func(*schema.Resource, *request)
		refusal string
	}{
		"back to the old name": {func(_ *schema.Resource, r *request) {
			r.SourceTypeName, r.TargetTypeName = "campus_room", "campus_hall"
		}, ""},
		"from another type":    {func(_ *schema.Resource, r *request) { r.SourceTypeName = "campus_gate" }, "does not support moving"},
		"from a newer release": {func(_ *schema.Resource, r *request) { r.SourceSchemaVersion = 2 }, "has only version 1 of campus_room"},
		"with an upgrader that needs the client": {func(room *schema.Resource, r *request) {
			r.SourceSchemaVersion = 0
			room.StateUpgraders[0].Upgrade = func(_ context.Context, _ map[string]any, client any) (map[string]any, error) {
				return client.(map[string]any), nil
			}
		}, "Apply once with the old name"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, req := releases.SDKv2(releases.Renamed), moveOf("")
			test.change(p.ResourcesMap["campus_room"], req)
			resp, refusal := move(t, p, req), ""
			for _, d := range resp.Diagnostics {
				refusal += d.Detail
			}
			if !strings.Contains(refusal, test.refusal) || (resp.TargetState != nil) != (test.refusal == "") {
				t.Errorf("state %v and refusal %q, want the refusal %q", resp.TargetState, refusal, test.refusal)
			}
		})
	}
}

func TestProviderChangesItsMap(t *testing.T) {
	t.Parallel()
	schemas := func(change func(resources map[string]*schema.Resource)) *tfprotov5.GetProviderSchemaResponse {
		p := releases.SDKv2(releases.Renamed)
		change(p.ResourcesMap)
		return must(rename.Protocol5(p.GRPCProvider)().GetProviderSchema(t.Context(), &tfprotov5.GetProviderSchemaRequest{}))
	}
	leftOut := schemas(func(resources map[string]*schema.Resource) { delete(resources, "campus_room") })
	check(t, 0, len(leftOut.ResourceSchemas)+len(leftOut.Diagnostics))

	both := schemas(func(resources map[string]*schema.Resource) { resources["campus_hall"] = &schema.Resource{} })
	if len(both.Diagnostics) != 1 || !strings.Contains(both.Diagnostics[0].Detail, `"campus_hall" is renamed to "campus_room", but the provider also serves it`) {
		t.Errorf("diagnostics = %+v, want the conflict", both.Diagnostics)
	}
}

func TestIsMarker(t *testing.T) {
	t.Parallel()
	names := slices.Collect(maps.Keys(releases.SDKv2(releases.Retired).ResourcesMap))
	check(t, 2, len(names))
	check(t, []string{"campus_room"}, slices.DeleteFunc(names, rename.IsMarker))
}

func TestOptionalServersAreKept(t *testing.T) {
	t.Parallel()
	type (
		server  = tfprotov6.ProviderServer
		lists   = tfprotov6.ListResourceServer
		actions = tfprotov6.ActionServer
		stores  = tfprotov6.StateStoreServer
	)
	has := func(s server) string {
		_, l := s.(lists)
		_, a := s.(actions)
		_, st := s.(stores)
		return fmt.Sprint(l, a, st)
	}
	type withLists struct {
		server
		lists
	}
	type withActions struct {
		server
		actions
	}
	for _, inner := range []server{
		struct{ server }{}, withLists{}, withActions{},
		struct {
			server
			stores
		}{},
		struct {
			withLists
			actions
		}{},
		struct {
			withLists
			stores
		}{},
		struct {
			withActions
			stores
		}{},
		struct {
			withLists
			actions
			stores
		}{},
	} {
		check(t, has(inner), has(rename.Protocol6(func() server { return inner })()))
	}

	wrapped := rename.Protocol5(releases.SDKv2(releases.Empty).GRPCProvider)()
	_, hasLists := wrapped.(tfprotov5.ListResourceServer)
	_, hasActions := wrapped.(tfprotov5.ActionServer)
	check(t, true, hasLists && hasActions)
}
