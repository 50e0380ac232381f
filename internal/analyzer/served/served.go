// Package served tells, from all that a provider registers, what Terraform gets.
package served

import (
	"cmp"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A Key identifies a type within a provider.
type Key struct {
	Kind kind.Kind `json:"kind"`
	Name string    `json:"name"`
}

// Compare orders keys as lists do: by kind, then by name.
func Compare(a, b Key) int {
	if a.Kind != b.Kind {
		return kind.Compare(a.Kind, b.Kind)
	}
	return cmp.Compare(a.Name, b.Name)
}

// Places are the registrations of one type, in the order made. There is at least one.
type Places []inventory.Registration

// Winner returns the first registration that no later one replaced.
func (p Places) Winner() inventory.Registration {
	return p[max(0, slices.IndexFunc(p, func(r inventory.Registration) bool { return !r.Overwritten }))]
}

// Types groups a provider's registrations by the type that they register.
func Types(p inventory.Provider) map[Key]Places {
	types := make(map[Key]Places, len(p.Registrations))
	for _, r := range p.Registrations {
		key := Key{r.Kind, r.Name}
		types[key] = append(types[key], r)
	}
	return types
}

// Complete reports whether the provider's list of a kind is known in full.
func Complete(p inventory.Provider, k kind.Kind) bool {
	return !slices.ContainsFunc(p.Gaps, func(g inventory.Gap) bool { return g.Kind == "" || g.Kind == k })
}
