package schemas

import (
	"cmp"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
)

const (
	basetypesPath = sdks.Framework + "types/basetypes"
	tftypesPath   = "github.com/hashicorp/terraform-plugin-go/tftypes"
)

// primitives has the types without parts, by their names in package tftypes and in package basetypes.
var primitives = map[string]tftypes.Type{
	"Bool": tftypes.Bool, "Number": tftypes.Number, "String": tftypes.String, "DynamicPseudoType": tftypes.DynamicPseudoType,
	"BoolType": tftypes.Bool, "NumberType": tftypes.Number, "StringType": tftypes.String, "DynamicType": tftypes.DynamicPseudoType,
	"Int32Type": tftypes.Number, "Int64Type": tftypes.Number, "Float32Type": tftypes.Number, "Float64Type": tftypes.Number,
}

// terraformType reads a tftypes.Type, or the one that an attr.Type stands for. Nil
// stays nil. If a part is unknown, it tells why, and the type is a placeholder.
func (r *reader) terraformType(v eval.Value) (tftypes.Type, *eval.Cause) {
	if v == nil {
		return nil, nil
	}
	defer r.m.Deeper()()
	rec, cause := r.record(v)
	if cause != nil {
		return tftypes.String, cause
	} else if rec == nil {
		return nil, nil
	}
	t := r.m.TypeOf(v).Base()
	if t.Package != basetypesPath && t.Package != tftypesPath {
		return r.customType(v)
	}
	switch t.Name {
	case "List", "ListType":
		element, cause := r.terraformType(cmp.Or(rec.get("ElementType"), rec.get("ElemType")))
		return tftypes.List{ElementType: element}, cause
	case "Set", "SetType":
		element, cause := r.terraformType(cmp.Or(rec.get("ElementType"), rec.get("ElemType")))
		return tftypes.Set{ElementType: element}, cause
	case "Map", "MapType":
		element, cause := r.terraformType(cmp.Or(rec.get("ElementType"), rec.get("ElemType")))
		return tftypes.Map{ElementType: element}, cause
	case "Object", "ObjectType":
		return r.objectType(cmp.Or(rec.get("AttributeTypes"), rec.get("AttrTypes")), rec.get("OptionalAttributes"))
	case "Tuple", "TupleType":
		elements, cause := r.list(cmp.Or(rec.get("ElementTypes"), rec.get("ElemTypes")))
		tuple := tftypes.Tuple{ElementTypes: make([]tftypes.Type, len(elements))}
		for i, element := range elements {
			var unknown *eval.Cause
			tuple.ElementTypes[i], unknown = r.terraformType(element)
			cause = cmp.Or(cause, unknown)
		}
		return tuple, cause
	}
	name, _ := eval.AsString(rec.get("name"))
	if primitive := primitives[cmp.Or(name, t.Name)]; primitive != nil {
		return primitive, nil
	}
	return tftypes.String, r.m.CauseOf(rec.get("name"))
}

// customType asks a type of the provider's own what it stands for.
func (r *reader) customType(v eval.Value) (tftypes.Type, *eval.Cause) {
	method := r.m.Member(v, "TerraformType")
	if fn, ok := method.(*eval.Func); ok && fn.IsModel() {
		return r.terraformType(fn.Receiver()) // It embeds one of the framework's types.
	}
	return r.terraformType(r.m.Call(method, r.Context()))
}

func (r *reader) objectType(attributes, optional eval.Value) (tftypes.Object, *eval.Cause) {
	elements, cause := r.entries(attributes)
	object := tftypes.Object{AttributeTypes: make(map[string]tftypes.Type, len(elements))}
	for _, e := range elements {
		name, _ := eval.AsString(e.Key)
		var unknown *eval.Cause
		object.AttributeTypes[name], unknown = r.terraformType(e.Value)
		cause = cmp.Or(cause, e.Condition, unknown)
	}
	elements, open := r.entries(optional)
	for _, e := range elements {
		if object.OptionalAttributes == nil {
			object.OptionalAttributes = map[string]struct{}{}
		}
		name, _ := eval.AsString(e.Key)
		object.OptionalAttributes[name], open = struct{}{}, cmp.Or(open, e.Condition)
	}
	return object, cmp.Or(cause, open)
}
