package eval

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
)

// A frame is one activation of a function.
type frame struct {
	scope
	caller *frame
	site   ast.Node // the call
	body   *ast.BlockStmt
	// statements are the one being run and those that follow it in its block.
	statements []ast.Stmt
	// forLoop is the innermost open for statement that has no range clause, or nil.
	forLoop ast.Node
	// declaration is the code being run if that is outside any function.
	declaration ast.Node

	types   []*Type // of the results
	named   []*Cell // the named results
	results []Value
	// returned are the result types of the latest call that it made.
	returned []*Type

	// outer is the path condition of the call, and jumps are the function's pending jumps.
	outer pathCondition
	jumps []pendingJump
	// panicCause is why the function may have panicked, if the program may recover from that.
	panicCause *Cause
	deferred   []func()
	// defersGoal says that one of the deferred calls may lead to the goal.
	defersGoal bool
	// afterError is what the callers do if it returns an error, once that has been asked.
	afterError outcome
	// errorIsFatal says that the call which the frame is making is a MustCall.
	errorIsFatal bool
	// onlyResult is the room for the results of a function that has one.
	onlyResult [1]Value
	// isKept says that it may be used after the call has returned.
	isKept bool
}

func (fr *frame) inModel() bool { return fr.file != nil && fr.file.Package.IsModel() }

// Call calls a function value, which need not be known.
func (m *Machine) Call(fn Value, args ...Value) Value { return m.apply(fn, args, nil) }

// MustCall calls a function whose error, if it returns one, keeps the program from starting.
func (m *Machine) MustCall(fn Value, args ...Value) Value {
	caller := m.frame
	outer := caller.errorIsFatal
	caller.errorIsFatal = true
	result := m.Call(fn, args...)
	caller.errorIsFatal = outer
	return result
}

func (m *Machine) evalCall(e *ast.CallExpr) (result Value) {
	if m.isWanted(e) {
		m.InFull(func() { result = m.evalCall(e) })
		return result
	}
	mark, outer, oldestHolder, operands := m.clock, m.node, m.oldestHolder, len(m.operands)
	m.clock, m.oldestHolder = m.clock+1, never
	m.justBound = nil
	fn := m.eval(e.Fun)
	m.node = e
	if method := m.justBound; method != nil && fn == Value(method) && LastName(e.Fun) == method.Decl.Name() {
		method.isCalledOnce = true
	}
	switch fn := fn.(type) {
	case builtin:
		if result, m.frame.returned = m.evalBuiltin(fn, e), nil; fn == "recover" {
			m.frame.returned = []*Type{anyType}
		}
	case *Type:
		result, m.frame.returned = m.convert(m.evalAll(e.Args, 1)[0], fn), []*Type{fn}
	default:
		args, interfaces := m.arguments(fn, e)
		m.frame.returned = nil
		if m.oldestHolder <= mark {
			mark = never // What the operands made may be held by something older, too.
		}
		if f, ok := fn.(*Func); ok {
			result, fn = m.skipCall(f, args, e, mark), withArgumentTypes(f, interfaces)
		}
		if result == nil {
			result = m.apply(fn, args, e)
		}
	}
	m.node, m.oldestHolder, m.operands = outer, min(oldestHolder, m.oldestHolder), m.operands[:operands]
	return result
}

// arguments evaluates the arguments of a call. It returns their interface types only for a generic function.
func (m *Machine) arguments(fn Value, e *ast.CallExpr) (args []Value, interfaces interfaceTypes) {
	f, _ := fn.(*Func)
	args = m.pushOperands(len(e.Args))
	start := m.clock
	for i, arg := range e.Args {
		var iface *Type
		if args[i], iface = m.evalTyped(arg); iface != nil && f != nil && f.Decl != nil && f.Decl.IsGeneric() {
			interfaces = interfaces.with(i, iface)
		}
	}
	if m.reread(e.Args, args, start); len(args) != 1 {
		return args, interfaces
	}
	// In f(g()), the results of g are the arguments.
	if tuple, ok := args[0].(Tuple); ok {
		return tuple, m.frame.returned
	}
	if f != nil && (f.Decl != nil || f.lit != nil) {
		if _, isUnknown := args[0].(*Unknown); isUnknown {
			if signature, _ := m.signature(f); signature.Params.NumFields() > 1 && !isVariadic(signature) {
				return m.spread(args[0], signature.Params.NumFields()), nil
			}
		}
	}
	return args, interfaces
}

