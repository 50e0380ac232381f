package ask

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// checkOptions notes the options for which the framework's Serve returns an error and serves nothing.
// The framework's own check is not exported, and good options would start a server.
func (r *Reading) checkOptions(address, protocolVersion eval.Value) {
	refuse := func(message, cure string) {
		problem := inventory.Problem{Message: "the framework refuses to serve " + message, Cure: cure}
		r.badOptions = append(r.badOptions, &Problem{Problem: problem, Calls: []ast.Node{r.Machine.Here()}})
	}
	if r.Machine.Condition() != nil {
		return
	}
	if text, known := eval.AsString(address); known {
		if parts := strings.Split(text, "/"); len(parts) != 3 || slices.Contains(parts, "") {
			refuse(fmt.Sprintf("the address %q", text), "write it as hostname/namespace/type, such as registry.terraform.io/acme/campus")
		}
	}
	plain, _ := eval.Plain(protocolVersion)
	if version, known := plain.(int64); known && version != 0 && version != 5 && version != 6 {
		refuse(fmt.Sprintf("protocol version %d", version), "set ProtocolVersion to 5 or 6, or leave it out")
	}
}
