package eval

import (
	"cmp"
	"errors"
	"go/constant"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval/host"
)

var (
	bytesType     = reflect.TypeFor[[]byte]()
	hostErrorType = reflect.TypeFor[error]()
	// errOfProgram stands for an error of the program's own, which real code can only tell from its own errors.
	errOfProgram = errors.New("an error of the program")
)

// toHost converts a value to a real one of a type. If it cannot, it gives up.
func (c *hostCall) toHost(v Value, t reflect.Type) reflect.Value {
	m, out := c.m, reflect.New(t).Elem()
	m.tick()
	switch x := v.(type) {
	case Scalar:
		if s := reflect.ValueOf(plain(x)); s.CanConvert(t) && (s.Kind() == reflect.String) == (t.Kind() == reflect.String) {
			return s.Convert(t)
		}
	case Host:
		if own := host.TypeOf(x.Value); own != nil && own.AssignableTo(t) {
			if c.run(func() { out.Set(reflect.ValueOf(host.Unwrap(x.Value))) }) != nil {
				c.giveUp(m.CauseOf(m.abort("panic: a regular expression does not compile")))
			}
			return out
		}
	case Nil:
		if !x.boxed {
			return out
		}
	}
	switch _, isUnknown := v.(*Unknown); {
	case isUnknown:
		c.giveUp(m.CauseOf(v))
	case t == hostErrorType:
		out.Set(reflect.ValueOf(errOfProgram))
	case t == bytesType:
		text, cause := m.bytesOf(v)
		c.giveUp(cause)
		out.SetBytes(slices.Clip([]byte(text)))
		c.lent = append(c.lent, lentBytes{v, text, out.Bytes()})
	default:
		c.fill(out, v)
	}
	return out
}

// fill sets a real slice, map, struct or function.
func (c *hostCall) fill(out reflect.Value, v Value) {
	m, t := c.m, out.Type()
	s, isStruct := m.Indirect(v).(*Struct)
	switch {
	case t.Kind() == reflect.Slice:
		for _, element := range c.elements(v) {
			out.Set(reflect.Append(out, c.toHost(element.Value, t.Elem())))
		}
	case t.Kind() == reflect.Map:
		out.Set(reflect.MakeMap(t))
		for _, element := range c.elements(v) {
			out.SetMapIndex(c.toHost(element.Key, t.Key()), c.toHost(element.Value, t.Elem()))
		}
	case t.Kind() == reflect.Func:
		out.Set(reflect.MakeFunc(t, func(in []reflect.Value) []reflect.Value { return c.callProgram(v, t, in) }))
	case t.Kind() == reflect.Pointer && isStruct && s.typ.Is(t.Elem().PkgPath(), t.Elem().Name()):
		out.Set(reflect.New(t.Elem()))
		for i, f := range s.typ.under().fields {
			field := out.Elem().FieldByName(f.name)
			field.Set(c.toHost(m.load(s.field(i)), field.Type()))
		}
	default:
		c.giveUp(m.CauseOf(m.Indirect(v)))
	}
}

// elements returns all entries of a map or slice, or gives up.
func (c *hostCall) elements(v Value) []Element {
	elements, cause := c.m.Entries(v)
	for _, element := range elements {
		cause = cmp.Or(cause, element.Condition)
	}
	if s, ok := v.(Slice); ok {
		cause = cmp.Or(cause, s.unknownLen)
	}
	if c.giveUp(cause); cause != nil {
		return nil
	}
	return elements
}

// callProgram calls a function of the program for real code that takes it as a t with one result.
func (c *hostCall) callProgram(fn Value, t reflect.Type, in []reflect.Value) []reflect.Value {
	result := reflect.Zero(t.Out(0))
	c.callBack(func() {
		args := make([]Value, len(in))
		for i, v := range in {
			args[i] = c.fromHost(v)
		}
		result = c.toHost(c.m.Call(fn, args...), t.Out(0))
	})
	return []reflect.Value{result}
}

// plain returns the bool, string, integer or float that s is.
func plain(s Scalar) any {
	if t, isBool := s.datum.(truth); isBool {
		return bool(t)
	} else if text, isString := s.asString(); isString {
		return text
	}
	if s.Kind() == constant.Float {
		f, _ := constant.Float64Val(s.constant())
		if s.typ.under() == basicTypes["float32"] {
			return float32(f)
		}
		return f
	}
	v := constant.Val(s.constant())
	if n, isBig := v.(*big.Int); isBig && n.IsUint64() {
		return n.Uint64()
	}
	return v
}