func (m *Machine) apply(fn Value, args []Value, e *ast.CallExpr) Value {
	switch fn := fn.(type) {
	case *Func:
		return m.call(fn, args, e, e != nil && e.Ellipsis.IsValid())
	case Nil:
		return m.abort("a nil function is called")
	case *Unknown:
		return m.callUnknown(fn, args)
	}
	return m.callUnknown(unknown(m.CauseOf()), args)
}

func (m *Machine) signature(fn *Func) (*ast.FuncType, *ast.BlockStmt) {
	if fn.lit != nil {
		return fn.lit.Type, fn.lit.Body
	}
	decl := m.funcDecl(fn.Decl)
	return decl.Type, decl.Body
}

// call calls fn. If packed is set, the last argument is the slice of the variadic ones.
func (m *Machine) call(fn *Func, args []Value, e *ast.CallExpr, packed bool) Value {
	if m.isolates(fn) {
		return m.callIsolated(fn, args, e, packed)
	}
	if u, isUnknown := fn.recv.(*Unknown); isUnknown && fn.IsModel() && fn.scope.file.Package.Path == "reflect" {
		// The model would take many steps to find that nothing can be told.
		m.escape(Tuple(args), u.Cause)
		m.mayPanic(u.Cause)
		return unknown(u.Cause)
	}
	m.descend()
	trail := m.trail
	if e != nil {
		step := m.pushStep(Call)
		step.Node, step.Func = e, fn
	}
	var result Value
	var read *Step
	if fn.native != nil {
		result, m.frame.returned = m.callNative(fn, args, packed), nil
	} else if signature, body := m.signature(fn); body == nil {
		cause := m.unmodelled("the function " + fn.Decl.Name() + " without a body")
		if result = m.callUnknown(unknown(cause), args); slices.Contains(fn.Decl.File.Package.Imports, "unsafe") {
			m.unfollowed(cause) // It may be linked to any other.
		}
	} else if m.cond.cause == nil {
		result, read = m.run(fn, signature, body, args, e, packed)
	} else {
		result = m.runConditional(fn, signature, body, args, e, packed)
	}
	// If the function returns an entry that it looked up, that entry stays on the caller's trail.
	m.rewind(trail)
	m.noteLookup(read, result)
	m.ascend()
	return result
}

func (m *Machine) callNative(fn *Func, args []Value, packed bool) Value {
	if packed && len(args) > 0 {
		rest := m.asSlice(args[len(args)-1])
		if rest.unknownLen != nil {
			return unknown(rest.unknownLen)
		}
		args = slices.Clip(args[:len(args)-1])
		for i := range rest.cells {
			args = append(args, m.load(&rest.cells[i]))
		}
	}
	if fn.Decl != nil {
		// A native may rely on having the arguments that its model declares.
		signature, _ := m.signature(fn)
		if n := signature.Params.NumFields(); len(args) != n && (len(args) < n-1 || !isVariadic(signature)) {
			return m.callUnknown(unknown(m.CauseOf(args...)), args)
		}
	}
	if fn.recv != nil {
		args = append([]Value{fn.recv}, args...)
	}
	return fn.native(m, args)
}

// maxConditionalCalls is how often a function is followed exactly under nested unknown conditions.
const maxConditionalCalls = 16

// A usage says how a function has been called since the outermost unknown condition.
type usage struct{ active, calls int }

