// Package diff compares what providers serve with what they served at a base.
package diff

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/choice"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/report"
	"github.com/tfreg/tfreg/internal/analyzer/schemadiff"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/regcheck"
)

// Options say which changes to report, and how.
type Options struct {
	Filter regcheck.Filter
	Policy schemadiff.Policy
	// IsBaseSaved says that the base is from a file, and so knows only one environment.
	IsBaseSaved bool
	// Dir is the folder that paths are made relative to.
	Dir string
}

// Compare returns the changes from base to head.
func Compare(base, head []inventory.Provider, opts Options) *report.Diff {
	var providers []report.ProviderDiff
	unused := slices.Clone(opts.Policy.Allowances)
	for _, p := range pairUp(base, head) {
		d := p.compare(opts.Filter)
		p.compareSwitches(&d, opts.Filter, opts.IsBaseSaved)
		used := opts.Policy.Apply(&d.Result, d.Lists)
		unused = slices.DeleteFunc(unused, func(a schemadiff.Allowance) bool { return slices.Contains(used, a) || mayHaveMissed(d, opts.Filter, a) })
		providers = append(providers, d)
	}
	return report.NewDiff(providers, unused, opts.Dir)
}

// mayHaveMissed reports whether a comparison was too narrow to tell that an allowance matches nothing.
func mayHaveMissed(d report.ProviderDiff, filter regcheck.Filter, a schemadiff.Allowance) bool {
	needsOnlyNames := a.Rule == schemadiff.TypeRemoved.Name || a.Rule == schemadiff.NotOnFramework.Name
	return !filter.IsZero() || !needsOnlyNames && d.Compared < report.ExtendedSchemas
}

// Names returns the differences between the names that two states of a provider serve.
func Names(base, head inventory.Provider, filter regcheck.Filter) schemadiff.Lists {
	before, now := registered(base), registered(head)
	return pair{base, head}.compareNames(before, now, keeper(filter, before, now))
}

// A pair is one provider on both sides.
type pair struct{ base, head inventory.Provider }

// pairUp matches providers by package, and the rest by name, since a package's
// path changes with each major version. One left over is paired with an empty list.
func pairUp(base, head []inventory.Provider) []pair {
	matched, base, head := match(base, head,
		func(a, b inventory.Provider) bool { return a.Package == b.Package },
		func(a, b inventory.Provider) bool { return a.Name == b.Name },
	)
	var pairs []pair
	for _, p := range matched {
		pairs = append(pairs, pair{p[0], p[1]})
	}
	for _, b := range base {
		pairs = append(pairs, pair{b, emptied(b)})
	}
	for _, h := range head {
		pairs = append(pairs, pair{emptied(h), h})
	}
	return pairs
}

// match pairs the elements of two lists by one test after another, and returns those that are left over too.
func match[T any](base, head []T, tests ...func(a, b T) bool) (pairs [][2]T, onlyBase, onlyHead []T) {
	base, head = slices.Clone(base), slices.Clone(head)
	for _, same := range tests {
		head = slices.DeleteFunc(head, func(h T) bool {
			i := slices.IndexFunc(base, func(b T) bool { return same(b, h) })
			if i >= 0 {
				pairs = append(pairs, [2]T{base[i], h})
				base = slices.Delete(base, i, i+1)
			}
			return i >= 0
		})
	}
	return pairs, base, head
}

func emptied(p inventory.Provider) inventory.Provider {
	return inventory.Provider{Name: p.Name, Package: p.Package, Schema: &tfschema.Provider{Extended: true}}
}

func (p pair) compare(filter regcheck.Filter) report.ProviderDiff {
	base, head := registered(p.base), registered(p.head)
	keeps := keeper(filter, base, head)
	d := report.ProviderDiff{
		Name: p.head.Name, Package: p.head.Package, Position: cmp.Or(p.head.Serve, p.base.Serve), Complete: IsComplete(p.base, filter) && IsComplete(p.head, filter),
		Compared: min(depth(p.base), depth(p.head)), Lists: p.compareNames(base, head, keeps),
	}
	d.Result = schemadiff.Compare(schemas(p.base, filter, keeps), schemas(p.head, filter, keeps), schemadiff.Options{ProviderName: d.Name, Lists: d.Lists})
	return d
}

type registrations map[inventory.Key]inventory.Registration

func registered(p inventory.Provider) registrations {
	byKey := make(registrations, len(p.Registrations))
	for key, places := range p.Types() {
		byKey[key] = places.Winner()
	}
	return byKey
}

// keeper returns a test for whether a type passes a filter on either side, so that a move does not look like a removal.
func keeper(filter regcheck.Filter, base, head registrations) func(inventory.Key) bool {
	return func(key inventory.Key) bool {
		k := regcheck.Kind(key.Kind)
		return filter.Keeps(k, key.Name, regcheck.SDK(base[key].SDK)) || filter.Keeps(k, key.Name, regcheck.SDK(head[key].SDK))
	}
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
		case !inBase && p.base.Complete(c.Kind):
			lists.Added = append(lists.Added, c)
		case !inBase:
			lists.Appeared = append(lists.Appeared, c)
		case !inHead && p.head.Complete(c.Kind):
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
func depth(p inventory.Provider) report.Depth {
	switch {
	case p.Schema == nil:
		return report.Names
	case p.Schema.Extended:
		return report.ExtendedSchemas
	}
	return report.Schemas
}

// schemas returns those of a provider that pass the filter, and a gap for each list that is incomplete.
func schemas(p inventory.Provider, filter regcheck.Filter, keeps func(inventory.Key) bool) *tfschema.Provider {
	all := cmp.Or(p.Schema, &tfschema.Provider{})
	kept := &tfschema.Provider{Extended: all.Extended, Incomplete: map[kind.Kind]*tfschema.Gap{}}
	if filter.IsZero() {
		kept.Config = all.Config
	}
	for _, k := range choice.As[kind.Kind](filter.KeptKinds()) {
		if !p.Complete(k) {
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
func presentNames(p inventory.Provider) map[inventory.Key]string {
	names := map[inventory.Key]string{}
	for _, r := range p.Registrations {
		if r.AliasOf != "" {
			names[r.Key()] = r.AliasOf
		}
	}
	for _, r := range p.Retired {
		names[r.Key] = r.RenamedTo
	}
	return names
}

// IsComplete reports whether a provider's list is known in full, in each kind that a filter keeps.
func IsComplete(p inventory.Provider, filter regcheck.Filter) bool {
	return !slices.ContainsFunc(filter.KeptKinds(), func(k regcheck.Kind) bool { return !p.Complete(kind.Kind(k)) })
}
