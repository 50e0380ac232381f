package eval

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"
)

// A lookahead reads code without running it, to tell whether it is sure to end the
// program before the goal. The program is assumed to start, so it takes no such path.
//
// It knows only which variables are not nil, which is enough to follow an error to its handler.
type lookahead struct {
	m     *Machine
	scope scope
	// frame is the call whose code is read, or nil in a function that has not been called yet.
	frame *frame
	// failedCall is a call that is taken to have returned an error.
	failedCall ast.Node

	nonNil map[string]bool
	// rebound has the names that were declared or assigned on the way, for which scope is out of date.
	rebound map[string]bool
	// hasWritten says that a statement on the way may have written a variable without naming it.
	hasWritten bool
	// mayRecover says that a panic need not end the program.
	mayRecover bool
	// depth counts the calls that were followed.
	depth int
}

// An outcome is what some code is sure to do.
type outcome int

const (
	undetermined outcome = iota
	// goesOn is code that reaches its own end, if it does not end the program.
	goesOn
	// ends is code that always ends the program.
	ends
	// mayLeave is code that may jump, return to a caller that goes on, or reach the goal.
	mayLeave
)

// maxLookahead is how deep a lookahead follows calls.
const maxLookahead = 4

func (m *Machine) lookahead(fr *frame, sc scope) *lookahead {
	return &lookahead{
		m: m, scope: sc, frame: fr, nonNil: map[string]bool{}, rebound: map[string]bool{},
		mayRecover: m.recovering > 0 || m.callingEscaped, // Outside code may recover too.
	}
}

// endsProgram reports whether a branch of the current function is sure to end the program, given what holds in it.
func (m *Machine) endsProgram(branch []ast.Stmt, facts []nilFact) bool {
	la := m.lookahead(m.frame, m.frame.scope)
	for _, fact := range facts {
		la.nonNil[fact.name.Name] = !fact.isNil
	}
	return la.block(branch) == ends
}

// errorEndsProgram reports whether the program is sure to end if a function returns an error.
func (m *Machine) errorEndsProgram(fr *frame) bool {
	switch {
	case len(fr.types) == 0 || fr.types[len(fr.types)-1] != errorType:
		return false
	case len(fr.named) > 0 && len(fr.deferred) > 0:
		return false // A deferred call may clear the error.
	case fr.afterError == undetermined:
		m.descend()
		fr.afterError = m.followError(fr.caller, fr.site)
		m.ascend()
	}
	return fr.afterError == ends
}

// followError returns what a function is sure to do if the call that it is making returns an error.
func (m *Machine) followError(fr *frame, call ast.Node) outcome {
	la := m.lookahead(fr, fr.scope)
	switch la.failedCall = call; {
	case fr.errorIsFatal, fr.declaration != nil && la.aborts(fr.declaration):
		return ends
	case call == nil || len(fr.statements) == 0 || !Contains(fr.statements[0], call):
		return mayLeave
	}
	return la.block(fr.statements)
}

func (la *lookahead) block(list []ast.Stmt) outcome {
	// What a block learns of its own variables does not hold after it.
	before := maps.Clone(la.nonNil)
	defer maps.DeleteFunc(la.nonNil, func(name string, _ bool) bool { return !before[name] })
	for _, stmt := range list {
		if o := la.stmt(stmt); o != goesOn {
			return o
		}
	}
	return goesOn
}

func (la *lookahead) stmt(stmt ast.Stmt) outcome {
	la.m.tick()
	switch s := stmt.(type) {
	case nil:
		return goesOn
	case *ast.BlockStmt:
		return la.block(s.List)
	case *ast.IfStmt:
		return la.ifStmt(s)
	case *ast.SwitchStmt:
		if first := firstCaseAsIf(s); first != nil && la.ifStmt(first) == ends {
			return ends
		}
	case *ast.ExprStmt, *ast.AssignStmt, *ast.ReturnStmt:
		if la.aborts(s) {
			return ends
		}
	case *ast.DeferStmt:
		la.mayRecover = true
	}
	if ret, ok := stmt.(*ast.ReturnStmt); ok && !la.mayReachGoal(ret) && la.returnEndsProgram(ret) {
		return ends
	} else if ok || HasJump(stmt) || la.mayReachGoal(stmt) {
		return mayLeave
	}
	la.noteAssignments(stmt)
	return goesOn
}

func (la *lookahead) ifStmt(s *ast.IfStmt) outcome {
	if o := la.stmt(s.Init); o != goesOn {
		return o
	} else if la.mayReachGoal(s.Cond) {
		return mayLeave
	}
	switch {
	case la.isSure(s.Cond, true):
		return la.stmt(s.Body)
	case la.isSure(s.Cond, false):
		return la.stmt(s.Else)
	}
	then := la.stmt(s.Body)
	if then == mayLeave {
		return mayLeave
	}
	if otherwise := la.block([]ast.Stmt{s.Else}); otherwise != ends {
		return otherwise
	}
	return then
}