// fromHost converts a real value to one of the program's.
func (m *Machine) fromHost(x any) Value { return m.fromHostValue(reflect.ValueOf(x)) }

func (m *Machine) fromHostValue(v reflect.Value) Value { return (&hostCall{m: m}).fromHost(v) }

func (c *hostCall) fromHost(v reflect.Value) Value {
	m := c.m
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if !v.IsValid() {
		return Nil{}
	}
	t := m.fromHostType(v.Type())
	switch kind := v.Kind(); {
	case (kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map) && v.IsNil():
		return Nil{typ: t}
	case t.kind != basicKind && host.TypeOf(v.Interface()) != nil:
		return Host{v.Interface()}
	case kind == reflect.String && c.returnsParts:
		return Scalar{str(v.String()), t}
	case t.is(basicKind):
		return m.scalarFromHost(v, t)
	case v.Type() == bytesType:
		return c.bytesFromHost(v.Bytes(), t)
	case t.is(sliceKind):
		if v.Len() > maxCells {
			return unknown(m.tooLarge())
		}
		s := Slice{typ: t, cells: m.makeCells(v.Len(), v.Len(), t.Elem())}
		for i := range s.cells {
			s.cells[i].value = c.fromHost(v.Index(i))
		}
		return s
	case t.is(mapKind):
		mp, keys := m.newMap(t, v.Len()), v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for _, key := range keys {
			m.put(mp, c.fromHost(key), c.fromHost(v.MapIndex(key)), nil)
		}
		return mp
	case kind == reflect.Pointer && t.elem.is(structKind):
		s := m.zero(t.elem, m.clock).(*Struct)
		for i, f := range t.elem.under().fields {
			s.field(i).value = c.fromHost(v.Elem().FieldByName(f.name))
		}
		return Pointer{m.newCell(t.elem, s)}
	}
	return unknown(m.unmodelled("a value of type " + v.Type().String()))
}

func (m *Machine) scalarFromHost(v reflect.Value, t *Type) Value {
	switch {
	case v.Kind() == reflect.String:
		m.spend(v.Len())
		return Scalar{str(v.String()), t}
	case v.Kind() == reflect.Bool:
		return Bool(v.Bool())
	case v.CanInt():
		return Scalar{constant.MakeInt64(v.Int()), t}
	case v.CanUint():
		return Scalar{constant.MakeUint64(v.Uint()), t}
	case v.CanFloat() && (v.Float() != 0 || !math.Signbit(v.Float())):
		return m.number(constant.MakeFloat64(v.Float()), t)
	}
	return unknown(m.unmodelled("a complex number or a negative zero"))
}

// bytesFromHost converts bytes. If they are a part of an argument, so is the result.
func (c *hostCall) bytesFromHost(b []byte, t *Type) Value {
	for _, lent := range c.lent {
		if offset := int(reflect.ValueOf(b).Pointer() - reflect.ValueOf(lent.copied).Pointer()); cap(b) > 0 && offset >= 0 && offset < len(lent.copied) {
			return c.m.coerce(resliceBytes(lent.original, offset, offset+len(b), offset+cap(b)), t)
		}
	}
	return c.m.newBytes(string(b), t)
}

// fromHostType returns the type that a real one is to the program.
func (m *Machine) fromHostType(t reflect.Type) *Type {
	switch {
	case t == hostErrorType:
		return errorType
	case t.PkgPath() != "":
		if m.prog.IsModel(t.PkgPath()) {
			if declared, ok := m.Lookup(t.PkgPath(), t.Name()).(*Type); ok {
				return declared
			}
		}
		return &Type{Package: t.PkgPath(), Name: t.Name(), real: t}
	case t.Name() != "":
		return basicTypes[t.Name()]
	}
	switch t.Kind() {
	case reflect.Pointer:
		return pointerTo(m.fromHostType(t.Elem()))
	case reflect.Slice:
		return sliceOf(m.fromHostType(t.Elem()))
	case reflect.Interface:
		return anyType
	default:
		return opaqueType
	}
}
