package rewrite

import (
	"cmp"
	"go/ast"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// registrations are sorted by position, so that those of an entry can be found.
type registrations []inventory.Registration

// registrationsOf returns what the provider serves through an SDK, of some kinds or else of all. It leaves out old names.
func (p *project) registrationsOf(s *sdk, kinds ...kind.Kind) registrations {
	found := slices.DeleteFunc(slices.Clone(p.provider.Registrations), func(r inventory.Registration) bool {
		return r.SDK != s.name || r.AliasOf != "" || len(kinds) > 0 && !slices.Contains(kinds, r.Kind)
	})
	slices.SortStableFunc(found, func(a, b inventory.Registration) int { return a.Position.Compare(b.Position) })
	return found
}

// within returns those whose position is in a node.
func (rs registrations) within(f *sourceFile, node ast.Node) registrations {
	return rs[rs.countBefore(f.position(node.Pos())):rs.countBefore(f.position(node.End()))]
}

func (rs registrations) countBefore(at inventory.Position) int {
	n, _ := slices.BinarySearchFunc(rs, at, func(r inventory.Registration, at inventory.Position) int { return r.Position.Compare(at) })
	return n
}

// ofGroup returns those that a group's entries make.
func (rs registrations) ofGroup(g *group) (made registrations) {
	for _, entry := range g.entries {
		made = append(made, rs.within(g.file, entry)...)
	}
	return made
}

// inStyle returns those of some styles.
func (rs registrations) inStyle(styles ...inventory.Style) registrations {
	return slices.DeleteFunc(slices.Clone(rs), func(r inventory.Registration) bool { return !slices.Contains(styles, r.Style) })
}

// sortedPlace returns a group that can be extended, and the number of its entries
// after which a name belongs. That is right after the name before it in the
// alphabet, which also suits a list that is not sorted.
func (rs registrations) sortedPlace(groups []*group, name string) (best *group, n int) {
	previous := ""
	for _, g := range groups {
		if !g.isExtensible() {
			continue
		}
		best = cmp.Or(best, g)
		for i, entry := range g.entries {
			for _, r := range rs.within(g.file, entry) {
				if previous < r.Name && r.Name < name {
					best, n, previous = g, i+1, r.Name
				}
			}
		}
	}
	return best, n
}

// filesOf returns the project's own files that hold the registrations.
func (p *project) filesOf(rs registrations) []*sourceFile {
	var files []*sourceFile
	for i, r := range rs {
		if i == 0 || r.Position.File != rs[i-1].Position.File {
			if f := p.fileAt(r.Position.File); f != nil {
				files = append(files, f)
			}
		}
	}
	return files
}

func describe(r inventory.Registration) string { return r.Kind.Describe(r.Name) }
