package eval

import "strings"

// reflectNatives are the few primitives under the model of package reflect.
// A reflect.Type is a Host that holds a *Type.
var reflectNatives = map[string]Native{
	"reflect.TypeOf": func(m *Machine, args []Value) Value {
		_, isUnknown := args[0].(*Unknown)
		switch t := m.TypeOf(args[0]); {
		case t == nil && isNil(args[0]):
			return Nil{}
		case t == nil || isUnknown:
			return unknown(m.CauseOf(args[0]))
		default:
			return Host{t}
		}
	},
	"reflect.newOf": onType(func(m *Machine, t *Type) Value { return Pointer{m.newCell(t, nil)} }),
	"reflect.elemOf": onType(func(m *Machine, t *Type) Value {
		if t.Elem() == nil {
			return unknown(m.causeOfType(t))
		}
		return Host{t.Elem()}
	}),
	"reflect.kindOf": onType(func(m *Machine, t *Type) Value {
		switch u := t.under(); u.kind {
		case opaqueKind:
			return unknown(m.causeOfType(t))
		case basicKind:
			return String(u.Name)
		default:
			return String(kindNames[u.kind])
		}
	}),
	"reflect.nameOf": onType(func(m *Machine, t *Type) Value {
		if t == opaqueType || len(t.args) > 0 {
			return m.typeName(t)
		}
		return String(t.Name)
	}),
	"reflect.packageOf": onType(func(_ *Machine, t *Type) Value {
		if t.Decl != nil && t.Decl.File.Package.Name == "main" {
			return String("main")
		}
		return String(t.Package)
	}),
	"reflect.stringOf": onType((*Machine).typeName),
	"reflect.load": func(m *Machine, args []Value) Value {
		if p, ok := args[0].(Pointer); ok {
			return m.load(p.cell)
		}
		return unknown(m.CauseOf(args[0]))
	},
	"reflect.store": func(m *Machine, args []Value) Value {
		if p, ok := args[0].(Pointer); ok {
			m.store(p.cell, args[1])
			return Tuple{}
		}
		return m.callUnknown(unknown(m.CauseOf(args[0])), args)
	},
	"reflect.isNil": func(m *Machine, args []Value) Value {
		if isNil(args[0]) {
			return trueValue
		} else if _, cause := m.equal(args[0], Nil{}); cause != nil {
			return unknown(cause)
		}
		return falseValue
	},
}

var kindNames = map[typeKind]string{
	pointerKind: "ptr", sliceKind: "slice", arrayKind: "array", mapKind: "map",
	structKind: "struct", funcKind: "func", interfaceKind: "interface", chanKind: "chan",
}

func onType(f func(*Machine, *Type) Value) Native {
	return func(m *Machine, args []Value) Value {
		host, _ := args[0].(Host)
		if t, ok := host.Value.(*Type); ok {
			return f(m, t)
		}
		return unknown(m.CauseOf(args[0]))
	}
}

// typeName returns what reflect and %T call a type.
func (m *Machine) typeName(t *Type) Value {
	if name := t.String(); !strings.Contains(name, "?") && len(t.Base().args) == 0 {
		return String(name)
	}
	return unknown(m.unmodelled("the name of an unnamed or generic type"))
}
