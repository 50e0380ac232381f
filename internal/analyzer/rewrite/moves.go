package rewrite

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strconv"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
	"github.com/tfreg/tfreg/internal/library/kind"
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
	registrations := m.roster(l.kind)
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
		m.unserved = append(m.unserved, Stay{what, g.doubt, g.file.position(entry.Pos())})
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
	f := mv.factory.file
	_, isLiteral := mv.factory.expr.(*ast.FuncLit)
	if m.to == inventory.Mapreg {
		m.late = m.late || !isLiteral && slices.ContainsFunc(f.Names(mv.factory.expr), func(name edit.Name) bool { return m.mayChange(f, name) })
		return m.whyNotIn(m.folderAt(m.home.Dir), mv.factory)
	}
	whyNotIn := func(to *folder) string {
		return cmp.Or(m.whyNotIn(to, mv.factory), m.whyNotIn(to, mv.key), m.whyNotIn(to, m.wiring.set()))
	}
	for _, name := range f.Names(mv.factory.expr) {
		switch decl := m.declOf(f, name.Expr); {
		case decl == nil || decl.Tok == token.CONST:
		case isLiteral && (decl.Tok == token.VAR || mv.beside != nil):
			// A literal reads variables only when it is called, and first names what it returns.
		case m.mayChange(f, name):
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

// mayChange reports whether a name is a package's variable, other than a function literal that nothing replaces.
func (p *project) mayChange(f *sourceFile, name edit.Name) bool {
	decl := p.declOf(f, name.Expr)
	if decl == nil || decl.Tok != token.VAR {
		return false
	}
	_, node := p.syntaxOf(decl)
	spec, ok := node.(*ast.ValueSpec)
	if !ok || len(spec.Values) != 1 {
		return true
	}
	_, isFunc := spec.Values[0].(*ast.FuncLit)
	return !isFunc || slices.ContainsFunc(p.prog.Mentions(decl.File.Package.Path, name.Ident.Name), func(mention load.Span) bool {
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
