package eval

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// escapeState has the code that unevaluated code has been given, and may call.
type escapeState struct {
	escapedTypes map[*Type]bool
	escapedMaps  []Map
	// keptMaps has, by package, the maps that a dependency holds and that have got entries since it was last called.
	keptMaps map[string][]Map
	// escapedFuncs are the functions whose calls matter. They are called again whenever their holder runs.
	escapedFuncs   []escapedFunc
	callingEscaped bool
	// horizon is a time after which nothing was created that an escaped function can reach.
	// changes counts the writes to what is older.
	horizon, changes int
	// callbacks are the escaped functions that lead to the goal.
	callbacks []*Func
}

// noteWrite is told of each write to something created at a time.
func (m *Machine) noteWrite(created int) {
	m.initializing.noteWrite(created)
	if created <= m.horizon && !m.callingEscaped {
		m.horizon = m.clock // It may now lead to anything that exists.
		m.changes++
	}
}

// keep stores v in an unknown value, where it escapes unless that value is harmless.
func (m *Machine) keep(v Value, cause *Cause) {
	if m.isDependency(cause) {
		m.mayRemoveFrom(v, cause)
	}
	if !m.isHarmless(cause) {
		m.escape(v, cause)
	} else if cause.Why == Skipped && m.MayWriteVariable(v) {
		// A function without parameters may give the rest of the skipped value, and be called when that is read.
		if signature, _ := m.signature(v.(*Func)); signature.Params.NumFields() == 0 {
			m.callRepeatedly(v.(*Func), cause)
		}
	}
}

// isHarmless reports whether unknowns of a cause only keep what they are given.
func (m *Machine) isHarmless(cause *Cause) bool {
	return !cause.indirect && (cause.Why == Skipped || cause.Why == Outside && (harmless[cause.Package] || m.cfg.Harmless(cause.Package)))
}

// isDependency reports whether a cause is a dependency that is not followed, and may change what it is given.
func (m *Machine) isDependency(cause *Cause) bool {
	return cause.Why == Outside && !m.isHarmless(cause) && !m.prog.IsStandard(cause.Package)
}

// consequence returns the cause for a value that an unknown decides, as an index decides an
// element. That value may be one of the program's own, so its cause is never harmless.
func (m *Machine) consequence(cause *Cause) *Cause {
	if !m.isHarmless(cause) {
		return cause
	}
	indirect := *cause
	indirect.indirect = true
	return &indirect
}

var harmless = map[string]bool{"fmt": true, "log": true, "log/slog": true}

// escape hands v to code that is not evaluated. That code may change whatever
// v leads to, and call its functions and methods, from now on.
func (m *Machine) escape(v Value, cause *Cause) {
	m.descend()
	defer m.ascend()
	switch v := v.(type) {
	case Pointer:
		m.escapeCell(v.cell, cause)
		if isElement := v.cell.origin != nil; isElement && !hasParts(v.cell.value) {
			v.cell.setCondition(cmp.Or(v.cell.condition(), cause)) // It may be replaced.
		}
	case Slice:
		// An append reaches the elements that a longer slice has beyond its length.
		for i, cells := 0, v.cells[:cap(v.cells)]; i < len(v.cells) || i < len(cells) && cells[i].value != nil; i++ {
			m.escapeCell(&cells[i], cause)
		}
	case Bytes:
		m.escapeBytes(v, cause)
	case Map:
		if !v.escaped {
			v.escaped, m.escapedMaps = true, append(m.escapedMaps, v)
			m.openMap(v, cause)
			m.noteKept(v)
			for _, e := range v.entries {
				m.escape(e.key, cause)
				m.escape(e.value, cause)
			}
		}
	case *Struct:
		for _, c := range v.fields {
			if c != nil {
				m.escape(c.value, cause)
			}
		}
	case Host:
		m.noteUse(v)
	case *Func:
		m.escapeFunc(v, cause)
	case Tuple:
		for _, part := range v {
			m.escape(part, cause)
		}
	case *Unknown:
		m.escape(v.recv, cause)
		return
	case nil:
		return
	}
	m.escapeMethods(m.TypeOf(v).Base(), cause)
}

