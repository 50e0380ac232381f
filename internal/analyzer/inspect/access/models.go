package access

import (
	"cmp"
	"context"
	"fmt"
	"go/token"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/schemas"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/source"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/offer"
)

// A comparison holds one model against one schema, by the rules of the framework's reflection.
type comparison struct {
	*search
	use   use
	found []inventory.BadModel
	// open are the structs that the present one is in.
	open []*eval.Type
}

// checkModel returns the ways in which a model is sure not to match the schema.
func (s *search) checkModel(unit *schemas.Unit, u use) []inventory.BadModel {
	var root attr.Type
	offer.Try(func() { // A schema that has no type has a worse fault.
		if framework := unit.Replica.Framework; !u.isIdentity {
			root = framework.Schema.Type()
		} else if framework.Identity != nil {
			root = framework.Identity.Type()
		}
	})
	c := &comparison{search: s, use: u}
	if n := rootNode(unit, u); u.attribute == "" {
		c.object(n, root, u.model)
	} else if object, ok := root.(attr.TypeWithAttributeTypes); ok && n.attributes[u.attribute] != nil {
		c.value(n.child(u.attribute), object.AttributeTypes()[u.attribute], u.model)
	}
	return c.found
}

// attributeIn returns the attribute that a field holds as one of the framework's
// own values, if some of the uses read the whole schema into the field's struct.
func (s *search) attributeIn(uses []reachedUse, owner *eval.Type, name string) string {
	isRead := slices.ContainsFunc(uses, func(u reachedUse) bool { return u.model == owner && u.method == "Get" && !u.isIdentity })
	tagged := map[string]*eval.Field{}
	if !isRead || !(&comparison{search: s}).readFields(owner, tagged, new([]*eval.Field)) {
		return ""
	}
	var attributes []string
	for tag, field := range tagged {
		if field.Name == name && field.Type.Base().Package == basetypesPath {
			attributes = append(attributes, tag)
		}
	}
	if len(attributes) != 1 {
		return ""
	}
	return attributes[0]
}

const basetypesPath = sdks.Framework + "types/basetypes"

func (c *comparison) report(n node, model *eval.Type, field *eval.Field, problem string) {
	bad := inventory.BadModel{Part: n.part, Model: cmp.Or(model.Name, "struct"), Problem: problem, Use: c.prog.PositionOf(c.use.node)}
	switch {
	case field != nil && c.prog.IsOwn(field.Node):
		bad.Position = c.prog.PositionOf(field.Node)
	case model.Decl != nil && source.IsOwnPackage(model.Decl.File.Package):
		bad.Position = source.Position(model.Decl.Position())
	default:
		bad.Position = bad.Use
	}
	c.found = append(c.found, bad)
}

// converters are the methods by which a type takes over its own conversion.
var converters = []string{"ToTerraformValue", "FromTerraform5Value", "ToTerraform5Value", "SetUnknown", "SetNull", "GetUnknown", "GetNull"}

