package registrytest_test

import (
	"context"
	_ "embed"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/mapreg"
	"github.com/tfreg/tfreg/registry"
	"github.com/tfreg/tfreg/registry/registrytest"
	"github.com/tfreg/tfreg/registry/registrytest/sdkv2test"
	"github.com/tfreg/tfreg/registry/registrytest/testdata/faulty"
)

func newRoom() resource.Resource { return faulty.Resource{Name: "faulty_room"} }

func newGate() resource.Resource {
	return faulty.NewResource("faulty_gate", faulty.Attributes{"code": schema.StringAttribute{}}, nil)()
}

var gateProblem = faulty.Problem{Cause: "schema", At: "resource faulty_gate code", Says: "none of"}

// recorder is a test that keeps its errors to itself.
type recorder struct {
	testing.TB
	errors []string
}

func (r *recorder) Error(args ...any) { r.errors = append(r.errors, fmt.Sprint(args...)) }

//go:embed check_test.go
var source string

// quoteLines replaces each position in this file with the start of that line.
func quoteLines(text string) string {
	position := regexp.MustCompile(` at .*check_test\.go:(\d+)`)
	return position.ReplaceAllStringFunc(text, func(match string) string {
		line, _ := strconv.Atoi(position.FindStringSubmatch(match)[1])
		start, _, _ := strings.Cut(strings.Split(source, "\n")[line-1], "(")
		return " at {" + strings.TrimSpace(start) + "}"
	})
}

func TestCheck(t *testing.T) {
	t.Parallel()
	p := new(faulty.Registered)
	p.Registry = mapreg.New(p, mapreg.Map{Resources: mapreg.Resources{"faulty_room": newRoom, "faulty_gate": newGate}})
	legacy := &sdk.Provider{ResourcesMap: map[string]*sdk.Resource{"faulty_room": {}}}

	for name, test := range map[string]struct {
		servers []registrytest.Server
		want    []string
	}{
		"sound": {servers: []registrytest.Server{registrytest.Framework6(faulty.Serving(newRoom))}},
		"one server": {
			[]registrytest.Server{registrytest.Framework6(p)},
			[]string{`1 problem:
provider "faulty", resource "faulty_gate", attribute "code": none of Required, Optional and Computed is set
	fix: set one, or Optional with Computed
	registered at {p.Registry = mapreg.New}
	factory defined at {func newGate}`},
		},
		"muxed": {
			[]registrytest.Server{registrytest.Framework5(p), sdkv2test.Server(legacy)},
			[]string{`2 problems:
provider "faulty", server 1 (framework *faulty.Registered), resource "faulty_gate", attribute "code": none of Required, Optional and Computed is set
	fix: set one, or Optional with Computed
	registered at {p.Registry = mapreg.New}
	factory defined at {func newGate}
provider "faulty", server 2 (SDKv2), resource "faulty_room": both server 1 (framework *faulty.Registered) and server 2 (SDKv2) serve it
	fix: remove it from one
	registered at {p.Registry = mapreg.New}
	factory defined at {func newRoom}`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := &recorder{TB: t}
			registrytest.Check(r, test.servers[0], test.servers[1:]...)
			for i, text := range r.errors {
				r.errors[i] = quoteLines(text)
			}
			if diff := cmp.Diff(test.want, r.errors); diff != "" {
				t.Errorf("errors (-want +got):\n%s", diff)
			}
		})
	}
}

// forwarding holds its registry without embedding it.
type forwarding struct {
	faulty.Base
	types *registry.Registry
}

func newForwarding(m mapreg.Map) forwarding {
	return forwarding{types: mapreg.New(forwarding{}, m)}
}

func (p forwarding) Resources(ctx context.Context) []func() resource.Resource {
	return p.types.Resources(ctx)
}

func (forwarding) DataSources(context.Context) []func() datasource.DataSource { return nil }

