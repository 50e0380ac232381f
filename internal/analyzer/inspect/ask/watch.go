package ask

import (
	"go/ast"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
)

// watchLoops returns a function that notes each element once for each loop.
func (r *Reading) watchLoops() func(eval.Visit) {
	type key struct {
		loop   ast.Node
		origin *eval.Step
	}
	seen := map[key]bool{}
	return func(v eval.Visit) {
		if k := (key{v.Loop, v.Origin}); !seen[k] {
			seen[k], r.Visits = true, append(r.Visits, &v)
		}
	}
}

// A tableObserver passes on what happens to every map but a schema's, whose attributes are overwritten on purpose.
type tableObserver struct{ eval.MapObserver }

func (o tableObserver) Found(m *eval.Machine, lookup *ast.IndexExpr, entry eval.MapEntry) bool {
	return !isAttribute(entry) && o.MapObserver.Found(m, lookup, entry)
}

func (o tableObserver) Stored(m *eval.Machine, write ast.Node, before, after eval.MapEntry) {
	if !isAttribute(before) {
		o.MapObserver.Stored(m, write, before, after)
	}
}

func isAttribute(entry eval.MapEntry) bool {
	return entry.Type != nil && sdks.IsSchema(entry.Type) && !sdks.IsTypeImplementation(entry.Type)
}
