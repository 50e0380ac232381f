package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/typename"
)

// A Key identifies a type within a provider.
type Key struct {
	Kind kind.Kind `json:"kind"`
	Name string    `json:"name"`
}

// Compare orders keys as lists do: by kind, then by name.
func (k Key) Compare(other Key) int {
	if k.Kind != other.Kind {
		return kind.Compare(k.Kind, other.Kind)
	}
	return cmp.Compare(k.Name, other.Name)
}

// Key returns the type that r registers.
func (r *Registration) Key() Key { return Key{r.Kind, r.Name} }

// Places are the registrations of one type, in the order made. There is at least one.
type Places []Registration

// Winner returns the first registration that no later one replaced.
func (p Places) Winner() Registration {
	return p[max(0, slices.IndexFunc(p, func(r Registration) bool { return !r.Overwritten }))]
}

// Types groups the provider's registrations by the type that they register. The groups share memory with p.Registrations.
func (p Provider) Types() map[Key]Places {
	types := make(map[Key]Places, len(p.Registrations))
	for i, r := range p.Registrations {
		if earlier := types[r.Key()]; earlier != nil {
			types[r.Key()] = append(earlier, r)
		} else {
			types[r.Key()] = p.Registrations[i : i+1 : i+1]
		}
	}
	return types
}

// Complete reports whether the provider's list of a kind is known in full.
func (p Provider) Complete(k kind.Kind) bool {
	return !slices.ContainsFunc(p.Gaps, func(g Gap) bool { return g.Kind == "" || g.Kind == k })
}

// TakesPrefix reports whether the name ought to start with the provider's
// prefix. A function has none, and an invalid name has a worse fault.
func (r *Registration) TakesPrefix() bool {
	return r.Kind != kind.Function && typename.Validate(r.Name) == nil
}

// Prefix returns the word that the provider's types ought to start with, or nothing if that
// cannot be told. It is the first word of the provider's name, unless no type has that and most share another.
func (p Provider) Prefix() string {
	own := typename.Prefix(p.Name)
	var names []string
	for _, r := range p.Registrations {
		if !r.TakesPrefix() {
			continue
		}
		if typename.Prefix(r.Name) == own {
			return own
		}
		names = append(names, r.Name)
	}
	common := typename.CommonPrefix(names)
	// A word that only adds to the provider's name, or changes its case, is a mistake that the types share.
	isMistake := own != "" && strings.HasPrefix(strings.ToLower(common), own)
	if len(names) < 2 || common == "" || isMistake {
		return own
	}
	return common
}