// isSure reports whether a condition is sure to have a value.
func (la *lookahead) isSure(cond ast.Expr, value bool) bool {
	switch e := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		return e.Op == token.NOT && la.isSure(e.X, !value)
	case *ast.BinaryExpr:
		if operand := comparedWithNil(e); operand != nil {
			return la.isNonNil(operand) && value == (e.Op == token.NEQ)
		} else if e.Op == token.LOR && value || e.Op == token.LAND && !value {
			return la.isSure(e.X, value) || la.isSure(e.Y, value)
		}
	}
	return false
}

// isNonNil reports whether an expression, or the last of its results, is sure not to be nil.
func (la *lookahead) isNonNil(expr ast.Expr) bool {
	switch e := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return la.nonNil[e.Name]
	case *ast.UnaryExpr:
		return e.Op == token.AND
	case *ast.CallExpr:
		if e == la.failedCall {
			return true
		}
		name := la.resolve(e.Fun).name
		return makesError[name] || wrapsError[name] && len(e.Args) > 0 && la.isNonNil(e.Args[0])
	}
	return false
}

// noteAssignments forgets what a statement makes untrue, and learns of an error that it assigns.
func (la *lookahead) noteAssignments(stmt ast.Stmt) {
	assign, isAssign := stmt.(*ast.AssignStmt)
	assignsNonNil := isAssign && la.isNonNil(assign.Rhs[len(assign.Rhs)-1])
	la.hasWritten = la.hasWritten || HasCall(stmt) || isAssign && assign.Tok == token.ASSIGN
	for name := range assignedNames(stmt) {
		delete(la.nonNil, name.Name)
		la.rebound[name.Name] = true
	}
	if len(la.nonNil) > 0 && !assignsNonNil && la.frame != nil && la.frame.body != nil && HasCall(stmt) {
		for name := range la.m.sharedIn(la.frame.body) {
			delete(la.nonNil, name)
		}
	}
	if assignsNonNil {
		if name, ok := assign.Lhs[len(assign.Lhs)-1].(*ast.Ident); ok {
			la.nonNil[name.Name] = true
		}
	}
}

func (la *lookahead) returnEndsProgram(ret *ast.ReturnStmt) bool {
	if la.frame == nil {
		return false
	}
	fails := len(ret.Results) > 0 && la.isNonNil(ret.Results[len(ret.Results)-1])
	if len(ret.Results) == 0 && len(la.frame.named) > 0 {
		fails = la.nonNil[la.scope.nameOf(la.frame.named[len(la.frame.named)-1])]
	}
	return la.m.abandonsGoal(la.frame) || fails && la.m.errorEndsProgram(la.frame)
}

// aborts reports whether a simple statement or a declaration is sure to make a call that never returns.
func (la *lookahead) aborts(code ast.Node) (found bool) {
	whole, _ := code.(*ast.ExprStmt)
	ast.Inspect(code, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncLit:
			return false
		case *ast.BinaryExpr:
			return n.Op != token.LAND && n.Op != token.LOR
		case *ast.CallExpr:
			// A call that yields a value is expected to return, unless it is given an error.
			if whole != nil && whole.X == n || slices.ContainsFunc(n.Args, la.isNonNil) {
				found = found || la.neverReturns(n)
			}
		}
		return !found
	})
	return found
}

// neverReturns reports whether a call is sure to end the program.
func (la *lookahead) neverReturns(call *ast.CallExpr) bool {
	callee := la.resolve(call.Fun)
	switch {
	case slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return la.mayReachGoal(arg) }):
		return false
	case exits[callee.name]:
		return true
	case panics[callee.name]:
		return !la.mayRecover
	case callee.fn == nil || callee.fn.native != nil || la.depth == maxLookahead:
		return false
	}
	signature, body := la.m.signature(callee.fn)
	isPlainCall := !slices.ContainsFunc(call.Args, la.isNonNil)
	if body == nil || isPlainCall && la.m.mayReturn[body] {
		return false
	}
	inner := la.m.lookahead(nil, callee.fn.scope)
	inner.depth, inner.mayRecover, inner.hasWritten = la.depth+1, la.mayRecover, la.hasWritten
	params := fieldNames(signature.Params)
	for i, name := range params {
		inner.rebound[name] = true
		// In f(g()), the results of g are the arguments.
		if len(call.Args) == len(params) || len(call.Args) == 1 && i == len(params)-1 {
			inner.nonNil[name] = !isVariadic(signature) && la.isNonNil(call.Args[min(i, len(call.Args)-1)])
		}
	}
	if callee.fn.Decl != nil {
		for _, name := range fieldNames(la.m.funcDecl(callee.fn.Decl).Recv) {
			inner.scope.bind(name, Cell{value: callee.receiver})
		}
	}
	if inner.block(body.List) == ends {
		return true
	}
	if isPlainCall && la.depth == 0 && !la.mayRecover && !la.hasWritten {
		la.m.mayReturn[body] = true
	}
	return false
}

func (la *lookahead) mayReachGoal(code ast.Node) bool { return la.m.mayReachGoal(la.scope, code) }
