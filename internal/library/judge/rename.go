package judge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/typename"
	"github.com/tfreg/tfreg/registry/registration"
)

// A typeID is a name within its kind.
type typeID struct {
	kind kind.Kind
	name string
}

// chains follows renames from an old name to the last one.
type chains struct {
	*judge
	// declared holds the indexes of the renames of each old name.
	declared map[typeID][]int
	ends     map[typeID]string
}

func (j *judge) checkRenames() {
	c := chains{j, make(map[typeID][]int), make(map[typeID]string)}
	for i, r := range j.Renames {
		if !j.refused[r.Source] {
			old := typeID{r.Kind, r.From}
			c.declared[old] = append(c.declared[old], i)
		}
	}
	byKindAndName := func(a, b typeID) int { return cmp.Or(kind.Compare(a.kind, b.kind), strings.Compare(a.name, b.name)) }
	for _, old := range slices.SortedFunc(maps.Keys(c.declared), byKindAndName) {
		c.check(old)
	}
}

// check reports the problems of one old name, or else adds its rename to the verdict.
func (c chains) check(old typeID) {
	group := c.declared[old]
	rename := c.Renames[group[0]]
	before := len(c.verdict.Problems)
	report := func(cause registration.Cause, predicate string, registrations ...int) {
		c.report(Problem{
			Cause: cause, Kind: old.kind, Name: old.name, Message: old.kind.Describe(old.name) + " " + predicate,
			Registrations: registrations, Renames: group,
		})
	}

	if err := typename.Validate(old.name); err != nil {
		report(registration.InvalidName, "is an old name that Terraform cannot use: "+err.Error())
	}
	if len(group) > 1 {
		report(registration.Duplicate, fmt.Sprintf("is renamed %d times; keep one", len(group)))
	}
	if i, registered := c.find(old.kind, old.name); registered {
		report(registration.BadRename, fmt.Sprintf("is renamed to %q, but is also registered; remove the registration or the rename", rename.To), i)
	}
	end := c.end(typeID{old.kind, rename.To})
	_, resolved := c.find(old.kind, end)
	switch {
	case resolved, len(c.refused) > 0: // A refused source may be the one that has the name.
	case c.declared[typeID{old.kind, end}] != nil:
		report(registration.BadRename, fmt.Sprintf("is renamed to %q, which leads to a circle of renames; register the last name instead of renaming it", rename.To))
	case end == rename.To: // Of a chain, only the last link is at fault.
		report(registration.BadRename, fmt.Sprintf("is renamed to %q, which is not in the same registry; %s", end, c.cure(old.kind, end)))
	}
	if resolved && len(c.verdict.Problems) == before {
		rename.To = end
		c.verdict.Renames = append(c.verdict.Renames, rename)
	}
}

// end follows the renames from id. It stops at a name that is registered, one
// that is not renamed, or one that it has passed before.
func (c chains) end(id typeID) string {
	if end, seen := c.ends[id]; seen {
		return end
	}
	c.ends[id] = id.name
	if _, registered := c.find(id.kind, id.name); !registered && c.declared[id] != nil {
		c.ends[id] = c.end(typeID{id.kind, c.Renames[c.declared[id][0]].To})
	}
	return c.ends[id]
}

func (c chains) cure(k kind.Kind, unknown string) string {
	var names []string
	for _, r := range c.Registrations {
		if r.Kind == k {
			names = append(names, r.Name())
		}
	}
	if nearest, ok := typename.Nearest(unknown, names); ok {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "give the old name first, and declare the rename where the new name is registered"
}
