// Package diff compares what providers serve with what they served at a base.
package diff

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/report"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// Compare returns the changes from base to head that pass the filter. The
// providers' lists must be unfiltered, or a move would look like a removal.
func Compare(base, head []report.Provider, filter report.Filter) *report.Diff {
	d := &report.Diff{FormatVersion: report.FormatVersion, Providers: []report.ProviderDiff{}}
	for _, p := range pairUp(base, head) {
		d.Providers = append(d.Providers, p.compare(filter))
	}
	slices.SortStableFunc(d.Providers, func(a, b report.ProviderDiff) int { return cmp.Compare(a.Package, b.Package) })
	return d
}

// A pair is one provider on both sides.
type pair struct{ base, head report.Provider }

// pairUp matches providers by package, and the rest by name, since a package's
// path changes with each major version. One left over is paired with an empty list.
func pairUp(base, head []report.Provider) []pair {
	var pairs []pair
	base, head = slices.Clone(base), slices.Clone(head)
	for _, same := range []func(a, b report.Provider) bool{
		func(a, b report.Provider) bool { return a.Package == b.Package },
		func(a, b report.Provider) bool { return a.Name == b.Name },
	} {
		head = slices.DeleteFunc(head, func(h report.Provider) bool {
			i := slices.IndexFunc(base, func(b report.Provider) bool { return same(b, h) })
			if i >= 0 {
				pairs = append(pairs, pair{base[i], h})
				base = slices.Delete(base, i, i+1)
			}
			return i >= 0
		})
	}
	for _, b := range base {
		pairs = append(pairs, pair{b, emptied(b)})
	}
	for _, h := range head {
		pairs = append(pairs, pair{emptied(h), h})
	}
	return pairs
}

func emptied(p report.Provider) report.Provider {
	return report.Provider{Heading: report.Heading{Name: p.Name, Package: p.Package, Complete: true}}
}

func (p pair) compare(filter report.Filter) report.ProviderDiff {
	changes := map[inventory.Key]report.Change{}
	for _, r := range p.base.Registrations {
		changes[r.Key] = report.Change{Key: r.Key, From: r.SDK}
	}
	for _, r := range p.head.Registrations {
		changes[r.Key] = report.Change{Key: r.Key, From: changes[r.Key].From, To: r.SDK}
	}

	none := []report.Change{}
	d := report.ProviderDiff{
		Name: p.head.Name, Package: p.head.Package, Complete: p.complete(filter),
		Added: none, Removed: none, Moved: none, Renamed: none, Appeared: none, Missing: none,
	}
	before, now := presentNames(p.base), presentNames(p.head)
	// A type that got a new name is reported under its old one, and not also as added.
	isNewName := map[inventory.Key]bool{}
	for old, name := range now {
		if changes[old].From != "" {
			isNewName[inventory.Key{Kind: old.Kind, Name: name}] = true
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(changes), inventory.Key.Compare) {
		c := changes[key]
		if c.RenamedTo = now[key]; !filter.Keeps(c.Kind, c.From) && !filter.Keeps(c.Kind, c.To) {
			continue
		}
		isRenamed := c.From != "" && c.RenamedTo != "" && c.RenamedTo != before[key]
		if isRenamed {
			d.Renamed = append(d.Renamed, c)
		}
		switch {
		case c.From == c.To, isRenamed && c.To != "", c.From == "" && isNewName[key]:
		case c.From == "" && knows(p.base, c.Kind):
			d.Added = append(d.Added, c)
		case c.From == "":
			d.Appeared = append(d.Appeared, c)
		case c.To == "" && knows(p.head, c.Kind):
			d.Removed = append(d.Removed, c)
		case c.To == "":
			d.Missing = append(d.Missing, c)
		default:
			d.Moved = append(d.Moved, c)
		}
	}
	return d
}

// presentNames returns the present name for each old one, be that an alias or retired.
func presentNames(p report.Provider) map[inventory.Key]string {
	names := map[inventory.Key]string{}
	for _, r := range p.Registrations {
		if r.AliasOf != "" {
			names[r.Key] = r.AliasOf
		}
	}
	for _, r := range p.Retired {
		names[r.Key] = r.RenamedTo
	}
	return names
}

// complete reports whether both sides know in full each kind that the filter keeps.
func (p pair) complete(filter report.Filter) bool {
	return !slices.ContainsFunc(filter.KeptKinds(), func(k kind.Kind) bool { return !knows(p.base, k) || !knows(p.head, k) })
}

// knows reports whether the provider's list of a kind is complete. A saved report
// that does not say which kinds are incomplete is doubted in all.
func knows(p report.Provider, k kind.Kind) bool {
	return p.Complete || len(p.IncompleteKinds) > 0 && !slices.Contains(p.IncompleteKinds, k)
}
