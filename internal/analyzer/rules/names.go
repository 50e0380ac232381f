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

func namesOf(k kind.Kind, providers ...inventory.Provider) names {
	n := names{suggestions: map[string]string{}}
	for _, provider := range providers {
		for _, r := range provider.Registrations {
			if r.Kind == k {
				n.sorted = append(n.sorted, r.Name)
			}
		}
	}
	slices.Sort(n.sorted)
	return n
}

func (n names) has(name string) bool {
	_, found := slices.BinarySearch(n.sorted, name)
	return found
}

// suggest returns the opening of a cure that offers the nearest name, or nothing.
func (n names) suggest(name string) string {
	suggestion, known := n.suggestions[name]
	if known || len(n.suggestions)*len(n.sorted) > maxComparisons {
		return suggestion
	}
	if nearest, ok := typename.Nearest(name, n.sorted); ok {
		suggestion = fmt.Sprintf("did you mean %q? If not, ", nearest)
	}
	n.suggestions[name] = suggestion
	return suggestion
}
