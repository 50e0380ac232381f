package eval

import (
	"go/ast"
)

// A Body is a function's syntax for a reader that does not run it. It tells what
// the names in it mean, other than those that the function itself declares.
type Body struct {
	Type  *ast.FuncType
	Block *ast.BlockStmt
	// Receiver is the name of a method's receiver, if it has one.
	Receiver string

	la lookahead
}

// BodyOf returns the body of a function of the program or of a dependency, or nil.
func (m *Machine) BodyOf(fn *Func) *Body {
	if fn.native != nil || fn.Decl == nil && fn.lit == nil || fn.IsModel() {
		return nil
	}
	b := &Body{la: lookahead{m: m, scope: m.bindTypeParams(fn, nil, false)}}
	if b.Type, b.Block = m.signature(fn); b.Block == nil {
		return nil
	}
	if fn.Decl != nil {
		for _, name := range fieldNames(m.funcDecl(fn.Decl).Recv) {
			b.Receiver = name
			b.la.scope.bind(name, Cell{value: fn.recv, created: never})
		}
	}
	return b
}

// Value returns the value of a name or of a chain of selectors, or nil. It calls none of the program's functions.
func (b *Body) Value(expr ast.Expr) Value { return b.la.valueOf(expr) }

// WithTypeArguments returns a generic function with its first type arguments. One that is nil is not known.
func (f *Func) WithTypeArguments(types []*Type) *Func {
	instance := *f
	instance.typeArgs = types
	return &instance
}

// ResolveType returns the type that an expression stands for.
func (b *Body) ResolveType(expr ast.Expr) *Type { return b.la.m.resolveType(b.la.scope, expr) }

// MethodOf returns a method that a type declares, with an unknown receiver, or nil.
func (m *Machine) MethodOf(t *Type, name string) *Func {
	if t = t.Base(); t == nil || declaredMethod(t, name) == nil {
		return nil
	}
	fn := m.function(declaredMethod(t, name))
	fn.recv = &Unknown{Cause: m.unmodelled("a receiver"), typ: t}
	return fn
}

// MayHaveMember reports whether a type has a field or a method of a name, or embeds a type that may.
func (m *Machine) MayHaveMember(t *Type, name string) bool { return m.member(t, name).found }

// A Field is a field of a struct type.
type Field struct {
	Name, Tag string
	Type      *Type
	Embedded  bool
	// Node is the field's declaration.
	Node ast.Node
}

// FieldsOf returns the fields of a struct type. It reports false for any other type, and if they are not known.
func (m *Machine) FieldsOf(t *Type) ([]Field, bool) {
	known, cause := m.realFields(t)
	if cause != nil || !t.is(structKind) {
		return nil, false
	}
	fields := make([]Field, len(known))
	for i, f := range known {
		fields[i] = Field{f.name, f.tagText(), f.typ, f.embedded, f.node}
	}
	return fields, true
}
