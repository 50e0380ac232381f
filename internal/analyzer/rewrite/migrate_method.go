package rewrite

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A listMethod is a provider's method that lists a kind, and the entries that are to leave it.
type listMethod struct {
	*transfer
	decl  *load.Decl
	file  *sourceFile
	fn    *ast.FuncDecl
	list  *list
	moves map[*group][]*move
	// anchor is the group in whose place the registry's list goes, or is already.
	anchor *group
}

// planMethod decides which entries leave a method. The registry has one list of a
// kind, which can pass through one chain of wrappers, so only the entries of one wrapping move.
func (t *transfer) planMethod(k kind.Kind, decl *load.Decl) *listMethod {
	f, node := t.syntaxOf(decl)
	lm := &listMethod{transfer: t, decl: decl, file: f, fn: node.(*ast.FuncDecl), list: t.listOfMethod(k, decl)}
	lm.moves = t.movable(lm.list)

	reason := "it passes through other wrappers than the registry's list does"
	if t.buildsOnRegistry(decl) {
		if lm.anchor = lm.list.registryGroup(); lm.anchor == nil || lm.anchor.condition != "" || lm.anchor.obstacle != "" {
			lm.anchor, reason = nil, "its method does more with the registry's list than add to it or wrap its entries"
		}
	} else {
		candidates := slices.DeleteFunc(slices.Clone(lm.list.groups), func(g *group) bool { return len(lm.moves[g]) == 0 || !lm.canAnchor(g) })
		if lm.anchor = heaviest(candidates, func(g *group) int { return len(lm.moves[g]) }); lm.anchor == nil {
			reason = "it is wrapped by code that the provider's " + decl.Name() + " method cannot call"
		}
	}
	for _, g := range lm.list.groups {
		if lm.anchor == nil || g.wrapping() != lm.anchor.wrapping() {
			for _, mv := range lm.moves[g] {
				t.keep(mv, reason)
			}
			delete(lm.moves, g)
		}
	}
	return lm
}

// canAnchor reports whether the method can itself apply the wrappers that a group passes before it reaches the method.
func (lm *listMethod) canAnchor(g *group) bool {
	return !slices.ContainsFunc(g.wrappers[:g.wrappedEarlier], func(w wrapper) bool {
		return w.function.expr == nil || lm.whyNotIn(lm.file.folder, w.function) != ""
	})
}

// apply makes the edits, given the provider's registry field. A method that has
// nothing left to do is removed. With isAdopting, so is one that never had.
func (lm *listMethod) apply(field string, isAdopting bool) {
	l := lm.list
	isRedundant := !l.isOpaque && !l.isWrapped() && empties(lm.moves, l.groups)
	if len(lm.moves) == 0 && (!isRedundant || !isAdopting) {
		return
	}
	placesRegistry := !isRedundant && !lm.anchor.isRegistry
	for _, g := range l.groups {
		if placesRegistry && g == lm.anchor && g.node == g.input.expr {
			lm.take(lm.moves[g])
		} else {
			lm.takeGroup(g, lm.moves[g])
		}
	}
	if isRedundant {
		lm.removeDecls(l.kind, append(l.decls, lm.decl)...)
		return
	}
	if placesRegistry {
		lm.placeRegistry(field)
	}
	removed := map[*input]bool{lm.anchor.input: true}
	for _, g := range l.groups {
		if in := g.input; len(lm.moves[g]) > 0 && !removed[in] && in.holder != nil && lm.isEmptied(in) {
			removed[in] = true
			lm.removeInput(in)
		}
	}
	if comments := lm.takeOrphans(l.kind); comments != "" {
		lm.file.InsertBefore(lm.file.statementOf(lm.anchor.input.expr), comments)
	}
}

// isEmptied reports whether an input brings in nothing once the entries have moved.
func (lm *listMethod) isEmptied(in *input) bool {
	groups := slices.DeleteFunc(slices.Clone(lm.list.groups), func(g *group) bool { return g.input != in })
	return !in.isOpaque && empties(lm.moves, groups) && !slices.ContainsFunc(groups, func(g *group) bool { return g.isRegistry })
}