func TestServers(t *testing.T) {
	t.Parallel()
	bad := newForwarding(mapreg.Map{Resources: mapreg.Resources{"faulty_gate": newGate, "faulty_nil": nil}})
	good := newForwarding(mapreg.Map{Resources: mapreg.Resources{"faulty_room": newRoom}})
	nested := faulty.Serving(faulty.NewResource("faulty_x", faulty.Attributes{"n": schema.SetNestedAttribute{Optional: true}}, nil))

	for name, test := range map[string]struct {
		server registrytest.Server
		want   []faulty.Problem
	}{
		"nil framework provider": {registrytest.Framework6(nil), []faulty.Problem{{Cause: "server", Says: "the provider is nil"}}},
		"nil SDKv2 provider":     {sdkv2test.Server(nil), []faulty.Problem{{Cause: "server", Says: "the provider is nil"}}},
		"nil factory":            {registrytest.Protocol5(nil), []faulty.Problem{{Cause: "panic", Says: "the server's factory panicked"}}},
		"a bad registry out of sight is reported once": {
			registrytest.Framework6(bad),
			[]faulty.Problem{{Cause: "server", Says: "\"faulty_nil\" has a nil factory\n  registered at "}},
		},
		"WithRegistry": {
			registrytest.Framework6(bad).WithRegistry(bad.types),
			[]faulty.Problem{gateProblem, {Cause: "registration", At: "resource faulty_nil", Says: "nil factory"}},
		},
		"WithRegistry on a finished server": {
			registrytest.Protocol6(providerserver.NewProtocol6(faulty.Plain{})).WithRegistry(good.types),
			[]faulty.Problem{{Cause: "not-served", At: "resource faulty_room"}},
		},
		"Downgraded": {
			registrytest.Protocol6(providerserver.NewProtocol6(nested)).Downgraded(),
			[]faulty.Problem{{Cause: "protocol-5", At: "resource faulty_x n"}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wantProblems(t, verify(t, test.server), test.want...)
		})
	}
}

// If taking a provider apart finds nothing, its refusal still stands.
func TestUnexplainedRefusal(t *testing.T) {
	t.Parallel()
	first := true
	p := faulty.Serving(faulty.Resource{Name: "faulty_x", Define: func(resp *resource.SchemaResponse) {
		if first {
			resp.Diagnostics.AddError("Not Ready", "")
		}
		first = false
	}}.New)
	wantProblems(t, verify(t, registrytest.Framework6(p)), faulty.Problem{Cause: "server", Says: "Not Ready"})
}

// A provider that is taken apart must yield the provider schema that the
// framework would have sent, or a mux would be blamed for differences it lacks.
func TestTakenApartSchemaIsTheFrameworks(t *testing.T) {
	t.Parallel()
	attributes := map[string]providerschema.Attribute{
		"plain":    providerschema.StringAttribute{Required: true, Sensitive: true, Description: "a"},
		"markdown": providerschema.MapAttribute{Optional: true, ElementType: types.BoolType, Description: "a", MarkdownDescription: "b", DeprecationMessage: "c"},
	}
	object := providerschema.NestedAttributeObject{Attributes: attributes}
	block := providerschema.NestedBlockObject{Attributes: attributes}
	base := faulty.Base{Config: providerschema.Schema{
		Description: "a", DeprecationMessage: "b",
		Attributes: map[string]providerschema.Attribute{
			"one":  providerschema.SingleNestedAttribute{Optional: true, Attributes: attributes},
			"list": providerschema.ListNestedAttribute{Optional: true, NestedObject: object},
			"set":  providerschema.SetNestedAttribute{Optional: true, NestedObject: object},
			"map":  providerschema.MapNestedAttribute{Optional: true, NestedObject: object},
		},
		Blocks: map[string]providerschema.Block{
			"one_block":  providerschema.SingleNestedBlock{Blocks: map[string]providerschema.Block{"empty": providerschema.ListNestedBlock{}}},
			"list_block": providerschema.ListNestedBlock{NestedObject: block, MarkdownDescription: "a"},
			"set_block":  providerschema.SetNestedBlock{NestedObject: block, DeprecationMessage: "a"},
		},
	}}
	broken := faulty.Serving(newGate)
	broken.Base = base
	wantProblems(t, verify(t, registrytest.Framework6(faulty.Plain{Base: base}), registrytest.Framework6(broken)), gateProblem)
}

func TestProviderNameIsThePrefixOfMostTypes(t *testing.T) {
	t.Parallel()
	for want, resources := range map[string]map[string]*tfprotov6.Schema{
		"campus": {"aaa_room": nil, "campus_room": nil, "campus_gate": nil},
		"":       {"web_page": nil, "dns_zone": nil},
	} {
		server := &faulty.Raw{Schemas: tfprotov6.GetProviderSchemaResponse{
			ResourceSchemas: resources,
			Functions:       map[string]*tfprotov6.Function{"get_a": nil, "get_b": nil, "get_c": nil},
		}}
		if got := verify(t, registrytest.Protocol6(server.Server))[0].Provider; got != want {
			t.Errorf("Provider = %q, want %q", got, want)
		}
	}
}