func (m *Machine) escapeCell(c *Cell, cause *Cause) {
	if m.tick(); c.escaped() != nil {
		return
	}
	if c.setEscaped(cause); c.condition() == nil {
		m.changed(c.created)
	}
	if s, ok := c.value.(*Struct); ok {
		m.escapeFields(s, cause)
		m.escapeMethods(s.typ, cause)
	} else {
		m.escape(c.value, cause)
	}
}

func (m *Machine) escapeFields(s *Struct, cause *Cause) {
	m.descend()
	for i := range s.fields {
		m.escapeCell(s.field(i), cause)
	}
	m.ascend()
}

// escapeMethods lets unevaluated code call a type's methods. Their receivers
// have escaped already, so only what they do to package variables is left.
func (m *Machine) escapeMethods(t *Type, cause *Cause) {
	if t == nil || t.Decl == nil || t.Decl.File.Package.IsModel() || m.escapedTypes[t] {
		return
	}
	// Generated code registers each of its types with some library, and has methods that return its
	// variables. For schemas, one dependency is taken not to use that to change another's variables.
	if m.cfg.Isolated != nil && !t.Decl.File.Package.Module.Local {
		return
	}
	m.escapedTypes[t] = true
	for _, decl := range t.Decl.File.Package.Methods(t.Name) {
		if cause.Why != Outside || token.IsExported(decl.Name()) {
			fn := m.function(decl)
			fn.recv = &Unknown{Cause: cause, typ: t, nonNil: true}
			m.escapeFunc(fn, cause)
		}
	}
	for _, f := range t.under().fields {
		if f.embedded {
			m.escapeMethods(f.typ.Base(), cause)
		}
	}
}

// escapeFunc lets unevaluated code call fn, at any time and any number of times.
func (m *Machine) escapeFunc(fn *Func, cause *Cause) {
	if fn.onEscape != nil {
		fn.onEscape(cause)
	}
	if fn.escaped || fn.Decl == nil && fn.lit == nil {
		return
	}
	fn.escaped = true
	text := m.textOf(fn)
	if m.cfg.Goal.Touches(text) {
		m.callbacks = append(m.callbacks, fn)
		return
	}
	// The entries of an escaped collection stay, unless a call shows that they may go.
	mayRemove := m.escapeCaptured(fn, cause)
	pkg := text.File.Package
	if pkg.IsModel() && m.cfg.Harmless(pkg.Path) {
		return // It changes only what it has captured.
	}
	if pkg.IsModel() || mayRemove || !m.skip(text) {
		m.horizon, m.escapedFuncs = m.clock, append(m.escapedFuncs, escapedFunc{fn, cause, m.changes})
		m.callRepeatedly(fn, cause)
	}
}

// escapeCaptured lets what a function may change through its receiver and its free variables escape.
// It reports whether a map or a slice is among those.
func (m *Machine) escapeCaptured(fn *Func, cause *Cause) (changesCollection bool) {
	sc, text := fn.scope, m.textOf(fn)
	if _, known := fn.recv.(Pointer); known && !text.File.Package.IsModel() {
		// A method is a closure over its receiver.
		for _, name := range fieldNames(m.funcDecl(fn.Decl).Recv) {
			sc.bind(name, m.cell(nil, fn.recv))
		}
	} else {
		m.escape(fn.recv, cause)
	}
	for cell, use := range m.captures(sc, text) {
		changesCollection = changesCollection || isMap(cell.value) && use >= load.Copied || isSlice(cell.value) && use == load.Written
		switch {
		case use == load.Written:
			m.escapeCell(cell, cause)
		case m.mayChange(cell, use):
			cell.setCaptured(cause)
			m.escape(cell.value, cause)
		}
	}
	return changesCollection
}

// An escapedFunc is a function that outside code has, and why.
type escapedFunc struct {
	fn    *Func
	cause *Cause
	// changes is the count of escapeState when it was last called. Until that grows, another call would do the same.
	changes int
}

// CallEscaped lets outside code call the functions that it was handed earlier, in the present state.
func (m *Machine) CallEscaped() {
	m.changes++ // The state of the process counts too.
	m.callEscaped(func(*Cause) bool { return true })
}

