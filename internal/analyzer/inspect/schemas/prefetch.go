package schemas

import (
	"go/ast"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// prefetch parses the code that builds the selected types on the spare cores, ahead of the
// evaluator, until stop is called. Parsing is the larger part of reading a plain schema.
func prefetch(prog *load.Program, s *chosenTypes) (stop func()) {
	var next atomic.Int64
	var stopped atomic.Bool
	var spare sync.WaitGroup
	for range runtime.GOMAXPROCS(0) - 1 {
		spare.Go(func() {
			for i := int(next.Add(1) - 1); i < len(s.entries) && !stopped.Load(); i = int(next.Add(1) - 1) {
				for _, decl := range builders(s.entries[i]) {
					// An error comes again when the declaration is evaluated.
					if syntax, err := decl.Syntax(); err == nil {
						unfold(prog, syntax)
					}
				}
			}
		})
	}
	return func() {
		stopped.Store(true)
		spare.Wait()
	}
}

// builders returns the functions that are likely to have an entry's schema.
func builders(e *ask.Entry) (decls []*load.Decl) {
	if skipped, ok := e.Instance.(interface{ SkippedFunc() *load.Decl }); ok && skipped.SkippedFunc() != nil {
		decls = append(decls, skipped.SkippedFunc())
	}
	for _, t := range e.Types {
		if t.File.Package.IsModel() {
			continue
		}
		for _, method := range t.File.Package.Methods(t.Name()) {
			if _, givesSchema := schemaMethods[method.Name()]; givesSchema {
				decls = append(decls, method)
			}
		}
	}
	return decls
}

// unfold parses the large literals that a node has left folded.
func unfold(prog *load.Program, node ast.Node) {
	ast.Inspect(node, func(node ast.Node) bool {
		if lit, ok := node.(*ast.CompositeLit); ok && len(lit.Elts) == 0 {
			elements, _ := prog.Elements(lit)
			for _, element := range elements {
				unfold(prog, element)
			}
		}
		return true
	})
}
