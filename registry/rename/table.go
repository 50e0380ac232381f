package rename

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"sync"

	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/marker"
)

// A table holds a server's renames. The zero table has none.
type table struct{ resources, dataSources renames }

// renames holds the renames of one kind.
type renames struct {
	kind    kind.Kind
	markers []string
	// aliases maps each old name that is still served to the new one, and
	// successors does so for the retired names too.
	aliases, successors map[string]string
	// conflicts says which old names the server also has as types of their own.
	conflicts []string
}

// readRenames finds the markers among a server's names of one kind. A rename
// counts only if the new name is served: the provider may have left that out.
func readRenames(k kind.Kind, names iter.Seq[string]) renames {
	r := renames{kind: k, aliases: map[string]string{}, successors: map[string]string{}}
	served := map[string]bool{} // of the names that a marker mentions
	for name := range names {
		if rename, ok := marker.Parse(k, name); ok {
			r.markers = append(r.markers, name)
			served[rename.From], served[rename.To] = false, false
		}
	}
	if len(r.markers) == 0 {
		return r
	}
	for name := range names {
		if _, mentioned := served[name]; mentioned {
			served[name] = true
		}
	}

	slices.Sort(r.markers)
	for _, name := range r.markers {
		rename, _ := marker.Parse(k, name)
		switch other, taken := r.successors[rename.From]; {
		case !served[rename.To]:
		case taken && other != rename.To:
			r.conflicts = append(r.conflicts, fmt.Sprintf("%s is renamed to both %q and %q; keep one", k.Describe(rename.From), other, rename.To))
		case rename.Retired:
			r.successors[rename.From] = rename.To
		case served[rename.From]:
			r.conflicts = append(r.conflicts, fmt.Sprintf("%s is renamed to %q, but the provider also serves it; remove that type or the rename",
				k.Describe(rename.From), rename.To))
		default:
			r.successors[rename.From], r.aliases[rename.From] = rename.To, rename.To
		}
	}
	return r
}

// current returns the name under which the wrapped server knows a served type.
func (r renames) current(name string) string {
	if current, ok := r.aliases[name]; ok {
		return current
	}
	return name
}

// connects reports whether a move from source to target only changes the name.
func (r renames) connects(source, target string) bool {
	if successor, ok := r.successors[source]; ok {
		source = successor
	}
	return source == r.current(target)
}

// deprecation returns the warning for an old name.
func (r renames) deprecation(old string) string {
	return marker.Deprecation(r.kind, old, r.aliases[old])
}

// rewriteMap returns a map by name without the markers, and with what alias makes
// of the new name's value under each old name. It leaves byName as it is.
func rewriteMap[T any](r renames, byName map[string]T, alias func(old string, value T) T) map[string]T {
	if len(r.markers) == 0 {
		return byName
	}
	rewritten := maps.Clone(byName)
	for _, name := range r.markers {
		delete(rewritten, name)
	}
	for old, current := range r.aliases {
		if value, ok := byName[current]; ok {
			rewritten[old] = alias(old, value)
		}
	}
	return rewritten
}

// metadata is the protocols' message about a resource or a data source.
type metadata interface{ ~struct{ TypeName string } }

func typeName[T metadata](m T) string { return struct{ TypeName string }(m).TypeName }

func typeNames[T metadata](list []T) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, m := range list {
			if !yield(typeName(m)) {
				return
			}
		}
	}
}

// rewriteList is [rewriteMap] for a list of names.
func rewriteList[T metadata](r renames, list []T) []T {
	rewritten := slices.DeleteFunc(slices.Clone(list), func(m T) bool { return IsMarker(typeName(m)) })
	for _, old := range slices.Sorted(maps.Keys(r.aliases)) {
		rewritten = append(rewritten, T{TypeName: old})
	}
	return rewritten
}

// A cached value is asked of the wrapped server until that has answered once.
type cached[T any] struct {
	mu    sync.Mutex
	value T
	known bool
}

func (c *cached[T]) get(ask func() (value T, answered bool)) T {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.known {
		c.value, c.known = ask()
	}
	return c.value
}

// attempt calls f, and returns the value of its panic, if any.
func attempt(f func()) (panicked any) {
	defer func() { panicked = recover() }()
	f()
	return nil
}
