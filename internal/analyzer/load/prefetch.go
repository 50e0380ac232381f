package load

import (
	"go/ast"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/spare"
)

// Prefetch has the large literals parsed ahead, in the local files that import some
// packages. From now on a literal is parsed whole, since all of it will be needed.
func (p *Program) Prefetch(ahead *spare.Queue, imports func(importPath string) bool) {
	p.parsesWhole.Store(true)
	for _, file := range p.LocalImporters(imports) {
		ahead.Add(func() {
			for _, decl := range file.Decls {
				p.unfold(decl)
			}
		})
	}
}

// LocalImporters returns the local files that import some packages.
func (p *Program) LocalImporters(imports func(importPath string) bool) (files []*File) {
	for _, pkg := range p.Local {
		for _, file := range pkg.Files {
			if slices.ContainsFunc(file.Imports, func(imp Import) bool { return imports(imp.Path) }) {
				files = append(files, file)
			}
		}
	}
	return files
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
