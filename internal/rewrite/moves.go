package rewrite

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strconv"

	"github.com/tfreg/tfreg/internal/inventory"
	"github.com/tfreg/tfreg/internal/kind"
	"github.com/tfreg/tfreg/internal/load"
	"github.com/tfreg/tfreg/internal/rewrite/edit"
)

// A move is an entry that has left its list.
type move struct {
	inventory.Registration
	// key has no expression for an entry of a slice.
	key, factory excerpt
	comments     edit.Comments
	// beside is the declaration that its init() is to follow. With none, that is its list.
	beside *load.Decl
}

func (l *list) hasEntries() bool {
	return slices.ContainsFunc(l.groups, func(g *group) bool { return len(g.entries) > 0 })
}

// take takes the entries out of a list that can move. If nothing of it is then
// left, it removes the declarations that served it and returns true.
func (m *migration) take(l *list) (emptied bool) {
	emptied = !l.opaque
	registrations := roster(m.registrations(l.kind))
	for _, g := range l.groups {
		first := len(m.moves)
		for _, entry := range g.entries {
			m.takeEntry(l.kind, g, entry, registrations.within(g.file, entry))
		}
		moved := m.moves[first:]
		if len(moved) < len(g.entries) {
			emptied = false
		} else if call, ok := g.node.(*ast.CallExpr); ok && len(moved) > 0 {
			moved[0].comments.Above = append(removeAppend(g, call), moved[0].comments.Above...)
		}
	}
	if emptied {
		for _, decl := range l.decls {
			m.orphan(l.kind, m.removeDecl(decl))
		}
	}
	return emptied
}

// removeAppend removes a call that has nothing left to append, and returns its comments.
func removeAppend(g *group, call *ast.CallExpr) []string {
	if g.statement != nil {
		return g.file.Remove(g.statement).All()
	}
	return slices.Concat(g.file.Substitute(call.Pos(), call.Args[0].Pos(), ""), g.file.Substitute(call.Args[0].End(), call.End(), ""))
}

// removeDecl removes a function or a variable, and returns its comments.
func (p *project) removeDecl(decl *load.Decl) []string {
	f, node := p.syntaxOf(decl)
	if group, ok := f.declarationAt(node.Pos()).(*ast.GenDecl); ok && len(group.Specs) == 1 {
		node = group
	}
	return f.Remove(node).All()
}

// takeEntry moves an entry, given the registrations that it makes, or notes why it stays.
func (m *migration) takeEntry(k kind.Kind, g *group, entry ast.Expr, made []inventory.Registration) {
	mv := &move{factory: excerpt{g.file, entry}}
	if pair, ok := entry.(*ast.KeyValueExpr); ok {
		mv.key, mv.factory = excerpt{g.file, pair.Key}, excerpt{g.file, pair.Value}
	}
	if len(made) == 0 && g.doubt == conditional {
		what := fmt.Sprintf("the %s of %s", k.Info().Noun, mv.factory)
		m.unserved = append(m.unserved, Stay{what, g.doubt, g.file.position(entry)})
	}
	if len(made) == 0 {
		return
	}
	mv.Registration = made[0]
	if mv.Style != inventory.Mapreg {
		mv.key = excerpt{} // In a slice, it is an index.
	}
	reason := cmp.Or(g.doubt, g.shared)
	if len(made) > 1 {
		reason = cmp.Or(reason, "its line registers several types")
	}
	if reason == "" {
		reason = m.findPlace(mv)
	}
	for _, r := range made {
		m.reasons[r.Position] = reason
	}
	if reason == "" {
		// The comments inside the factory go with its text.
		g.file.Replace(mv.factory.expr.Pos(), mv.factory.expr.End(), "")
		mv.comments = g.file.Remove(entry)
		m.moves = append(m.moves, mv)
	}
}

// findPlace decides where an entry goes, or returns why it cannot go.
func (m *migration) findPlace(mv *move) (reason string) {
	if m.to == inventory.Mapreg {
		return m.whyNotIn(m.folderAt(m.home.Dir), mv.factory)
	}
	whyNotIn := func(to *folder) string {
		return cmp.Or(m.whyNotIn(to, mv.factory), m.whyNotIn(to, mv.key), m.whyNotIn(to, m.wiring.set()))
	}
	f := mv.factory.file
	_, isLiteral := mv.factory.expr.(*ast.FuncLit)
	for _, name := range f.Names(mv.factory.expr) {
		switch decl := m.declOf(f, name.Expr); {
		case decl == nil || decl.Tok == token.CONST:
		case isLiteral && (decl.Tok == token.VAR || mv.beside != nil):
			// A literal reads variables only when it is called, and first names what it returns.
		case decl.Tok == token.VAR && m.mayChange(decl, name.Ident.Name):
			return "it reads the variable " + name.Ident.Name + ", which may change after init() has run"
		case whyNotIn(m.folderAt(decl.File.Package.Dir)) == "":
			mv.beside = decl // In wrap(newRoom), the last one is the implementation.
		}
	}
	if mv.beside == nil {
		return whyNotIn(f.folder)
	}
	return ""
}

