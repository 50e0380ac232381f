package rewrite

import (
	"cmp"
	"go/ast"

	"github.com/tfreg/tfreg/internal/rewrite/edit"
)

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
