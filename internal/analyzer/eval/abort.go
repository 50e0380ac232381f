package eval

import (
	"go/ast"
	"go/types"
	"slices"
)

// An Abort is a panic or an exit, and the way to it.
type Abort struct {
	Node    ast.Node
	Message string
	Trail   *Step
}

// abort notes that the program would stop here, and returns the value to go on with.
// Under an unknown condition, the path that stops is taken not to be the one that runs.
func (m *Machine) abort(message string) Value {
	if m.cond.cause != nil {
		if m.recovering > 0 {
			m.unfollowed(m.cond.cause)
		}
		return unknown(m.cond.cause)
	}
	abort := Abort{m.Here(), message, m.trail}
	// Once outside code has the way to the goal, main may exit: that code has run by then.
	if !m.inMain || len(m.callbacks) == 0 {
		m.spend(stepSize + len(message))
		m.Aborts = append(m.Aborts, abort)
	}
	return unknown(&Cause{Why: Aborted, Node: abort.Node, Subject: message})
}

// exit is abort for an exit, from which the program cannot recover.
func (m *Machine) exit(message string) Value {
	recovering := m.recovering
	m.recovering = 0
	defer func() { m.recovering = recovering }()
	return m.abort(message)
}

// endsProgram reports whether a block is sure to panic or exit without serving.
// A provider that starts at all does not take such a branch.
func (m *Machine) endsProgram(list []ast.Stmt) bool {
	if len(list) == 0 {
		return false
	}
	last, _ := list[len(list)-1].(*ast.ExprStmt)
	if last == nil || !m.neverReturns(last.X) {
		return false
	}
	return !slices.ContainsFunc(list, func(stmt ast.Stmt) bool {
		return HasJump(stmt) || m.frame.leadsToGoal && m.cfg.Goal.Touches(m.prog.Span(stmt))
	})
}

// neverReturns reports whether expr calls panic, os.Exit, or a logger's Fatal or Panic.
func (m *Machine) neverReturns(expr ast.Expr) bool {
	call, ok := expr.(*ast.CallExpr)
	if !ok {
		return false
	}
	switch LastName(call.Fun) {
	case "Fatal", "Fatalf", "Fatalln":
		return true
	case "panic", "Panic", "Panicf", "Panicln":
		return m.recovering == 0
	}
	return types.ExprString(call.Fun) == "os.Exit"
}

// errorIsFatal reports whether an error that fr returns is sure to end the
// program: each caller checks it at once, and returns an error or exits.
func (m *Machine) errorIsFatal(fr *frame) bool {
	for ; fr.returnsError(); fr = fr.caller {
		if fr.caller.errorIsFatal || fr.caller.body == nil {
			return fr.caller.errorIsFatal
		}
		if ret, ok := fr.caller.statements[0].(*ast.ReturnStmt); ok && len(ret.Results) > 0 && ret.Results[len(ret.Results)-1] == fr.site {
			continue
		}
		switch last := errorHandler(fr.caller.statements, fr.site).(type) {
		case *ast.ExprStmt:
			return m.neverReturns(last.X)
		case *ast.ReturnStmt:
			if !mayFail(last) {
				return false
			}
		default:
			return false
		}
	}
	return false
}

func (fr *frame) returnsError() bool {
	return len(fr.types) > 0 && fr.types[len(fr.types)-1] == errorType
}

func mayFail(ret *ast.ReturnStmt) bool {
	return len(ret.Results) > 0 && LastName(ret.Results[len(ret.Results)-1]) != "nil"
}

// errorHandler returns the last statement of the "if err != nil" that follows a
// call in the first of some statements, if no other way leads out of it.
func errorHandler(statements []ast.Stmt, call ast.Node) ast.Stmt {
	stmt := statements[0]
	check, ok := stmt.(*ast.IfStmt)
	if ok {
		stmt = check.Init
	} else if len(statements) > 1 {
		check, _ = statements[1].(*ast.IfStmt)
	}
	assign, ok := stmt.(*ast.AssignStmt)
	if !ok || check == nil || assign.Rhs[0] != call || len(check.Body.List) == 0 ||
		types.ExprString(check.Cond) != types.ExprString(assign.Lhs[len(assign.Lhs)-1])+" != nil" {
		return nil
	}
	last := len(check.Body.List) - 1
	if slices.ContainsFunc(check.Body.List[:last], HasJump) {
		return nil
	}
	return check.Body.List[last]
}
