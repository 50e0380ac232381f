package rules

import (
	"fmt"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// ComputedBlock finds an SDKv2 block that users can never empty.
var ComputedBlock = &Rule{
	Name:     "computed-block",
	Severity: Warning,
	Off:      true,
	Needs:    inventory.ComputedBlocks,
	Summary:  "A repeatable SDKv2 block is both Optional and Computed.",
	Doc: `Terraform cannot tell zero blocks from blocks that were left out, and for a
Computed field, leaving it out means "keep what is there". So users can add such
blocks and can never remove the last one. The framework has no computed block to
migrate it to.

In SDKv2, set ConfigMode to schema.SchemaConfigModeAttr, which lets users write
an empty list. In the framework, use a nested attribute. See "Optional and
computed lists" in docs/library.md.`,
	check: func(p *pass) {
		for _, block := range p.ComputedBlocks {
			what := "this block"
			if block.Name != "" {
				what = fmt.Sprintf("block %q", block.Name)
			}
			p.report(Finding{
				Message:  what + " is repeatable, Optional and Computed, so users can never empty it",
				Position: block.Position,
				Cure:     `set ConfigMode: schema.SchemaConfigModeAttr, or see "Optional and computed lists" in tfreg's docs/library.md`,
			})
		}
	},
}
