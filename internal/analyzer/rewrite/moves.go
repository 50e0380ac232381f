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

// A move is an entry that can leave its list.
type move struct {
	kind kind.Kind
	// name is empty for an entry that a clean machine does not get, and made has its registrations otherwise.
	name string
	made registrations
	// entry is an element of a list, or an assignment to one.
	entry ast.Node
	// key has no expression for an entry of a slice.
	key, factory excerpt
	// isValue says that factory is instead a finished SDKv2 resource, which needs a function around it.
	isValue bool
	// isDelayed says that the resource will be built later than it is now.
	isDelayed bool
	// obstacle is why an SDKv2 entry cannot move, whatever holds for the others.
	obstacle string
	comments edit.Comments
	// beside is the declaration that its init() is to follow. With none, that is its list.
	beside *load.Decl
}

// A transfer is the entries that move into one registry.
type transfer struct {
	*migration
	set set
	// mapKind is set if the registry takes the place of a plain SDKv2 map.
	mapKind kind.Kind
	// closed is a package that must not get an init(), and whyClosed is the reason.
	closed    *folder
	whyClosed string

	moves []*move
	// orphans are the comments of removed code, by the kind that it listed.
	orphans map[kind.Kind][]string
}

func (m *migration) newTransfer(s set) *transfer {
	t := &transfer{migration: m, set: s, orphans: map[kind.Kind][]string{}}
	m.transfers = append(m.transfers, t)
	return t
}

// newMove describes an element of a list, or an assignment to one, and the registrations that it makes.
func newMove(k kind.Kind, f *sourceFile, entry ast.Node, made registrations) *move {
	mv := &move{kind: k, entry: entry, made: made}
	switch entry := entry.(type) {
	case *ast.KeyValueExpr:
		mv.key, mv.factory = excerpt{f, entry.Key}, excerpt{f, entry.Value}
	case *ast.AssignStmt:
		mv.key, mv.factory = excerpt{f, entry.Lhs[0].(*ast.IndexExpr).Index}, excerpt{f, entry.Rhs[0]}
	case ast.Expr:
		mv.factory = excerpt{f, entry}
	}
	if len(made) > 0 {
		mv.name = made[0].Name
	}
	return mv
}

// movable returns the entries of a list that could move, by group. It notes why the others stay.
func (t *transfer) movable(l *list) map[*group][]*move {
	moves, served := map[*group][]*move{}, t.registrationsOf(t.set.sdk, l.kind)
	for _, g := range l.groups {
		var entries []*move
		for _, entry := range g.entries {
			mv := newMove(l.kind, g.file, entry, served.within(g.file, entry))
			if t.set.sdk == sdkv2 && len(mv.made) > 0 && mv.made[0].Style == inventory.Joined {
				t.useAsValue(mv)
				mv.isDelayed = true
			}
			entries = append(entries, mv)
		}
		if t.set.sdk == sdkv2 {
			t.markUnbuildable(entries, nil)
		}
		for _, mv := range entries {
			switch reason := cmp.Or(g.condition, g.obstacle, mv.obstacle); {
			case len(mv.made) == 0 && g.condition != conditional:
			case reason != "":
				t.keep(mv, reason)
			case t.canMove(mv):
				moves[g] = append(moves[g], mv)
			}
		}
	}
	return moves
}

// keep notes why an entry stays.
func (m *migration) keep(mv *move, reason string) {
	for _, r := range mv.made {
		m.reasons[r.Position] = reason
	}
	if len(mv.made) == 0 {
		what := fmt.Sprintf("the %s of %s", mv.kind.Info().Noun, mv.factory)
		m.unserved = append(m.unserved, Stay{what, reason, mv.factory.file.position(mv.entry.Pos())})
	}
}

// canMove reports whether an entry can move, and if not, notes why.
func (t *transfer) canMove(mv *move) bool {
	reason := t.whyFixed(mv)
	if reason == "" && t.to == inventory.Initreg {
		reason = t.findInitPlace(mv)
	} else if reason == "" && t.set.sdk == framework {
		reason = cmp.Or(t.whyNotIn(t.folderAt(t.home.Dir), mv.factory), t.whyMakesCycle(mv.factory))
	}
	if reason == "" && mv.key.expr == nil {
		reason = t.whyNameMayVary(mv)
	}
	if reason != "" {
		t.keep(mv, reason)
	}
	return reason == ""
}

// whyFixed returns why an entry would not mean the same in a registry, or nothing if it would.
func (t *transfer) whyFixed(mv *move) string {
	switch {
	case len(mv.made) > 1:
		return "its line registers several types"
	case t.wrapped.others[inventory.Key{Kind: mv.kind, Name: mv.name}]:
		return "a wrapper changes its name"
	case mv.key.expr != nil && !t.isInert(mv.key):
		return "its name is no constant, and would be read earlier"
	case !mv.isValue && !t.isInert(mv.factory):
		return "its factory comes from a variable or a call, which would be evaluated earlier"
	}
	if mv.isDelayed {
		for _, a := range t.accessesOf(mv.factory.file, mv.factory.expr) {
			if t.mayChange(a.variable) {
				return "it would be built later, when the variable " + a.variable.Name() + " may have changed"
			}
		}
	}
	return ""
}

