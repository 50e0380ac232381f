package schemadiff

// A Rule is one kind of change.
type Rule struct {
	Name     string
	Breaking bool
	// Summary is one sentence, and Doc the explanation in Markdown.
	Summary, Doc string
}

// Rules returns every rule, the breaking ones first.
func Rules() []*Rule {
	return []*Rule{
		TypeRemoved, AttributeRemoved, ParameterRemoved, TypeChanged, NestingChanged,
		BecameRequired, BecameReadOnly, NoLongerComputed, NoLongerSensitive, BecameWriteOnly, RequiredAdded,
		NowReplaces, DefaultChanged, ReplacingDefaultAdded, DiffSuppressionRemoved,
		LimitsTightened, ValuesTightened, ValidatorAdded, ConflictsTightened,
		ImportRemoved, IdentityChanged, VersionLowered, UpgraderMissing, NoLongerKnown,

		TypeAdded, SDKChanged, AttributeAdded, Deprecated, Loosened, HarmlessChange, DescriptionChanged,
	}
}

// Loosened is reported by many comparisons, for the opposite of their breaking change.
var Loosened = &Rule{
	Name:    "loosened",
	Summary: "Something is allowed that was not.",
	Doc: `An attribute became optional or configurable, a limit was raised, a value or an import is
now allowed, or a change no longer replaces the resource.`,
}

// HarmlessChange is any difference that has no rule of its own.
var HarmlessChange = &Rule{
	Name:    "harmless-change",
	Summary: "Something differs in a way that no other rule covers.",
	Doc: `For example, an attribute became computed or sensitive, or the schema's version rose along with
an upgrader. An output that shows a newly sensitive attribute must be marked sensitive too.`,
}
