package rules

import (
	"cmp"
	"fmt"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// InvalidSchema finds a schema that its SDK or Terraform refuses.
var InvalidSchema = &Rule{
	Name:     "invalid-schema",
	Severity: Error,
	Needs:    inventory.Verdicts,
	Summary:  "The provider's SDK, or Terraform, would refuse a schema.",
	Doc: `One such schema stops the whole provider for every user. regcheck copies each schema
into its SDK's real structs, and gives them to the code that registrytest runs:

- SDKv2's InternalValidate, which refuses an Update function where every attribute
  is ForceNew, a ConflictsWith that names no attribute, and much more.
- The framework's validation, which refuses a default on an attribute that is not
  Computed, a default of another type, and a list resource that gives no raw schemas
  for a resource on another server.
- Terraform's own checks of flags, names, nesting and identities, and that protocol 5
  has no nested attributes.

The rule is silent where a fault could come from something that regcheck cannot tell:
"regcheck schema" lists those places. It does not hold an SDK before version 2 to
InternalValidate. It compares only a StaticValue default, and by Terraform's types,
in which all numbers are alike.

The message is the SDK's own, and most say what to change.`,
	check: func(p *pass) {
		for _, r := range p.Refusals {
			if !r.IsMuxConflict {
				p.reportRefusal(r)
			}
		}
	},
}

func (p *pass) reportRefusal(r inventory.Refusal) {
	subject := describeSchema(r.Part)
	if r.Path != "" {
		subject = fmt.Sprintf("attribute %q of %s", r.Path, subject)
	}
	p.report(Finding{
		Message: subject + ": " + r.Message, Kind: r.Kind, Name: r.Name, Path: r.Path,
		Position: r.Position, Related: r.Related, Cure: cmp.Or(r.Cure, "correct the schema"),
	})
}

// describeSchema names the schema that a part is in.
func describeSchema(part inventory.Part) string {
	owner := describe(inventory.Key{Kind: part.Kind, Name: part.Name})
	if part.Schema == "" {
		return owner
	}
	return fmt.Sprintf("the %s of %s", part.Schema, owner)
}
