package schemas

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/replica"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// frameworkObject copies the Attributes and Blocks of a schema or a nested object, which go into a node.
func (r *reader) frameworkObject(rec record, node *tfschema.Unknown, into *tfschema.Attributes, at site) (map[string]schema.Attribute, map[string]schema.Block) {
	defer r.m.Deeper()()
	return frameworkMembers[schema.Attribute](r, rec.get("Attributes"), node, into, tfschema.Typed, at),
		frameworkMembers[schema.Block](r, rec.get("Blocks"), node, into, tfschema.Block, at)
}

// frameworkMembers copies a map of attributes or of blocks. T is their interface.
func frameworkMembers[T any](r *reader, v eval.Value, node *tfschema.Unknown, into *tfschema.Attributes, form tfschema.Form, at site) map[string]T {
	elements, open := r.entries(v)
	if r.mark(node, open, tfschema.FactAttributes); len(elements) == 0 {
		return nil
	}
	if *into == nil {
		*into = make(tfschema.Attributes, len(elements))
	}
	all := make(map[string]T, len(elements))
	for _, e := range elements {
		name, _ := eval.AsString(e.Key)
		a := &tfschema.Attribute{Form: form, Position: r.positionOf(e)}
		(*into)[name], at.attribute = a, a
		var real any
		cause := e.Condition
		if cause == nil {
			real, cause = r.frameworkAttribute(e.Value, a, at.in(name))
		}
		if r.mark(&a.Unknown, cause, tfschema.FactAll); cause == nil {
			all[name], _ = real.(T)
		}
	}
	return all
}

// A shape is one of the framework's structs: an attribute, a block, a parameter or a return.
type shape struct {
	// name is the struct's, and structs is the table that makes it.
	name       string
	structs    map[string]func() any
	isIdentity bool
	record
}

// family returns the framework's word for the values of the shape: String, List or Object.
func (s shape) family() string {
	name, _ := cutAnySuffix(s.name, "NestedAttribute", "NestedBlock", "Attribute", "Parameter", "Return")
	return strings.Replace(name, "Single", "Object", 1)
}

// shapeOf reads one of the framework's structs, or a value of the provider's own that implements its interface.
func (r *reader) shapeOf(v eval.Value, isBlock bool) (shape, *eval.Cause) {
	rec, cause := r.record(v)
	if rec == nil {
		return shape{}, cause
	}
	t := r.m.TypeOf(v).Base()
	s := shape{name: t.Name, structs: schemaStructs, record: rec}
	switch {
	case t.Package == sdks.Framework+"function":
		s.structs = functionStructs
	case t.Package == sdks.Framework+"resource/identityschema":
		s.structs, s.isIdentity = identityStructs, true
	case !strings.HasPrefix(t.Package, sdks.Framework):
		return r.customShape(v, isBlock)
	}
	if s.structs[s.name] == nil {
		return shape{}, r.unmodelled("the framework's " + s.name)
	}
	return s, nil
}

// getters has the methods of the interfaces of attributes and blocks, by the fields that they stand for.
var getters = [][2]string{
	{"Required", "IsRequired"}, {"Optional", "IsOptional"}, {"Computed", "IsComputed"}, {"Sensitive", "IsSensitive"},
	{"WriteOnly", "IsWriteOnly"}, {"Description", "GetDescription"}, {"MarkdownDescription", "GetMarkdownDescription"},
	{"DeprecationMessage", "GetDeprecationMessage"}, {"CustomType", "GetType"}, {"NestedObject", "GetNestedObject"},
}

// nestedShapes has the shapes of nested attributes and of blocks, by the framework's numbers for their nesting modes.
var nestedShapes = map[bool][]string{
	false: {1: "SingleNestedAttribute", 2: "ListNestedAttribute", 3: "SetNestedAttribute", 4: "MapNestedAttribute"},
	true:  {1: "ListNestedBlock", 2: "SetNestedBlock", 3: "SingleNestedBlock"},
}

