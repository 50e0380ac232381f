// Package eval is a partial evaluator of Go syntax. It knows nothing of Terraform.
//
// A [Machine] runs a program's initializers and main as an interpreter would,
// except that any value may be unknown. Nothing that the program does reaches
// the real machine.
//
// # An example
//
//	all := map[string]*Resource{"room": room()} // 1
//	if remote.Enabled() {                       // 2
//		all["hall"] = hall()                    // 3
//	}
//	remote.Extend(all)                          // 4
//
// On line 1, [Config.Irrelevant] says that a *Resource is not worth evaluating,
// and room can change nothing else. So the call is skipped, and the map holds an
// [Unknown] under the known key "room".
//
// Package remote is not followed, so the condition on line 2 is unknown too. Each
// unknown has a [Cause], which here names remote.Enabled.
//
// Line 3 runs under that path condition. The map is older than the condition, so
// the write is weak: "hall" becomes an entry that may be absent.
//
// On line 4 the map escapes to code that is not evaluated. From now on it is open:
// it may have entries that the machine has not seen, and those it had may be absent.
//
// The caller reads the map with [Machine.Elements], and passes the causes that
// kept it from an answer to [Machine.Refine]. If the source of remote can be read,
// that widens the [Plan], and a new machine evaluates the program again.
//
// # Terms
//
//   - A cell is a variable, a field or an element.
//   - The path condition is the unknown on which it depends whether the current code runs.
//   - A write is weak if it may not happen. The cell then holds the join of the old and the
//     new value: what both have in common.
//   - A value escapes when code that is not evaluated can reach it, and so may change it.
//   - A collection is open if it may have more entries than the known ones.
//   - An abort is a panic or an exit. The program is assumed to start, so a
//     branch that is sure to abort is not taken under an unknown condition.
//   - The goal is the call that the evaluation is for. Evaluation stops there.
//   - A model is Go source that stands in for a package. A native is one of its functions
//     that the analyzer implements.
//   - A package variable is tracked if all code that may write it is required, that is, never skipped.
//   - The trail is the open calls and the entries just read. Each entry of a collection
//     keeps the trail of its write, which is its provenance.
//
// # Reading the source
//
// Start with value.go, scalar.go, cell.go and struct.go. Then expr.go, stmt.go and call.go are an ordinary
// interpreter. condition.go, escape.go, handed.go and abort.go add what is unknown, and skip.go
// and plan.go decide what is left out. The files named native_*.go implement what the models
// of the standard library cannot say in Go, and host.go calls real functions. reuse.go says how long
// a variable, a step or a call's arguments last, which matters to any code that holds on to one.
package eval
