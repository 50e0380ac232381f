package verdict

import (
	"go/ast"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/gaps"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/schemas"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// Stops returns the panics and exits in the code that the first evaluation, listed, could skip.
func Stops(e *schemas.Evaluation, listed *ask.Reading) (stops []inventory.Stop) {
	if len(listed.Machine.Aborts) > 0 || len(listed.Duplicates()) > 0 {
		return nil // What the provider does after those faults tells nothing.
	}
	add := func(cause *eval.Cause, at inventory.Position) {
		if e.Prog.IsOwn(cause.Node) {
			at = e.Prog.PositionOf(cause.Node)
		}
		stops = append(stops, inventory.Stop{Message: gaps.LastWords(cause), Position: at})
	}
	if aborts := e.Machine.Aborts; len(aborts) > 0 {
		add(&eval.Cause{Node: aborts[0].Node, Subject: aborts[0].Message}, e.ServePosition())
		return stops // What follows may be only its echo.
	}
	aborts := slices.DeleteFunc(slices.Clone(e.Aborts), isEcho)
	if len(aborts) == 0 {
		aborts = e.Aborts
	}
	for _, abort := range aborts {
		add(abort.Cause, abort.Position)
	}
	return stops
}

// isEcho reports whether an abort says only that a whole function did not return.
func isEcho(abort schemas.Abort) bool {
	_, isBody := abort.Cause.Node.(*ast.BlockStmt)
	return isBody
}
