package schemadiff

import (
	"fmt"
	"strings"

	"github.com/agext/levenshtein"

	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// The rules about which types there are.
var (
	TypeRemoved = &Rule{
		Name: "type-removed", Breaking: true,
		Summary: "A resource, data source or other type is no longer served.",
		Doc: `Every configuration that uses it fails, and a resource's state is stranded. If a new type has the
same attributes, the change is shown as a likely rename, with the line that keeps the old name working.`,
	}
	TypeAdded = &Rule{
		Name:    "type-added",
		Summary: "A type is new.",
		Doc:     "Its attributes are not listed one by one.",
	}
	SDKChanged = &Rule{
		Name:    "sdk-changed",
		Summary: "A type is served through another SDK.",
		Doc: `Its schemas are compared by what users would notice. So a default that now needs ` + "`Computed`" + `, a limit
that is now a validator, and an ` + "`id`" + ` that is no longer called optional break nothing.`,
	}
)

func (c *comparison) compareTypes(k kind.Kind, base, head *tfschema.Provider) {
	list := &subject{comparison: c, Target: Target{Kind: k}}
	list.unknown.base.Mark(tfschema.FactAll, base.Incomplete[k])
	list.unknown.head.Mark(tfschema.FactAll, head.Incomplete[k])
	if gap := head.Incomplete[k]; gap != nil {
		list.position = gap.Position
	}
	list.knows(tfschema.FactAll)

	before, after := base.Types[k], head.Types[k]
	names := sortedUnion(before, after)
	added := map[string][]string{} // by outline
	for _, name := range names {
		switch {
		case after[name] == nil:
		case before[name] != nil:
			c.compareSchemas(k, name, before[name], after[name])
		case base.Incomplete[k] != nil:
			c.aboutType(k, name, after[name]).leaveOut(tfschema.FactAll, base.Incomplete[k])
		default:
			c.aboutType(k, name, after[name]).report(TypeAdded, "is new")
			key := c.outline(after[name])
			added[key] = append(added[key], name)
		}
	}
	delete(added, "")
	for _, name := range names {
		switch {
		case after[name] != nil:
		case head.Incomplete[k] != nil:
			c.aboutType(k, name, before[name]).lose(tfschema.FactAll, head.Incomplete[k])
		default:
			c.aboutType(k, name, before[name]).reportRemoval(added[c.outline(before[name])])
		}
	}
}

func (c *comparison) aboutType(k kind.Kind, name string, s *tfschema.Schema) *subject {
	return &subject{comparison: c, Target: Target{Kind: k, Name: name}, position: s.Position}
}

// reportRemoval reports a type that is gone, given the new ones with the same outline.
func (s *subject) reportRemoval(twins []string) {
	if len(twins) == 0 {
		s.report(TypeRemoved, "is removed")
		return
	}
	twin := twins[0]
	for _, other := range twins[1:min(len(twins), maxTwins)] {
		if levenshtein.Distance(s.Name, other, nil) < levenshtein.Distance(s.Name, twin, nil) {
			twin = other
		}
	}
	change := s.report(TypeRemoved, "is removed, and was likely renamed to %q", twin)
	change.Cure = "register it under both names"
	if s.Kind == kind.Resource || s.Kind == kind.DataSource {
		change.Cure = fmt.Sprintf("declare the rename, which keeps the old name working: Rename%s(%q, %q)", s.Kind.Info().Interface, s.Name, twin)
	}
}

// maxTwins bounds the search for the nearest name among types that are all alike.
const maxTwins = 100

// outline returns a text that is equal for schemas with the same attributes and
// types. It is empty for one that says too little to be recognized.
func (c *comparison) outline(s *tfschema.Schema) string {
	if c.namesOnly || s.Gap(tfschema.FactAttributes) != nil {
		return ""
	}
	var text strings.Builder
	if f := s.Function; f != nil {
		for _, p := range f.Parameters {
			fmt.Fprintf(&text, "%q %s,", p.Name, describe(p.Type))
		}
	}
	all := c.root(s).index(map[string]*attribute{})
	for _, path := range sortedUnion(all, nil) {
		if path != "id" {
			fmt.Fprintf(&text, "%q %s,", path, all[path].shape())
		}
	}
	return text.String()
}

func (s *schemaPair) compareSDK() {
	if s.base.SDK != "" && s.head.SDK != "" && s.base.SDK != s.head.SDK {
		s.report(SDKChanged, "moved from %s to %s", s.base.SDK, s.head.SDK)
	}
}
