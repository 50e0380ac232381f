package oracle_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	_ "github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server" // for the protocol's messages
	_ "github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/tfreg/tfreg/internal/library/kind"
)

// An answer is what a running provider tells Terraform.
type answer struct {
	// names are sorted.
	names map[kind.Kind][]string
	// schemas is the provider's object in the JSON that Terraform prints.
	schemas object
	// diagnostics has the text of them all, or the last words of a provider that did not start.
	diagnostics string
}

var schemaCalls = map[int]string{5: "GetSchema", 6: "GetProviderSchema"}

// ask starts a provider, with only env in its environment, and asks for its schemas.
func ask(t *testing.T, program string, env ...string) answer {
	t.Helper()
	p := start(t, program, env...)
	defer p.client.Kill()
	var response, identities object
	_, err := p.client.Client()
	if err == nil {
		response, err = p.call(schemaCalls[p.client.NegotiatedVersion()], nil)
	}
	if err == nil && diagnosticsOf(response) == "" {
		identities, err = p.call("GetResourceIdentitySchemas", nil)
	}
	if err != nil && status.Code(err) != codes.Unimplemented {
		p.client.Kill()
		return answer{diagnostics: err.Error() + "\n" + p.stderr.String()}
	}

	a := answer{names: map[kind.Kind][]string{}, diagnostics: diagnosticsOf(response) + diagnosticsOf(identities)}
	for field := range response {
		switch k := kind.Kind(strings.TrimSuffix(strings.TrimSuffix(field, "s"), "_schema")); {
		case k.Valid():
			a.names[k] = slices.Sorted(maps.Keys(response.object(field)))
		case strings.HasSuffix(field, "_schemas"):
			t.Fatalf("the protocol has a new list, %s", field)
		}
	}
	a.schemas = printed(t, response, identities)
	return a
}

// A process is a provider that was started as Terraform starts one.
type process struct {
	t      *testing.T
	client *plugin.Client
	// stderr may be read once the client is killed.
	stderr *strings.Builder
}

func start(t *testing.T, program string, env ...string) process {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program)
	cmd.Dir, cmd.Env = t.TempDir(), append([]string{"TMPDIR=" + os.TempDir(), "TF_LOG_SDK=off"}, env...)
	p := process{t: t, stderr: &strings.Builder{}}
	p.client = plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig: plugin.HandshakeConfig{
			MagicCookieKey:   "TF_PLUGIN_MAGIC_COOKIE",
			MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
		},
		VersionedPlugins: map[int]plugin.PluginSet{5: {}, 6: {}},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		Cmd:              cmd,
		SkipHostEnv:      true,
		Stderr:           p.stderr,
		Logger:           hclog.NewNullLogger(),
	})
	return p
}

// call makes a call by reflection, because the generated clients are internal to their module.
// The request and the response are in protobuf's JSON form, with the protocol's own field names.
func (p process) call(name string, request object) (object, error) {
	protocol, err := p.client.Client()
	if err != nil {
		return nil, err
	}
	service := fmt.Sprintf("tfplugin%d.Provider", p.client.NegotiatedVersion())
	descriptor, err := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(service + "." + name))
	if err != nil {
		return nil, err
	}
	method := descriptor.(protoreflect.MethodDescriptor)
	in, out := dynamicpb.NewMessage(method.Input()), dynamicpb.NewMessage(method.Output())
	if request != nil {
		text, err := json.Marshal(request)
		must(p.t, err)
		must(p.t, protojson.Unmarshal(text, in))
	}
	if err := protocol.(*plugin.GRPCClient).Conn.Invoke(p.t.Context(), "/"+service+"/"+name, in, out); err != nil {
		return nil, err
	}
	text, err := protojson.MarshalOptions{UseProtoNames: true}.Marshal(out)
	must(p.t, err)
	return parseJSON(p.t, text), nil
}

// diagnosticsOf returns the text of a response's errors.
func diagnosticsOf(response object) (text string) {
	for _, d := range response.objects("diagnostics") {
		if d.text("severity") == "ERROR" {
			text += d.text("summary") + ": " + d.text("detail") + "\n"
		}
	}
	return text
}
