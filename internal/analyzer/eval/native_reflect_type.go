package eval

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"reflect"
	"slices"
)

// typeMethod returns a method of a reflect.Type.
func (m *Machine) typeMethod(t *Type, name string) Value {
	method := typeMethods[name]
	switch {
	case name == "FieldByName" || name == "Fields":
		// The model has these as functions.
		fn := m.Lookup("reflect", "type"+name)
		return &Func{recv: Host{t}, native: func(m *Machine, args []Value) Value { return m.Call(fn, args...) }}
	case method == nil:
		if _, exists := reflect.TypeFor[reflect.Type]().MethodByName(name); !exists {
			return nil
		}
		return unknown(&Cause{Why: Outside, Node: m.Here(), Package: "reflect", Subject: "Type." + name})
	}
	return &Func{native: func(m *Machine, args []Value) Value {
		if m.reflectOn(t); t.is(opaqueKind) && !slices.Contains([]string{"Name", "PkgPath", "String", "Comparable", "AssignableTo", "Implements"}, name) {
			return unknown(m.causeOfType(t))
		}
		return method(m, t, append(args, Nil{})[0])
	}}
}

// typeMethods are the methods of a reflect.Type, which take one argument at most.
var typeMethods map[string]func(m *Machine, t *Type, arg Value) Value

func init() {
	signaturePart := func(results, count bool) func(*Machine, *Type, Value) Value {
		return func(m *Machine, t *Type, index Value) Value { return m.signaturePart(t, index, results, count) }
	}
	typeMethods = map[string]func(*Machine, *Type, Value) Value{
		"Kind":    func(m *Machine, t *Type, _ Value) Value { return m.fromHost(kindOf(t)) },
		"Name":    func(m *Machine, t *Type, _ Value) Value { return m.spell(t, (*speller).bareName) },
		"PkgPath": func(m *Machine, t *Type, _ Value) Value { return m.spell(t, (*speller).packagePath) },
		"String":  func(m *Machine, t *Type, _ Value) Value { return m.spell(t, (*speller).spell) },
		"Elem":    func(m *Machine, t *Type, _ Value) Value { return m.typePart(t, t.Elem(), "Elem of invalid") },
		"Key":     func(m *Machine, t *Type, _ Value) Value { return m.typePart(t, t.under().key, "Key of non-map") },
		"NumField": func(m *Machine, t *Type, _ Value) Value {
			if fields, cause := m.realFields(t); cause != nil {
				return unknown(cause)
			} else if t.is(structKind) {
				return Int(len(fields))
			}
			return m.wrongKind(t, "NumField of non-struct")
		},
		"Len": func(m *Machine, t *Type, _ Value) Value {
			if u := t.under(); u.kind == arrayKind && u.length >= 0 {
				return Int(u.length)
			}
			return unknown(m.unmodelled("the length of a type"))
		},
		"Field":        (*Machine).structField,
		"NumIn":        signaturePart(false, true),
		"In":           signaturePart(false, false),
		"NumOut":       signaturePart(true, true),
		"Out":          signaturePart(true, false),
		"Comparable":   func(m *Machine, t *Type, _ Value) Value { return verdict(m.isComparable(t)) },
		"Implements":   (*Machine).assignableTo,
		"AssignableTo": (*Machine).assignableTo,
	}
}

var reflectKinds = map[typeKind]reflect.Kind{
	pointerKind: reflect.Pointer, sliceKind: reflect.Slice, arrayKind: reflect.Array, mapKind: reflect.Map,
	structKind: reflect.Struct, funcKind: reflect.Func, interfaceKind: reflect.Interface, chanKind: reflect.Chan,
}

func kindOf(t *Type) reflect.Kind {
	u := t.under()
	for kind := reflect.Bool; u.kind == basicKind; kind++ {
		if kind.String() == u.Name {
			return kind
		}
	}
	return reflectKinds[u.kind]
}

// typePart returns a part of a type. Real code panics if there is none.
func (m *Machine) typePart(t, part *Type, misuse string) Value {
	switch {
	case part != nil:
		return Host{part}
	case t.is(chanKind):
		return unknown(m.unmodelled("the type of a channel"))
	}
	return m.wrongKind(t, misuse)
}

// wrongKind panics as a method of reflect.Type does on a type that it is not for. A program may look at what it recovers.
func (m *Machine) wrongKind(t *Type, misuse string) Value {
	start := "reflect: " + misuse + " type "
	return m.panic(m.binary(token.ADD, m.fromHost(start), m.spell(t, (*speller).spell)), "panic: "+start+t.String())
}

// noSuchPart is a panic of package reflect whose value is not known.
func (m *Machine) noSuchPart(t *Type) Value {
	return m.abort("panic: reflect: a method does not apply to the type " + t.String())
}

