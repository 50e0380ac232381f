package eval

import (
	"cmp"
	"go/ast"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// A member is a field or method that a type has, perhaps through embedded fields.
type member struct {
	// path has the indexes of the fields that lead to it, a field's own included.
	path []int
	// method is set for a declared method. dynamic says that path leads to an
	// interface or an opaque type, whose value must be asked.
	method  *load.Decl
	dynamic bool
	found   bool
	// indirect says that a pointer lies on the path.
	indirect bool
}

type memberKey struct {
	typ  *Type
	name string
}

// member finds a field or method by Go's rule of the shallowest depth.
func (m *Machine) member(t *Type, name string) member {
	key := memberKey{t, name}
	found, ok := m.members[key]
	if !ok {
		found = m.search(t, name)
		m.members[key] = found
	}
	return found
}

func (tt *typeTable) search(root *Type, name string) member {
	type place struct {
		typ *Type
		member
	}
	var opaque member
	seen := map[*Type]bool{}
	for level := []place{{typ: root}}; len(level) > 0; {
		var next []place
		var matches []member
		hidden := false
		for _, at := range level {
			tt.budget.tick()
			at.found, at.indirect = true, at.indirect || at.typ.kind == pointerKind
			t := at.typ.Base()
			if seen[t] {
				continue
			}
			if at.method = declaredMethod(t, name); at.method != nil {
				matches = append(matches, at.member)
			}
			for i, f := range t.under().fields {
				inner := member{path: append(slices.Clip(at.path), i), found: true, indirect: at.indirect}
				if f.name == name {
					matches = append(matches, inner)
				} else if f.embedded {
					next = append(next, place{f.typ, inner})
				}
			}
			if at.dynamic = true; len(at.path) == 0 {
				continue
			}
			if names, more := tt.methodNames(t); slices.Contains(names, name) {
				matches = append(matches, at.member)
			} else if more != nil && !hidden {
				if hidden = tt.names.mayHaveAnyMember(more); hidden || !opaque.found {
					opaque = at.member
				}
			}
		}
		if len(matches) == 1 {
			return matches[0]
		} else if len(matches) > 1 {
			return member{} // It is ambiguous.
		}
		for _, at := range level {
			seen[at.typ.Base()] = true
		}
		if level = next; hidden {
			// What lies deeper may be hidden by the opaque type's members.
			break
		}
	}
	return opaque
}

func declaredMethod(t *Type, name string) *load.Decl {
	if t.Decl != nil {
		for _, decl := range t.Decl.File.Package.Methods(t.Name) {
			if decl.Name() == name {
				return decl
			}
		}
	}
	return nil
}

// methodNames returns an interface's methods, sorted. If it may have others, it also
// returns the opaque type that they would come from.
func (tt *typeTable) methodNames(t *Type) (names []string, opaque *Type) {
	tt.budget.descend()
	defer tt.budget.ascend()
	u := t.under()
	if u == errorType {
		return []string{"Error"}, nil
	} else if u.kind == opaqueKind && (t.Decl == nil || !t.Decl.File.Package.IsModel()) {
		return nil, t
	}
	iface, ok := u.syntax.(*ast.InterfaceType)
	if !ok {
		return nil, nil
	}
	for _, f := range iface.Methods.List {
		if len(f.Names) > 0 {
			names = append(names, f.Names[0].Name)
			continue
		}
		embedded, more := tt.methodNames(tt.resolveType(u.scope, f.Type))
		names, opaque = append(names, embedded...), cmp.Or(opaque, more)
	}
	slices.Sort(names)
	return slices.Compact(names), opaque
}

// mayHaveAnyMember reports whether an opaque type may have a member that the program
// also declares. The types of the standard library and of harmless packages have none.
func (m *Machine) mayHaveAnyMember(opaque *Type) bool {
	cause := m.causeOfType(opaque)
	return !m.prog.IsStandard(cause.Package) && !m.isHarmless(cause)
}

// deref returns the cell that c points to, or c if it holds no pointer.
func (m *Machine) deref(c *Cell) *Cell {
	if p, ok := m.load(c).(Pointer); ok {
		return p.cell
	}
	return c
}

// selectMember returns a field's cell, or a temporary one with a method value.
// It returns nil if what c holds has no such member.
func (m *Machine) selectMember(c *Cell, name string) *Cell {
	v := m.load(m.deref(c))
	if host, ok := v.(Host); ok {
		m.noteUse(host)
		return temporary(m.hostMember(host, name))
	}
	t := m.TypeOf(v).Base()
	u, isUnknown := v.(*Unknown)
	if isUnknown && (t == nil || declaredMethod(t, name) == nil || u.Why == Skipped) {
		return temporary(unknown(u.Cause))
	} else if t == nil {
		return nil
	}
	found := m.member(t, name)
	if !found.found {
		return nil
	}
	for _, i := range found.path {
		switch v := m.load(m.deref(c)).(type) {
		case *Struct:
			if i >= len(v.fields) {
				return nil
			}
			c = v.field(i)
		case Nil:
			return temporary(m.abort("a nil pointer is dereferenced"))
		default:
			return temporary(unknown(m.CauseOf(v)))
		}
	}
	switch {
	case found.dynamic:
		m.descend()
		defer m.ascend()
		if n, ok := m.load(c).(Nil); ok && (n.typ == nil || n.typ.Base().is(opaqueKind)) && c.typ.Base().is(opaqueKind) {
			return temporary(unknown(m.causeOfType(c.typ.Base())))
		} else if ok && n.typ == nil {
			return temporary(&Func{native: func(m *Machine, _ []Value) Value {
				return m.abort("a method of a nil interface is called")
			}})
		}
		return m.selectMember(c, name)
	case found.method != nil:
		return temporary(m.bindMethod(found.method, c))
	}
	return c
}

func (m *Machine) bindMethod(decl *load.Decl, c *Cell) *Func {
	fn := m.function(decl)
	recv := m.load(c)
	_, isPointer := recv.(Pointer)
	if n, ok := recv.(Nil); ok && n.typ != nil && n.typ.kind == pointerKind {
		isPointer, recv = true, Nil{typ: n.typ}
	}
	_, isUnknown := recv.(*Unknown)
	switch wantsPointer := decl.PointerReceiver; {
	case wantsPointer && !isPointer && !isUnknown:
		recv = m.pointerToCell(c)
	case !wantsPointer && isPointer && isNil(recv) && !fn.IsModel():
		fn.native = func(m *Machine, _ []Value) Value { return m.abort("a nil pointer is dereferenced") }
	case !wantsPointer:
		recv = m.clone(m.load(m.deref(c)))
	}
	fn.recv, m.justBound = recv, fn
	return fn
}

func temporary(v Value) *Cell { return &Cell{value: v, created: never} }

// Member returns a field or a method value of v, or nil if v has none of that name.
func (m *Machine) Member(v Value, name string) Value {
	if c := m.selectMember(temporary(v), name); c != nil {
		return m.load(c)
	}
	return nil
}

// Method returns the method of a name in v's method set, or nil. It is an
// *Unknown if v may have one.
func (m *Machine) Method(v Value, name string) Value {
	if host, ok := v.(Host); ok {
		m.noteUse(v)
		return m.hostMethod(host, name)
	}
	t := m.TypeOf(v)
	if _, isUnknown := v.(*Unknown); !isUnknown && t != nil {
		if t.kind == pointerKind && (t.elem.is(pointerKind) || t.elem.is(interfaceKind)) {
			return nil
		}
		found := m.member(t.Base(), name)
		isField := found.method == nil && !found.dynamic
		if isField || found.method != nil && t.kind != pointerKind && !found.indirect && found.method.PointerReceiver {
			return nil
		}
	}
	return m.Member(v, name)
}

// hasType reports whether the assertion v.(t) holds, or why that is not known.
func (m *Machine) hasType(v Value, t *Type) (bool, *Cause) {
	dynamic := m.TypeOf(v)
	if u, ok := v.(*Unknown); ok && u.Why != Skipped {
		return false, u.Cause
	} else if _, isNil := v.(Nil); isNil && dynamic == nil {
		return false, nil
	}
	if !t.is(interfaceKind) {
		same, sure := m.identical(dynamic, t)
		if sure && (same || t.kind != opaqueKind) {
			return same, nil
		} else if t.Base().is(opaqueKind) {
			return false, m.causeOfType(t.Base())
		}
		return false, m.causeOfType(dynamic.Base())
	}
	pair := [2]*Type{dynamic, t}
	if m.implemented[pair] {
		return true, nil
	}
	var undecided *Cause
	names, opaque := m.methodNames(t)
	if opaque != nil {
		undecided = m.causeOfType(opaque)
	}
	isByType := dynamic != nil && dynamic.Base().kind == namedKind && t.kind == namedKind
	for _, name := range names {
		isByType = isByType && m.member(dynamic.Base(), name).method != nil
		switch method := m.Method(v, name).(type) {
		case nil:
			if _, isHost := v.(Host); !isHost && dynamic.Base().is(opaqueKind) {
				return false, m.causeOfType(dynamic.Base())
			}
			return false, nil
		case *Unknown:
			undecided = method.Cause
		case *Func:
			if !m.fits(method, t.under(), name) {
				return false, nil
			}
		}
	}
	if isByType && undecided == nil {
		m.implemented[pair] = true
	}
	return undecided == nil, undecided
}

// fits reports whether a method's signature may be the one that an interface
// declares.
func (m *Machine) fits(method *Func, iface *Type, name string) bool {
	syntax, ok := iface.syntax.(*ast.InterfaceType)
	if !ok || method.Decl == nil {
		return true
	}
	for _, f := range syntax.Methods.List {
		if len(f.Names) == 0 && !m.fits(method, m.resolveType(iface.scope, f.Type).under(), name) {
			return false
		}
		if len(f.Names) > 0 && f.Names[0].Name == name {
			if m.hasLooseTypes(method.Decl.File.Package) || m.hasLooseTypes(iface.scope.file.Package) {
				return !m.differsClearly(method, m.resolveType(iface.scope, f.Type), iface.scope.file.Package)
			}
			same, sure := m.identical(m.TypeOf(method), m.resolveType(iface.scope, f.Type))
			return (same || !sure) && (ast.IsExported(name) || method.Decl.File.Package == iface.scope.file.Package)
		}
	}
	return true
}

// differsClearly reports whether a method differs from a signature of a package in a way that even loose types tell:
// it has another number of parameters, or takes a type of another package in place of one of that name.
func (m *Machine) differsClearly(method *Func, signature *Type, pkg *load.Package) bool {
	has, _ := m.Signature(m.TypeOf(method))
	wants, _ := m.Signature(signature)
	if len(has) != len(wants) {
		return true
	}
	for i := range has {
		a, b := has[i].Base(), wants[i].Base()
		if a != nil && b != nil && b.Package == pkg.Path && a.Name == b.Name && a.Package != b.Package {
			return true
		}
	}
	return false
}

// hasLooseTypes reports whether a package is a model whose types need not be the real ones:
// it stands in for several versions of a library, or only helps other models.
func (m *Machine) hasLooseTypes(pkg *load.Package) bool {
	return pkg.IsModel() && (!m.prog.IsStandard(pkg.Path) || strings.HasPrefix(pkg.Path, "regcheck/"))
}

// Fields returns the values in the fields of a struct, or of the one that v points to.
func (m *Machine) Fields(v Value) []Value {
	var values []Value
	if s, ok := m.Indirect(v).(*Struct); ok {
		for _, c := range s.fields {
			if c != nil && c.value != nil {
				values = append(values, c.value)
			}
		}
	}
	return values
}
