package schemadiff

import (
	"fmt"
	"strings"

	"github.com/agext/levenshtein"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// The rules about which types there are.
var (
	TypeRemoved = &rules.Rule{
		Name: "type-removed", Severity: rules.Breaking,
		Summary: "A resource, data source or other type is no longer served.",
		Doc: `Every configuration that uses it fails, and a resource's state is stranded. If a new type has the
same attributes, the change is shown as a likely rename, with the line that keeps the old name working.`,
	}
	TypeAdded = &rules.Rule{
		Name: "type-added", Severity: rules.Harmless,
		Summary: "A type is new.",
		Doc:     "Its attributes are not listed one by one.",
	}
	TypeRenamed = &rules.Rule{
		Name: "type-renamed", Severity: rules.Harmless,
		Summary: "A type has a new name, and the rename is declared.",
		Doc:     "The old name gives a warning, and a `moved` block takes its state to the new one.",
	}
	SDKChanged = &rules.Rule{
		Name: "sdk-changed", Severity: rules.Harmless,
		Summary: "A type is served through another SDK.",
		Doc: `Its schemas are compared by what users would notice. So a default that now needs ` + "`Computed`" + `, a limit
that is now a validator, and an ` + "`id`" + ` that is no longer called optional break nothing.`,
	}
)

// Lists are the differences between the names that two sides serve, each sorted by kind and name.
type Lists struct {
	Added   []TypeChange `json:"added"`
	Removed []TypeChange `json:"removed"`
	Moved   []TypeChange `json:"moved"`
	// Renamed has the old name of each type that has a new one.
	Renamed []TypeChange `json:"renamed"`
	// Appeared and Missing would be Added and Removed, but the list that lacks them is incomplete.
	Appeared []TypeChange `json:"appeared"`
	Missing  []TypeChange `json:"missing"`
}

// A TypeChange is a type with its SDK in the base and now. A side that lacks
// the type has none, and neither has Terraform's own JSON.
type TypeChange struct {
	inventory.Key
	From inventory.SDK `json:"from,omitempty"`
	To   inventory.SDK `json:"to,omitempty"`
	// RenamedTo is the type's present name, if Name is an old one.
	RenamedTo string `json:"renamed_to,omitempty"`
	// Env is as for a [Change].
	Env string `json:"env,omitempty"`
	// Position is the type's registration, in the base if the head has none.
	Position filepos.Position `json:"-"`
}

func (c *comparison) reportLists(lists Lists) {
	about := func(t TypeChange) *subject {
		return &subject{comparison: c, Target: Target{Kind: t.Kind, Name: t.Name}, position: t.Position}
	}
	added := map[inventory.Key][]string{} // by kind and outline
	for _, t := range lists.Added {
		about(t).report(TypeAdded, "is new")
		if len(lists.Removed) > 0 {
			key := inventory.Key{Kind: t.Kind, Name: c.outline(c.headProvider.Types[t.Kind][t.Name])}
			added[key] = append(added[key], t.Name)
		}
	}
	for _, t := range lists.Removed {
		switch outline := c.outline(c.baseProvider.Types[t.Kind][t.Name]); {
		case t.RenamedTo != "":
			about(t).report(TypeRemoved, "is no longer served, so its users must move to %q", t.RenamedTo)
		case outline == "":
			about(t).reportRemoval(nil)
		default:
			about(t).reportRemoval(added[inventory.Key{Kind: t.Kind, Name: outline}])
		}
	}
	for _, t := range lists.Renamed {
		c.isRenamed[t.Key] = true
		about(t).report(TypeRenamed, "is now called %q", t.RenamedTo)
	}
	for _, t := range lists.Moved {
		about(t).report(SDKChanged, "moved from %s to %s", t.From, t.To)
	}
	for _, t := range lists.Appeared {
		about(t).leaveOut(tfschema.FactAll, c.baseProvider.Incomplete[t.Kind])
	}
	for _, t := range lists.Missing {
		about(t).lose(tfschema.FactAll, c.headProvider.Incomplete[t.Kind])
	}
}

// compareCompleteness records a list that may have more types than it shows.
func (c *comparison) compareCompleteness(k kind.Kind) {
	list := &subject{comparison: c, Target: Target{Kind: k}}
	list.unknown.base.Mark(tfschema.FactAll, c.baseProvider.Incomplete[k])
	if gap := c.headProvider.Incomplete[k]; gap != nil {
		list.unknown.head.Mark(tfschema.FactAll, gap)
		list.position = gap.Position
	}
	list.knows(tfschema.FactAll)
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
	change.LikelyRenamedTo, change.Cure = twin, "register it under both names"
	if s.Kind == kind.Resource || s.Kind == kind.DataSource {
		change.Cure = fmt.Sprintf("declare the rename, which keeps the old name working: Rename%s(%q, %q)", s.Kind.Info().Interface, s.Name, twin)
	}
}

// maxTwins bounds the search for the nearest name among types that are all alike.
const maxTwins = 100

// outline returns a text that is equal for schemas with the same attributes and
// types. It is empty for one that says too little to be recognized.
func (c *comparison) outline(s *tfschema.Schema) string {
	if s == nil || s.Gap(tfschema.FactAttributes) != nil {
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
