package rules

import (
	"fmt"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// ModelMismatch finds a struct that the framework cannot convert to or from its schema.
var ModelMismatch = &Rule{
	Name:     "model-mismatch",
	Severity: Warning,
	Needs:    inventory.Accesses,
	Summary:  "A tfsdk model does not match its schema.",
	Doc: `The framework converts a plan, a state or a configuration to a struct only if the
struct's tfsdk tags are exactly the schema's attributes. Otherwise the provider
loads, and the operation fails with a "Value Conversion Error".

The rule finds the structs that a type's methods give to Get and Set, as unknown-key
finds keys. It reports a tag that the schema lacks, an attribute with no field, an
exported field with no tag, and a field such as a string or a types.String for an
attribute of another type. It looks into nested structs, but not into a custom type,
and passes over what is not known.

It also finds the struct of one top-level attribute: in GetAttribute and SetAttribute,
and in a call such as plan.Door.As or plan.Doors.ElementsAs. That call must be in a
function that has the request, the response or a part of them, such as the plan.

Make the struct and the schema agree. Tag a field tfsdk:"-" to leave it out.`,
	check: func(p *pass) {
		for _, bad := range p.BadModels {
			f := Finding{
				Message: fmt.Sprintf("the model %s of %s %s", bad.Model, describeSchema(bad.Part), bad.Problem),
				Kind:    bad.Kind, Name: bad.Name, Path: bad.Path, Position: bad.Position,
				Cure: "make the struct and the schema agree",
			}
			if bad.Use != bad.Position {
				f.Related = []inventory.Note{{Message: "it is converted here", Position: bad.Use}}
			}
			p.report(f)
		}
	},
}
