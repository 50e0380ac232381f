package eval

import (
	"cmp"
	"go/ast"
	"iter"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval/host"
)

// This file lets the analyzer read values in depth, and ask what made them.

// Plain returns the bool, string, int64, uint64, float32 or float64 that v is, if it is a known one.
func Plain(v Value) (any, bool) {
	s, ok := v.(Scalar)
	if !ok {
		return nil, false
	}
	return plain(s), true
}

// MayBeNil reports whether it is not known that the value is other than nil.
func (u *Unknown) MayBeNil() bool { return !u.nonNil }

// Work counts what the analyzer does with values against the evaluation's budget. Values can
// share parts and form cycles, so a walk over them may be far longer than it took to make them.
func (m *Machine) Work(bytes int) {
	m.tick()
	m.spend(bytes)
}

// Deeper counts a level of a walk over values until the result is called, so that a cycle ends at a limit.
func (m *Machine) Deeper() (done func()) {
	const levels = maxDepth / 200
	m.depth += levels
	m.descend()
	return func() { m.depth -= levels + 1 }
}

// AssignedFields yields the fields of a struct that may hold something other than their zero values.
func (m *Machine) AssignedFields(s *Struct) iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		fields := s.typ.under().fields
		for i, c := range s.fields {
			if !c.isUnset() && !yield(fields[i].name, m.load(c)) {
				return
			}
		}
	}
}

// Assigned returns how many fields AssignedFields yields.
func (s *Struct) Assigned() (n int) {
	for _, c := range s.fields {
		if !c.isUnset() {
			n++
		}
	}
	return n
}

// Entries is Elements for a reader of the values, and not only of the keys: an
// element also has a condition if its value may have been replaced.
func (m *Machine) Entries(v Value) (elements []Element, open *Cause) {
	mp, isMap := v.(Map)
	if !isMap {
		return m.Elements(v)
	}
	m.work(len(mp.entries))
	elements = make([]Element, 0, mp.size)
	for _, e := range mp.entries {
		if e.deleted {
			continue
		}
		element := m.elementOf(e)
		if element.Condition = cmp.Or(element.Condition, e.replaced); mp.escaped {
			element.Condition = mp.open
		}
		elements = append(elements, element)
	}
	return elements, mp.open
}

// A Watched is the value of a Host that wants to know if the program does more than pass it on.
type Watched interface{ Used(at ast.Node) }

func (m *Machine) noteUse(v Value) {
	if h, ok := v.(Host); ok {
		if watched, ok := h.Value.(Watched); ok {
			watched.Used(m.Here())
		}
	}
}

// A Maker is the package-level name that a value goes back to.
type Maker struct {
	Package, Name string
	// Args are what the function was given, or the fields of the struct.
	Args []Value
}

// MakerOf tells what made a value. That is a declared function itself, the function that
// returned a closure, the type of a struct, or the name in a harmless package that was not evaluated.
func (m *Machine) MakerOf(v Value) (Maker, bool) {
	switch v := m.Indirect(v).(type) {
	case *Unknown:
		return Maker{v.Package, v.Subject, v.given}, v.Why == Outside && m.isHarmless(v.Cause)
	case *Func:
		return m.makerOfFunc(v)
	case *Struct:
		maker := Maker{Package: v.typ.Package, Name: v.typ.Name}
		for i, f := range v.typ.under().fields {
			if !f.embedded {
				maker.Args = append(maker.Args, m.load(v.field(i)))
			}
		}
		return maker, maker.Name != ""
	default:
		t := m.TypeOf(v)
		if t == nil || t.Package == "" || isNil(v) {
			return Maker{}, false
		}
		return Maker{Package: t.Package, Name: t.Name}, true
	}
}

func (m *Machine) makerOfFunc(fn *Func) (Maker, bool) {
	if fn.Decl == nil && fn.lit == nil {
		return Maker{}, false
	}
	decl := m.textOf(fn).Decl()
	maker := Maker{Package: decl.File.Package.Path, Name: decl.Name()}
	if decl.Receiver != "" {
		maker.Name = decl.Receiver + "." + maker.Name
	}
	if outer, ok := must(decl.Syntax()).(*ast.FuncDecl); ok && fn.lit != nil {
		for _, name := range fieldNames(outer.Type.Params) {
			for b := fn.scope.vars; b != nil; b = b.next {
				if b.name == name {
					maker.Args = append(maker.Args, m.load(&b.cell))
					break
				}
			}
		}
	}
	return maker, true
}

// Forwarded returns the function that fn passes all its arguments to, if that is all that fn does. Otherwise it returns nil.
func (m *Machine) Forwarded(fn *Func) Value {
	if fn.native != nil || fn.recv != nil || fn.scope.file.Package.IsModel() {
		return nil
	}
	signature, body := m.signature(fn)
	if body == nil || len(body.List) != 1 {
		return nil
	}
	ret, ok := body.List[0].(*ast.ReturnStmt)
	if !ok || len(ret.Results) != 1 {
		return nil
	}
	call, ok := ret.Results[0].(*ast.CallExpr)
	params := fieldNames(signature.Params)
	isParam := func(name string, arg ast.Expr) bool {
		id, ok := arg.(*ast.Ident)
		return ok && id.Name == name && len(m.prog.Span(call.Fun).Find(name)) == 0
	}
	if !ok || !slices.EqualFunc(params, call.Args, isParam) {
		return nil
	}
	return m.evalIn(fn.scope, call.Fun)
}

// EnvReadBy calls f, and returns the environment variables that it read.
func (m *Machine) EnvReadBy(f func()) map[string]bool {
	outer := m.EnvRead
	m.EnvRead = map[string]bool{}
	defer func() { m.EnvRead = outer }()
	f()
	return m.EnvRead
}

// IsModel reports whether the function's code is a model's.
func (f *Func) IsModel() bool { return f.scope.file != nil && f.scope.file.Package.IsModel() }

// Receiver returns the value that a method is bound to, or nil.
func (f *Func) Receiver() Value { return f.recv }

// Index returns what a map has under a string.
func (m *Machine) Index(mp Value, key string) Value {
	switch mp := mp.(type) {
	case Map:
		v, _ := m.lookUp(mp, String(key), nil, true)
		return v
	case Nil:
		return mp
	default:
		return unknown(m.CauseOf(mp))
	}
}

// Pattern returns the text of a regular expression, without compiling it.
func Pattern(v Value) (string, bool) {
	h, _ := v.(Host)
	return host.Pattern(h.Value)
}