// customShape asks a provider's own attribute or block what the framework would ask it.
func (r *reader) customShape(v eval.Value, isBlock bool) (shape, *eval.Cause) {
	own := r.unmodelled("an implementation of the provider's own")
	if r.m.Method(v, "GetDescription") == nil || r.m.Method(v, "GetName") != nil {
		return shape{}, own
	}
	s := shape{name: "StringAttribute", structs: schemaStructs}
	for _, getter := range getters {
		if method := r.m.Method(v, getter[1]); method != nil {
			s.record = append(s.record, field{getter[0], r.m.Call(method)})
		}
	}
	// The framework asks for these through further interfaces, which are not followed.
	for _, name := range []string{"Validators", "PlanModifiers", "Default"} {
		s.record = append(s.record, field{name, &eval.Unknown{Cause: own}})
	}
	if method := r.m.Method(v, "GetNestingMode"); method != nil {
		mode := r.m.Call(method)
		n, _ := asInt(mode)
		if n < 1 || int(n) >= len(nestedShapes[isBlock]) {
			return shape{}, r.m.CauseOf(mode)
		}
		s.name = nestedShapes[isBlock][n]
	}
	return s, nil
}

// frameworkAttribute copies an attribute or a block, or tells why nothing is known of it.
func (r *reader) frameworkAttribute(v eval.Value, a *tfschema.Attribute, at site) (any, *eval.Cause) {
	s, cause := r.shapeOf(v, a.Form == tfschema.Block)
	if s.record == nil {
		return nil, cause // The framework says what is wrong with a nil.
	}
	var real any
	if strings.Contains(s.name, "Nested") {
		real = r.nested(s, a, at)
	} else {
		real, cause = r.typed(s, "StringAttribute")
		r.mark(&a.Unknown, cause, tfschema.FactType)
	}
	r.markFlags(s.record, a)
	r.frameworkDocs(s.record, &a.Unknown)
	// The framework refuses an attribute with none of its flags, so an unknown one stands in as set.
	if s.cause("Required", "Optional", "Computed", "RequiredForImport", "OptionalForImport") != nil && !s.isTrue("Required", "RequiredForImport") {
		setField(real, "Optional", true)
		setField(real, "OptionalForImport", true)
	}
	if r.opts.Extended && !s.isIdentity {
		r.frameworkExtended(s, a, at)
	}
	if r.opts.Replicas {
		r.completeFrameworkAttribute(s, real)
	}
	return reflect.ValueOf(real).Elem().Interface(), nil
}

func (rec record) isTrue(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return eval.IsTrue(rec.get(name)) })
}

// typed copies a shape that has a type, and tells why that is unknown. One with a
// custom type becomes the struct of another name, whose CustomType takes any type.
func (r *reader) typed(s shape, withCustomType string) (any, *eval.Cause) {
	if custom := s.get("CustomType"); custom != nil {
		real := s.structs[withCustomType]()
		s.copyTo(real)
		t, cause := r.terraformType(custom)
		setField(real, "CustomType", replica.CustomType{Type: t})
		return real, cause
	}
	real := s.structs[s.name]()
	s.copyTo(real)
	element, cause := r.terraformType(s.get("ElementType"))
	setField(real, "ElementType", replica.AttrType(element))
	if types := s.get("AttributeTypes"); types != nil {
		object, unknown := r.objectType(types, nil)
		setField(real, "AttributeTypes", replica.AttrType(object).(basetypes.ObjectType).AttrTypes)
		cause = cmp.Or(cause, unknown)
	}
	return real, cause
}

// nested copies a nested attribute or a block. Terraform is not told its custom type.
func (r *reader) nested(s shape, a *tfschema.Attribute, at site) any {
	real := s.structs[s.name]()
	s.copyTo(real)
	if a.Form == tfschema.Block {
		a.Optional = true
	} else {
		a.Form = tfschema.Nested
	}
	object, isSingle := s.record, s.family() == "Object"
	if v := s.get("NestedObject"); v != nil || !isSingle {
		var cause *eval.Cause
		object, cause = r.record(v)
		r.mark(&a.Unknown, cause, tfschema.FactAttributes)
	}
	if !isSingle {
		at = at.in(anyElement)
	}
	attributes, blocks := r.frameworkObject(object, &a.Unknown, &a.Attributes, at)
	switch {
	case isSingle:
		setField(real, "Attributes", attributes)
		setField(real, "Blocks", blocks)
	case a.Form == tfschema.Block:
		setField(real, "NestedObject", schema.NestedBlockObject{Attributes: attributes, Blocks: blocks})
	default:
		setField(real, "NestedObject", schema.NestedAttributeObject{Attributes: attributes})
	}
	if r.opts.Extended && !isSingle {
		r.nestedObjectExtended(object, a, at)
	}
	return real
}
