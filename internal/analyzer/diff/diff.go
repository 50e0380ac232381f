// Package diff compares what providers serve with what they served at a base.
package diff

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/report"
	"github.com/tfreg/tfreg/internal/analyzer/schemadiff"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// Compare returns the changes from base to head that pass the filter, with paths relative
// to dir. The providers' lists must be unfiltered, or a move would look like a removal.
func Compare(base, head []report.Provider, filter report.Filter, dir string) *report.Diff {
	var providers []report.ProviderDiff
	for _, p := range pairUp(base, head) {
		providers = append(providers, p.compare(filter))
	}
	return report.NewDiff(providers, dir)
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
	return report.Provider{Heading: report.Heading{Name: p.Name, Package: p.Package, Complete: true}, Schema: &tfschema.Provider{Extended: true}}
}

func (p pair) compare(filter report.Filter) report.ProviderDiff {
	base, head := registered(p.base), registered(p.head)
	keeps := func(key inventory.Key) bool {
		return filter.Keeps(key.Kind, base[key].SDK) || filter.Keeps(key.Kind, head[key].SDK)
	}
	d := report.ProviderDiff{
		Name: p.head.Name, Package: p.head.Package, Complete: p.complete(filter),
		Compared: min(depth(p.base), depth(p.head)), Lists: p.compareNames(base, head, keeps),
	}
	d.Result = schemadiff.Compare(schemas(p.base, filter, keeps), schemas(p.head, filter, keeps), schemadiff.Options{ProviderName: d.Name, Lists: d.Lists})
	return d
}

type registrations map[inventory.Key]report.Registration

func registered(p report.Provider) registrations {
	byKey := make(registrations, len(p.Registrations))
	for _, r := range p.Registrations {
		byKey[r.Key] = r
	}
	return byKey
}

func (p pair) compareNames(base, head registrations, keeps func(inventory.Key) bool) schemadiff.Lists {
	before, now := presentNames(p.base), presentNames(p.head)
	// A type that got a new name is reported under its old one, and not also as added.
	isNewName := map[inventory.Key]bool{}
	for old, name := range now {
		if _, inBase := base[old]; inBase {
			isNewName[inventory.Key{Kind: old.Kind, Name: name}] = true
		}
	}
	latest := maps.Clone(base)
	maps.Copy(latest, head)
	none := []schemadiff.TypeChange{}
	lists := schemadiff.Lists{Added: none, Removed: none, Moved: none, Renamed: none, Appeared: none, Missing: none}
	for _, key := range slices.SortedFunc(maps.Keys(latest), inventory.Key.Compare) {
		if !keeps(key) {
			continue
		}
		from, inBase := base[key]
		to, inHead := head[key]
		c := schemadiff.TypeChange{Key: key, From: from.SDK, To: to.SDK, RenamedTo: now[key], Position: latest[key].Position}
		isRenamed := inBase && c.RenamedTo != "" && c.RenamedTo != before[key]
		if isRenamed {
			lists.Renamed = append(lists.Renamed, c)
		}
		switch {
		case !inBase && isNewName[key]:
		case !inBase && knows(p.base, c.Kind):
			lists.Added = append(lists.Added, c)
		case !inBase:
			lists.Appeared = append(lists.Appeared, c)
		case !inHead && knows(p.head, c.Kind):
			lists.Removed = append(lists.Removed, c)
		case !inHead:
			lists.Missing = append(lists.Missing, c)
		case !isRenamed && c.From != "" && c.From != c.To:
			lists.Moved = append(lists.Moved, c)
		}
	}
	return lists
}

// depth tells how much of a provider there is to compare.
func depth(p report.Provider) report.Depth {
	switch {
	case p.Schema == nil:
		return report.Names
	case p.Schema.Extended:
		return report.ExtendedSchemas
	}
	return report.Schemas
}

// schemas returns those of a provider that pass the filter, and a gap for each list that is incomplete.
func schemas(p report.Provider, filter report.Filter, keeps func(inventory.Key) bool) *tfschema.Provider {
	all := cmp.Or(p.Schema, &tfschema.Provider{})
	kept := &tfschema.Provider{Extended: all.Extended, Incomplete: map[kind.Kind]*tfschema.Gap{}}
	if len(filter.Kinds)+len(filter.SDKs) == 0 {
		kept.Config = all.Config
	}
	for _, k := range filter.KeptKinds() {
		if !knows(p, k) {
			kept.Incomplete[k] = cmp.Or(all.Incomplete[k], &tfschema.Gap{Message: "the list is incomplete"})
		}
		for name, schema := range all.Types[k] {
			if keeps(inventory.Key{Kind: k, Name: name}) {
				kept.Add(k, name, schema)
			}
		}
	}
	return kept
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
