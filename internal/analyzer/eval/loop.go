package eval

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
)

// A loop is a for statement being run.
type loop struct {
	label string
	body  *ast.BlockStmt
	// result is the jump that ended it.
	result flow
}

// iterate runs the body once, after enter. With a cause, the iteration may not
// happen. It reports whether the loop goes on.
func (m *Machine) iterate(l *loop, cause *Cause, enter func()) bool {
	m.tick()
	outer, jumps, b := m.cond, len(m.frame.jumps), m.openBlock()
	run := func() flow {
		enter()
		return m.execBlock(l.body.List)
	}
	f := next
	if cause != nil {
		m.execConditional(cause, run)
	} else {
		f = run()
	}
	m.closeBlock(b)
	l.result = m.endJumps(outer, jumps, f, func(f flow) bool { return f.is(token.CONTINUE, l.label) })
	return l.result == next
}

// maxConditionalIterations is how long a loop that may not run at all is followed exactly.
const maxConditionalIterations = 1000

func (m *Machine) execFor(s *ast.ForStmt, label string) flow {
	fr, l := m.frame, &loop{label: label, body: s.Body}
	before, jumps := fr.vars, len(fr.jumps)
	defer func(outer ast.Node) { fr.forLoop = outer }(fr.forLoop)
	fr.forLoop = s
	m.execSimple(s.Init)
	trail := m.trail
	test := func() (bool, *Cause) {
		if m.trail = trail; s.Cond == nil {
			return true, nil
		}
		return m.truth(m.eval(s.Cond))
	}
	for n := 0; ; n++ {
		holds, cause := test()
		switch {
		case cause == nil && !holds:
			return next
		case len(fr.jumps) > jumps:
			cause = cmp.Or(cause, fr.jumps[jumps].cause)
		case n > maxConditionalIterations:
			cause = cmp.Or(cause, m.cond.cause)
		}
		if cause != nil {
			m.fixpoint(func() {
				m.iterate(l, cause, func() {})
				m.Conditionally(cause, func() {
					m.execSimple(s.Post)
					_, _ = test()
				})
			})
			return next
		}
		if !m.iterate(l, nil, func() {}) {
			return l.result
		}
		if !fr.file.SharesLoopVars() {
			fr.vars = m.copyBindings(fr.vars, before)
		}
		m.execSimple(s.Post)
	}
}

// copyBindings gives the next iteration its own copies of the variables bound after before.
func (m *Machine) copyBindings(b, before *binding) *binding {
	if b == before {
		return b
	}
	return &binding{name: b.name, cell: m.cell(b.cell.typ, m.load(&b.cell)), next: m.copyBindings(b.next, before)}
}

func (m *Machine) execRange(s *ast.RangeStmt, label string) flow {
	x, l := m.eval(s.X), &loop{label: label, body: s.Body}
	tok, interfaces := s.Tok, m.rangeTypes(x)
	if tok == token.DEFINE && m.frame.file.SharesLoopVars() {
		m.defineLocal(s.Key, Nil{}, interfaces.at(0), m.frame.vars)
		m.defineLocal(s.Value, Nil{}, interfaces.at(1), m.frame.vars)
		tok = token.ASSIGN
	}
	// An element that is not known may come first, and end the loop before a known one.
	unseen := openCause(x)
	if unseen != nil && !m.mayLeave(s.Body, true) {
		unseen = nil
	}
	visit := func(e Element) bool {
		return m.iterate(l, cmp.Or(e.Condition, unseen), func() {
			m.noteRead(e.Origin)
			m.observeVisit(s, e)
			for i, operand := range [2]ast.Expr{s.Key, s.Value} {
				if v := [2]Value{e.Key, e.Value}[i]; tok == token.DEFINE {
					m.defineLocal(operand, v, interfaces.at(i), m.frame.vars)
				} else {
					m.assign(m.target(operand), v, s)
				}
			}
		})
	}
	if open := m.each(x, visit); open != nil {
		// Even if the known entries ended the loop, an unknown one may have come first.
		if l.result != next {
			m.frame.jumps = append(m.frame.jumps, pendingJump{l.result, open})
			m.enterCondition(open)
		}
		m.fixpoint(func() { visit(Element{Key: unknown(open), Value: unknown(open), Condition: open}) })
	}
	return l.result
}

