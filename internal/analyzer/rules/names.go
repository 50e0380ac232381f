package rules

import (
	"fmt"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/typename"
)

// maxComparisons bounds the search for suggestions, which would otherwise take
// the product of the number of faults and the number of names.
const maxComparisons = 200_000

// names are the served names of one kind.
type names struct {
	sorted      []string
	suggestions map[string]string
}

// namesOf returns the names that some providers serve, by kind.
func namesOf(providers ...inventory.Provider) map[kind.Kind]names {
	lists := map[kind.Kind][]string{}
	for _, provider := range providers {
		for _, r := range provider.Registrations {
			lists[r.Kind] = append(lists[r.Kind], r.Name)
		}
	}
	byKind := map[kind.Kind]names{}
	for _, info := range kind.All() {
		slices.Sort(lists[info.Kind])
		byKind[info.Kind] = names{lists[info.Kind], map[string]string{}}
	}
	return byKind
}

func (n names) has(name string) bool {
	_, found := slices.BinarySearch(n.sorted, name)
	return found
}

// nearest returns the name that another is most likely a slip for, or nothing.
func (n names) nearest(name string) string {
	nearest, known := n.suggestions[name]
	if !known && len(n.suggestions)*len(n.sorted) <= maxComparisons {
		nearest, _ = typename.Nearest(name, n.sorted)
		n.suggestions[name] = nearest
	}
	return nearest
}

// suggest returns the opening of a cure that offers the nearest name, or nothing.
func (n names) suggest(name string) string {
	if nearest := n.nearest(name); nearest != "" {
		return fmt.Sprintf("did you mean %q? If not, ", nearest)
	}
	return ""
}
