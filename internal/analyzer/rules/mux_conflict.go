package rules

import "github.com/tfreg/tfreg/internal/analyzer/inventory"

// MuxConflict finds muxed servers whose provider schemas differ.
var MuxConflict = &Rule{
	Name:     "mux-conflict",
	Severity: Error,
	Needs:    inventory.Verdicts,
	Summary:  "Muxed servers disagree on the schema of the provider block.",
	Doc: `The mux refuses to load unless its servers give the same provider and provider_meta
schemas, down to each description. regcheck has the real mux compare them, and
reports each attribute that differs and is known on all servers.

In SDKv2, an attribute that is Required and has a DefaultFunc turns Optional when
its variable is set. The servers then agree on one machine and not on another, so
that is a finding too.

Declare the attribute in the same way on every server.`,
	check: func(p *pass) {
		for _, r := range p.Refusals {
			if r.IsMuxConflict {
				p.reportRefusal(r)
			}
		}
	},
}
