package eval

import (
	"cmp"
	"go/ast"
	"slices"
	"strings"
)

// reflectNatives are the primitives under the model of package reflect.
// A reflect.Type is a Host that holds a *Type.
var reflectNatives = map[string]Native{
	"reflect.TypeOf": func(m *Machine, args []Value) Value {
		m.noteUse(args[0])
		m.reflectOn(m.TypeOf(args[0]))
		switch t := m.TypeOf(m.coerce(args[0], anyType)); {
		case t == nil && isNil(args[0]):
			return Nil{}
		case t == nil || isUnknown(args[0]):
			return unknown(m.CauseOf(args[0]))
		default:
			return Host{t}
		}
	},
	"reflect.PointerTo": onType(func(_ *Machine, t *Type, _ []Value) Value { return Host{pointerTo(t)} }),
	"reflect.SliceOf":   onType(func(_ *Machine, t *Type, _ []Value) Value { return Host{sliceOf(t)} }),
	"reflect.MapOf": onType(func(m *Machine, key *Type, args []Value) Value {
		return onType(func(_ *Machine, elem *Type, _ []Value) Value { return Host{&Type{kind: mapKind, key: key, elem: elem}} })(m, args)
	}),
	"reflect.DeepEqual": func(m *Machine, args []Value) Value {
		comparison := deepComparison{hostCall{m: m}, map[[2]any]bool{}}
		return verdict(comparison.equal(m.coerce(args[0], anyType), m.coerce(args[1], anyType)), comparison.cause)
	},
	"reflect.misuse": func(m *Machine, args []Value) Value {
		return m.abort("panic: reflect: a misuse of Value." + textOf(args[0]))
	},
	"reflect.cast": func(_ *Machine, args []Value) Value { return args[0] },
	"reflect.variable": onType(func(m *Machine, t *Type, _ []Value) Value {
		m.spend(cellSize)
		return Pointer{m.newCell(t, nil)}
	}),
	"reflect.convert": onType(func(m *Machine, t *Type, args []Value) Value { return m.convert(args[0], t) }),
	"reflect.build":   onType((*Machine).make),
	"reflect.field": func(m *Machine, args []Value) Value {
		v := m.Indirect(args[0])
		s, isStruct := v.(*Struct)
		fields, cause := m.realFields(m.TypeOf(v))
		if i, known := asInt(args[1]); isStruct && known && i >= 0 && i < len(fields) {
			return Pointer{s.field(i)}
		} else if cause == nil || isUnknown(v) {
			cause = m.CauseOf(v, args[1])
		}
		m.escape(args[0], cause)
		return unknown(cause)
	},
	"reflect.ownField": onType(func(m *Machine, t *Type, args []Value) Value {
		fields, cause := m.realFields(t)
		name, known := AsString(args[0])
		if cause != nil || !known {
			return unknown(cmp.Or(cause, m.CauseOf(args[0])))
		} else if !t.is(structKind) {
			return m.noSuchPart(t)
		}
		index := slices.IndexFunc(fields, func(f field) bool { return f.name == name })
		return Tuple{Int(index), Bool(slices.ContainsFunc(fields, func(f field) bool { return f.embedded }))}
	}),
	"reflect.method": func(m *Machine, args []Value) Value {
		name, known := AsString(args[1])
		if !known {
			return m.callUnknown(unknown(m.CauseOf(args[1])), args)
		} else if method := m.methodOf(args[0], name); method != nil && ast.IsExported(name) {
			return method
		}
		return Nil{}
	},
	"reflect.call": func(m *Machine, args []Value) Value {
		result := m.Call(args[0], args[1:]...)
		results, several := result.(Tuple)
		if !several {
			results = Tuple{result}
		}
		return m.newSlice(sliceOf(anyType), results)
	},
}

// onType makes a native of a function whose first argument is a reflect.Type.
func onType(f func(m *Machine, t *Type, rest []Value) Value) Native {
	return func(m *Machine, args []Value) Value {
		h, _ := args[0].(Host)
		if t, ok := h.Value.(*Type); ok {
			return f(m, t, args[1:])
		}
		return m.callUnknown(unknown(m.CauseOf(args[0])), args[1:])
	}
}

// verdict returns a boolean, unless there is a cause for it to be unknown.
func verdict(holds bool, cause *Cause) Value {
	if cause != nil {
		return unknown(cause)
	}
	return Bool(holds)
}

func (m *Machine) newSlice(t *Type, elements []Value) Slice {
	s := Slice{typ: t, cells: m.makeCells(len(elements), len(elements), t.Elem())}
	for i, v := range elements {
		s.cells[i].value = m.clone(m.coerce(v, t.Elem()))
	}
	return s
}

