package schemadiff

import (
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// The rules about a resource's state.
var (
	ImportRemoved = &rules.Rule{
		Name: "import-removed", Severity: rules.Breaking,
		Summary: "A resource can no longer be imported.",
		Doc:     "`terraform import` and `import` blocks fail. A wrapper that does not pass on `ImportState` has this effect too.",
	}
	IdentityChanged = &rules.Rule{
		Name: "identity-changed", Severity: rules.Breaking,
		Summary: "A resource's identity is removed, or has other attributes.",
		Doc: "Stored identities no longer match, and `import` blocks that give one fail. An attribute that an import\n" +
			"does not need may be added, along with a new version of the identity and an upgrader.",
	}
	VersionLowered = &rules.Rule{
		Name: "version-lowered", Severity: rules.Breaking,
		Summary: "The version of a resource's schema or identity falls.",
		Doc:     "Terraform refuses a state that a later version wrote. It often comes of a move to another SDK that forgets the version.",
	}
	UpgraderMissing = &rules.Rule{
		Name: "upgrader-missing", Severity: rules.Breaking,
		Summary: "The version of a schema or identity rises with no upgrader from the old one, or an upgrader is removed.",
		Doc:     "The framework refuses such a state, and SDKv2 reads it as if it had been upgraded.",
	}
)

func (s *schemaPair) compareImport() {
	switch {
	case !s.extended || !s.knows(tfschema.FactImportable) || s.base.Importable == s.head.Importable:
	case s.head.Importable:
		s.report(Loosened, "can now be imported")
	default:
		s.report(ImportRemoved, "can no longer be imported")
	}
}

func (s *schemaPair) compareVersion() {
	s.compareVersions(versions{s.base.Version, s.base.Upgraders}, versions{s.head.Version, s.head.Upgraders})
}

// versions are the version that a provider writes, and the older ones that it upgrades.
type versions struct {
	current  int64
	upgraded []int64
}

func (s *subject) compareVersions(base, head versions) {
	if !s.knows(tfschema.FactVersion) {
		return
	}
	if head.current < base.current {
		s.report(VersionLowered, "lowers its version from %d to %d", base.current, head.current)
		return
	}
	if head.current == 0 || !s.headProvider.Extended {
		return
	}
	if gap := s.unknown.head.Gap(tfschema.FactUpgraders); gap != nil {
		if head.current > base.current {
			s.lose(tfschema.FactUpgraders, gap)
		} else if s.extended {
			s.knows(tfschema.FactUpgraders)
		}
		return
	}
	switch {
	case head.current == base.current:
	case slices.Contains(head.upgraded, base.current):
		s.report(HarmlessChange, "raises its version from %d to %d, with an upgrader", base.current, head.current)
	default:
		s.report(UpgraderMissing, "raises its version from %d to %d, with no upgrader from version %[1]d", base.current, head.current)
	}
	for _, version := range without(base.upgraded, head.upgraded) {
		if version < base.current {
			s.report(UpgraderMissing, "loses its upgrader from version %d", version)
		}
	}
}

func (s *schemaPair) compareIdentity() {
	base, head := s.base.Identity, s.head.Identity
	switch {
	case !s.knows(tfschema.FactIdentity) || base == nil && head == nil:
		return
	case base == nil:
		s.report(HarmlessChange, "gains an identity")
		return
	case head == nil:
		s.report(IdentityChanged, "loses its identity")
		return
	}
	identity := s.part("the identity", "", filepos.Position{}, sides{base.Unknown, head.Unknown})
	if !identity.knows(tfschema.FactAttributes) {
		return
	}
	identity.compareVersions(versions{base.Version, base.Upgraders}, versions{head.Version, head.Upgraders})
	for _, name := range sortedUnion(base.Attributes, head.Attributes) {
		s.compareIdentityAttribute(name, base.Attributes[name], head.Attributes[name], head.Version > base.Version)
	}
}

func (s *schemaPair) compareIdentityAttribute(name string, base, head *tfschema.Attribute, isNewVersion bool) {
	a := s.part("identity attribute", name, filepos.Position{}, sides{})
	if base != nil {
		a.unknown.base = base.Unknown
	}
	if head != nil {
		a = s.part(a.noun, name, head.Position, sides{a.unknown.base, head.Unknown})
	}
	switch {
	case !a.knows(tfschema.FactType, tfschema.FactRequired):
	case head == nil:
		a.report(IdentityChanged, "is removed")
	case base == nil && isNewVersion && !head.Required:
		a.report(AttributeAdded, "is new")
	case base == nil:
		a.report(IdentityChanged, "is new")
	case describe(base.Type) != describe(head.Type):
		a.report(IdentityChanged, "changes its type from %s to %s", describe(base.Type), describe(head.Type))
	case head.Required && !base.Required:
		a.report(IdentityChanged, "is now required for an import")
	case base.Required && !head.Required:
		a.report(Loosened, "is now optional for an import")
	}
}
