package schemas

import (
	"cmp"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// An sdkScope is where in a schema an SDKv2 attribute is.
type sdkScope struct {
	// pkg is the import path of the provider's version of helper/schema.
	pkg  string
	path []string
	// isHidden says that it is inside an attribute, of which Terraform learns only the type.
	isHidden   bool
	isIdentity bool
	// isElement says that it is the Elem of another schema.
	isElement bool
}

// in returns the scope of an attribute. Siblings share the room for their paths, so a path must not be kept.
func (s sdkScope) in(name string) sdkScope {
	s.path, s.isElement = append(s.path, name), false
	return s
}

func (r *reader) sdkScope() sdkScope {
	return sdkScope{pkg: r.m.TypeOf(r.provider()).Base().Package}
}

func (r *reader) readSDKSchema() {
	u := r.unit
	v := r.provider()
	if u.entry != nil {
		v = u.entry.Instance
	}
	rec, cause := r.record(v)
	if r.mark(&u.tree.Unknown, cause, tfschema.FactAll); cause != nil || rec == nil {
		return // SDKv2 says what is wrong with a nil.
	}
	scope := r.sdkScope()
	kind, _ := asInt(r.m.Lookup(scope.pkg, "DescriptionKind"))
	u.markdown = schema.StringKind(kind) == schema.StringMarkdown
	if u.entry == nil {
		attributes := rec.get("Schema")
		if u.isMeta {
			attributes = rec.get("ProviderMetaSchema")
		}
		u.replica.SDKv2, _ = r.sdkResource(record{{"Schema", attributes}}, &u.tree.Unknown, &u.tree.Attributes, scope)
		return
	}
	real, _ := r.sdkResource(rec, &u.tree.Unknown, &u.tree.Attributes, scope)
	u.replica.SDKv2 = real
	real.Description = r.sdkDescription(v, rec, "ResourceDescriptionBuilder", &u.tree.Unknown, scope)
	r.mark(&u.tree.Unknown, rec.cause("DeprecationMessage"), tfschema.FactDeprecated, tfschema.FactDeprecationMessage)
	r.mark(&u.tree.Unknown, rec.cause("SchemaVersion"), tfschema.FactVersion)
	r.sdkTimeouts(rec, real)
	if len(real.Schema) == 0 && u.replica.Partial {
		// SDKv2 fails on timeouts in an empty schema, which the real one is not. It would add this anyway.
		real.Schema["id"] = &schema.Schema{Type: schema.TypeString, Optional: true, Computed: true}
	}
	// SDKv2 adds these unless the schema has them, and an unknown part of it may.
	if gap := u.tree.Unknown[tfschema.FactAttributes]; gap != nil {
		r.addUnknown(&u.tree.Attributes, "id", tfschema.Typed, gap)
		if real.Timeouts != nil {
			r.addUnknown(&u.tree.Attributes, schema.TimeoutsConfigKey, tfschema.Block, gap)
		}
	}
}

// addUnknown adds an attribute of which nothing is known, unless there is one of its name.
func (r *reader) addUnknown(attributes *tfschema.Attributes, name string, form tfschema.Form, gap *tfschema.Gap) {
	if *attributes == nil {
		*attributes = tfschema.Attributes{}
	}
	if (*attributes)[name] == nil {
		(*attributes)[name] = &tfschema.Attribute{Form: form, Unknown: tfschema.Unknown{tfschema.FactAll: gap}}
	}
}

func (r *reader) sdkTimeouts(resource record, real *schema.Resource) {
	rec, cause := r.record(resource.get("Timeouts"))
	if rec != nil {
		real.Timeouts = &schema.ResourceTimeout{}
	}
	for _, f := range rec {
		_, unknown := r.has(rec, f.name)
		cause = cmp.Or(cause, unknown)
		setField(real.Timeouts, f.name, new(time.Duration))
	}
	if cause != nil {
		r.addUnknown(&r.unit.tree.Attributes, schema.TimeoutsConfigKey, tfschema.Block, r.gap(cause))
	}
}

// sdkResource copies a *schema.Resource, whose attributes go into a node. It also tells why its object type is unknown.
func (r *reader) sdkResource(rec record, node *tfschema.Unknown, into *tfschema.Attributes, scope sdkScope) (*schema.Resource, *eval.Cause) {
	real := &schema.Resource{}
	rec.copyTo(real)
	attributes := rec.get("Schema")
	hasBoth := attributes != nil && real.SchemaFunc != nil
	if fn := rec.get("SchemaFunc"); fn != nil {
		attributes = r.schemaFuncResult(fn)
	}
	var cause *eval.Cause
	real.Schema, cause = r.sdkAttributes(attributes, node, into, scope)
	if real.SchemaFunc = nil; hasBoth {
		real.SchemaFunc = func() map[string]*schema.Schema { return real.Schema } // InternalValidate refuses that.
	}
	return real, cause
}

// AskSchemaFunc implements ask.SchemaAsker. It keeps the answer, so that a large schema is not built twice.
func (r *reader) AskSchemaFunc(e *ask.Entry, schemaFunc eval.Value) bool {
	if !r.chosen.has(e) {
		return false
	}
	a := answer{instance: schemaFunc}
	a.cause = r.m.Isolate(func() { r.m.InFull(func() { a.schema = r.m.Call(schemaFunc) }) })
	r.answers[question{entry: e}] = a
	return true
}

// schemaFuncResult returns what the SchemaFunc of the current type, or of one of its blocks, gives.
func (r *reader) schemaFuncResult(fn eval.Value) eval.Value {
	if a, asked := r.answer(); asked && a.cause == nil && a.instance == fn {
		return a.schema
	}
	return r.m.Call(fn)
}

func (r *reader) sdkAttributes(v eval.Value, node *tfschema.Unknown, into *tfschema.Attributes, scope sdkScope) (map[string]*schema.Schema, *eval.Cause) {
	defer r.m.Deeper()()
	elements, typeCause := r.entries(v)
	r.mark(node, typeCause, tfschema.FactAttributes)
	all := make(map[string]*schema.Schema, len(elements))
	if len(elements) > 0 {
		*into = make(tfschema.Attributes, len(elements))
	}
	for _, e := range elements {
		name, _ := eval.AsString(e.Key)
		a := &tfschema.Attribute{Position: r.positionOf(e)}
		(*into)[name] = a
		cause := e.Condition
		if cause != nil {
			r.mark(&a.Unknown, cause, tfschema.FactAll, tfschema.FactForm)
		} else if all[name], cause = r.sdkAttribute(e.Value, a, scope.in(name)); a.Unknown[tfschema.FactAll] != nil {
			delete(all, name)
		}
		typeCause = cmp.Or(typeCause, cause)
	}
	return all, typeCause
}

// sdkAttribute copies a *schema.Schema. It also tells why its type is unknown.
func (r *reader) sdkAttribute(v eval.Value, a *tfschema.Attribute, scope sdkScope) (*schema.Schema, *eval.Cause) {
	rec, cause := r.record(v)
	if r.mark(&a.Unknown, cause, tfschema.FactAll, tfschema.FactForm); rec == nil {
		return nil, cause
	}
	real := &schema.Schema{}
	rec.copyTo(real)
	isBlock, cause := r.isSDKBlock(rec, real)
	if cause != nil && !scope.isHidden {
		r.mark(&a.Unknown, cause, tfschema.FactAll, tfschema.FactForm)
		return nil, cause
	}
	inner := scope
	if inner.isHidden = scope.isHidden || !isBlock; !inner.isHidden {
		a.Form = tfschema.Block
	}
	typeCause := r.sdkType(rec, real, a, inner)
	if a.Form != tfschema.Block {
		r.mark(&a.Unknown, typeCause, tfschema.FactType)
	}
	if r.opts.Replicas {
		r.completeSDKAttribute(rec, real, scope)
	}
	if scope.isHidden && !r.opts.Extended && !r.opts.Replicas {
		return real, typeCause
	}
	r.sdkFlags(rec, real, a, scope)
	if !scope.isHidden {
		real.Description = r.sdkDescription(v, rec, "SchemaDescriptionBuilder", &a.Unknown, scope)
	}
	if r.opts.Extended && !scope.isIdentity {
		r.sdkExtended(rec, real, a, scope)
	}
	return real, typeCause
}

// isSDKBlock reports whether SDKv2 makes a block of a schema, or why that is not known.
// It repeats that one decision of SDKv2's, since what else is unknown depends on it.
func (r *reader) isSDKBlock(rec record, real *schema.Schema) (bool, *eval.Cause) {
	elem := rec.get("Elem")
	flagCause := rec.cause("Optional", "Computed")
	switch {
	case elem == nil, real.Type == schema.TypeMap && real.ConfigMode != schema.SchemaConfigModeBlock && rec.cause("ConfigMode") == nil:
		return false, nil
	case rec.cause("ConfigMode") != nil:
		return false, rec.cause("ConfigMode")
	case real.ConfigMode == schema.SchemaConfigModeAttr:
		return false, nil
	case real.ConfigMode != schema.SchemaConfigModeBlock && real.Computed && !real.Optional && flagCause == nil:
		return false, nil
	}
	if t := r.m.TypeOf(elem).Base(); t == nil || !sdks.IsHelperSchema(t.Package) {
		return false, rec.cause("Elem")
	} else if t.Name != "Resource" || real.Type == schema.TypeMap {
		return false, nil
	}
	if isSettled := real.ConfigMode == schema.SchemaConfigModeBlock || real.Optional || !real.Computed && rec.cause("Computed") == nil; isSettled {
		flagCause = nil
	}
	return true, cmp.Or(rec.cause("Type"), flagCause)
}

// sdkType copies a schema's Elem, and tells why the schema's type is unknown.
func (r *reader) sdkType(rec record, real *schema.Schema, a *tfschema.Attribute, scope sdkScope) *eval.Cause {
	if cause := rec.cause("Type"); cause != nil {
		real.Type = schema.TypeString
		return cause
	}
	elem := rec.get("Elem")
	if elem == nil {
		return nil
	}
	if n, isValueType := asInt(elem); isValueType {
		real.Elem = schema.ValueType(n)
		return nil
	}
	inner, cause := r.record(elem)
	_, isPointer := elem.(eval.Pointer)
	switch t := r.m.TypeOf(elem).Base(); {
	case cause != nil && a.Form == tfschema.Block:
		real.Elem = &schema.Resource{}
		r.mark(&a.Unknown, cause, tfschema.FactAttributes)
	case cause != nil:
	case isPointer && t.Is(scope.pkg, "Resource") && real.Type == schema.TypeMap && !scope.isElement:
		real.Elem = &schema.Resource{} // SDKv2 makes a map of strings of it, but not inside a collection.
	case isPointer && t.Is(scope.pkg, "Resource"):
		real.Elem, cause = r.sdkResource(inner, &a.Unknown, &a.Attributes, scope)
	case isPointer && t.Is(scope.pkg, "Schema"):
		defer r.m.Deeper()()
		element := &schema.Schema{}
		inner.copyTo(element)
		scope.isElement = true
		real.Elem, cause = element, r.sdkType(inner, element, &tfschema.Attribute{}, scope)
	default:
		real.Elem = struct{}{} // SDKv2 refuses anything else.
	}
	if isPrimitive := real.Type < schema.TypeList; isPrimitive {
		return nil
	}
	return cause
}

func (r *reader) sdkFlags(rec record, real *schema.Schema, a *tfschema.Attribute, scope sdkScope) {
	if scope.isIdentity {
		r.mark(&a.Unknown, rec.cause("RequiredForImport"), tfschema.FactRequired)
		r.mark(&a.Unknown, rec.cause("OptionalForImport"), tfschema.FactOptional)
		return
	}
	if a.Form == tfschema.Block {
		r.markItems(rec, real, a)
	}
	r.markFlags(rec, a)
	r.mark(&a.Unknown, rec.cause("Deprecated"), tfschema.FactDeprecated, tfschema.FactDeprecationMessage)
	// Terraform is not told these of a block or inside an attribute. Elsewhere SDKv2's answer replaces them.
	a.Required, a.Optional, a.Computed, a.Sensitive, a.WriteOnly = real.Required, real.Optional, real.Computed, real.Sensitive, real.WriteOnly
	a.Deprecated = real.Deprecated != ""
	if a.Form == tfschema.Block && rec.cause("Required") == nil {
		a.Optional = !a.Required
	}

	// An attribute is not required while its DefaultFunc gives a value or fails.
	fn := rec.get("DefaultFunc")
	if fn == nil || !real.Required && rec.cause("Required") == nil {
		return
	}
	results, _ := r.m.Call(fn).(eval.Tuple)
	cause := r.m.CauseOf(fn)
	if len(results) == 2 {
		rec := record{{"value", results[0]}, {"err", results[1]}}
		rec = slices.DeleteFunc(rec, func(f field) bool { n, isNil := f.value.(eval.Nil); return isNil && r.m.TypeOf(n) == nil })
		hasValue, valueCause := r.has(rec, "value")
		fails, errCause := r.has(rec, "err")
		if cause = cmp.Or(valueCause, errCause); hasValue || fails {
			real.DefaultFunc, cause = func() (any, error) { return "", nil }, nil
		}
	}
	r.mark(&a.Unknown, cmp.Or(cause, rec.cause("Required")), tfschema.FactRequired, tfschema.FactOptional)
}

// markItems marks the unknown limits of a block. SDKv2 sends none for one that is only computed, and no minimum for an optional one.
func (r *reader) markItems(rec record, real *schema.Schema, a *tfschema.Attribute) {
	if isOnlyComputed := real.Computed && !real.Optional && rec.cause("Optional") == nil; isOnlyComputed {
		return
	}
	r.mark(&a.Unknown, rec.cause("MaxItems", "Optional", "Computed"), tfschema.FactMaxItems)
	if !real.Optional {
		r.mark(&a.Unknown, rec.cause("MinItems", "Required", "Optional", "Computed"), tfschema.FactMinItems)
	}
}

// markFlags marks the unknown ones of the flags, which have the same names in every SDK.
func (r *reader) markFlags(rec record, a *tfschema.Attribute) {
	for _, f := range rec {
		if u, isUnknown := f.value.(*eval.Unknown); isUnknown && flagFacts[f.name] != "" {
			r.mark(&a.Unknown, u.Cause, flagFacts[f.name])
		}
	}
}

var flagFacts = map[string]tfschema.Fact{
	"Required": tfschema.FactRequired, "Optional": tfschema.FactOptional, "Computed": tfschema.FactComputed,
	"Sensitive": tfschema.FactSensitive, "WriteOnly": tfschema.FactWriteOnly,
	"RequiredForImport": tfschema.FactRequired, "OptionalForImport": tfschema.FactOptional,
}

// sdkDescription returns the description that one of SDKv2's two builders gives a schema or a resource.
func (r *reader) sdkDescription(v eval.Value, rec record, builder string, node *tfschema.Unknown, scope sdkScope) string {
	description := cmp.Or(rec.get("Description"), eval.String(""))
	build := r.m.Lookup(scope.pkg, builder)
	if fn, ok := build.(*eval.Func); !ok || !fn.IsModel() {
		description = r.m.Call(build, v)
	}
	text, known := eval.AsString(description)
	if !known {
		cause := r.m.CauseOf(description)
		if r.mark(node, cause, tfschema.FactDescription); r.unit.markdown {
			r.mark(node, cause, tfschema.FactMarkdown) // An empty description is plain.
		}
	}
	if u, isUnknown := r.m.Lookup(scope.pkg, "DescriptionKind").(*eval.Unknown); isUnknown && (text != "" || !known) {
		r.mark(node, u.Cause, tfschema.FactMarkdown)
	}
	return text
}
