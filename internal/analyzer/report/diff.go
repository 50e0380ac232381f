package report

import (
	"fmt"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// A Diff is how providers have changed since a base. It is also diff's JSON form.
type Diff struct {
	FormatVersion int            `json:"format_version"`
	Providers     []ProviderDiff `json:"providers"`
}

// A ProviderDiff has one provider's changes, sorted as lists are.
type ProviderDiff struct {
	Name    string `json:"name"`
	Package string `json:"package"`
	// Complete says that both lists are known in full.
	Complete bool     `json:"complete"`
	Added    []Change `json:"added"`
	Removed  []Change `json:"removed"`
	Moved    []Change `json:"moved"`
	// Renamed has the old name of each type that has a new one.
	Renamed []Change `json:"renamed"`
	// Appeared and Missing would be Added and Removed, but the list that lacks them is incomplete.
	Appeared []Change `json:"appeared"`
	Missing  []Change `json:"missing"`
}

// A Change is a type with its SDK in the base and now. A side that lacks the type has none.
type Change struct {
	inventory.Key
	From inventory.SDK `json:"from,omitempty"`
	To   inventory.SDK `json:"to,omitempty"`
	// RenamedTo is the type's present name, if Name is an old one.
	RenamedTo string `json:"renamed_to,omitempty"`
}

// Loses reports whether a type of the base is not known to be served any more.
func (d *Diff) Loses() bool {
	return slices.ContainsFunc(d.Providers, func(p ProviderDiff) bool { return len(p.Removed)+len(p.Missing) > 0 })
}

const incompleteDiff = "A list is incomplete, so there may be further changes."

// A section is one sort of change, as the text formats show it.
type section struct {
	title, mark, style string
	changes            []Change
}

// sections returns the sorts of change that the provider has.
func (p ProviderDiff) sections() []section {
	return slices.DeleteFunc([]section{
		{"Removed", "-", red, p.Removed},
		{"Added", "+", green, p.Added},
		{"Renamed", ">", yellow, p.Renamed},
		{"Moved between SDKs", "~", yellow, p.Moved},
		{"Missing from a list that is incomplete", "?", red, p.Missing},
		{"Not in the base's list, which is incomplete", "?", green, p.Appeared},
	}, func(s section) bool { return len(s.changes) == 0 })
}

// detail describes a new name and a change of SDK, as far as the type has them. Names pass through spell.
func (c Change) detail(spell func(string) string) string {
	var text string
	if c.RenamedTo != "" {
		text = ", now " + spell(c.RenamedTo)
	}
	if c.From != "" && c.To != "" && c.From != c.To {
		text += fmt.Sprintf(", from %s to %s", c.From, c.To)
	}
	return text
}