// findInitPlace decides where an entry's init() goes, or returns why it can go nowhere.
func (t *transfer) findInitPlace(mv *move) (reason string) {
	f := mv.factory.file
	whyNotIn := func(to *folder) string {
		if to == t.closed {
			return t.whyClosed
		}
		return cmp.Or(t.whyNotIn(to, mv.factory), t.whyNotIn(to, mv.key), t.set.whyNotIn(to))
	}
	// A function literal first names what it returns. In wrap(newRoom), the implementation comes last.
	takesFirst := isFuncLit(mv.factory.expr)
	for _, name := range f.Names(mv.factory.expr) {
		decl := t.declOf(f, name.Expr)
		if decl == nil || decl.Tok == token.CONST || decl.Tok == token.VAR && (takesFirst || mv.isValue) {
			continue
		}
		if (mv.beside == nil || !takesFirst) && whyNotIn(t.folderAt(decl.File.Package.Dir)) == "" {
			mv.beside = decl
		}
	}
	if mv.beside == nil {
		return whyNotIn(f.folder)
	}
	return ""
}

// take removes entries from their list.
func (t *transfer) take(moves []*move) {
	for _, mv := range moves {
		for _, r := range mv.made {
			t.reasons[r.Position] = ""
		}
		f := mv.factory.file
		for _, name := range f.Names(mv.factory.expr) {
			t.keptByEntries[f.packageOf(name)] = true
		}
		// The comments inside the factory go with its text.
		f.Replace(mv.factory.expr.Pos(), mv.factory.expr.End(), "")
		mv.comments = f.Remove(mv.entry)
	}
	t.moves = append(t.moves, moves...)
}

// takeGroup is take for a group. A call of append that has nothing left goes too.
func (t *transfer) takeGroup(g *group, moves []*move) {
	t.take(moves)
	if call, ok := g.node.(*ast.CallExpr); ok && !g.isVariadic && len(moves) > 0 && len(moves) == len(g.entries) {
		moves[0].comments.Above = append(removeAppend(g.file, call, g.statement), moves[0].comments.Above...)
	}
}

// removeAppend reduces a call of append to its first argument, or removes the
// statement that is only that call. It returns the comments that lose their place.
func removeAppend(f *sourceFile, call *ast.CallExpr, statement ast.Stmt) []string {
	if statement != nil {
		return f.Remove(statement).All()
	}
	return slices.Concat(f.Substitute(call.Pos(), call.Args[0].Pos(), ""), f.Substitute(call.Args[0].End(), call.End(), ""))
}

// empties reports whether some moves leave nothing in some groups.
func empties(moves map[*group][]*move, groups []*group) bool {
	return !slices.ContainsFunc(groups, func(g *group) bool { return len(moves[g]) < len(g.entries) })
}

// removeDecls removes functions and variables that listed a kind.
func (t *transfer) removeDecls(k kind.Kind, decls ...*load.Decl) {
	for _, decl := range decls {
		f, node := t.syntaxOf(decl)
		if group, ok := f.declarationAt(node.Pos()).(*ast.GenDecl); ok && len(group.Specs) == 1 {
			node = group
		}
		t.orphan(k, f.RemoveDeclaration(node))
	}
}

func (t *transfer) orphan(k kind.Kind, comments []string) {
	for _, comment := range comments {
		if comment == "//" || !slices.Contains(t.orphans[k], comment) {
			t.orphans[k] = append(t.orphans[k], comment)
		}
	}
}

// takeOrphans returns the orphans of some kinds, or else of all, as lines. They then have a place.
func (t *transfer) takeOrphans(kinds ...kind.Kind) string {
	var comments []string
	for _, info := range kind.All() {
		if len(kinds) == 0 || slices.Contains(kinds, info.Kind) {
			comments = append(comments, t.orphans[info.Kind]...)
			delete(t.orphans, info.Kind)
		}
	}
	return edit.Lines(comments)
}

// keyIn returns the entry's name as a file must spell it.
func (mv *move) keyIn(f *sourceFile) string {
	if mv.key.expr != nil {
		return mv.key.textIn(f)
	}
	return strconv.Quote(mv.name)
}

// factoryIn returns the entry's factory as a file must spell it.
func (mv *move) factoryIn(f *sourceFile) string {
	text := mv.factory.textIn(f)
	if !mv.isValue {
		return text
	}
	if literal, ok := mv.factory.expr.(*ast.CompositeLit); ok && literal.Type == nil {
		text = "&" + qualify(f, schemaPath, "Resource") + text
	}
	return factoryOf(f, text)
}

// factoryOf returns a factory for an SDKv2 value.
func factoryOf(f *sourceFile, value string) string {
	return fmt.Sprintf("func() *%s { return %s }", qualify(f, schemaPath, "Resource"), value)
}
