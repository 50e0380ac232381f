package lockers

import (
	"context"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/function"

	"github.com/tfreg/tfreg/initreg"
	"github.com/tfreg/tfreg/registry"
)

func init() { initreg.RegisterFunction("locker_name", newLockerName) }

// lockerName makes "LIB-007" of "lib" and 7.
type lockerName struct{ registry.NamedFunction }

func newLockerName() function.Function { return &lockerName{} }

func (*lockerName) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition = function.Definition{
		Parameters: []function.Parameter{
			function.StringParameter{Name: "building"},
			function.Int64Parameter{Name: "number"},
		},
		Return: function.StringReturn{},
	}
}

func (*lockerName) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	var building string
	var number int64
	if resp.Error = req.Arguments.Get(ctx, &building, &number); resp.Error == nil {
		resp.Error = resp.Result.Set(ctx, fmt.Sprintf("%s-%03d", strings.ToUpper(building), number))
	}
}
