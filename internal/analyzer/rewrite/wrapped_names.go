package rewrite

import (
	"fmt"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// wrappedNames are the changes that a provider's wrappers make to the names that Metadata methods give.
type wrappedNames struct {
	// prefixes has the kinds whose wrapper puts one prefix before every name. A registry can be told of that.
	prefixes map[kind.Kind]string
	// others are the types that are renamed in any other way.
	others map[inventory.Key]bool
}

func (w wrappedNames) isEmpty() bool { return len(w.prefixes)+len(w.others) == 0 }

// wrappedNamesIn reads the changes from a provider whose keys are the names that it served before.
func wrappedNamesIn(provider inventory.Provider) wrappedNames {
	w := wrappedNames{map[kind.Kind]string{}, map[inventory.Key]bool{}}
	found := map[kind.Kind]map[string]bool{}
	for _, r := range provider.Registrations {
		if r.SDK != inventory.Framework || r.Style != inventory.Mapreg && r.Style != inventory.Initreg {
			continue
		}
		prefix := ""
		if r.Mismatch != nil {
			if before, ok := strings.CutSuffix(r.Name, r.Mismatch.Name); ok && r.Mismatch.Name != "" {
				prefix = before
			}
		}
		if found[r.Kind] == nil {
			found[r.Kind] = map[string]bool{}
		}
		found[r.Kind][prefix], w.prefixes[r.Kind] = true, prefix
	}
	for k, prefixes := range found {
		if len(prefixes) > 1 || prefixes[""] {
			delete(w.prefixes, k)
		}
	}
	for _, r := range provider.Registrations {
		if r.Mismatch != nil && w.prefixes[r.Kind] == "" {
			w.others[r.Key()] = true
		}
	}
	return w
}

// declaration returns the calls that tell a registry of the prefixes, to follow the expression that makes it.
func (w wrappedNames) declaration(f *sourceFile) string {
	var prefixes []string
	kinds := map[string][]string{}
	for _, info := range kind.All() {
		if prefix := w.prefixes[info.Kind]; prefix != "" {
			if kinds[prefix] == nil {
				prefixes = append(prefixes, prefix)
			}
			kinds[prefix] = append(kinds[prefix], qualify(f, framework.registryPath, info.Interface))
		}
	}
	var calls strings.Builder
	for _, prefix := range prefixes {
		fmt.Fprintf(&calls, ".%s(%q, %s)", prefixedByWrapper, prefix, strings.Join(kinds[prefix], ", "))
	}
	return calls.String()
}

const prefixedByWrapper = "PrefixedByWrapper"
