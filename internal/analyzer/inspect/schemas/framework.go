package schemas

import (
	"cmp"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/replica"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A question is the call of a type's schema method or, with no entry, of one of a provider's two.
type question struct {
	entry  *ask.Entry
	server int
	isMeta bool
}

// An answer is what a schema method gave, or why that is not known.
type answer struct {
	// instance is the value that was asked.
	instance, schema eval.Value
	cause            *eval.Cause
}

// AskSchema implements ask.SchemaAsker. The answers are read only once all are there,
// as the framework does, since a later method may write to a map that an earlier one shares.
func (r *reader) AskSchema(reading *ask.Reading, e *ask.Entry, v eval.Value, method string) bool {
	q, pkg := question{entry: e}, "provider"
	switch {
	case e == nil:
		q.server, q.isMeta = len(reading.Servers), method == "MetaSchema"
		if method == "GetSchema" || q.isMeta && (!r.opts.Replicas || r.m.Method(v, method) == nil) {
			return false
		}
	case !r.chosen.has(e):
		return false
	default:
		pkg = e.Kind.Info().Package
	}
	a := answer{instance: v}
	failure := r.m.Isolate(func() {
		r.m.InFull(func() {
			// The framework asks a new instance, which has not been asked for its name.
			if e != nil && r.m.MayChangeReceiver(r.m.Member(v, "Metadata")) {
				a.instance = r.m.Call(e.Factory)
			}
			a.schema, a.cause = r.callSchemaMethod(a.instance, pkg, method)
		})
	})
	a.cause = cmp.Or(failure, a.cause)
	r.answers[q] = a
	r.progress(len(r.answers), len(r.chosen.entries))
	return true
}

// schemaMethods has, for each method that gives a schema, the start of the names
// of its request and response types, and the response's field with the schema.
var schemaMethods = map[string]struct{ types, field string }{
	"Schema":                   {"Schema", "Schema"},
	"MetaSchema":               {"MetaSchema", "Schema"},
	"IdentitySchema":           {"IdentitySchema", "IdentitySchema"},
	"ListResourceConfigSchema": {"ListResourceSchema", "Schema"},
	"Definition":               {"Definition", "Definition"},
}

// callSchemaMethod calls a method of v with the request and the response of a framework package.
func (r *reader) callSchemaMethod(v eval.Value, pkg, name string) (eval.Value, *eval.Cause) {
	method := r.m.Member(v, name)
	if method == nil {
		return nil, r.unmodelled("a type without a " + name + " method")
	} else if u, isUnknown := method.(*eval.Unknown); isUnknown {
		return nil, u.Cause
	}
	names := schemaMethods[name]
	request, response := r.m.New(sdks.Framework+pkg, names.types+"Request"), r.m.New(sdks.Framework+pkg, names.types+"Response")
	// An error in the response would keep the provider from loading, and so is taken not to happen.
	r.m.MustCall(method, r.Context(), r.m.Indirect(request), response)
	if eval.IsTrue(r.m.Call(r.m.Member(r.m.Member(response, "Diagnostics"), "HasError"))) {
		return nil, &eval.Cause{Why: eval.Aborted, Subject: "the method " + name + " reports an error"}
	}
	return r.m.Member(response, names.field), nil
}

func (r *reader) answer() (answer, bool) {
	q := question{entry: r.unit.entry}
	if q.entry == nil {
		q.server, q.isMeta = r.unit.server, r.unit.isMeta
	}
	a, asked := r.answers[q]
	return a, asked
}

func (r *reader) readFrameworkSchema() {
	u := r.unit
	u.replica.Framework = &replica.Framework{}
	a, asked := r.answer()
	if !asked && u.isMeta {
		return
	} else if !asked {
		a.cause = r.whyNotAsked()
	}
	rec, cause := r.record(a.schema)
	if cause = cmp.Or(a.cause, cause); cause != nil {
		r.mark(&u.tree.Unknown, cause, tfschema.FactAll)
		return
	}
	r.frameworkDocs(rec, &u.tree.Unknown)
	if u.Kind == kind.Function {
		r.frameworkFunction(rec)
		return
	}
	real := &u.replica.Framework.Schema
	rec.copyTo(real)
	r.mark(&u.tree.Unknown, rec.cause("Version"), tfschema.FactVersion)
	real.Attributes, real.Blocks = r.frameworkObject(rec, &u.tree.Unknown, &u.tree.Attributes, site{})
	if u.Kind == kind.ListResource && r.opts.Replicas {
		u.replica.Framework.HasRawSchemas = r.mayGiveRawSchemas(a.instance)
	}
}

// whyNotAsked tells why a framework schema has no answer.
func (r *reader) whyNotAsked() *eval.Cause {
	if u, isUnknown := r.m.Indirect(r.provider()).(*eval.Unknown); isUnknown {
		return u.Cause
	} else if r.m.Method(r.provider(), "GetSchema") != nil {
		return r.unmodelled("a tfsdk.Schema, of a framework before version 1.0")
	}
	// The provider's own server has renamed it, so the selection did not have the name that it was asked under.
	return &eval.Cause{Why: eval.Unmodelled, Subject: "a type that is served under another name"}
}

// frameworkDocs marks the unknown parts of the texts of a schema, an attribute or a function.
func (r *reader) frameworkDocs(rec record, node *tfschema.Unknown) {
	r.mark(node, rec.descriptionCause(), tfschema.FactDescription)
	r.mark(node, rec.cause("MarkdownDescription"), tfschema.FactMarkdown)
	r.mark(node, rec.cause("DeprecationMessage"), tfschema.FactDeprecated, tfschema.FactDeprecationMessage)
}

// descriptionCause tells why the description that the framework sends is unknown. One in Markdown takes the place of the plain one.
func (rec record) descriptionCause() *eval.Cause {
	if markdown, _ := eval.AsString(rec.get("MarkdownDescription")); markdown != "" {
		return nil
	}
	return rec.cause("MarkdownDescription", "Description")
}

func (r *reader) readFrameworkIdentity() {
	u := r.unit
	a, _ := r.answer()
	has, cause := r.hasMethod(a.instance, "IdentitySchema")
	var rec record
	if has {
		if a.schema, cause = r.callSchemaMethod(a.instance, "resource", "IdentitySchema"); cause == nil {
			rec, cause = r.record(a.schema)
		}
	}
	if r.mark(&u.tree.Unknown, cause, tfschema.FactIdentity); rec == nil {
		return
	}
	id, real := &tfschema.Identity{}, &identityschema.Schema{}
	rec.copyTo(real)
	r.mark(&id.Unknown, rec.cause("Version"), tfschema.FactVersion)
	real.Attributes = frameworkMembers[identityschema.Attribute](r, rec.get("Attributes"), &id.Unknown, &id.Attributes, tfschema.Typed, site{})
	u.tree.Identity, u.replica.Framework.Identity = id, real
}

func (r *reader) readFrameworkBehavior() {
	u := r.unit
	a, asked := r.answer()
	if !asked || u.isMeta || u.Kind == kind.Function {
		return
	}
	method := "ConfigValidators"
	if u.Kind == kind.ListResource {
		method = "ListResourceConfigValidators"
	}
	r.configValidators(r.callOptional(a.instance, method))
	validates, cause := r.hasMethod(a.instance, "ValidateConfig")
	if r.mark(&u.tree.Unknown, cause, tfschema.FactValidators); validates {
		u.tree.Validators = insert(u.tree.Validators, "ValidateConfig")
	}
	if u.Kind != kind.Resource {
		return
	}
	u.tree.Importable, cause = r.hasMethod(a.instance, "ImportState")
	r.mark(&u.tree.Unknown, cause, tfschema.FactImportable)
	u.tree.ModifiesPlan, cause = r.hasMethod(a.instance, "ModifyPlan")
	r.mark(&u.tree.Unknown, cause, tfschema.FactModifiesPlan)
	u.tree.Upgraders = r.frameworkUpgraders(a.instance, "UpgradeState", &u.tree.Unknown)
	if id := u.tree.Identity; id != nil {
		id.Upgraders = r.frameworkUpgraders(a.instance, "UpgradeIdentity", &id.Unknown)
	}
}

// callOptional calls a method that takes a context, or returns nil if v has none of that name.
func (r *reader) callOptional(v eval.Value, name string) eval.Value {
	if method := r.m.Method(v, name); method != nil {
		return r.m.Call(method, r.Context())
	}
	return nil
}

// frameworkUpgraders returns the keys of the map of upgraders that a method gives.
func (r *reader) frameworkUpgraders(instance eval.Value, method string, node *tfschema.Unknown) (versions []int64) {
	upgraders := r.callOptional(instance, method)
	if upgraders == nil {
		return nil
	}
	elements, cause := r.m.Elements(upgraders)
	for _, e := range elements {
		version, _ := asInt(e.Key)
		versions, cause = append(versions, version), cmp.Or(cause, e.Condition)
	}
	if r.mark(node, cause, tfschema.FactUpgraders); cause != nil {
		return nil
	}
	slices.Sort(versions)
	return versions
}
