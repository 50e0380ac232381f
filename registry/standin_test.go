package registry_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-mux/tf6muxserver"

	"github.com/tfreg/tfreg/internal/harness/stub"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/mapreg"
	"github.com/tfreg/tfreg/registry"
)

// requests has each call of the protocol that lists types or names one.
var requests = strings.Fields(`
	GetMetadata GetProviderSchema GetResourceIdentitySchemas GetFunctions
	ValidateResourceConfig UpgradeResourceState UpgradeResourceIdentity ReadResource PlanResourceChange
	ApplyResourceChange ImportResourceState MoveResourceState GenerateResourceConfig
	ValidateDataResourceConfig ReadDataSource
	ValidateEphemeralResourceConfig OpenEphemeralResource RenewEphemeralResource CloseEphemeralResource
	ValidateListResourceConfig ListResource
	ValidateActionConfig PlanAction InvokeAction
	CallFunction
	ValidateStateStoreConfig ConfigureStateStore ReadStateBytes GetStates DeleteState LockState UnlockState`)

// send makes one request about the named type to a new server, as Terraform does
// when it has the schema already. It returns all of the answer as JSON.
func send(t *testing.T, p provider.Provider, request, name string) string {
	t.Helper()
	method := reflect.ValueOf(providerserver.NewProtocol6(p)()).MethodByName(request)
	req := reflect.New(method.Type().In(1).Elem())
	for _, field := range []string{"TypeName", "TargetTypeName", "ActionType", "Name"} {
		if f := req.Elem().FieldByName(field); f.IsValid() {
			f.SetString(name)
		}
	}
	resp := method.Call([]reflect.Value{reflect.ValueOf(t.Context()), req})[0].Elem()
	answers := []any{resp.Interface()}
	if stream := resp.Field(0); stream.Kind() == reflect.Func {
		answers = nil
		for item := range stream.Seq() {
			answers = append(answers, item.Interface())
		}
	}
	encoded, err := json.Marshal(answers)
	check(t, nil, err)
	return string(encoded)
}

func TestBadRegistryFailsEveryRequest(t *testing.T) {
	t.Parallel()
	m := everyKind("campus_room")
	m.Actions["campus_bad"] = nil
	p := newCampus(m)
	for _, request := range requests {
		t.Run(request, func(t *testing.T) {
			t.Parallel()
			if got := send(t, p, request, "campus_room"); !strings.Contains(got, `action \"campus_bad\" has a nil factory`) {
				t.Errorf("the answer lacks the problem: %s", got)
			}
		})
	}
}

func TestUnsetRegistryFailsEveryListing(t *testing.T) {
	t.Parallel()
	for _, r := range []*registry.Registry{nil, {}} {
		for _, request := range requests[:4] {
			if got := send(t, &stub.Provider{Registry: r}, request, ""); strings.Count(got, "the registry was never set") != 1 {
				t.Errorf("%s does not give the problem once: %s", request, got)
			}
		}
	}
}

func TestProblemIsGivenOnce(t *testing.T) {
	t.Parallel()
	m := everyKind("campus_room")
	m.Resources["campus_bad"] = nil
	check(t, 1, strings.Count(send(t, newCampus(m), "GetProviderSchema", ""), "has a nil factory"))
}

// The framework stops at Schema, but a bridge or a test may call any method.
func TestEveryMethodOfAStandInFails(t *testing.T) {
	t.Parallel()
	m := everyKind("campus_room")
	m.Actions["campus_bad"] = nil
	p := reflect.ValueOf(newCampus(m))
	ctx := reflect.ValueOf(t.Context())
	for _, info := range kind.All() {
		standIn := p.MethodByName(info.Method()).Call([]reflect.Value{ctx})[0].Index(0).Call(nil)[0].Elem()
		for i := range standIn.NumMethod() {
			name, method := standIn.Type().Method(i).Name, standIn.Method(i)
			resp := reflect.New(method.Type().In(2).Elem())
			method.Call([]reflect.Value{ctx, reflect.Zero(method.Type().In(1)), resp})
			got := fmt.Sprint(resp.Elem())
			if stream, ok := resp.Interface().(*list.ListResultsStream); ok {
				got = fmt.Sprint(slices.Collect(stream.Results))
			}
			if name != "Metadata" && !strings.Contains(got, "has a nil factory") {
				t.Errorf("%s of the %s does not fail: %s", name, info.Noun, got)
			}
		}
	}
}

func TestBadRegistryFailsBehindAMux(t *testing.T) {
	t.Parallel()
	mux, err := tf6muxserver.NewMuxServer(t.Context(),
		providerserver.NewProtocol6(newCampus(everyKind("campus_gate"))),
		providerserver.NewProtocol6(newCampus(mapreg.Map{Resources: mapreg.Resources{"campus_bad": nil}})))
	check(t, nil, err)
	// With no schema asked for, the mux finds its routes through GetMetadata.
	read, err := mux.ReadResource(t.Context(), &tfprotov6.ReadResourceRequest{TypeName: "campus_gate"})
	check(t, nil, err)
	schemas, err := mux.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
	check(t, nil, err)
	for _, diags := range [][]*tfprotov6.Diagnostic{read.Diagnostics, schemas.Diagnostics} {
		check(t, true, len(diags) == 1 && strings.Contains(diags[0].Detail, `resource "campus_bad" has a nil factory`))
	}
}
