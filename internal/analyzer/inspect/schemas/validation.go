package schemas

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/replica"
	"github.com/tfreg/tfreg/internal/library/offer"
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

// completeServers adds what lies outside the attributes. It is the last step, and makes nothing unknown.
func (r *reader) completeServers() {
	for _, u := range slices.Concat(r.ownSchemas, r.types) {
		if r.unit = u; u.replica != nil && u.replica.SDKv2 != nil && !u.isMeta {
			r.m.Isolate(r.completeSDKResource)
		}
	}
	for _, server := range r.Servers {
		if server.SDK == inventory.Protocol {
			r.m.Isolate(func() { r.noteErrors("GetProviderSchema", server.Value) })
		}
	}
	if r.Halt == nil && len(r.Gaps) == 0 && !slices.Contains(r.ownSchemas, r.config) {
		r.unit = r.config
		r.noteFailure("GetProviderSchema returns no schema for the provider block")
	}
}

func (r *reader) completeSDKResource() {
	u := r.unit
	if u.entry == nil {
		provider, _ := r.record(r.provider())
		u.replica.HasConfigureFunc, _ = r.has(provider, "ConfigureFunc")
		u.replica.HasConfigureContextFunc, _ = r.has(provider, "ConfigureContextFunc")
		return
	}
	rec, _ := r.record(u.entry.Instance)
	validators, _ := r.list(rec.get("ValidateRawResourceConfigFuncs"))
	real := u.replica.SDKv2
	real.ValidateRawResourceConfigFuncs = make([]sdk.ValidateRawResourceConfigFunc, len(validators))
	upgraders, _ := r.list(rec.get("StateUpgraders"))
	for i := range min(len(upgraders), len(real.StateUpgraders)) {
		upgrader, _ := r.record(upgraders[i])
		if upgrader.get("Type") == nil {
			real.StateUpgraders[i].Type = cty.NilType
		}
		if upgrader.get("Upgrade") == nil {
			real.StateUpgraders[i].Upgrade = nil
		}
	}
}

// noteErrors notes the error diagnostics in the response of a server that speaks the protocol itself.
func (r *reader) noteErrors(method string, response eval.Value) {
	rec, _ := r.record(response)
	diagnostics, _ := r.list(rec.get("Diagnostics"))
	for _, v := range diagnostics {
		diagnostic, _ := r.record(v)
		if severity, _ := asInt(diagnostic.get("Severity")); tfprotov6.DiagnosticSeverity(severity) == tfprotov6.DiagnosticSeverityError {
			summary, _ := eval.AsString(diagnostic.get("Summary"))
			r.aborts = append(r.aborts, Abort{&eval.Cause{Subject: fmt.Sprintf("%s reports the error %q", method, summary)}, r.ServePosition()})
		}
	}
}

// completeFrameworkAttribute shows a default where the framework may refuse it: on an attribute that is not computed, or of another type.
func (r *reader) completeFrameworkAttribute(s shape, to any) {
	if has, _ := r.has(s.record, "Default"); !has {
		return
	}
	attribute := to.(schema.Attribute)
	if other := r.otherTypeOfDefault(s, attribute); other != nil {
		setField(to, "Default", replica.Default(replica.AttrType(other)))
	} else if !s.isTrue("Computed") {
		setField(to, "Default", replica.Default(attribute.GetType()))
	}
}

// otherTypeOfDefault returns the type of a collection's or an object's static default, if the framework is sure to find it wrong.
func (r *reader) otherTypeOfDefault(s shape, attribute schema.Attribute) (other tftypes.Type) {
	call, isLibrary := r.libraryCall(s.get("Default"))
	if !isLibrary || call.Name != "StaticValue" || len(call.Args) != 1 || r.Prog.IsOlder(sdks.Framework+"resource", "v1.7.0") {
		return nil
	}
	object, unknown := r.record(s.get("NestedObject"))
	if _, isKnown := call.Args[0].(*eval.Struct); !isKnown || unknown != nil || s.get("CustomType") != nil || object.get("CustomType") != nil {
		return nil
	}
	given, unknown := r.terraformType(r.m.Call(r.m.Member(call.Args[0], "Type"), r.Context()))
	offer.Try(func() { // An incomplete type has a fault of its own.
		if unknown == nil && !given.Equal(attribute.GetType().TerraformType(context.Background())) {
			other = given
		}
	})
	return other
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
