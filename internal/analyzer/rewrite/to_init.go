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
	for _, t := range m.transfers {
		for _, mv := range t.moves {
			if mv.beside != nil {
				neighbours = append(neighbours, mv.beside)
			}
		}
	}
	// This must precede parseHeads, since it reads whole files.
	imports := m.linkedRegistrants()
	m.parseHeads(neighbours)
	for _, t := range m.transfers {
		for _, mv := range t.moves {
			f, err := m.writeInit(t.set, mv)
			if err != nil {
				return err
			}
			if t.set.sdk == framework || t.set.folder != f.folder {
				imports[t.set.sdk] = append(imports[t.set.sdk], f.folder.importPath)
			}
		}
	}
	return m.planImports(imports)
}

// writeInit writes an entry's init(), and returns the file that has it.
func (m *migration) writeInit(s set, mv *move) (*sourceFile, error) {
	f, after := mv.factory.file, ast.Node(mv.factory.expr)
	if mv.beside != nil {
		f, after = m.syntaxOf(mv.beside)
	}
	if f.err != nil {
		return nil, f.err
	}
	text := func() string { return "\n\n" + initFunc(f, s, mv.kind, mv.keyIn(f), mv.factoryIn(f), mv.comments) }
	if !ast.IsGenerated(f.Syntax) && !f.isVariant() {
		f.InsertAfter(f.declarationAt(after.Pos()), text())
		return f, nil
	}
	name := mv.name
	if name == "" {
		name = mv.key.String()
	}
	stem := edit.Fresh(m.fileStem(mv.kind, name)+"_init", func(stem string) bool { return f.folder.has(stem + ".go") })
	f = f.folder.create(stem+".go", f.Syntax.Name.Name)
	f.Insert(f.Syntax.FileEnd, text())
	return f, nil
}

// initFunc returns the init() that registers a factory in a set.
func initFunc(f *sourceFile, s set, k kind.Kind, key, factory string, comments edit.Comments) string {
	call := fmt.Sprintf("%s.Register%s(%s, %s)", s.textIn(f), k.Info().Interface, key, factory)
	if len(comments.All()) == 0 {
		return "func init() { " + call + " }"
	}
	return "func init() {\n" + comments.Around(call) + "\n}"
}
