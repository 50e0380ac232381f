package load

import (
	"maps"
	"slices"
	"strings"
)

// Link returns roots and the local packages that they import, in the order in
// which Go initializes them. It fails on a broken file or an import cycle.
func (p *Program) Link(roots ...*Package) ([]*Package, error) {
	needs := map[*Package][]*Package{}
	for layer := roots; len(layer) > 0; {
		p.index(layer)
		var next []*Package
		for _, pkg := range layer {
			if _, seen := needs[pkg]; seen || pkg.isEmpty() {
				continue
			}
			if pkg.Err != nil {
				return nil, pkg.Err
			}
			needs[pkg] = nil
			for _, importPath := range pkg.Imports {
				if p.IsLocal(importPath) && p.locate(importPath) != nil {
					needs[pkg] = append(needs[pkg], p.locate(importPath))
				}
			}
			next = append(next, needs[pkg]...)
		}
		layer = next
	}
	return initOrder(needs)
}

// initOrder repeatedly takes the first package, by import path, that waits for no other.
func initOrder(needs map[*Package][]*Package) ([]*Package, error) {
	all := sorted(slices.Collect(maps.Keys(needs)))
	waiting, users := map[*Package]int{}, map[*Package][]*Package{}
	var ready, order []*Package
	for _, pkg := range all {
		for _, need := range needs[pkg] {
			if !need.isEmpty() {
				waiting[pkg]++
				users[need] = append(users[need], pkg)
			}
		}
		if waiting[pkg] == 0 {
			ready = append(ready, pkg)
		}
	}
	for len(ready) > 0 {
		pkg := ready[0]
		order, ready = append(order, pkg), ready[1:]
		for _, user := range users[pkg] {
			if waiting[user]--; waiting[user] == 0 {
				i, _ := slices.BinarySearchFunc(ready, user, byPath)
				ready = slices.Insert(ready, i, user)
			}
		}
	}
	if len(order) == len(all) {
		return order, nil
	}
	stuck := func(pkg *Package) bool { return waiting[pkg] > 0 }
	var cycle []string
	pkg := all[slices.IndexFunc(all, stuck)]
	for !slices.Contains(cycle, pkg.Path) {
		cycle = append(cycle, pkg.Path)
		pkg = needs[pkg][slices.IndexFunc(needs[pkg], stuck)]
	}
	cycle = append(cycle[slices.Index(cycle, pkg.Path):], pkg.Path)
	return nil, &Error{pkg.importOf(cycle[1]).Position(), "import cycle: " + strings.Join(cycle, " imports ")}
}
