package soundness

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfreg/tfreg/internal/library/offer"
	"github.com/tfreg/tfreg/internal/library/typename"
)

func (c checker) function(at offer.Place, function *tfprotov6.Function) {
	if function == nil {
		return
	}
	if function.Return == nil || function.Return.Type == nil {
		c.unsound(at, "the function has no return type", "set Return and its Type")
	} else {
		c.elementTypes(at, "the return type", function.Return.Type)
	}

	parameters := function.Parameters
	if function.VariadicParameter != nil {
		parameters = append(slices.Clip(parameters), function.VariadicParameter)
	}
	first := make(map[string]int)
	for i, p := range parameters {
		if p == nil || p.Type == nil {
			c.unsound(at, fmt.Sprintf("parameter %d has no type", i), "set its Type")
			continue
		}
		c.elementTypes(at, fmt.Sprintf("parameter %d", i), p.Type)
		if err := typename.Validate(p.Name); err != nil {
			c.unsound(at, fmt.Sprintf("parameter %d is named %q, but %v", i, p.Name, err), "rename it")
		} else if j, taken := first[p.Name]; taken {
			c.unsound(at, fmt.Sprintf("parameters %d and %d are both named %q", j, i, p.Name), "rename one")
		} else {
			first[p.Name] = i
		}
	}
}
