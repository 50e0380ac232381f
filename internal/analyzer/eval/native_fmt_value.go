package eval

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval/host"
)

// print prints a value that is held in a variable of a declared type, if any.
// Package fmt cannot call the methods of what it finds in an unexported field.
func (p *printer) print(v Value, declared *Type, d directive, exported bool) (text string) {
	m := p.m
	m.descend()
	defer func() {
		m.ascend()
		m.spend(len(text))
	}()
	switch {
	case isUnknown(v):
		p.giveUp(m.CauseOf(v))
		return ""
	case isNil(v) && m.TypeOf(v) == nil && d.inGoSyntax():
		return p.typeName(Nil{typ: declared}) + "(nil)"
	case isNil(v) && m.TypeOf(v) == nil:
		return "<nil>"
	case m.TypeOf(v) == nil:
		return p.refuse("a value whose type is not known")
	case exported:
		if text, handled := p.byMethod(v, d); handled {
			return text
		}
	}
	scalar, isScalar := v.(Scalar)
	structure, isStruct := v.(*Struct)
	switch t := m.TypeOf(v); {
	case isScalar && t.is(basicKind):
		return p.scalar(scalar, d)
	case isNil(v) && d.inGoSyntax() && isComposite(t):
		return p.sliceTypeName(v, declared) + "(nil)"
	case t.is(sliceKind) || t.is(arrayKind):
		return p.list(v, declared, d, exported)
	case t.is(mapKind):
		return p.entries(v, d, exported)
	case isStruct:
		return p.fields(structure, d, exported)
	case isNil(v) && d.inGoSyntax():
		return "(" + p.typeName(v) + ")(nil)"
	case isNil(v) && d.verb == 'v':
		return d.apply(nil)
	case t.Base().is(opaqueKind):
		p.giveUp(m.causeOfType(t.Base()))
		return ""
	}
	return p.refuse("an address")
}

// sliceTypeName is typeName, but for a whole operand of type []byte, which package fmt calls so.
func (p *printer) sliceTypeName(v Value, declared *Type) string {
	if name := p.typeName(v); name != "[]uint8" || declared != nil {
		return name
	}
	return "[]byte"
}

// byMethod lets a value print itself, if it can.
func (p *printer) byMethod(v Value, d directive) (text string, handled bool) {
	m := p.m
	if h, ok := v.(Host); ok {
		return p.hostValue(h, d), true
	} else if t := m.TypeOf(v).Base(); t == nil || t.Name == "" && !t.is(structKind) {
		return "", false
	}
	if format, ok := m.Method(v, "Format").(*Func); ok && format.Decl != nil && len(m.ParamTypes(format.Decl)) == 2 {
		return p.refuse("a value with a Format method"), true
	}
	var names []string
	if d.inGoSyntax() {
		names = []string{"GoString"}
	} else if d.is("vsqxX") {
		names = []string{"Error", "String"}
	}
	for _, name := range names {
		method := m.Method(v, name)
		if name != "Error" {
			method = m.methodOf(v, name)
		}
		if method == nil || !m.returnsOneString(method) {
			continue
		}
		if fn, ok := method.(*Func); ok && isNil(v) && m.TypeOf(v).kind == pointerKind && (fn.Decl == nil || !fn.Decl.PointerReceiver) {
			return directive{d.prefix, 's'}.apply("<nil>"), true
		}
		if d.inGoSyntax() {
			d = directive{strings.ReplaceAll(d.prefix, "#", ""), 's'}
		}
		return d.apply(p.callMethod(v, method)), true
	}
	return "", false
}

// returnsOneString reports whether a method may be a func() string.
func (m *Machine) returnsOneString(method Value) bool {
	fn, ok := method.(*Func)
	if !ok || fn.Decl == nil {
		return true
	}
	return len(m.ParamTypes(fn.Decl)) == 0 && slices.Equal(m.ResultTypes(fn.Decl), []*Type{stringType})
}

func (p *printer) callMethod(receiver, method Value) string {
	m := p.m
	var result Value
	var mayPanic *Cause
	if isNil(receiver) && m.TypeOf(receiver).kind == pointerKind {
		// Package fmt recovers if the method panics, so that must not count as the program's end.
		mayPanic = m.unmodelled("a method of a nil pointer that is printed")
	}
	m.Conditionally(mayPanic, func() { result = m.Call(method) })
	text, known := AsString(result)
	if !known {
		p.giveUp(m.CauseOf(result))
	}
	return text
}

