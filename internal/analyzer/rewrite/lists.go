package rewrite

import (
	"cmp"
	"go/ast"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// The reasons why an entry may not always be in its list.
const (
	inLoop      = "it is added in a loop"
	conditional = "it is added only under a condition"
)

// A list is the code that yields the factories of one kind. In
//
//	func (*campus) Resources(context.Context) []func() resource.Resource {
//		all := append(rooms.All(), newGate)
//		return recovering(all)
//	}
//
// there are two groups: the literal in rooms.All, and the call of append. The
// first has rooms.All() as its input, and recovering is the wrapper of both.
type list struct {
	kind   kind.Kind
	groups []*group
	// isOpaque says that the code does more than its groups and their wrappers show.
	isOpaque bool
	// decls are the functions and variables that serve only this list.
	decls []*load.Decl
}

// A group is the entries that one literal, or one call of append or of a variadic function, writes out.
type group struct {
	file *sourceFile
	// node is the literal or the call.
	node    ast.Expr
	entries []ast.Expr
	// statement is the assignment, if the call is all of v = append(v, ...).
	statement ast.Stmt
	// isVariadic says that node calls one of the provider's functions, which takes the entries as its last arguments.
	isVariadic bool
	// isRegistry says that node is instead a call of the embedded registry's list method.
	isRegistry bool

	// condition is why the entries may not always reach the list.
	condition string
	// obstacle is any other reason why they cannot move.
	obstacle string
	// wrappers are what each entry passes through, innermost first.
	wrappers []wrapper
	// input is where the entries reach the list method, after passing through the first wrappedEarlier wrappers.
	input          *input
	wrappedEarlier int
}

// A wrapper is a loop or a function that makes one list of another, an entry at a time.
type wrapper struct {
	// id is the same for wrappers that treat an entry alike.
	id string
	// function is set if the wrapper is a call that takes only the list, and so can be written again elsewhere.
	function excerpt
	// isVariadic says that the function takes the entries one by one.
	isVariadic bool
}

// around returns the call of the wrapper's function on a list, as a file must spell it.
func (w wrapper) around(f *sourceFile, list string) string {
	if w.isVariadic {
		list += "..."
	}
	return w.function.textIn(f) + "(" + list + ")"
}

// An input is an expression of the list method that brings in entries: a
// literal, a call of append or of a function, or a package variable.
type input struct {
	expr ast.Expr
	// holder is the call of append or slices.Concat that can do without it, if
	// any. If that is all of v = append(v, expr...), statement is the assignment.
	holder    *ast.CallExpr
	statement ast.Stmt
	// isOpaque and decls are as in a list.
	isOpaque bool
	decls    []*load.Decl
}

// wrapping identifies the group's wrappers. An entry is served alike from any group of the same wrapping.
func (g *group) wrapping() string {
	var ids strings.Builder
	for _, w := range g.wrappers {
		ids.WriteString(w.id + "\n")
	}
	return ids.String()
}

// insert adds lines after the group's first n entries.
func (g *group) insert(n int, lines string) {
	all := edit.ListOf(g.node)
	g.file.InsertElement(all, len(all.Elements)-len(g.entries)+n, lines)
}

// isExtensible reports whether an entry that is added to the group would always be served, and would last.
func (g *group) isExtensible() bool {
	return !g.isRegistry && g.condition == "" && !ast.IsGenerated(g.file.Syntax)
}

// canBeLeftOut reports whether the code that writes out the group has no more to do once its entries are gone.
func (g *group) canBeLeftOut() bool {
	return !g.isVariadic || len(g.wrappers) == 1 && g.wrappers[0].function.expr != nil
}

// isWrapped reports whether any of the list's groups passes through a wrapper.
func (l *list) isWrapped() bool {
	return slices.ContainsFunc(l.groups, func(g *group) bool { return len(g.wrappers) > 0 })
}

// registryGroup returns the group that brings in the embedded registry's list, or nil.
func (l *list) registryGroup() *group {
	if i := slices.IndexFunc(l.groups, func(g *group) bool { return g.isRegistry }); i >= 0 {
		return l.groups[i]
	}
	return nil
}

// heaviest returns the first group of the wrapping whose groups weigh most, or nil if there are no groups.
func heaviest(groups []*group, weight func(*group) int) *group {
	totals := map[string]int{}
	for _, g := range groups {
		totals[g.wrapping()] += weight(g)
	}
	if len(groups) == 0 {
		return nil
	}
	return slices.MaxFunc(groups, func(a, b *group) int {
		return cmp.Or(cmp.Compare(totals[a.wrapping()], totals[b.wrapping()]), cmp.Compare(len(a.wrappers), len(b.wrappers)))
	})
}

func obstruct(groups []*group, reason string) {
	for _, g := range groups {
		g.obstacle = cmp.Or(g.obstacle, reason)
	}
}

func makeConditional(groups []*group, reason string) {
	for _, g := range groups {
		g.condition = cmp.Or(g.condition, reason)
	}
}

func wrap(groups []*group, w wrapper) {
	for _, g := range groups {
		g.wrappers = append(g.wrappers, w)
	}
}