// mayChange reports whether a variable is anything but a function literal that nothing replaces.
func (p *project) mayChange(decl *load.Decl, name string) bool {
	_, node := p.syntaxOf(decl)
	spec, ok := node.(*ast.ValueSpec)
	if !ok || len(spec.Values) != 1 {
		return true
	}
	_, isFunc := spec.Values[0].(*ast.FuncLit)
	return !isFunc || slices.ContainsFunc(p.prog.Mentions(decl.File.Package.Path, name), func(mention load.Span) bool {
		use, _ := mention.Use()
		return use == load.Written && mention.Decl() != decl
	})
}

// keyIn returns the text of the entry's name.
func (mv *move) keyIn(f *sourceFile) string {
	if mv.key.expr != nil {
		return mv.key.textIn(f)
	}
	return strconv.Quote(mv.Name)
}

// lineIn returns the entry as a map has it.
func (mv *move) lineIn(f *sourceFile) string {
	return mv.comments.Around(mv.keyIn(f) + ": " + mv.factory.textIn(f) + ",")
}

// mapField returns the field of a mapreg.Map for the moved entries of a kind, in
// the order that they had, or nothing if there are none.
func (m *migration) mapField(f *sourceFile, k kind.Kind) string {
	var lines []string
	for _, mv := range m.moves {
		if mv.Kind == k && mv.comments.Apart {
			lines = append(lines, "")
		}
		if mv.Kind == k {
			lines = append(lines, mv.lineIn(f))
		}
	}
	if len(lines) == 0 {
		return ""
	}
	comments := m.orphans[k]
	delete(m.orphans, k)
	return edit.Lines(comments) + mapField(f, k, lines...)
}

func mapField(f *sourceFile, k kind.Kind, lines ...string) string {
	return k.Info().Method() + ": " + block(qualify(f, mapregPath, k.Info().Method()), lines...) + ","
}

// newMap returns a mapreg.Map of the moved entries.
func (m *migration) newMap(f *sourceFile) string {
	var fields []string
	for _, info := range kind.All() {
		if field := m.mapField(f, info.Kind); field != "" {
			fields = append(fields, field)
		}
	}
	return block(qualify(f, mapregPath, "Map"), fields...)
}

// extendMap adds the moved entries to the provider's map.
func (m *migration) extendMap(pt *part) error {
	for _, info := range kind.All() {
		field := pt.field(info.Kind)
		if field == nil {
			if text := m.mapField(pt.table.file, info.Kind); text != "" {
				pt.addField(info.Kind, text)
			}
			continue
		}
		l := m.listOf(info.Kind, excerpt{pt.table.file, field.Value})
		moves := slices.DeleteFunc(slices.Clone(m.moves), func(mv *move) bool { return mv.Kind != info.Kind })
		slices.SortFunc(moves, func(a, b *move) int { return cmp.Compare(a.Name, b.Name) })
		for _, mv := range moves {
			g, n := m.sortedPlace(l, mv.Name, func(g *group) bool { return m.whyNotIn(g.file.folder, mv.factory) == "" })
			if g == nil {
				return m.errorAt(pt.table.file, field, "cannot add %s to this map: it is not written out as a literal", describe(mv.Registration))
			}
			g.insert(n, mv.lineIn(g.file))
		}
	}
	return nil
}

// sortedPlace returns the group, among those that always count and that suit,
// and the number of its entries after which a name belongs. That is right after
// the name before it in the alphabet, which also suits a list that is not sorted.
func (p *project) sortedPlace(l *list, name string, suits func(*group) bool) (best *group, n int) {
	registrations, previous := roster(p.registrations(l.kind)), ""
	for _, g := range l.groups {
		if g.doubt != "" || ast.IsGenerated(g.file.Syntax) || !suits(g) {
			continue
		}
		best = cmp.Or(best, g)
		for i, entry := range g.entries {
			for _, r := range registrations.within(g.file, entry) {
				if previous < r.Name && r.Name < name {
					best, n, previous = g, i+1, r.Name
				}
			}
		}
	}
	return best, n
}

// insert adds lines after the group's first n entries.
func (g *group) insert(n int, lines string) {
	all := edit.ListOf(g.node)
	g.file.InsertElement(all, len(all.Elements)-len(g.entries)+n, lines)
}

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
