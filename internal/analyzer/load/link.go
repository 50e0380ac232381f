package load

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

// Link returns roots and the local packages that they import, each after those
// that it imports. It fails on a broken file or an import cycle.
//
// The order is Go's as far as the local packages decide it. See InitOrders for the rest.
func (p *Program) Link(roots ...*Package) ([]*Package, error) {
	if len(roots) != 1 || roots[0] == nil {
		return p.link(roots)
	}
	root := roots[0]
	root.linkOnce.Do(func() { root.linked, root.linkErr = p.link(roots) })
	return slices.Clone(root.linked), root.linkErr
}

func (p *Program) link(roots []*Package) ([]*Package, error) {
	graph, seen := importGraph{}, map[string]bool{}
	for layer := roots; len(layer) > 0; {
		var next []string
		for _, pkg := range layer {
			if pkg == nil || graph.has(pkg.Path) {
				continue
			}
			if pkg.Err != nil {
				return nil, pkg.Err
			}
			graph[pkg.Path] = pkg.Imports
			for _, imported := range pkg.Imports {
				if !seen[imported] && p.IsLocal(imported) {
					next = append(next, imported)
				}
				seen[imported] = true
			}
		}
		layer = p.loadAll(next)
	}
	order := graph.schedule(inLinkerOrder)
	if len(order) < len(graph) {
		cycle := graph.cycle(order)
		return nil, &Error{p.known(cycle[0]).importOf(cycle[1]).Position(), "import cycle: " + strings.Join(cycle, " imports ")}
	}
	linked := make([]*Package, len(order))
	for i, importPath := range order {
		linked[i] = p.known(importPath)
	}
	return linked, nil
}

// An importGraph has the imports of packages, by path. An import that is not in the graph counts for nothing.
type importGraph map[string][]string

func (g importGraph) has(importPath string) bool {
	_, ok := g[importPath]
	return ok
}

// schedule orders packages as the linker does: it repeatedly takes the first
// one, by key, that waits for no other. It leaves out those that wait for a cycle.
func (g importGraph) schedule(key func(importPath string) string) []string {
	keys, waiting, importers := map[string]string{}, map[string]int{}, map[string][]string{}
	var ready, order []string
	for pkg, imports := range g {
		keys[pkg] = key(pkg)
		for _, imported := range imports {
			if g.has(imported) {
				waiting[pkg]++
				importers[imported] = append(importers[imported], pkg)
			}
		}
		if waiting[pkg] == 0 {
			ready = append(ready, pkg)
		}
	}
	lastFirst := func(a, b string) int { return cmp.Compare(keys[b], keys[a]) }
	slices.SortFunc(ready, lastFirst)
	for len(ready) > 0 {
		pkg := ready[len(ready)-1]
		order, ready = append(order, pkg), ready[:len(ready)-1]
		for _, importer := range importers[pkg] {
			if waiting[importer]--; waiting[importer] == 0 {
				i, _ := slices.BinarySearchFunc(ready, importer, lastFirst)
				ready = slices.Insert(ready, i, importer)
			}
		}
	}
	return order
}

// inLinkerOrder returns the name by which the linker sorts a package. It puts a/b-c before a/b.
func inLinkerOrder(importPath string) string {
	dir, name := path.Split(importPath)
	return dir + strings.ReplaceAll(name, ".", "%2e") + "..inittask"
}

// cycle returns an import cycle among the packages that a schedule left out. Its ends are the same package.
func (g importGraph) cycle(scheduled []string) []string {
	stuck := maps.Clone(g)
	for _, pkg := range scheduled {
		delete(stuck, pkg)
	}
	var cycle []string
	pkg := slices.Min(slices.Collect(maps.Keys(stuck)))
	for !slices.Contains(cycle, pkg) {
		cycle = append(cycle, pkg)
		pkg = g[pkg][slices.IndexFunc(g[pkg], stuck.has)]
	}
	return append(cycle[slices.Index(cycle, pkg):], pkg)
}
