package schemadiff

import (
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// The rules about who sets an attribute, and who sees it.
var (
	BecameRequired = &rules.Rule{
		Name: "became-required", Severity: rules.Breaking,
		Summary: "An attribute or a block must now be set, or a function's parameter may no longer be null.",
		Doc:     "A configuration that leaves it out fails.",
	}
	BecameReadOnly = &rules.Rule{
		Name: "became-read-only", Severity: rules.Breaking,
		Summary: "An attribute or a block can no longer be set.",
		Doc:     "A configuration that sets it fails.",
	}
	NoLongerComputed = &rules.Rule{
		Name: "no-longer-computed", Severity: rules.Breaking,
		Summary: "The provider may no longer choose an attribute's value.",
		Doc:     "Where a configuration leaves the attribute out, the plan now clears the value that the provider chose.",
	}
	NoLongerSensitive = &rules.Rule{
		Name: "no-longer-sensitive", Severity: rules.Breaking,
		Summary: "An attribute is no longer sensitive, or no longer write-only.",
		Doc:     "Its value now shows in plans and logs, or is now stored in the state.",
	}
	BecameWriteOnly = &rules.Rule{
		Name: "became-write-only", Severity: rules.Breaking,
		Summary: "An attribute is no longer stored in the state.",
		Doc:     "Whatever refers to it now gets null, and Terraform before 1.11 refuses to set it. Add a second attribute instead.",
	}
)

func (a attributePair) compareFlags() {
	base, head := a.base, a.head
	// Inside what is read-only or has no flags of its own, the flags mean nothing.
	if base.isImplied || head.isImplied || !head.parent.isConfigurable() || !base.parent.isConfigurable() {
		return
	}
	if !a.knows(tfschema.FactRequired, tfschema.FactOptional) {
		return
	}
	switch {
	case head.Required && !base.Required:
		a.report(BecameRequired, "is now required")
		return
	case base.isConfigurable() && !head.isConfigurable() && a.wasBlockOfResults():
		a.report(HarmlessChange, "was a block of results, and is now read-only")
		return
	case base.isConfigurable() && !head.isConfigurable():
		a.report(BecameReadOnly, "is now read-only")
		return
	case base.Required && !head.Required:
		a.report(Loosened, "is now optional")
		return
	case !base.isConfigurable() && head.isConfigurable():
		a.report(Loosened, "can now be set")
	}
	// Terraform's JSON does not say whether a block is computed.
	if a.extended || base.Form != tfschema.Block && head.Form != tfschema.Block {
		a.compareComputed()
	}
}

// wasBlockOfResults reports whether the base has a framework data source's results as a block. Such
// a block often shares its schema with a data source for one object, and so has a few inputs of no use.
func (a attributePair) wasBlockOfResults() bool {
	inputs := 0
	for _, child := range a.base.children {
		if child.isSettable() {
			inputs++
		}
	}
	return a.Kind == kind.DataSource && a.base.Form == tfschema.Block && !a.base.isSDKv2 && 2*inputs < len(a.base.children)
}

// compareComputed leaves an attribute with a default to compareDefault: the
// framework calls such an attribute computed, and SDKv2 does not.
func (a attributePair) compareComputed() {
	switch {
	case !a.knows(tfschema.FactComputed) || a.base.Computed == a.head.Computed:
	case a.extended && (a.base.Default != "" || a.head.Default != ""):
	case a.head.Computed:
		a.report(HarmlessChange, "is now computed")
	default:
		a.report(NoLongerComputed, "is no longer computed")
	}
}

func (a attributePair) compareSecrecy() {
	isSensitive := func(x *attribute) bool { return x.Sensitive && x.Form != tfschema.Block && !x.isInsideTyped() }
	if a.knows(tfschema.FactSensitive) {
		switch before, after := a.base.holds(isSensitive), a.head.holds(isSensitive); {
		case before == after:
		case after && isSensitive(a.head):
			a.report(HarmlessChange, "is now sensitive")
		case before && !a.head.WriteOnly && a.head.showsAValue():
			a.report(NoLongerSensitive, "is no longer sensitive")
		}
	}
	switch {
	case !a.knows(tfschema.FactWriteOnly) || a.base.WriteOnly == a.head.WriteOnly:
	case a.head.WriteOnly:
		a.report(BecameWriteOnly, "is now write-only")
	default:
		a.report(NoLongerSensitive, "is no longer write-only, so the state stores it")
	}
}

// isInsideTyped reports whether the attribute is part of a value that Terraform knows only by its type.
func (a *attribute) isInsideTyped() bool {
	return a.parent.holds(func(x *attribute) bool { return x.Form == tfschema.Typed })
}

// showsAValue reports whether the attribute is one that Terraform hides or shows as a whole.
func (a *attribute) showsAValue() bool { return a.Form == tfschema.Typed && !a.isInsideTyped() }
