package schemas

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/replica"
)

// This file gives a replica what its SDK's validation looks at, and converting it does not.

func (r *reader) completeSDKAttribute(rec record, to *sdk.Schema, scope sdkScope) {
	if rec.get("Default") != nil {
		to.Default = "" // InternalValidate asks only whether there is one.
	}
	to.ConflictsWith, _ = r.strings(rec.get("ConflictsWith"))
	to.RequiredWith, _ = r.strings(rec.get("RequiredWith"))
	to.ExactlyOneOf, _ = r.strings(rec.get("ExactlyOneOf"))
	to.AtLeastOneOf, _ = r.strings(rec.get("AtLeastOneOf"))
	to.ComputedWhen, _ = r.strings(rec.get("ComputedWhen")) //nolint:staticcheck // It is deprecated, and still validated.
	r.noteGuesses(rec, scope.path)
	if len(scope.path) == 1 && rec.cause("ForceNew") != nil {
		r.unit.replica.MarkGuessed("") // It decides whether the resource needs an Update function.
	}
}

// noteGuesses notes in the replica if a struct at a path has a field that may or may not be set.
func (r *reader) noteGuesses(rec record, path []string) {
	for _, f := range rec {
		if _, isUnknown := f.value.(*eval.Unknown); !isUnknown || f.name == "Description" {
			continue
		}
		if _, cause := r.has(rec, f.name); cause != nil {
			r.unit.replica.MarkGuessed(strings.Join(path, "."))
		}
	}
}

// completeFrameworkAttribute shows a default where the attribute is not computed. The
// framework refuses that, and it is all that a placeholder can show of a default.
func (r *reader) completeFrameworkAttribute(s shape, to any) {
	if has, _ := r.has(s.record, "Default"); has && !s.isTrue("Computed") {
		setField(to, "Default", replica.Default(to.(schema.Attribute).GetType()))
	}
}

// mayGiveRawSchemas reports whether a list resource may tell the framework both schemas of a resource on another server.
func (r *reader) mayGiveRawSchemas(instance eval.Value) bool {
	for _, version := range []string{"V5", "V6"} {
		method := r.m.Method(instance, "Raw"+version+"Schemas")
		if _, isKnown := method.(*eval.Func); isKnown {
			request, response := r.m.New(sdks.Framework+"list", "Raw"+version+"SchemaRequest"), r.m.New(sdks.Framework+"list", "Raw"+version+"SchemaResponse")
			r.m.Call(method, r.Context(), r.m.Indirect(request), response)
			if rec, cause := r.record(response); cause == nil && (rec.get("Proto"+version+"Schema") == nil || rec.get("Proto"+version+"IdentitySchema") == nil) {
				continue
			}
		}
		if method != nil {
			return true
		}
	}
	return false
}
