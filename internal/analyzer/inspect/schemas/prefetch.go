package schemas

import (
	"path"

	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/spare"
)

// Prefetch has the schemas parsed ahead, if all of them are going to be read.
// Parsing is the larger part of reading a plain schema, and can go on during the first phase.
func Prefetch(ahead *spare.Queue, prog *load.Program, facts inventory.Facts, sel Selection) {
	if facts&(inventory.Schemas|inventory.ExtendedSchemas|inventory.Verdicts|inventory.Accesses) != 0 && len(sel.Kinds) == 0 && sel.Names == nil {
		prog.Prefetch(ahead, func(importPath string) bool { return path.Base(importPath) == "schema" && sdks.IsLibrary(importPath) })
	}
}
