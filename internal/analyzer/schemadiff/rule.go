package schemadiff

import "github.com/tfreg/tfreg/internal/analyzer/rules"

// Rules returns every rule, the breaking ones first.
func Rules() []*rules.Rule {
	return []*rules.Rule{
		TypeRemoved, AttributeRemoved, ParameterRemoved, TypeChanged, NestingChanged,
		BecameRequired, BecameReadOnly, NoLongerComputed, NoLongerSensitive, BecameWriteOnly, RequiredAdded,
		NowReplaces, DefaultChanged, ReplacingDefaultAdded, DiffSuppressionRemoved,
		LimitsTightened, ValuesTightened, ValidatorAdded, ConflictsTightened,
		ImportRemoved, IdentityChanged, VersionLowered, UpgraderMissing, NoLongerKnown, NotOnFramework,
		UnusedAllowance,

		TypeAdded, TypeRenamed, SDKChanged, AttributeAdded, Deprecated, Loosened, HarmlessChange, DescriptionChanged,
	}
}

// Loosened is reported by many comparisons, for the opposite of their breaking change.
var Loosened = &rules.Rule{
	Name: "loosened", Severity: rules.Harmless,
	Summary: "Something is allowed that was not.",
	Doc: `An attribute became optional or configurable, a limit was raised, a value or an import is
now allowed, or a change no longer replaces the resource.`,
}

// HarmlessChange is any difference that has no rule of its own.
var HarmlessChange = &rules.Rule{
	Name: "harmless-change", Severity: rules.Harmless,
	Summary: "Something differs in a way that no other rule covers.",
	Doc: `For example, an attribute became computed or sensitive, or the schema's version rose along with
an upgrader. An output that shows a newly sensitive attribute must be marked sensitive too.`,
}
