package rewrite

import (
	"fmt"
	"go/ast"

	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// writeInits gives each moved entry an init(), and sees that its package is imported.
func (m *migration) writeInits() error {
	var neighbours []*load.Decl
	for _, mv := range m.moves {
		if mv.beside != nil {
			neighbours = append(neighbours, mv.beside)
		}
	}
	m.parseHeads(neighbours)
	var packages []string
	for _, mv := range m.moves {
		f, after := mv.factory.file, ast.Node(mv.factory.expr)
		if mv.beside != nil {
			f, after = m.syntaxOf(mv.beside)
		}
		if f.err != nil {
			return f.err
		}
		after = f.declarationAt(after.Pos())
		if ast.IsGenerated(f.Syntax) || f.isVariant() {
			stem := edit.Fresh(m.fileStem(mv.Kind, mv.Name)+"_init", func(stem string) bool { return f.folder.has(stem + ".go") })
			f = f.folder.create(stem+".go", f.Syntax.Name.Name)
			after = nil
		}
		text := "\n\n" + initFunc(f, m.wiring.set(), mv.Kind, mv.keyIn(f), mv.factory.textIn(f), mv.comments)
		if after == nil {
			f.Insert(f.Syntax.FileEnd, text)
		} else {
			f.InsertAfter(after, text)
		}
		packages = append(packages, f.folder.importPath)
	}
	return m.planImports(append(m.linkedRegistrants(), packages...))
}

// initFunc returns the init() that registers a factory in a set, or with no expression in the default one.
func initFunc(f *sourceFile, set excerpt, k kind.Kind, key, factory string, comments edit.Comments) string {
	var receiver string
	if set.expr != nil {
		receiver = set.textIn(f)
	} else {
		receiver = f.Import(initregPath)
	}
	call := fmt.Sprintf("%s.Register%s(%s, %s)", receiver, k.Info().Interface, key, factory)
	if len(comments.All()) == 0 {
		return "func init() { " + call + " }"
	}
	return "func init() {\n" + comments.Around(call) + "\n}"
}
