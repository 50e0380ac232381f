package eval

import (
	"go/ast"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// A skipper decides by the plan what code may be left out, and remembers what was.
type skipper struct {
	plan         *Plan
	goal         load.Reach
	isIrrelevant func(*Type) bool
	budget       *budget
	// inFull says that nothing is irrelevant for now.
	inFull bool
	// oldestHolder is the creation time of the oldest cell or map in which the current call has stored a reference.
	oldestHolder int

	// skipped is the code that was left out.
	skipped map[*load.Decl][]load.Span
	// untracked has the package variables that were made unknown, because such code may write them.
	untracked map[*Cause]*global
	// widelyUsed is the code that too much other code leads to for all of it to be required.
	widelyUsed map[*load.Decl]bool
}

func newSkipper(plan *Plan, cfg Config, b *budget) *skipper {
	return &skipper{
		plan:         plan,
		goal:         cfg.Goal,
		isIrrelevant: cfg.Irrelevant,
		budget:       b,
		skipped:      map[*load.Decl][]load.Span{},
		untracked:    map[*Cause]*global{},
		widelyUsed:   map[*load.Decl]bool{},
	}
}

// skip reports whether code can be left out without hiding the goal or a write to a
// tracked variable. If so, it counts as skipped from now on.
func (s *skipper) skip(text load.Span) bool {
	if s.plan.required.Touches(text) || s.goal.Touches(text) {
		return false
	}
	if decl := text.Decl(); len(s.skipped[decl]) > 64 || !slices.Contains(s.skipped[decl], text) {
		s.budget.spend(cellSize)
		s.skipped[decl] = append(s.skipped[decl], text)
	}
	return true
}

// noteHolder is told of each value that is stored in something created at a time.
func (s *skipper) noteHolder(created int, v Value) {
	switch v.(type) {
	case Scalar, Nil, *Unknown, Host:
	default:
		s.oldestHolder = min(s.oldestHolder, created)
	}
}

// irrelevant returns the named type that makes values of t not worth evaluating, or nil.
func (s *skipper) irrelevant(t *Type) *Type {
	if s.inFull || s.plan.isWhole || !s.isIrrelevant(t) {
		return nil
	}
	for t.Package == "" && t.elem != nil {
		t = t.elem
	}
	if s.plan.relevant[typeName{t.Package, t.Name}] {
		return nil
	}
	return t
}

// skipLiteral returns an unknown in place of an irrelevant literal that has no effect, or nil.
func (m *Machine) skipLiteral(lit *ast.CompositeLit, t *Type) Value {
	named := m.irrelevant(t)
	if named == nil || m.frame.inModel() || m.recovering > 0 {
		return nil
	}
	text := m.prog.Span(lit)
	if !m.capturesNothing(m.frame.scope, text, never, 0) || !m.skip(text) {
		return nil
	}
	return &Unknown{Cause: &Cause{Why: Skipped, Node: lit, Package: named.Package, Subject: named.Name}, typ: t, nonNil: true}
}

// skipCall returns an unknown in place of a call that has no effect and no
// result worth having, or nil. What was created after mark belongs to the call alone.
func (m *Machine) skipCall(fn *Func, args []Value, call *ast.CallExpr, mark int) Value {
	if fn.Decl == nil || fn.Decl.File.Package.IsModel() || m.plan.isWhole && m.cond.level <= 1 {
		return nil
	}
	results := m.ResultTypes(fn.Decl)
	if len(args) == 1 && isBlankStruct(args[0]) && m.mayBeModelCheck(fn.Decl, results) && m.isInert(fn, mark, 0) {
		cause := m.consequence(&Cause{Why: Skipped, Node: call, Package: "reflect", Subject: "Value"})
		m.escape(args[0], cause)
		return unknown(cause)
	}
	var result *Unknown
	// Where the program would recover, it matters whether an irrelevant call panics.
	if named := m.irrelevantResult(results); named != nil && m.recovering == 0 {
		result = &Unknown{Cause: &Cause{Why: Skipped, Node: call, Package: named.Package, Subject: named.Name}, typ: results[0], skipped: fn.Decl}
	} else if m.cond.level > 1 && !slices.ContainsFunc(results, mayHaveMethods) {
		// Under nested unknown conditions the paths multiply, and the result would be unknown anyway.
		result = unknown(m.cond.cause)
	}
	if result == nil || slices.ContainsFunc(args, func(v Value) bool { return !m.isInert(v, mark, 0) }) || !m.isInert(fn, mark, 0) {
		return nil
	}
	m.mayPanic(result.Cause)
	return result
}

// mayBeModelCheck reports whether a function uses reflection and returns only an error, and the plan lets
// that be skipped. To check the tags of each type's model in this way is slow, and seldom decides a name.
func (m *Machine) mayBeModelCheck(decl *load.Decl, results []*Type) bool {
	isSkippable := m.plan.wanted == nil && !m.plan.relevant[typeName{"reflect", "Value"}] && m.recovering == 0
	return isSkippable && len(results) == 1 && results[0] == errorType && decl.File.HasImport("reflect") && len(decl.Find("reflect")) > 0
}

// isBlankStruct reports whether v points to a struct in which nothing has been set.
func isBlankStruct(v Value) bool {
	p, isPointer := v.(Pointer)
	if !isPointer {
		return false
	}
	s, isStruct := p.cell.value.(*Struct)
	return isStruct && !slices.ContainsFunc(s.fields, func(c *Cell) bool { return !c.isUnset() })
}

// Now returns the current logical time, for CallForEffects.
func (m *Machine) Now() int {
	m.clock++
	return m.clock - 1
}

// Making calls f, and returns the time after which all that was created belongs to the values that f made.
func (m *Machine) Making(f func()) (since int) {
	since, outer := m.Now(), m.oldestHolder
	m.oldestHolder = never
	if f(); m.oldestHolder <= since {
		since = never
	}
	m.oldestHolder = min(outer, m.oldestHolder)
	return since
}

// CallForEffects calls a method whose results and arguments are of no interest. The call is
// skipped unless it may change a package variable, or something that was created by since.
func (m *Machine) CallForEffects(since int, method Value, args ...Value) {
	fn, known := method.(*Func)
	if !known {
		return
	}
	if fn.Decl == nil || fn.Decl.File.Package.IsModel() || !m.isInert(fn, since, 0) && !m.leavesReceiverAlone(fn, since) {
		m.Call(fn, args...)
	}
}

// MayWriteVariable reports whether v is a function that may lead to a write of a tracked package variable.
func (m *Machine) MayWriteVariable(v Value) bool {
	fn, ok := v.(*Func)
	return ok && (fn.Decl != nil || fn.lit != nil) && m.plan.required.Touches(m.textOf(fn))
}

// MayWriteCaptured reports whether v is a closure that may change something through the variables it has captured.
func (m *Machine) MayWriteCaptured(v Value) bool {
	fn, ok := v.(*Func)
	return ok && fn.lit != nil && !m.capturesNothing(fn.scope, m.textOf(fn), never, 0)
}

// MayChangeReceiver reports whether a method may write to the value that it is bound to.
func (m *Machine) MayChangeReceiver(method Value) bool {
	fn, known := method.(*Func)
	return !known || fn.Decl == nil || !m.capturesNothing(m.scopeWithReceiver(fn), fn.Decl.Span, never, 0)
}

// leavesReceiverAlone reports whether a method can be skipped because of how it uses its receiver.
func (m *Machine) leavesReceiverAlone(fn *Func, mark int) bool {
	return m.capturesNothing(m.scopeWithReceiver(fn), fn.Decl.Span, mark, 0) && m.skip(fn.Decl.Span)
}

func (m *Machine) scopeWithReceiver(fn *Func) scope {
	sc := fn.scope
	for _, name := range fieldNames(m.funcDecl(fn.Decl).Recv) {
		sc.bind(name, m.cell(nil, fn.recv))
	}
	return sc
}

// irrelevantResult is irrelevant for a function's only result.
func (m *Machine) irrelevantResult(results []*Type) *Type {
	if len(results) == 1 {
		return m.irrelevant(results[0])
	}
	return nil
}

// mayHaveMethods reports whether a value of t may lead to methods of the program's own.
func mayHaveMethods(t *Type) bool {
	for t.Name == "" && t.elem != nil {
		t = t.elem
	}
	return t.kind != basicKind && t != errorType
}

// isInert reports whether code that is given v can change nothing that exists outside it.
func (m *Machine) isInert(v Value, mark, depth int) bool {
	if m.tick(); depth > 8 {
		return false
	}
	if m.hasRequiredMethod(m.TypeOf(v)) {
		return false
	}
	var cells []Cell
	switch v := v.(type) {
	case *Struct:
		return !slices.ContainsFunc(v.fields, func(c *Cell) bool { return c != nil && !m.isInert(c.value, mark, depth+1) })
	case Pointer:
		s, isStruct := m.peek(v.cell).(*Struct)
		return (v.cell.created > mark || isStruct && len(s.fields) == 0) && m.isInert(v.cell.value, mark, depth+1)
	case Slice:
		// An append can write to the cells beyond its length.
		if cells = v.cells; cap(cells) > 0 && cells[:1][0].created <= mark {
			return false
		}
	case Bytes:
		return v.created > mark
	case Map:
		return v.created > mark && !slices.ContainsFunc(v.entries, func(e *entry) bool {
			return !m.isInert(e.key, mark, depth+1) || !m.isInert(e.value, mark, depth+1)
		})
	case *Func:
		if v.Decl == nil && v.lit == nil || slices.ContainsFunc(v.typeArgs, m.hasRequiredMethod) {
			return false
		}
		text := m.textOf(v)
		return m.isInert(v.recv, mark, depth+1) && m.capturesNothing(v.scope, text, mark, depth+1) && m.skip(text)
	}
	for i := range cells {
		if !m.isInert(cells[i].value, mark, depth+1) {
			return false
		}
	}
	return true
}

// hasRequiredMethod reports whether a type's methods cannot be skipped. If they can, they count as skipped.
func (s *skipper) hasRequiredMethod(t *Type) bool {
	for t != nil && t.Name == "" && t.elem != nil {
		t = t.elem
	}
	// A generic type can make zero values of its type arguments, and call their methods.
	return t != nil && (t.Decl != nil && !t.Decl.File.Package.IsModel() && !s.skip(t.Decl.Span) || slices.ContainsFunc(t.args, s.hasRequiredMethod))
}

// capturesNothing reports whether text can change nothing through the local variables of a scope.
func (m *Machine) capturesNothing(sc scope, text load.Span, mark, depth int) bool {
	for cell, use := range m.captures(sc, text) {
		if use == load.Written || (use == load.Copied || m.mayChange(cell, use)) && !m.isInert(m.peek(cell), mark, depth) {
			return false
		}
	}
	return true
}