// runConditional cuts short the recursions and repeats that unknown conditions would
// multiply without end. One more call, with unknown arguments, stands for all further ones.
func (m *Machine) runConditional(fn *Func, signature *ast.FuncType, body *ast.BlockStmt, args []Value, e *ast.CallExpr, packed bool) Value {
	u := m.usages[body]
	if u == nil {
		u = &usage{}
		m.usages[body] = u
	}
	excess := u.active
	if m.cond.level > 1 && !fn.scope.file.Package.IsModel() {
		u.calls++
		excess = max(excess, u.calls-maxConditionalCalls)
	}
	if excess > 0 {
		m.escape(Tuple(args), m.cond.cause)
		args = m.spread(unknown(m.cond.cause), len(args))
	}
	if excess > 1 {
		if m.cfg.Goal.Touches(m.textOf(fn)) {
			m.escape(fn, m.cond.cause)
		} else if !fn.cutShort {
			fn.cutShort = true
			m.escapeCaptured(fn, m.cond.cause)
		}
		return unknown(m.cond.cause)
	}
	// With unknown arguments, a plain function depends only on package variables. If it
	// changed none the last time, and none has changed since, it would do the same again.
	standsForAll := excess > 0 && m.isolated && fn.Decl != nil && fn.recv == nil && !fn.Decl.IsGeneric() && !m.callingEscaped
	changes := m.changes
	if at, ran := m.idleAt[body]; standsForAll && ran && at == changes {
		m.mayPanic(m.cond.cause)
		return unknown(m.cond.cause)
	}
	u.active++
	result, _ := m.run(fn, signature, body, args, e, packed)
	u.active--
	if standsForAll && m.changes == changes {
		m.idleAt[body] = changes
	}
	return result
}

// run executes a function's body. It also returns the origin of the entry that it returned, if any.
func (m *Machine) run(fn *Func, signature *ast.FuncType, body *ast.BlockStmt, args []Value, e *ast.CallExpr, packed bool) (Value, *Step) {
	sc := m.bindTypeParams(fn, args, packed)
	types := m.typesOf(sc, signature) // The receiver's name hides none of these.
	fr := m.spareFrames.take()
	fr.scope, fr.caller, fr.site, fr.body, fr.outer = sc, m.frame, m.node, body, m.cond
	if fn.Decl != nil {
		if recv := fieldsOf(m.funcDecl(fn.Decl).Recv); len(recv) > 0 && len(recv[0].Names) > 0 {
			v, t := m.receiver(fn)
			m.bindVariable(fr, recv[0].Names[0].Name, v, t)
		}
	}
	m.bindParams(fr, signature, types, args, e, packed)
	m.frame = fr
	entry, recovering := m.trail, m.recovering
	if e != nil {
		entry.Builds = slices.ContainsFunc(fr.types, func(t *Type) bool { return t.kind != basicKind && t != errorType })
	}
	m.untilRecovered(func() { m.execList(body.List, fn.scope.vars) }) // The body shares the parameters' block.
	var read *Step
	if m.trail != entry && m.trail.Kind == Read && (!m.trail.incidental || len(fr.types) == 1 && fr.types[0].Elem() != nil) {
		read = m.trail.Source
	}
	if fr.panicCause != nil && m.recovering > recovering {
		// If it recovers, a function returns zero values.
		for i, v := range fr.results {
			fr.results[i] = m.join(v, m.zero(fr.types[i], m.clock), m.consequence(fr.panicCause), never)
		}
	}
	m.cond, fr.jumps, m.recovering = fr.outer, nil, recovering
	if len(fr.deferred) > 0 {
		m.untilRecovered(m.runDeferred)
		m.recovering = recovering
	}
	m.frame, m.node, fr.caller.returned = fr.caller, fr.site, fr.types
	result := m.resultOf(fr)
	if fr.panicCause != nil {
		m.mayPanic(fr.panicCause)
	}
	if _, isScalar := result.(Scalar); isScalar || len(fr.types) == 0 {
		read = nil
	}
	m.release(fr, sc.vars)
	return result, read
}

// receiver returns the value and the type of a method's receiver. Binding the method has made a copy, which one call can have.
func (m *Machine) receiver(fn *Func) (Value, *Type) {
	if s, isStruct := fn.recv.(*Struct); isStruct && fn.isCalledOnce && m.cond.cause == nil {
		return s, s.typ
	}
	return m.variable(nil, fn.recv)
}