// object compares a struct with an object of the schema.
func (c *comparison) object(n node, t attr.Type, model *eval.Type) {
	defer c.m.Deeper()()
	object, isObject := t.(attr.TypeWithAttributeTypes)
	if !isObject || n.Gap(tfschema.FactType) != nil || slices.ContainsFunc(converters, func(name string) bool { return c.m.MayHaveMember(model, name) }) {
		return
	}
	if slices.Contains(c.open, model) {
		return // A schema cannot be recursive, so it ends at a depth that the data never has.
	}
	c.open = append(c.open, model)
	defer func() { c.open = c.open[:len(c.open)-1] }()
	tagged, untagged := map[string]*eval.Field{}, []*eval.Field(nil)
	if !c.readFields(model, tagged, &untagged) {
		return
	}
	for _, field := range untagged {
		c.report(n, model, field, fmt.Sprintf("has the exported field %s with no tfsdk tag", field.Name))
	}
	types := object.AttributeTypes()
	for _, name := range slices.Sorted(maps.Keys(tagged)) {
		if types[name] != nil {
			c.field(n.child(name), types[name], model, tagged[name])
		} else if n.attributes[name] == nil && n.Gap(tfschema.FactAttributes) == nil {
			c.report(n.child(name), model, tagged[name], fmt.Sprintf("has a field for %q, which the schema lacks", name))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(types)) {
		if tagged[name] == nil && len(untagged) == 0 {
			c.report(n.child(name), model, nil, fmt.Sprintf("has no field for the attribute %q", name))
		}
	}
}

// readFields gathers the fields that the framework looks at, those of embedded structs too. It reports whether all are known.
func (c *comparison) readFields(model *eval.Type, tagged map[string]*eval.Field, untagged *[]*eval.Field) bool {
	defer c.m.Deeper()()
	fields, known := c.m.FieldsOf(model)
	for i, field := range fields {
		switch tag, hasTag := reflect.StructTag(field.Tag).Lookup("tfsdk"); {
		case tag == "-" || !token.IsExported(field.Name) && !field.Embedded:
		case field.Embedded:
			// The framework has promoted embedded fields since version 1.12.
			known = known && !hasTag && !c.prog.IsOlder(sdks.Framework+"tfsdk", "v1.12.0") && c.readFields(field.Type.Base(), tagged, untagged)
		case hasTag:
			tagged[tag] = &fields[i]
		default:
			*untagged = append(*untagged, &fields[i])
		}
	}
	return known
}

// field compares the type of a field with that of its attribute.
func (c *comparison) field(n node, t attr.Type, model *eval.Type, field *eval.Field) {
	if n.Gap(tfschema.FactType) != nil {
		return
	}
	goType := field.Type.Base()
	if has, ok := strings.CutSuffix(goType.Name, "Value"); ok && goType.Package == basetypesPath {
		if want := valueName(t); want != has && want != "" && (family(want) != family(has) || want != anyNumber && c.isRead(n)) {
			c.report(n, model, field, fmt.Sprintf("has the field %s of type types.%s, and the attribute has the type %s", field.Name, has, want))
		}
		return
	}
	if has, want := basicFamily(goType), valueName(t); has != "" && want != "" && want != "Dynamic" && has != family(want) {
		c.report(n, model, field, fmt.Sprintf("has the field %s of type %s, and the attribute has the type %s", field.Name, goType.Name, want))
	}
	c.value(n, t, goType)
}

// basicFamily returns the family of the attributes that one of Go's basic types can hold, or nothing.
func basicFamily(t *eval.Type) string {
	if t.Package != "" {
		return ""
	}
	switch strings.TrimRight(t.Name, "0123456789") {
	case "string":
		return "String"
	case "bool":
		return "Bool"
	case "int", "uint", "float":
		return anyNumber
	}
	return ""
}

// value compares the struct that a type is, or holds in slices and maps, with the object at that depth of an attribute.
func (c *comparison) value(n node, t attr.Type, goType *eval.Type) {
	for goType.Elem() != nil {
		collection, ok := t.(attr.TypeWithElementType)
		if !ok {
			return
		}
		t, goType = collection.ElementType(), goType.Elem().Base()
	}
	c.object(n, t, goType)
}

// isRead reports whether an attribute's value is read into its field. A number of any size can be written, but
// only the attribute's own can be read. The nested objects of other kinds than resources are mostly null at that time.
func (c *comparison) isRead(n node) bool {
	return c.use.method == "Get" && (len(c.open) == 1 || n.part.Kind == kind.Resource)
}

// anyNumber is the valueName of a number whose size is not known.
const anyNumber = "number"

// valueName returns the name in package types of the values of an attribute's type, or nothing.
func valueName(t attr.Type) (name string) {
	if reflect.TypeOf(t).PkgPath() == reflect.TypeFor[basetypes.StringType]().PkgPath() {
		return strings.TrimSuffix(reflect.TypeOf(t).Name(), "Type")
	}
	offer.Try(func() { // It stands for a custom type, or for an element's.
		switch t := t.TerraformType(context.Background()); {
		case t.Is(tftypes.String):
			name = "String"
		case t.Is(tftypes.Bool):
			name = "Bool"
		case t.Is(tftypes.Number):
			name = anyNumber
		}
	})
	return name
}

func family(valueName string) string {
	if valueName == "Number" || strings.HasPrefix(valueName, "Int") || strings.HasPrefix(valueName, "Float") {
		return anyNumber
	}
	return valueName
}