func (lm *listMethod) removeInput(in *input) {
	k, f := lm.list.kind, lm.file
	if call, ok := in.expr.(*ast.CallExpr); ok && f.is(call.Fun, "", "append") {
		return // What it appends to is still needed.
	}
	lm.removeDecls(k, in.decls...)
	if f.is(in.holder.Fun, "", "append") {
		lm.orphan(k, removeAppend(f, in.holder, in.statement))
	} else {
		lm.orphan(k, f.Remove(in.expr).All())
	}
}

// placeRegistry puts the registry's list in the place of the anchor's input, or before what is left of that.
func (lm *listMethod) placeRegistry(field string) {
	k, f, g, in := lm.list.kind, lm.file, lm.anchor, lm.anchor.input
	registry := lm.nameOf(lm.fn.Recv.List[0], "p") + "." + field
	text := fmt.Sprintf("%s.%s(%s)", registry, lm.decl.Name(), lm.nameOf(lm.fn.Type.Params.List[0], "ctx"))
	if len(g.wrappers) > 0 {
		// A wrapper may insist on an interface of the provider's own, which the stand-ins of a bad registry lack.
		f.InsertInside(lm.fn.Body.Lbrace, fmt.Sprintf("\nif %s.Err() != nil {\nreturn %s // These report the error to Terraform.\n}\n", registry, text))
	}
	for _, w := range g.wrappers[:g.wrappedEarlier] {
		text = w.around(f, text)
	}
	call, isCall := g.node.(*ast.CallExpr)
	literal, isLiteral := g.node.(*ast.CompositeLit)
	switch isInMethod := g.node == in.expr; {
	case isInMethod && isCall && lm.isEmptied(in):
		start, comma := startOfEntries(g)
		lm.orphan(k, f.Substitute(start, call.Rparen, comma+text+"..."))
	case isInMethod && g.isVariadic:
		if start, comma := startOfEntries(g); comma == "" {
			f.Replace(call.Lparen, start, "(append("+text+",")
		} else {
			f.Insert(start, ", append("+text)
		}
		f.Replace(call.Rparen, call.End(), ")...)")
	case isInMethod && isCall:
		f.Wrap(call.Args[0], "append(", ", "+text+"...)")
	case lm.isEmptied(in):
		lm.removeDecls(k, in.decls...)
		lm.orphan(k, f.Substitute(in.expr.Pos(), in.expr.End(), text))
	case isInMethod && isLiteral:
		f.Replace(literal.Pos(), literal.Lbrace+1, "append("+text+",")
		f.Replace(literal.Rbrace, literal.End(), ")")
	case in.statement != nil:
		f.InsertBefore(in.statement, fmt.Sprintf("%[1]s = append(%[1]s, %[2]s...)\n", f.Text(in.holder.Args[0]), text))
	default:
		f.Wrap(in.expr, "append("+text+", ", "...)")
	}
}

// startOfEntries returns where the other arguments of a group's call end, and a comma if it has any.
func startOfEntries(g *group) (start token.Pos, comma string) {
	all := edit.ListOf(g.node)
	if others := len(all.Elements) - len(g.entries); others > 0 {
		return all.Elements[others-1].End(), ", "
	}
	return all.Open + 1, ""
}

// nameOf returns the name of the method's receiver or parameter. One that has none is given one.
func (lm *listMethod) nameOf(field *ast.Field, usual string) string {
	if len(field.Names) > 0 && field.Names[0].Name != "_" {
		return field.Names[0].Name
	}
	used := map[string]bool{}
	for node := range ast.Preorder(lm.fn) {
		if ident, ok := node.(*ast.Ident); ok {
			used[ident.Name] = true
		}
	}
	name := edit.Fresh(usual, func(name string) bool { return used[name] })
	if len(field.Names) > 0 {
		lm.file.Replace(field.Names[0].Pos(), field.Names[0].End(), name)
	} else {
		lm.file.Insert(field.Type.Pos(), name+" ")
	}
	return name
}