func (m *Machine) callEscaped(isRunning func(*Cause) bool) {
	if m.callingEscaped {
		return
	}
	m.callingEscaped = true
	for i, escaped := range m.escapedFuncs {
		if m.tick(); escaped.changes != m.changes && isRunning(escaped.cause) {
			m.escapedFuncs[i].changes = m.changes
			m.callRepeatedly(escaped.fn, escaped.cause)
		}
	}
	m.callingEscaped = false
}

func (m *Machine) callRepeatedly(fn *Func, cause *Cause) {
	callingEscaped := m.callingEscaped
	m.callingEscaped = true
	oldest := m.oldestChange
	m.oldestChange = never
	m.fixpoint(func() { m.Conditionally(cause, func() { m.escape(m.callBack(fn, cause), cause) }) })
	if m.oldestChange <= m.horizon {
		m.changes++ // Another escaped function may see that.
	}
	m.changed(oldest)
	m.callingEscaped = callingEscaped
}

// callBack calls fn with unknown arguments.
func (m *Machine) callBack(fn *Func, cause *Cause) Value {
	signature, _ := m.signature(fn)
	args := make([]Value, signature.Params.NumFields())
	for i := range args {
		args[i] = unknown(cause)
	}
	return m.call(fn, args, nil, true)
}

func (m *Machine) textOf(fn *Func) load.Span {
	if fn.Decl != nil {
		return fn.Decl.Span
	}
	return m.prog.Span(fn.lit)
}

// callUnknown calls a function that is not evaluated.
func (m *Machine) callUnknown(fn *Unknown, args []Value) Value {
	if m.isDependency(fn.Cause) {
		m.noteOutsideCall(fn.Cause)
		for _, arg := range args {
			m.mayRemoveFrom(arg, fn.Cause)
		}
		m.mayRemoveFromKept(fn.Cause)
	}
	if _, isName := fn.Node.(*ast.Ident); fn.Why == Undeclared && isName || fn.Why == Outside && m.prog.IsLocal(fn.Package) && m.Follows(fn.Package) {
		// It may be generated code that is not there yet, and could do anything.
		if call, ok := m.node.(*ast.CallExpr); ok && call.Fun == fn.Node {
			m.unfollowed(fn.Cause)
		}
	}
	if fn.Why == Skipped || !m.isHarmless(fn.Cause) {
		m.escape(fn.recv, fn.Cause)
		m.escape(Tuple(args), fn.Cause)
		m.callEscaped(func(holder *Cause) bool { return fn.Why == Outside && holder.Package == fn.Package })
	}
	if call, ok := m.node.(*ast.CallExpr); ok && m.isHarmless(fn.Cause) && slices.Contains(m.cfg.NotHarmless, LastName(call.Fun)) {
		m.escape(Tuple(args), m.consequence(fn.Cause))
	}
	for _, arg := range args {
		if fn.Why == Outside && harmless[fn.Package] {
			m.mayPrint(arg, fn.Cause)
		}
		// Even a harmless function may have a result to store.
		if p, ok := arg.(Pointer); ok && !m.TypeOf(p).Base().is(structKind) {
			m.escape(p, m.consequence(fn.Cause))
		}
	}
	if !m.isHarmless(fn.Cause) {
		m.mayPanic(fn.Cause)
	}
	return &Unknown{Cause: fn.Cause, given: slices.Clone(args)}
}

// noteOutsideCall records a call into a dependency that is not followed.
func (m *Machine) noteOutsideCall(cause *Cause) {
	m.OutsideCalls[cause.Node] = cause
	call, ok := m.node.(*ast.CallExpr)
	if !ok || call.Fun != cause.Node {
		return
	}
	spec, _ := m.frame.declaration.(*ast.ValueSpec)
	cause.ForEffect = ignoresResult(m.frame.statements, call) || spec != nil && isBlank(spec.Names[0])
	if cause.ForEffect && len(call.Args) == 0 {
		// With no argument and no result, all it can be for is to change the state of the process.
		m.envUnknown = cmp.Or(m.envUnknown, cause)
	} else if !slices.ContainsFunc(m.outsideEffects, func(c *Cause) bool { return c.Package == cause.Package }) {
		m.outsideEffects = append(m.outsideEffects, cause)
	}
}
