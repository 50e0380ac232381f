package rewrite

import (
	"cmp"
	"go/ast"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A roster finds the registrations that the entries of one kind's lists make. It is sorted by position.
type roster []inventory.Registration

func (p *project) roster(k kind.Kind) roster {
	r := p.registrations(k)
	slices.SortStableFunc(r, func(a, b inventory.Registration) int { return a.Position.Compare(b.Position) })
	return r
}

// within returns those whose position is in a node.
func (r roster) within(f *sourceFile, node ast.Node) []inventory.Registration {
	return r[r.before(f.position(node.Pos())):r.before(f.position(node.End()))]
}

// before counts those that come before a position.
func (r roster) before(at inventory.Position) int {
	n, _ := slices.BinarySearchFunc(r, at, func(r inventory.Registration, at inventory.Position) int { return r.Position.Compare(at) })
	return n
}

// sortedPlace returns the group, among those that always count and that suit,
// and the number of its entries after which a name belongs. That is right after
// the name before it in the alphabet, which also suits a list that is not sorted.
func (p *project) sortedPlace(l *list, name string, suits func(*group) bool) (best *group, n int) {
	registrations, previous := p.roster(l.kind), ""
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
