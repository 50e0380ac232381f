package access

import (
	"go/ast"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/schemas"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// MarkReplacements finds the attributes for which a resource's own plan code may replace it: those that a
// CustomizeDiff gives to ForceNew, or a ModifyPlan puts into RequiresReplace. It marks them in the schema.
func MarkReplacements(e *schemas.Evaluation) error {
	s := newSearch(e, &Index{})
	_, err := s.m.Do(func() {
		for _, u := range e.Units {
			if u.Instance != nil && u.Replica != nil && u.Tree.ModifiesPlan {
				s.m.Isolate(func() { s.markReplacements(u) }) // ModifiesPlan still says that there may be some.
			}
		}
	})
	return err
}

func (s *search) markReplacements(unit *schemas.Unit) {
	var operations []onward
	if unit.Replica.SDKv2 != nil {
		operations = s.sdkOperation(s.m.Member(unit.Instance, "CustomizeDiff"), always)
	} else {
		operations = s.frameworkOperation(unit, "ModifyPlan")
	}
	for _, u := range usesBehind(operations, func(way) bool { return true }) {
		if u.method != "ForceNew" && u.method != requiresReplace {
			continue
		}
		if a := unit.Tree.Attributes.At(schemas.PathOfKey(u.key)); a != nil && a.Gap(tfschema.FactReplaces) == nil {
			a.Replaces = max(a.Replaces, tfschema.Sometimes)
		}
	}
}

// requiresReplace is the field of a response that holds the paths whose changes replace the resource.
const requiresReplace = "RequiresReplace"

// noteReplacements notes each path that is written out in an expression whose value goes into RequiresReplace.
func (w *walker) noteReplacements(expr ast.Expr) {
	ast.Inspect(expr, func(node ast.Node) bool {
		path, _ := node.(ast.Expr)
		key, isPath := w.keyOfPath(path)
		if isPath {
			w.note(use{site: site{node: node, key: key}, method: requiresReplace})
		}
		return !isPath
	})
}

// keyOfPath returns the names in a path such as path.Root("door").AtListIndex(i).AtName("width"), joined with dots.
func (w *walker) keyOfPath(path ast.Expr) (key string, ok bool) {
	e, ok := path.(*ast.CallExpr)
	if !ok || len(e.Args) != 1 {
		return "", false
	}
	step, ok := e.Fun.(*ast.SelectorExpr)
	if !ok {
		return "", false
	}
	if w.isFunction(w.locals, step, sdks.Framework+"path", "Root") {
		return eval.AsString(w.constantOf(w.locals, e.Args[0]).value)
	}
	if key, ok = w.keyOfPath(step.X); !ok || step.Sel.Name != "AtName" {
		return key, ok
	}
	name, ok := eval.AsString(w.constantOf(w.locals, e.Args[0]).value)
	if !ok {
		return "", false
	}
	return key + "." + name, true
}
