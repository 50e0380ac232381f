package schemadiff

import (
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// The rules about what Terraform plans.
var (
	NowReplaces = &rules.Rule{
		Name: "now-replaces", Severity: rules.Breaking,
		Summary: "A change to an attribute now replaces the resource.",
		Doc: "What was an update destroys the object and makes another. That is `ForceNew` in SDKv2, and `RequiresReplace` in the framework.\n" +
			"It counts too where a `CustomizeDiff` or a `ModifyPlan` asks for it, and writes out the attribute's name.\n\n" +
			"In the framework, an update makes a computed attribute unknown, which is a change. So such an attribute\n" +
			"with `RequiresReplace` needs `UseStateForUnknown` before it, or every update replaces the resource.\n" +
			"A `ModifyPlan` may give it a value too, so in a resource that has one this is listed as not compared.",
	}
	DefaultChanged = &rules.Rule{
		Name: "default-changed", Severity: rules.Breaking,
		Summary: "An attribute's default is added, removed or changed, or no longer comes from an environment variable.",
		Doc: `A configuration that leaves the attribute out plans a change. SDKv2 takes an absent value to be false,
zero or empty, so there such a default may come or go. But false or zero may not come to an attribute
that replaces the resource: where the state lacks the value, the next update would replace it.

Where an attribute of SDKv2's becomes computed in place of its default, existing resources keep their value.
What a new one gets is up to the provider, so that is listed as not compared.`,
	}
	DiffSuppressionRemoved = &rules.Rule{
		Name: "diff-suppression-removed", Severity: rules.Breaking,
		Summary: "Two spellings of a value no longer count as the same.",
		Doc: "A configuration whose spelling differs from the API's plans a change for ever. The suppression was a\n" +
			"`DiffSuppressFunc`, a `StateFunc`, or a custom type with semantic equality. Where one takes the\n" +
			"place of another, or gets other arguments, they are listed as not compared.",
	}
)

// replacement tells when a change to the attribute replaces the resource. In the
// framework a change to an attribute is one to its parent too, and in SDKv2 it is not.
func (a *attribute) replacement() tfschema.Replacement {
	if a.parent == nil || a.isSDKv2 {
		return a.Replaces
	}
	return max(a.Replaces, a.parent.replacement())
}

// replacementOfWhole is replacement for any change at all, such as to add a block.
func (a *attribute) replacementOfWhole() tfschema.Replacement {
	var ofChildren []tfschema.Replacement
	for _, child := range a.children {
		if child.isConfigurable() {
			ofChildren = append(ofChildren, child.replacementOfWhole())
		}
	}
	if len(ofChildren) == 0 {
		return a.replacement()
	}
	return max(a.replacement(), slices.Min(ofChildren))
}

func (a attributePair) compareReplacement() {
	if !a.extended || a.Kind != kind.Resource || a.base.isImplied || a.head.isImplied || !a.knows(tfschema.FactReplaces) {
		return
	}
	before, after := a.base.replacementOfWhole(), a.head.replacement()
	if a.base.Required && before == tfschema.IfConfigured || !a.head.isSDKv2 && a.base.holds((*attribute).isReplacingSet) {
		before = tfschema.Always
	}
	switch {
	case a.head.replacementOfWhole() == tfschema.Never && a.base.Replaces != tfschema.Never:
		a.report(Loosened, "no longer replaces the resource when it changes")
	case a.head.replacementOfWhole() < a.base.Replaces && !a.head.Required:
		a.report(Loosened, "replaces the resource in fewer cases")
	case after <= before || a.head.Replaces < after && a.isReportedAtParent():
	case after == tfschema.Sometimes && a.movesLogicOutOfPlan():
		a.cannotJudge(tfschema.FactReplaces, "the resource's own code may have decided the same replacement before")
	case after == tfschema.Sometimes && a.losesReplacementInside():
		a.cannotJudge(tfschema.FactReplaces, "the resource's own code may now decide what the attributes inside declared")
	case after == tfschema.Sometimes:
		a.report(NowReplaces, "may now replace the resource when it changes")
	default:
		a.report(NowReplaces, "now replaces the resource when it changes")
	}
}

// isReplacingSet reports whether the attribute is a set of SDKv2's in which any change replaces the resource.
// A changed element is a new one there, so one required attribute with ForceNew is enough.
func (a *attribute) isReplacingSet() bool {
	return a.isSDKv2 && a.Nesting == tfschema.Set && a.hasChild(func(child *attribute) bool { return child.Required && child.Replaces == tfschema.Always })
}

// replacesOnUpdate reports whether the attribute turns an update of any other into a
// replacement, because the framework makes it unknown and nothing gives it a value again.
func (a *attribute) replacesOnUpdate() bool {
	mayGiveValue := func(x *attribute) bool {
		return len(x.PlanModifiers) > 0 || x.Default != "" || x.parent != nil && len(x.Unknown) > 0
	}
	if a.isSDKv2 || !a.Computed || a.Replaces != tfschema.Always || a.holds(mayGiveValue) {
		return false
	}
	isUpdated := func(x *attribute) bool { return x.isSettable() && x.replacementOfWhole() == tfschema.Never }
	return a.holds(func(x *attribute) bool { return x.hasChild(isUpdated) })
}

// judgeReplacementOnUpdate reports an attribute that replacesOnUpdate, unless the resource's code may prevent that. It says whether it did.
func (s *subject) judgeReplacementOnUpdate(in *tfschema.Schema) bool {
	if in.ModifiesPlan {
		s.cannotJudge(tfschema.FactReplaces, "an update replaces the resource unless its ModifyPlan gives the attribute a value")
		return false
	}
	s.report(NowReplaces, "is unknown in an update unless it is set, and then replaces the resource").Cure = "put UseStateForUnknown before its RequiresReplace"
	return true
}

// comparePlanCode compares whether the resource has code that sees the whole plan.
func (s *schemaPair) comparePlanCode() {
	switch {
	case !s.extended || !s.knows(tfschema.FactModifiesPlan) || s.base.ModifiesPlan == s.head.ModifiesPlan:
	case s.head.ModifiesPlan:
		s.cannotJudge(tfschema.FactModifiesPlan, "the resource's own code now changes the plan")
	default:
		s.cannotJudge(tfschema.FactModifiesPlan, "the resource's own code no longer changes the plan")
	}
}

// comparePlanModifiers compares those that no other fact covers.
func (a attributePair) comparePlanModifiers() {
	if !a.extended || a.Kind != kind.Resource || a.base.isImplied || a.head.isImplied || !a.knows(tfschema.FactPlanModifiers) {
		return
	}
	added, removed := without(a.head.PlanModifiers, a.base.PlanModifiers), without(a.base.PlanModifiers, a.head.PlanModifiers)
	switch {
	case !a.base.Required && len(a.base.Unknown) == 0 && a.head.replacesOnUpdate() && !a.base.replacesOnUpdate():
		a.judgeReplacementOnUpdate(a.schema.head)
	case slices.ContainsFunc(added, isOwnPlanModifier):
		a.cannotJudge(tfschema.FactPlanModifiers, "a new or changed plan modifier is the provider's own code")
	case slices.ContainsFunc(removed, isOwnPlanModifier):
		a.cannotJudge(tfschema.FactPlanModifiers, "a plan modifier of the provider's own is gone")
	case len(removed) > len(added) && a.head.Computed:
		a.report(HarmlessChange, "loses the plan modifier %s", quotedNames(removed))
	}
}

// isReportedAtParent reports whether the replacement that the attribute inherits is news for its parent.
func (a attributePair) isReportedAtParent() bool {
	return a.head.parent.replacement() > a.base.parent.replacementOfWhole()
}

// movesLogicOutOfPlan reports whether what the base did with the whole plan may be done per attribute now.
func (a attributePair) movesLogicOutOfPlan() bool {
	base, head := a.schema.base, a.schema.head
	return base.ModifiesPlan && (!head.ModifiesPlan || base.SDK != head.SDK) || len(without(a.base.PlanModifiers, a.head.PlanModifiers)) > 0
}

// losesReplacementInside reports whether something inside the attribute no longer declares that it replaces the resource.
func (a attributePair) losesReplacementInside() bool {
	now := a.head.index(map[string]*attribute{})
	for path, before := range a.base.index(map[string]*attribute{}) {
		if after := now[path]; after != nil && after.Replaces < before.Replaces {
			return true
		}
	}
	return false
}

func (a attributePair) compareDefault() {
	base, head := a.base, a.head
	if !a.extended || !base.parent.isConfigurable() || !head.parent.isConfigurable() || base.isImplied || head.isImplied {
		return
	}
	// In SDKv2, even a required attribute may be left out if its variable is set.
	if becameRequired := head.Required && !base.Required; !becameRequired && a.knows(tfschema.FactDefaultEnv) {
		a.compareDefaultEnv()
	}
	switch {
	case base.Required || head.Required || !a.knows(tfschema.FactDefault) || base.Default == head.Default:
	case base.defaultsTo(head.Default) && (head.Default == `""` || head.Replaces != tfschema.Always):
		a.report(HarmlessChange, "gains the default %s, which SDKv2 took an absent value to be", head.Default)
	case head.defaultsTo(base.Default):
		a.report(HarmlessChange, "loses the default %s, which SDKv2 takes an absent value to be", base.Default)
	case head.Default == "" && a.mayDefaultInCode():
		a.cannotJudge(tfschema.FactDefault, "the provider's own code may now supply the default")
	case head.Default == "" && head.isSDKv2 && head.Computed:
		a.cannotJudge(tfschema.FactDefault, "the provider now chooses the value that the default gave")
	case base.Default == "" && slices.ContainsFunc(without(base.PlanModifiers, head.PlanModifiers), isOwnPlanModifier):
		a.cannotJudge(tfschema.FactDefault, "a plan modifier may have supplied the same default before")
	case base.Default == "":
		a.report(DefaultChanged, "gains the default %s", head.Default)
	case head.Default == "":
		a.report(DefaultChanged, "loses its default, %s", base.Default)
	default:
		a.report(DefaultChanged, "changes its default from %s to %s", base.Default, head.Default)
	}
}

func (a attributePair) compareDefaultEnv() {
	lost := without(a.base.DefaultEnv, a.head.DefaultEnv)
	switch {
	case len(lost) > 0 && a.mayDefaultInCode():
		a.cannotJudge(tfschema.FactDefaultEnv, "the provider's own code may now read the environment")
	case len(lost) > 0:
		a.report(DefaultChanged, "no longer takes its default from %s", quotedList(lost))
	case len(a.head.DefaultEnv) > len(a.base.DefaultEnv):
		a.report(HarmlessChange, "now takes its default from %s", quotedList(without(a.head.DefaultEnv, a.base.DefaultEnv)))
	}
}

// mayDefaultInCode reports whether the head may supply in code a default that its schema has lost.
// The framework has defaults only in the schemas of resources.
func (a attributePair) mayDefaultInCode() bool {
	return !a.head.Required && (a.Kind != kind.Resource && !a.head.isSDKv2 || a.gainsPlanModifier())
}

// defaultsTo reports whether the attribute has no default, and SDKv2 reads its absence as value.
func (a *attribute) defaultsTo(value tfschema.Value) bool {
	return a.isSDKv2 && a.Default == "" && !a.Computed && slices.Contains([]tfschema.Value{"false", "0", `""`, "[]", "{}"}, value)
}

func (a attributePair) compareSuppression() {
	if !a.extended || a.Kind != kind.Resource || a.base.isImplied || a.head.isImplied {
		return
	}
	// Where nothing was suppressed, no answer would be a breaking change.
	if gap := a.head.Gap(tfschema.FactSuppressesDiff); gap != nil && !a.base.SuppressesDiff {
		a.leaveOut(tfschema.FactSuppressesDiff, gap)
		return
	}
	if !a.knows(tfschema.FactSuppressesDiff) {
		return
	}
	suppresses := func(x *attribute) bool { return x.SuppressesDiff }
	switch {
	case a.head.SuppressesDiff && len(without(a.base.Suppressors, a.head.Suppressors)) > 0:
		a.cannotJudge(tfschema.FactSuppressesDiff, "other code now decides which differences are suppressed")
	case a.base.SuppressesDiff == a.head.SuppressesDiff:
	case a.head.SuppressesDiff:
		a.report(HarmlessChange, "now suppresses some differences")
	case a.head.holds(suppresses) || a.gainsPlanModifier() || a.schema.head.ModifiesPlan && !a.schema.base.ModifiesPlan:
		a.cannotJudge(tfschema.FactSuppressesDiff, "other code of the provider's may now suppress the differences")
	default:
		a.report(DiffSuppressionRemoved, "no longer suppresses differences")
	}
}

func (a attributePair) gainsPlanModifier() bool {
	return a.head.Gap(tfschema.FactPlanModifiers) != nil || slices.ContainsFunc(without(a.head.PlanModifiers, a.base.PlanModifiers), isOwnPlanModifier)
}

// isOwnPlanModifier reports whether a plan modifier may do more than keep a computed value.
func isOwnPlanModifier(name string) bool { return !strings.HasSuffix(name, "StateForUnknown") }
