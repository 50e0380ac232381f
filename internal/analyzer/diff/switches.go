package diff

import (
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/report"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/regcheck"
)

// compareSwitches adds to d the changes to the types that only some value of an environment variable serves.
func (p pair) compareSwitches(d *report.ProviderDiff, filter regcheck.Filter, isBaseSaved bool) {
	for _, s := range pairSwitches(p.base.Switches, p.head.Switches) {
		switch name := s.either().Name; {
		case isBaseSaved:
			d.LeaveOutVariable(name, "a saved base has only the types that are served without it")
		case s.either().Value == "":
			d.LeaveOutVariable(name, "the list may depend on it, but no value of it alone changes the list; set the variables with --env")
		default:
			variant := pair{s.narrow(p.base, s.base), s.narrow(p.head, s.head)}.compare(filter)
			d.Result.Include(variant.Result, s.either().String())
			d.Lists.Include(variant.Lists, s.either().String())
		}
	}
}

// A switchPair is one setting on both sides. It is the zero Switch on a side where it changes nothing.
type switchPair struct{ base, head inventory.Switch }

func (s switchPair) either() inventory.Switch {
	if s.base.Name != "" {
		return s.base
	}
	return s.head
}

// pairSwitches matches switches by their setting, and the rest by the variable and a type that they
// share, since the value that is found first may be another of those that have the same effect.
func pairSwitches(base, head []inventory.Switch) []switchPair {
	pairs, base, head := match(base, head,
		func(a, b inventory.Switch) bool { return a.Name == b.Name && a.Value == b.Value },
		func(a, b inventory.Switch) bool { return a.Name == b.Name && (b.Value == "" || sharesAType(a, b)) },
	)
	var all []switchPair
	for _, p := range pairs {
		all = append(all, switchPair{p[0], p[1]})
	}
	for _, b := range base {
		all = append(all, switchPair{base: b})
	}
	for _, h := range head {
		all = append(all, switchPair{head: h})
	}
	return all
}

func sharesAType(a, b inventory.Switch) bool {
	keys := keysOf(a)
	return slices.ContainsFunc(b.Registrations, func(r inventory.Registration) bool { return keys[r.Key()] })
}

func keysOf(switches ...inventory.Switch) map[inventory.Key]bool {
	keys := map[inventory.Key]bool{}
	for _, s := range switches {
		for _, r := range s.Registrations {
			keys[r.Key()] = true
		}
	}
	return keys
}

// narrow returns a provider as it is under its own side's switch, with only the types that the switch decides on either side.
func (s switchPair) narrow(p inventory.Provider, own inventory.Switch) inventory.Provider {
	decided, switched := keysOf(s.base, s.head), keysOf(own)
	narrow := inventory.Provider{Name: p.Name, Package: p.Package, Gaps: p.Gaps, Registrations: slices.Clone(own.Registrations)}
	if own.Name != "" && own.Value == "" {
		narrow.Gaps = []inventory.Gap{{}} // The switch may still serve any type.
	}
	for _, r := range p.Registrations {
		if decided[r.Key()] && !switched[r.Key()] {
			narrow.Registrations = append(narrow.Registrations, r)
		}
	}
	if p.Schema == nil {
		return narrow
	}
	narrow.Schema = &tfschema.Provider{Extended: p.Schema.Extended, Incomplete: p.Schema.Incomplete}
	for key := range decided {
		from := p.Schema
		if switched[key] {
			from = own.Schema
		}
		if from != nil && from.Types[key.Kind][key.Name] != nil {
			narrow.Schema.Add(key.Kind, key.Name, from.Types[key.Kind][key.Name])
		}
	}
	return narrow
}
