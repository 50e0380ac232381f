package load

import (
	"go/ast"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Prefetch parses the large literals in the local files that import some packages, on the spare
// cores, until stop is called. From now on a literal is parsed whole, since all of it will be needed.
func (p *Program) Prefetch(imports func(importPath string) bool) (stop func()) {
	p.parsesWhole.Store(true)
	var files []*File
	for _, pkg := range p.Local {
		for _, file := range pkg.Files {
			if slices.ContainsFunc(file.Imports, func(imp Import) bool { return imports(imp.Path) }) {
				files = append(files, file)
			}
		}
	}
	var next atomic.Int64
	var spare sync.WaitGroup
	for range runtime.GOMAXPROCS(0) - 1 {
		spare.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(files)); i = next.Add(1) - 1 {
				for _, decl := range files[i].Decls {
					p.unfold(decl)
				}
			}
		})
	}
	return func() {
		next.Store(int64(len(files)))
		spare.Wait()
	}
}

// unfold parses a declaration that has large literals, and those. An error comes again when it is needed.
func (p *Program) unfold(decl *Decl) {
	if len(decl.folds) == 0 {
		return
	}
	syntax, err := decl.Syntax()
	if err != nil {
		return
	}
	ast.Inspect(syntax, func(node ast.Node) bool {
		if lit, ok := node.(*ast.CompositeLit); ok {
			_, _ = p.Elements(lit)
		}
		return true
	})
}