func (m *Machine) bindParams(fr *frame, signature *ast.FuncType, types signatureTypes, args []Value, e *ast.CallExpr, packed bool) {
	i := 0
	for _, param := range fieldsOf(signature.Params) {
		if len(param.Names) == 0 {
			i++
		}
		for _, name := range param.Names {
			t := types.params[i]
			var v Value
			if _, variadic := param.Type.(*ast.Ellipsis); variadic && !packed {
				v = m.pack(t, args, i, e)
			} else if i < len(args) {
				v = args[i]
			} else {
				v = unknown(m.CauseOf(args...))
			}
			m.bindVariable(fr, name.Name, m.copyAs(v, t), t)
			i++
		}
	}
	fr.types = types.results
	for i, name := range fieldNames(signature.Results) {
		fr.named = append(fr.named, m.bindVariable(fr, name, nil, fr.types[i]))
	}
}

// pack makes the slice of the variadic arguments, which start at an index.
func (m *Machine) pack(t *Type, args []Value, start int, e *ast.CallExpr) Value {
	if start >= len(args) {
		return Nil{typ: t}
	}
	s := Slice{typ: t, cells: m.makeCells(0, len(args)-start, t.Elem())}
	for i := start; i < len(args); i++ {
		var node ast.Node
		if e != nil && i < len(e.Args) {
			node = e.Args[i]
		}
		s = m.appendCell(s, temporary(args[i]), node)
	}
	return s
}

func (m *Machine) resultOf(fr *frame) Value {
	results := fr.results
	if len(fr.named) > 0 {
		results = make([]Value, len(fr.named))
		for i, cell := range fr.named {
			results[i] = m.load(cell)
		}
	} else if results == nil && len(fr.types) > 0 {
		// No path returned: it aborted, or returned only errors.
		return unknown(cmp.Or(m.cond.cause, &Cause{Why: Aborted, Node: fr.body, Subject: "the function does not return"}))
	}
	if len(results) == 1 {
		return results[0]
	}
	return Tuple(results)
}

func (m *Machine) execReturn(s *ast.ReturnStmt) flow {
	fr := m.frame
	if len(s.Results) == 0 || len(fr.types) == 0 {
		return flow{kind: token.RETURN}
	}
	values := m.evalAll(s.Results, len(fr.types))
	for i, v := range values {
		// The caller may make another call, which changes the variable, before it stores this result.
		if values[i] = m.coerce(v, fr.types[i]); hasParts(v) && i < len(s.Results) && !m.isFresh(s.Results[i]) {
			values[i] = m.clone(values[i])
		}
	}
	switch {
	case m.cond != fr.outer && isNonNil(values[len(values)-1]) && m.errorEndsProgram(fr):
		return flow{token.RETURN, failing}
	case len(fr.named) > 0:
		for i, cell := range fr.named {
			m.store(cell, values[i])
		}
	case fr.results == nil:
		if fr.results = append(fr.onlyResult[:0], values...); len(fr.deferred) > 0 || m.cond != fr.outer {
			for i, v := range values {
				fr.results[i] = m.clone(v)
			}
		}
	default:
		for i, v := range values {
			fr.results[i] = m.join(fr.results[i], v, cmp.Or(m.cond.cause, m.unmodelled("the choice between two returns")), never)
		}
	}
	return flow{kind: token.RETURN}
}

// isFresh reports whether an expression makes a value that no variable holds.
func (m *Machine) isFresh(expr ast.Expr) bool {
	switch e := expr.(type) {
	case *ast.CompositeLit:
		return true
	case *ast.CallExpr:
		return !m.mayBeConversion(e)
	}
	return false
}

func (m *Machine) mayBeConversion(call *ast.CallExpr) bool {
	fun, _ := typeArguments(ast.Unparen(call.Fun))
	_, isType := m.named(m.frame.scope, fun).(*Type)
	return isType || !isName(fun)
}
