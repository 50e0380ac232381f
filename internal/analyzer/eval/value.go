package eval

import (
	"go/ast"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// A Value is what an expression yields: one of the types of this file, a Scalar, Bytes, a *Struct or a *Type.
// An interface is represented by the value that it holds.
type Value interface{ isValue() }

// Nil is nil of a type, or of none. Boxed marks one that an interface holds.
type Nil struct {
	typ   *Type
	boxed bool
}

// A Pointer is the address of a cell.
type Pointer struct{ cell *Cell }

// A Slice is a slice or an array.
type Slice struct {
	typ   *Type
	cells []Cell
	// unknownLen is why the length is not known, and open why it may have elements beyond cells.
	unknownLen, open *Cause
}

// A Map is a map that is not nil.
type Map struct {
	typ *Type
	*table
}

// A Func is a function, a method with its receiver, or a closure.
type Func struct {
	typ *Type // only if it is of a named type
	// Decl is nil for a function literal.
	Decl     *load.Decl
	lit      *ast.FuncLit
	scope    scope
	recv     Value
	typeArgs []*Type
	// argTypes are for inferring the type arguments of one call.
	argTypes interfaceTypes
	native   Native
	escaped  bool
	// isCalledOnce says that it is a method which was selected only to be called.
	isCalledOnce bool
	// cutShort says that a call was left out, and so what it has captured has escaped.
	cutShort bool
	// onEscape tells a loop that outside code has its yield function.
	onEscape func(*Cause)
}

// IsSameCode reports whether two functions have one body.
func (f *Func) IsSameCode(g *Func) bool { return f.Decl == g.Decl && f.lit == g.lit }

// A Native is a function of a model that is written in the analyzer itself.
// A method's receiver is its first argument, and variadic ones are not packed. It must not keep the slice.
type Native func(m *Machine, args []Value) Value

// A Tuple is the results of a call that has several.
type Tuple []Value

// A Host is a value of the analyzer's own, which the program can only pass on.
type Host struct{ Value any }

// An Unknown is a value that could not be told.
type Unknown struct {
	*Cause
	typ *Type // if known
	// nonNil and isNil say what a comparison with nil gives, if that is known.
	nonNil, isNil bool
	// ending is what an unknown string is known to end in.
	ending string
	// recv is the receiver of an unknown method.
	recv Value
	// given are the arguments of the call that returned it.
	given []Value
	// skipped is the function that would have returned it.
	skipped *load.Decl
}

// isNarrowed reports whether a condition has told whether u is nil. A write to its variable undoes that.
func (u *Unknown) isNarrowed() bool { return u.isNil || u.nonNil && u.typ == nil }

// isWhollyUnknown reports whether no write to the variable that holds v could make it less known.
func isWhollyUnknown(v Value) bool {
	u, ok := v.(*Unknown)
	return ok && !u.isNarrowed()
}

// SkippedFunc returns the function whose call was skipped in u's place, or nil.
func (u *Unknown) SkippedFunc() *load.Decl { return u.skipped }

// An imported is the name of a package, which only a selector can use.
type imported struct {
	path string
	// cell holds the value itself, and names has the cells of the package's names that have been found.
	cell  Cell
	names map[string]*Cell
}

// isFollowed reports whether the package has turned out to be one whose code is evaluated or called.
func (imp *imported) isFollowed() bool { return len(imp.names) > 0 }

// A builtin is a predeclared function.
type builtin string

func (Scalar) isValue()    {}
func (Nil) isValue()       {}
func (Pointer) isValue()   {}
func (*Struct) isValue()   {}
func (Slice) isValue()     {}
func (Map) isValue()       {}
func (*Func) isValue()     {}
func (Tuple) isValue()     {}
func (Host) isValue()      {}
func (*Unknown) isValue()  {}
func (*Type) isValue()     {}
func (*imported) isValue() {}
func (builtin) isValue()   {}

// A Cause is the origin of an unknown.
type Cause struct {
	Why  Why
	Node ast.Node
	// Package is set for Outside, Skipped and Untracked. Subject is a name in it, or else a phrase.
	Package, Subject string
	// ForEffect says of an outside function that it was called without a use for its result.
	ForEffect bool
	// indirect marks the cause of a value that a harmless unknown decided. See consequence.
	indirect bool
}

// Why is a class of causes.
type Why int

// The classes of causes.
const (
	// Outside is a name from a package that was not evaluated.
	Outside Why = iota
	// Skipped is an irrelevant value that was not evaluated.
	Skipped
	// Untracked is a package variable that skipped code may write.
	Untracked
	// Undeclared is a name that the program uses and does not declare.
	Undeclared
	// Unmodelled is a construct that the evaluator does not follow.
	Unmodelled
	// Aborted is what is left after the program would have stopped.
	Aborted
	// Exhausted is a limit that was reached.
	Exhausted
)

func unknown(cause *Cause) *Unknown { return &Unknown{Cause: cause} }

// endingOf returns all of a known string, and the known end of an unknown one.
func endingOf(v Value) string {
	if u, ok := v.(*Unknown); ok {
		return u.ending
	}
	return textOf(v)
}

// unmodelled returns the cause for a construct at the current place.
func (m *Machine) unmodelled(phrase string) *Cause {
	return &Cause{Why: Unmodelled, Node: m.Here(), Subject: phrase}
}

// CauseOf tells why values are not what an operation needs: the cause of the
// first unknown among them, or else that the evaluator cannot follow.
func (m *Machine) CauseOf(values ...Value) *Cause {
	for _, v := range values {
		switch v := v.(type) {
		case *Unknown:
			return m.consequence(v.Cause)
		case Slice:
			if v.unknownLen != nil {
				return v.unknownLen
			}
		}
	}
	return m.unmodelled("an operation on a value of an unexpected type")
}
