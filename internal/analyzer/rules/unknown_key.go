package rules

import (
	"fmt"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// UnknownKey finds code that reads or writes an attribute which the schema lacks.
var UnknownKey = &Rule{
	Name:     "unknown-key",
	Severity: Warning,
	Needs:    inventory.Accesses,
	Summary:  "A type's code reads or writes a key that its schema lacks.",
	Doc: `In SDKv2, d.Set of such a key returns an error that is often dropped, so the value is
never stored. d.Get returns nil, which panics in a type assertion, and d.GetOk and
d.HasChange are always false. The rule also reads the other methods of ResourceData
and ResourceDiff that take keys. For the framework, it reads the path given to
GetAttribute, SetAttribute and ImportStatePassthroughID, which fail.

It starts from the functions that a type is served with, and follows the data
through calls, and into the methods of a struct that holds it. It reports only a
constant key, in a part of the schema that is fully known. The key may come from a loop
over a map or a slice literal, or be in a map literal that d.Set is given for a block.
It passes over:

- code behind a condition that no data decides, such as a feature flag or a constant argument;
- code that first tests a missing key, or reads it as in v, _ := d.Get(key).(bool);
- a read in a helper that is shared with a type that has the key, or among three types;
- a write that is shared with a type that has the key, unless it always runs.

Add the attribute, or correct or delete the call.`,
	check: func(p *pass) {
		for _, bad := range p.BadKeys {
			first := bad.Uses[0]
			f := Finding{
				Message: fmt.Sprintf("%s is given the key %q, which the schema of %s lacks", first.Message, bad.Key, describeSchema(bad.Part)),
				Kind:    bad.Kind, Name: bad.Name, Path: bad.Path, Position: first.Position,
				Cure: "add the attribute, or delete the call",
			}
			if bad.Others > 0 {
				f.Message += fmt.Sprintf(", as do those of %d more that run this code", bad.Others)
			}
			if bad.LacksIndex {
				f.Cure = "put an index, such as 0, after the name of each block"
			} else if bad.Nearest != "" {
				f.Cure = fmt.Sprintf("did you mean %q? If not, %s", bad.Nearest, f.Cure)
			}
			for _, use := range bad.Uses[1:] {
				f.Related = append(f.Related, inventory.Note{Message: use.Message + " is given it here too", Position: use.Position})
			}
			p.report(f)
		}
	},
}
