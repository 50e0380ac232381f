package eval

import "go/ast"

// An interface is represented by the value that it holds, so a value does not show that it is in one.
// Go tells the two apart where it infers a type, and where it compares with a constant.
// For these, evaluation also yields the static type of an expression, if that is an interface.

// evalTyped is eval that also returns the expression's type if that is an interface, and else nil.
func (m *Machine) evalTyped(expr ast.Expr) (Value, *Type) {
	v, t := m.evalNode(expr)
	if _, isUnknown := v.(*Unknown); isUnknown {
		return v, nil
	}
	return v, ifInterface(t)
}

func ifInterface(t *Type) *Type {
	if t != nil && t.is(interfaceKind) {
		return t
	}
	return nil
}

// interfaceTypes has the static types of a list of values. Those that are no interface may be missing.
type interfaceTypes []*Type

// at returns the type of a value if that is an interface, and else nil.
func (types interfaceTypes) at(i int) *Type {
	if i >= len(types) {
		return nil
	}
	return ifInterface(types[i])
}

// with adds the type of the next value, which has an index.
func (types interfaceTypes) with(i int, iface *Type) interfaceTypes {
	if iface == nil {
		return types
	}
	return append(append(types, make(interfaceTypes, i-len(types))...), iface)
}

// An operand is one side of a comparison.
type operand struct {
	value       Value
	isInterface bool
}

func (m *Machine) evalOperand(expr ast.Expr) operand {
	v, iface := m.evalTyped(expr)
	return operand{v, iface != nil}
}

// compared returns the values that == compares. Beside an interface, a constant has its default type.
func (m *Machine) compared(x, y operand) (Value, Value) {
	if x.isInterface || y.isInterface {
		return m.coerce(x.value, anyType), m.coerce(y.value, anyType)
	}
	return x.value, y.value
}
