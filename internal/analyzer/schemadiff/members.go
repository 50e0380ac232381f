package schemadiff

import (
	"cmp"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// The rules about which attributes there are.
var (
	AttributeRemoved = &rules.Rule{
		Name: "attribute-removed", Severity: rules.Breaking,
		Summary: "An attribute or a block is removed.",
		Doc:     "A configuration that sets it, or refers to it, fails. Deprecate it, and remove it in a major release.",
	}
	RequiredAdded = &rules.Rule{
		Name: "required-added", Severity: rules.Breaking,
		Summary: "A required attribute, block or function parameter is added.",
		Doc: `No existing configuration has it. One inside a new optional block is harmless. A new field of a
configurable object type counts as required, because Terraform demands every field of an object.`,
	}
	ReplacingDefaultAdded = &rules.Rule{
		Name: "replacing-default-added", Severity: rules.Breaking,
		Summary: "A new attribute has a default, and a change to it replaces the resource.",
		Doc: `Existing state lacks the attribute, so the default is a change, and the plan replaces the resource
unless a refresh has stored that very value first. Leave out the default, or the replacement.`,
	}
	AttributeAdded = &rules.Rule{
		Name: "attribute-added", Severity: rules.Harmless,
		Summary: "An optional or read-only attribute or block is added.",
		Doc:     "What is inside a new block is not listed.",
	}
)

// judgeRemoved reports a child of the base that the head does not show.
func (a attributePair) judgeRemoved(child *attribute) {
	gone := a.schema.part(child.noun(), child.path, filepos.Position{}, sides{base: child.Unknown})
	if gap := a.head.Gap(tfschema.FactAttributes); gap != nil {
		gone.unknown.head.Mark(tfschema.FactAll, gap)
	}
	if gone.knows(tfschema.FactAll) {
		gone.report(AttributeRemoved, "is removed").Cure = "keep it, and deprecate it"
	}
}

// judgeAdded reports a child of the head that the base does not show.
func (a attributePair) judgeAdded(child *attribute) {
	added := a.schema.about(child, nil)
	added.unknown.base.Mark(tfschema.FactAll, a.base.Gap(tfschema.FactAttributes))
	if !added.knows(tfschema.FactAll) {
		return
	}
	// Only a configuration that has the parent is affected.
	isAffected := a.base.isConfigurable() && a.head.isConfigurable()
	switch {
	case isAffected && a.base.Form == tfschema.Typed && a.head.Form == tfschema.Typed:
		added.report(RequiredAdded, "is a new field of an object type, which a value of that type must give")
	case isAffected && added.knows(tfschema.FactRequired) && child.Required:
		added.report(RequiredAdded, "is new and required").Cure = "make it optional"
	case isAffected && a.extended && added.replacesByDefault(child):
		added.report(ReplacingDefaultAdded, "is new, has the default %s, and replaces the resource", child.Default).Cure =
			"leave out the default or the replacement, unless a refresh stores that very value for every existing resource"
	case isAffected && a.extended && a.Kind == kind.Resource && child.replacesOnUpdate():
		if !added.judgeReplacementOnUpdate(a.schema.head) {
			added.report(AttributeAdded, "is new")
		}
	default:
		added.report(AttributeAdded, "is new")
	}
}

// replacesByDefault reports whether a new attribute is known to replace existing resources.
func (s *subject) replacesByDefault(a *attribute) bool {
	defaultGap, replacesGap := a.Gap(tfschema.FactDefault), a.Gap(tfschema.FactReplaces)
	replaces := a.replacement()
	if a.Default == "" && defaultGap == nil || replaces == tfschema.Never && replacesGap == nil {
		return false
	}
	if gap := cmp.Or(defaultGap, replacesGap); gap != nil {
		s.leaveOut(tfschema.FactDefault, gap)
		return false
	}
	if replaces == tfschema.Sometimes {
		s.cannotJudge(tfschema.FactReplaces, "the provider's own code decides whether the new default replaces the resource")
	}
	return replaces == tfschema.Always
}
