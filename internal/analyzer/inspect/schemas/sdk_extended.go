package schemas

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// sdkExtended reads an SDKv2 attribute's extended facts.
func (r *reader) sdkExtended(rec record, real *schema.Schema, a *tfschema.Attribute, scope sdkScope) {
	if r.mark(&a.Unknown, rec.cause("ForceNew"), tfschema.FactReplaces); real.ForceNew {
		a.Replaces = tfschema.Always
	}
	r.sdkDefault(rec, real, a)
	r.sdkSuppression(rec, a)

	site := site{attribute: a, steps: scope.path}
	r.sdkConstraints(rec, real, &a.Constraints, site)
	for _, f := range []struct {
		name string
		fact tfschema.Fact
	}{
		{"ConflictsWith", tfschema.FactConflictsWith},
		{"RequiredWith", tfschema.FactRequiredWith},
		{"ExactlyOneOf", tfschema.FactExactlyOneOf},
		{"AtLeastOneOf", tfschema.FactAtLeastOneOf},
	} {
		keys, cause := r.strings(rec.get(f.name))
		paths := make([]string, len(keys))
		for i, key := range keys {
			paths[i] = PathOfKey(key)
		}
		r.addRelation(site, f.fact, paths, cause)
	}
}

// sdkSuppression finds the functions, of an attribute or of its elements, that take different values to be the same.
func (r *reader) sdkSuppression(rec record, a *tfschema.Attribute) {
	elem, _ := r.record(rec.get("Elem"))
	var unknown *eval.Cause
	for _, field := range []string{"DiffSuppressFunc", "StateFunc"} {
		has, cause := r.has(rec, field)
		if unknown = cmp.Or(unknown, cause); has {
			r.addSuppressor(a, rec.get(field))
		}
		if fn := elem.get(field); fn != nil {
			r.addSuppressor(a, fn)
		}
	}
	if !a.SuppressesDiff {
		r.mark(&a.Unknown, unknown, tfschema.FactSuppressesDiff)
	}
}

// addSuppressor records a function or a custom type that takes different values to be the same.
func (r *reader) addSuppressor(a *tfschema.Attribute, v eval.Value) {
	a.SuppressesDiff = true
	if name, cause := r.nameOf(v); cause == nil && name != "" {
		a.Suppressors = insert(a.Suppressors, name)
	}
}

// PathOfKey turns an SDKv2 key such as "door.0.width" into a path.
func PathOfKey(key string) string {
	isIndex := func(step string) bool { return strings.Trim(step, "0123456789") == "" }
	return strings.Join(slices.DeleteFunc(strings.Split(key, "."), isIndex), ".")
}

func (r *reader) sdkConstraints(rec record, real *schema.Schema, into **tfschema.Constraints, at site) {
	r.validator(rec.get("ValidateFunc"), into, at)
	r.validator(rec.get("ValidateDiagFunc"), into, at)
	if real.Type == schema.TypeMap {
		return // SDKv2 neither counts a map's elements nor runs their validators.
	}
	if real.Type == schema.TypeInt {
		ensure(into).Integer = true
	}
	if cause := rec.cause("MinItems", "MaxItems"); cause != nil {
		r.mark(&ensure(into).Unknown, cause, tfschema.FactItems)
	} else {
		if real.MinItems > 0 {
			raise(&ensure(into).Items, float64(real.MinItems))
		}
		if real.MaxItems > 0 {
			lower(&ensure(into).Items, float64(real.MaxItems))
		}
	}

	var elements *tfschema.Constraints
	switch element := real.Elem.(type) {
	case *schema.Schema:
		inner, _ := r.record(rec.get("Elem"))
		r.sdkConstraints(inner, element, &elements, at)
	case schema.ValueType:
		r.sdkConstraints(nil, &schema.Schema{Type: element}, &elements, at)
	}
	if elements != nil {
		ensure(into).Elements = elements
	}
}

func (r *reader) sdkDefault(rec record, real *schema.Schema, a *tfschema.Attribute) {
	v := rec.get("Default")
	if fn := rec.get("DefaultFunc"); v == nil && fn != nil {
		read := r.m.EnvReadBy(func() { v = firstResult(r.m.Call(fn)) })
		a.DefaultEnv = slices.Sorted(maps.Keys(read))
		r.mark(&a.Unknown, rec.cause("DefaultFunc"), tfschema.FactDefaultEnv)
	}
	value, cause := r.plain(v)
	r.mark(&a.Unknown, cause, tfschema.FactDefault)
	a.Default = tfschema.ValueOf(asSDKType(value, real.Type))
}

// asSDKType converts a default to its attribute's type. SDKv2 keeps every value as text, so it takes "1" for 1.
func asSDKType(value any, t schema.ValueType) any {
	_, isText := value.(string)
	switch text := sdkText(value); {
	case value == nil:
	case t == schema.TypeString:
		return text
	case t == schema.TypeBool:
		if b, err := strconv.ParseBool(text); err == nil {
			return b
		}
	case isText && (t == schema.TypeInt || t == schema.TypeFloat):
		if n, err := strconv.ParseFloat(text, 64); err == nil {
			return n
		}
	}
	return value
}

// sdkText spells a value as SDKv2 keeps it.
func sdkText(value any) string {
	switch value := value.(type) {
	case bool:
		if value {
			return "1"
		}
		return "0"
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}

// customizeDiff finds the attributes that package customdiff may have replace the resource.
func (r *reader) customizeDiff(v eval.Value) {
	maker, isLibrary := r.libraryCall(v)
	if !isLibrary || len(maker.Args) == 0 {
		return
	}
	defer r.m.Deeper()()
	switch maker.Name {
	case "All", "Sequence":
		each, _ := r.flatten(maker.Args)
		for _, part := range each {
			r.customizeDiff(part)
		}
	case "If", "IfValue", "IfValueChange":
		r.customizeDiff(maker.Args[len(maker.Args)-1])
	case "ForceNewIf", "ForceNewIfChange":
		key, _ := eval.AsString(maker.Args[0])
		if a := r.unit.tree.Attributes.At(PathOfKey(key)); a != nil {
			a.Replaces = max(a.Replaces, tfschema.Sometimes)
		}
	}
}