// methodOf is Method for a value whose methods may be hidden from the analyzer. It returns an unknown if so.
func (m *Machine) methodOf(v Value, name string) Value {
	t := m.TypeOf(v)
	if _, isHost := v.(Host); !isHost && t != nil && m.hidesMethods(t.Base()) && declaredMethod(t.Base(), name) == nil {
		return unknown(m.causeOfHidden(t.Base()))
	}
	return m.Method(v, name)
}

// hidesMethods reports whether the real type may have methods that the analyzer does not see.
// The models of the standard library have all those that decide how a value is printed or encoded.
func (m *Machine) hidesMethods(t *Type) bool {
	return t.kind == opaqueKind || m.prog.IsModel(t.Package) && !m.prog.IsStandard(t.Package)
}

// causeOfHidden tells why the analyzer does not see all of a type.
func (m *Machine) causeOfHidden(t *Type) *Cause {
	if t.Package == "" || t.is(opaqueKind) {
		return m.causeOfType(t)
	}
	return &Cause{Why: Outside, Node: m.Here(), Package: t.Package, Subject: t.Name}
}

// isTrueToLife reports whether a model's type has the real one's name and fields, which
// its package says by naming it in a constant realTypes. The name "*" stands for all.
func (m *Machine) isTrueToLife(t *Type) bool {
	if t == nil || t.Decl == nil || !t.Decl.File.Package.IsModel() {
		return false
	}
	names, _ := AsString(m.Lookup(t.Package, "realTypes"))
	return names == "*" || slices.Contains(strings.Fields(names), t.Name)
}

// realFields returns the fields of a struct type, or why they are not known. Most models' are not the real ones.
func (m *Machine) realFields(t *Type) ([]field, *Cause) {
	u := t.under()
	if m.isTrueToLife(t) {
		// What it embeds at its end only gives it methods.
		fields := u.fields
		for len(fields) > 0 && fields[len(fields)-1].embedded {
			fields = fields[:len(fields)-1]
		}
		return fields, nil
	}
	if u.kind == opaqueKind || u.kind == structKind && u.scope.file != nil && u.scope.file.Package.IsModel() {
		return nil, m.causeOfHidden(cmp.Or(t, opaqueType))
	}
	return u.fields, nil
}

// A deepComparison is one call of reflect.DeepEqual.
type deepComparison struct {
	hostCall
	// assumed are the pairs of pointers and of maps that have been met, and so are taken to be equal.
	assumed map[[2]any]bool
}

func (d *deepComparison) equal(a, b Value) bool {
	m := d.m
	m.descend()
	defer m.ascend()
	for _, v := range []Value{a, b} {
		if u, ok := v.(*Unknown); ok {
			d.giveUp(m.CauseOf(u))
		}
	}
	if d.cause != nil || isNil(a) != isNil(b) || !m.sameType(a, b) || isNil(a) && (m.TypeOf(a) == nil) != (m.TypeOf(b) == nil) {
		return false
	}
	switch x := a.(type) {
	case Nil:
		return true
	case *Func:
		return false
	case Pointer:
		y, _ := b.(Pointer)
		return x == y || d.meets(x, y) || d.equal(m.load(x.cell), m.Indirect(b))
	case *Struct:
		_, cause := m.realFields(x.typ)
		d.giveUp(cause)
		return d.equalParts(x, b)
	case Slice, Bytes:
		s, t := m.asSlice(a), m.asSlice(b)
		d.giveUp(cmp.Or(s.unknownLen, t.unknownLen))
		return d.equalParts(s, t)
	case Map:
		y, isMap := b.(Map)
		return isMap && (x.table == y.table || d.meets(x.table, y.table) || d.equalMaps(x, y))
	}
	same, cause := m.equal(a, b)
	if _, isReal := a.(Host); isReal && !same && !m.TypeOf(a).Base().Is("reflect", "rtype") {
		cause = m.unmodelled("the fields of a modelled value")
	}
	d.giveUp(cause)
	return same
}

func (d *deepComparison) meets(a, b any) (again bool) {
	again, d.assumed[[2]any{a, b}] = d.assumed[[2]any{a, b}], true
	return again
}

func (d *deepComparison) equalParts(a, b Value) bool {
	same := partCount(a) == partCount(b)
	for i := 0; same && i < partCount(a); i++ {
		same = isUnsetPart(a, i) && isUnsetPart(b, i) || d.equal(d.m.load(partToRead(a, i)), d.m.load(partToRead(b, i)))
	}
	return same
}

func (d *deepComparison) equalMaps(a, b Map) bool {
	elements := d.elements(a)
	return len(elements) == len(d.elements(b)) && !slices.ContainsFunc(elements, func(e Element) bool {
		other, _ := d.m.find(b, e.Key)
		return other == nil || !d.equal(e.Value, d.m.load(&other.Cell))
	})
}