// openCause returns why a slice or a map may have more elements than the known ones, or nil.
func openCause(v Value) *Cause {
	switch v := v.(type) {
	case Slice:
		return v.open
	case Map:
		return v.open
	}
	return nil
}

// mayLeave reports whether code in a loop's body can jump out of the loop, other than to
// return an error that ends the program. A bare break does so only if the loop is the innermost target.
func (m *Machine) mayLeave(code ast.Node, isInnermost bool) (leaves bool) {
	ast.Inspect(code, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit:
			return false
		case *ast.ReturnStmt:
			leaves = leaves || !m.errorEndsProgram(m.frame) || len(node.Results) > 0 && isNilName(node.Results[len(node.Results)-1])
		case *ast.BranchStmt:
			leaves = leaves || node.Label != nil || node.Tok == token.BREAK && isInnermost
		case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
			if isInnermost {
				leaves = leaves || m.mayLeave(node, false)
				return false
			}
		}
		return !leaves
	})
	return leaves
}

// rangeTypes returns the types of the two variables of a range clause.
func (m *Machine) rangeTypes(x Value) interfaceTypes {
	t := m.TypeOf(x).Base()
	if params, _ := m.Signature(t); len(params) == 1 {
		yielded, _ := m.Signature(params[0])
		return yielded
	}
	return interfaceTypes{t.under().key, t.Elem()}
}

// each visits the known elements of what a range clause ranges over, until
// visit returns false. It returns why there may be others.
func (m *Machine) each(x Value, visit func(Element) bool) *Cause {
	switch x := x.(type) {
	case Map:
		m.work(len(x.entries) - x.size)
		for _, e := range slices.Clip(x.entries) {
			element := m.elementOf(e)
			if (x.escaped || e.replaced != nil) && x.typ.Elem().is(basicKind) {
				element.Value = unknown(x.open) // It may be a setting, which a decoder or a write to an unknown key replaces.
			}
			if !e.deleted && !visit(element) {
				break
			}
		}
		return x.open
	case *Func:
		return m.eachYielded(x, visit)
	case Scalar:
		if text, ok := AsString(x); ok {
			for i, r := range text {
				if !visit(Element{Key: Int(i), Value: m.fromHost(r)}) {
					break
				}
			}
			return nil
		}
		n, _ := asInt(x)
		for i := 0; i < n && visit(Element{Key: m.convert(Int(i), m.TypeOf(x)), Value: Nil{}}); {
			i++
		}
		return nil
	}
	s := m.asSlice(m.clone(x))
	open := s.open
	for i := range s.cells {
		c := &s.cells[i]
		index := Int(i)
		if open = cmp.Or(open, c.escaped()); s.unknownLen != nil {
			index = unknown(s.unknownLen)
		}
		v := m.peek(c)
		if _, isScalar := v.(Scalar); isScalar {
			v = m.load(c) // If it has escaped, it may have been rewritten.
		}
		if !visit(Element{index, v, c.origin, c.condition()}) {
			break
		}
	}
	return open
}

// eachYielded ranges over a function.
func (m *Machine) eachYielded(iterator *Func, visit func(Element) bool) *Cause {
	fr, outer, jumps := m.frame, m.cond, len(m.frame.jumps)
	fr.isKept = true // A panic can leave the yield function with the iterator.
	var open *Cause
	done := false
	yield := &Func{native: func(m *Machine, args []Value) Value {
		if done {
			return falseValue
		}
		e := Element{Key: Nil{}, Value: Nil{}}
		if len(args) > 0 {
			e.Key, e.Value = args[0], args[len(args)-1]
		}
		if m.cond != outer {
			e.Condition = m.cond.cause
		}
		inner, node, undecided := m.frame, m.node, m.cond
		m.frame = fr
		done = !visit(e)
		m.frame, m.node, m.cond = inner, node, undecided
		if len(fr.jumps) > jumps {
			return unknown(fr.jumps[jumps].cause)
		}
		return Bool(!done)
	}}
	yield.onEscape = func(cause *Cause) { open = cause }
	m.Call(iterator, yield)
	m.restoreCondition(outer, jumps)
	done = true
	return open
}