func (p *printer) hostValue(h Host, d directive) string {
	if t, isType := h.Value.(*Type); isType && d.is("vsq") && !d.inGoSyntax() {
		return d.apply(p.typeName(Nil{typ: t}))
	}
	if host.TypeOf(h.Value) != nil && d.is("vsqxX") && !d.inGoSyntax() {
		switch v := p.toHost(h, host.TypeOf(h.Value)).Interface(); v.(type) {
		case error, fmt.Stringer:
			return d.apply(v)
		}
	}
	return p.refuse("a modelled value")
}

// hostScalars has the real type of each predeclared one.
var hostScalars = func() map[string]reflect.Type {
	types := map[string]reflect.Type{}
	for _, v := range []any{
		false, "", 0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0), uintptr(0), float32(0), 0.0,
	} {
		types[reflect.TypeOf(v).Name()] = reflect.TypeOf(v)
	}
	return types
}()

// hostScalar returns s as a real value of its underlying type.
func (m *Machine) hostScalar(s Scalar) any {
	v := reflect.ValueOf(plain(s))
	if t := hostScalars[m.TypeOf(s).under().Name]; t != nil && v.CanConvert(t) {
		v = v.Convert(t)
	}
	return v.Interface()
}

func (p *printer) scalar(s Scalar, d directive) string {
	operand := p.m.hostScalar(s)
	text := d.apply(operand)
	// A verb that does not suit the value is reported with the value's type.
	complaint := "%!" + string(d.verb) + "("
	isVerbatim := s.Kind() == constant.String && d.is("vs")
	if rest, unsuited := strings.CutPrefix(text, complaint+reflect.TypeOf(operand).Name()+"="); unsuited && !isVerbatim {
		return complaint + p.typeName(s) + "=" + rest
	}
	return text
}

// enclose joins the parts of a composite value between the brackets that the directive asks for.
func (p *printer) enclose(parts []string, d directive, typeName func() string, open, closing string) string {
	if d.inGoSyntax() {
		return typeName() + "{" + strings.Join(parts, ", ") + "}"
	}
	return open + strings.Join(parts, " ") + closing
}

func (p *printer) list(v Value, declared *Type, d directive, exported bool) string {
	elem := p.m.TypeOf(v).Elem()
	if elem.under() == basicTypes["byte"] && d.is("sqxX") {
		text, cause := p.m.bytesOf(v)
		p.giveUp(cause)
		return d.apply([]byte(text))
	}
	var parts []string
	for _, element := range p.elements(v) {
		parts = append(parts, p.print(element.Value, elem, d, exported))
	}
	return p.enclose(parts, d, func() string { return p.sliceTypeName(v, declared) }, "[", "]")
}

func (p *printer) entries(v Value, d directive, exported bool) string {
	t := p.m.TypeOf(v).under()
	var parts []string
	for _, element := range p.sortedElements(v) {
		parts = append(parts, p.print(element.Key, t.key, d, exported)+":"+p.print(element.Value, t.elem, d, exported))
	}
	return p.enclose(parts, d, func() string { return p.typeName(v) }, "map[", "]")
}

// sortedElements returns the entries of a map in the order of their keys, or gives up.
func (c *hostCall) sortedElements(v Value) []Element {
	elements := c.elements(v)
	slices.SortFunc(elements, func(a, b Element) int {
		x, xIsScalar := a.Key.(Scalar)
		y, yIsScalar := b.Key.(Scalar)
		switch {
		case !xIsScalar || !yIsScalar || !c.m.sameType(x, y):
			c.giveUp(c.m.unmodelled("the order of a map's keys"))
			return 0
		case x.Kind() == constant.Bool:
			return cmp.Compare(x.ExactString(), y.ExactString())
		case constant.Compare(x.constant(), token.LSS, y.constant()):
			return -1
		}
		return 1
	})
	return elements
}

func (p *printer) fields(s *Struct, d directive, exported bool) string {
	fields, cause := p.m.realFields(s.typ)
	p.giveUp(cause)
	parts := make([]string, len(fields))
	for i, f := range fields {
		// The exported fields of an embedded struct are exported, whatever its own name.
		if inner, isStruct := p.m.load(s.field(i)).(*Struct); isStruct && f.embedded && !ast.IsExported(f.name) && exported {
			parts[i] = p.fields(inner, d, true)
		} else {
			parts[i] = p.print(p.m.load(s.field(i)), f.typ, d, exported && ast.IsExported(f.name))
		}
		if d.verb == 'v' && strings.ContainsAny(d.prefix, "+#") {
			parts[i] = f.name + ":" + parts[i]
		}
	}
	return p.enclose(parts, d, func() string { return p.typeName(s) }, "{", "}")
}
