package oracle_test

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	_ "github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server" // for the protocol's messages
	_ "github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/tfreg/tfreg/internal/library/kind"
)

// An answer is what a running provider tells Terraform.
type answer struct {
	// names are sorted.
	names map[kind.Kind][]string
	// diagnostics has the text of them all, or the last words of a provider that did not start.
	diagnostics string
}

var schemaCalls = map[int]protoreflect.FullName{5: "tfplugin5.Provider.GetSchema", 6: "tfplugin6.Provider.GetProviderSchema"}

// ask starts a provider as Terraform does, with only env in its environment, and asks for its schemas.
func ask(t *testing.T, program string, env ...string) answer {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program)
	cmd.Dir, cmd.Env = t.TempDir(), append([]string{"TMPDIR=" + os.TempDir(), "TF_LOG_SDK=off"}, env...)
	var stderr strings.Builder
	client := plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig: plugin.HandshakeConfig{
			MagicCookieKey:   "TF_PLUGIN_MAGIC_COOKIE",
			MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
		},
		VersionedPlugins: map[int]plugin.PluginSet{5: {}, 6: {}},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		Cmd:              cmd,
		SkipHostEnv:      true,
		Stderr:           &stderr,
		Logger:           hclog.NewNullLogger(),
	})
	response, err := schemas(t.Context(), client)
	client.Kill()
	if err != nil {
		return answer{diagnostics: err.Error() + "\n" + stderr.String()}
	}

	a := answer{names: map[kind.Kind][]string{}}
	for field, value := range response.Range {
		k := kind.Kind(strings.TrimSuffix(strings.TrimSuffix(string(field.Name()), "s"), "_schema"))
		switch {
		case field.IsMap() && !k.Valid():
			t.Fatalf("the protocol has a new list, %s", field.Name())
		case field.IsMap():
			for name := range value.Map().Range {
				a.names[k] = append(a.names[k], name.String())
			}
			slices.Sort(a.names[k])
		case field.Name() == "diagnostics":
			for i := range value.List().Len() {
				d := value.List().Get(i).Message()
				a.diagnostics += d.Get(d.Descriptor().Fields().ByName("detail")).String() + "\n"
			}
		}
	}
	return a
}

// schemas makes the call by reflection, because the generated clients are internal to their module.
func schemas(ctx context.Context, client *plugin.Client) (protoreflect.Message, error) {
	protocol, err := client.Client()
	if err != nil {
		return nil, err
	}
	descriptor, err := protoregistry.GlobalFiles.FindDescriptorByName(schemaCalls[client.NegotiatedVersion()])
	if err != nil {
		return nil, err
	}
	method := descriptor.(protoreflect.MethodDescriptor)
	response := dynamicpb.NewMessage(method.Output())
	name := "/" + string(method.Parent().FullName()) + "/" + string(method.Name())
	return response, protocol.(*plugin.GRPCClient).Conn.Invoke(ctx, name, dynamicpb.NewMessage(method.Input()), response)
}