func (m *Machine) signaturePart(t *Type, index Value, ofResults, count bool) Value {
	list, results := m.Signature(t)
	if ofResults {
		list = results
	}
	switch i, known := asInt(index); {
	case count && t.is(funcKind):
		return Int(len(list))
	case !count && !known:
		return unknown(m.CauseOf(index))
	case count || i < 0 || i >= len(list):
		return m.noSuchPart(t)
	default:
		return Host{list[i]}
	}
}

// structField returns the reflect.StructField at an index.
func (m *Machine) structField(t *Type, index Value) Value {
	fields, cause := m.realFields(t)
	i, known := asInt(index)
	switch {
	case cause != nil || !known:
		return unknown(cmp.Or(cause, m.CauseOf(index)))
	case i < 0 || i >= len(fields):
		return m.noSuchPart(t)
	}
	key := fieldKey{t, i}
	if m.describedFields[key] == nil {
		m.describedFields[key] = m.describeField(t, fields[i], index)
	}
	return m.describedFields[key]
}

func (m *Machine) describeField(t *Type, f field, index Value) Value {
	owner := ""
	if !ast.IsExported(f.name) {
		owner = runtimePath(t.under().scope.file.Package)
	}
	described := m.zero(asType(m.Lookup("reflect", "StructField")), m.clock).(*Struct)
	for i, v := range []Value{ // They are in the model's order.
		String(f.name), String(owner), Host{f.typ}, String(f.tagText()), m.newSlice(intSliceType, []Value{index}), Bool(f.embedded),
	} {
		described.field(i).value = m.coerce(v, described.field(i).typ)
	}
	return described
}

var intSliceType = sliceOf(intType)

func (f field) tagText() string {
	if f.node == nil || f.node.Tag == nil {
		return ""
	}
	return constant.StringVal(constant.MakeFromLiteral(f.node.Tag.Value, f.node.Tag.Kind, 0))
}

func (m *Machine) isComparable(t *Type) (bool, *Cause) {
	m.descend()
	defer m.ascend()
	switch u := t.under(); u.kind {
	case opaqueKind:
		if u.real != nil {
			return u.real.Comparable(), nil
		}
		return false, m.causeOfType(t)
	case sliceKind, mapKind, funcKind:
		return false, nil
	case arrayKind, structKind:
		for _, part := range m.components(u) {
			if holds, cause := m.isComparable(part); !holds {
				return false, cause
			}
		}
	default:
	}
	return true, nil
}

// assignableTo is the method of that name. For an interface, it is also Implements.
func (m *Machine) assignableTo(t *Type, target Value) Value {
	return onType(func(m *Machine, u *Type, _ []Value) Value {
		if u.is(interfaceKind) {
			return verdict(m.implements(t, u))
		}
		if t.real != nil && u.kind == pointerKind {
			return falseValue
		} else if t.Name == "" || u.Name == "" {
			t, u = t.under(), u.under()
		}
		if same, sure := m.identical(t, u); sure {
			return Bool(same)
		} else if t.Base().is(opaqueKind) {
			return unknown(m.causeOfType(t.Base()))
		}
		return unknown(m.causeOfType(u.Base()))
	})(m, []Value{target})
}

// implements reports whether a type has an interface's methods, or why that is not known.
func (m *Machine) implements(t, iface *Type) (bool, *Cause) {
	var undecided *Cause
	names, opaque := m.methodNames(iface)
	if opaque != nil {
		undecided = m.causeOfType(opaque)
	}
	for _, name := range names {
		has, cause := m.hasMethod(t, name, iface)
		if !has && cause == nil {
			return false, nil
		}
		undecided = cmp.Or(undecided, cause)
	}
	return undecided == nil, undecided
}

// hasMethod reports whether a type's method set has a method of an interface.
func (m *Machine) hasMethod(t *Type, name string, iface *Type) (bool, *Cause) {
	found, owner := m.member(t.Base(), name), t.Base()
	if actual := owner.real; actual != nil {
		if t != owner {
			actual = reflect.PointerTo(actual)
		}
		_, has := actual.MethodByName(name)
		return has, nil
	}
	if found.method != nil {
		inMethodSet := t.kind == pointerKind || found.indirect || !found.method.PointerReceiver
		return inMethodSet && m.fits(m.function(found.method), iface.under(), name), nil
	}
	if found.found && !found.dynamic {
		return false, nil // It is a field.
	}
	for _, i := range found.path {
		owner = owner.under().fields[i].typ.Base()
	}
	if names, opaque := m.methodNames(owner); slices.Contains(names, name) {
		return t.kind != pointerKind || len(found.path) > 0, nil
	} else if opaque != nil || m.prog.IsModel(owner.Package) && ast.IsExported(owner.Name) {
		return false, m.causeOfHidden(cmp.Or(opaque, owner))
	}
	return false, nil
}
