package rules

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// ComputedBlock finds an SDKv2 block that users can never empty.
var ComputedBlock = &Rule{
	Name:     "computed-block",
	Severity: Warning,
	Off:      true,
	Needs:    inventory.ExtendedSchemas,
	Summary:  "A repeatable SDKv2 block is both Optional and Computed.",
	Doc: `Terraform cannot tell zero blocks from blocks that were left out, and for a
Computed field, leaving it out means "keep what is there". So users can add such
blocks and can never remove the last one. The framework has no computed block to
migrate it to.

In SDKv2, set ConfigMode to schema.SchemaConfigModeAttr, which lets users write
an empty list. In the framework, use a nested attribute. See "Optional and
computed lists" in docs/library.md.`,
	check: func(p *pass) {
		// Many types may share one block, which is reported once.
		names := map[inventory.Position]string{}
		for _, provider := range p.Providers {
			for _, s := range provider.Schema.All() {
				for path, a := range s.Attributes.All() {
					if name := path[strings.LastIndex(path, ".")+1:]; canNeverBeEmptied(a) {
						names[a.Position] = min(cmp.Or(names[a.Position], name), name)
					}
				}
			}
		}
		for position, name := range names {
			p.report(Finding{
				Message:  fmt.Sprintf("block %q is repeatable, Optional and Computed, so users can never empty it", name),
				Position: position,
				Cure:     `set ConfigMode: schema.SchemaConfigModeAttr, or see "Optional and computed lists" in tfreg's docs/library.md`,
			})
		}
	},
}

func canNeverBeEmptied(a *tfschema.Attribute) bool {
	isRepeatable := a.MaxItems != 1 && a.Gap(tfschema.FactMaxItems) == nil
	return a.Form == tfschema.Block && a.Optional && a.Computed && isRepeatable
}
