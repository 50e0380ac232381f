package access

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
)

// A reach tells when a piece of a function runs. A greater one is less sure.
type reach uint8

const (
	// always is code that runs unless the operation fails or ends early.
	always reach = iota
	// sometimes is code that runs for some data. Where types share it, that may be for some types only.
	sometimes
	// switched is code behind a condition that no data decides, such as a feature flag. The schema may depend on it too.
	switched
)

// A walker reads one function's body, and notes what it does with handles.
type walker struct {
	*search
	*summary
	body   *eval.Body
	locals *local
	way
	// data is kept here so that isData, which is called for most statements, allocates nothing.
	data dataSearch
}

// A way is the conditions under which a piece of a function runs.
type way struct {
	reach reach
	// guards are the keys that the conditions test. Code often tests a key to find out whether its type has it.
	guards []*use
}

// A local is a name that the function declares, and the list of those before it.
type local struct {
	name string
	facts
	isReceiver, isType bool
	next               *local
}

// facts are what is known of a variable or an expression without running the function.
type facts struct {
	handle handle
	// typ and constant are asked only when something depends on them. Either may be nil.
	typ      func() *eval.Type
	constant func() constant
	// isData says that it may come from the configuration, the state or an API.
	isData bool
	// reread, unless nil, reads a function literal again, for the arguments of one call.
	reread func(args []facts)
}

// A constant is a string or a function that is known, and where it is written.
type constant struct {
	value eval.Value
	node  ast.Node
	// keys and items are those of a map or a slice that is written out, and choices the values of a variable that ranges over them.
	keys, items, choices []constant
}

func (w *walker) declare(name *ast.Ident, f facts) {
	w.locals = &local{name: name.Name, facts: f, next: w.locals}
}

func (l *local) find(name string) *local {
	for ; l != nil && l.name != name; l = l.next {
	}
	return l
}

// within visits some nodes in a block of their own, which runs no more surely than r.
func (w *walker) within(r reach, nodes ...ast.Node) {
	locals, outer := w.locals, w.way
	w.reach = max(outer.reach, r)
	for _, node := range nodes {
		w.visit(node)
	}
	w.locals, w.way = locals, outer
}

func (w *walker) visit(root ast.Node) {
	if root != nil {
		ast.Walk(w, root)
	}
}

// Visit implements ast.Visitor.
func (w *walker) Visit(node ast.Node) ast.Visitor {
	if node != nil && w.enter(node) {
		return w
	}
	return nil
}

// enter handles a node, and reports whether its children are yet to be visited.
func (w *walker) enter(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.Ident, *ast.BasicLit:
	case *ast.BlockStmt:
		w.statements(n.List)
	case *ast.IfStmt:
		w.ifStatement(n)
	case *ast.SwitchStmt:
		w.switchStatement(n.Init, n.Tag, n.Body)
	case *ast.TypeSwitchStmt:
		w.within(sometimes, n.Init, n.Assign, n.Body)
	case *ast.CaseClause:
		w.statements(n.Body)
	case *ast.CommClause:
		w.within(sometimes, n.Comm, &ast.BlockStmt{List: n.Body})
	case *ast.ForStmt:
		w.within(sometimes, n.Init, n.Cond, n.Post, n.Body)
	case *ast.RangeStmt:
		w.rangeStatement(n)
	case *ast.AssignStmt:
		w.assignment(n)
	case *ast.ValueSpec:
		w.valueSpec(n)
	case *ast.TypeSpec:
		w.declare(n.Name, facts{typ: w.lazyType(n.Type)})
		w.locals.isType = true
	case *ast.FuncLit:
		w.closure(n, nil)
	case *ast.CompositeLit:
		w.literal(n)
	case *ast.BinaryExpr:
		if n.Op != token.LAND && n.Op != token.LOR {
			return true
		}
		w.visit(n.X)
		w.within(w.reachBehind(n.X), n.Y)
	case *ast.UnaryExpr:
		if name, ok := n.X.(*ast.Ident); ok && n.Op == token.AND && w.locals.find(name.Name) != nil {
			w.locals.find(name.Name).isData = true // Whoever gets the address may fill it.
		}
		return true
	case *ast.CallExpr:
		w.call(n)
		return true
	default:
		return true
	}
	return false
}

func (w *walker) statements(list []ast.Stmt) {
	locals := w.locals
	for _, s := range list {
		w.visit(s)
	}
	w.locals = locals
}

func (w *walker) ifStatement(s *ast.IfStmt) {
	locals, guards, earlier := w.locals, w.guards, len(w.uses)
	w.visit(s.Init)
	w.visit(s.Cond)
	w.guards = guards
	for _, tested := range w.uses[earlier:] {
		if tested.onlyReads() {
			w.guards = append(slices.Clip(w.guards), tested)
		}
	}
	r := w.reachBehind(s.Cond)
	w.within(r, s.Body)
	if len(w.guards) == len(guards) || !isNegative(s.Cond) || !eval.HasJump(s.Body) {
		w.guards = guards
	}
	w.within(r, s.Else)
	if r == switched && !isNilTest(s.Cond) && eval.HasJump(s) {
		w.reach = switched
	}
	w.locals = locals
}

func (w *walker) switchStatement(init ast.Stmt, tag ast.Expr, body *ast.BlockStmt) {
	locals, r := w.locals, sometimes
	w.visit(init)
	if w.visit(tag); tag != nil {
		r = w.reachBehind(tag)
	}
	for _, clause := range body.List {
		for _, expr := range clause.(*ast.CaseClause).List {
			if w.within(r, expr); tag == nil {
				r = max(r, w.reachBehind(expr))
			}
		}
		w.within(r, clause)
	}
	if r == switched && eval.HasJump(body) {
		w.reach = switched
	}
	w.locals = locals
}

func (w *walker) rangeStatement(s *ast.RangeStmt) {
	locals := w.locals
	w.visit(s.X)
	isData := w.isData(s.X)
	for _, operand := range []ast.Expr{s.Key, s.Value} {
		if name, ok := operand.(*ast.Ident); ok {
			choices := func() constant { return constant{choices: w.choicesOf(locals, s, name)} }
			w.declare(name, w.unlessReassigned(name, facts{isData: isData, constant: choices}))
		}
	}
	w.within(sometimes, s.Body)
	w.locals = locals
}

// reachBehind returns the reach of the code that a condition guards.
func (w *walker) reachBehind(cond ast.Expr) reach {
	switch e := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		return w.reachBehind(e.X)
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			return max(w.reachBehind(e.X), w.reachBehind(e.Y))
		}
	}
	if w.isData(cond) && !w.isConstant(cond) {
		return sometimes
	}
	return switched
}

// isConstant reports whether a condition is a known string, such as a mode that the caller chose, or compares two.
func (w *walker) isConstant(cond ast.Expr) bool {
	if e, ok := ast.Unparen(cond).(*ast.BinaryExpr); ok {
		return w.isConstant(e.Y) && w.isConstant(e.X)
	}
	_, isKnown := eval.AsString(w.constantOf(w.locals, cond).value)
	return isKnown
}

// isNegative reports whether a condition has the form !x or x == y, as one does that finds something absent.
func isNegative(cond ast.Expr) bool {
	switch e := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		return e.Op == token.NOT
	case *ast.BinaryExpr:
		return e.Op == token.EQL
	}
	return false
}

func isNilTest(cond ast.Expr) bool {
	e, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	return ok && eval.LastName(e.Y) == "nil"
}

// isData reports whether an expression uses a variable that may hold data.
func (w *walker) isData(expr ast.Expr) bool {
	w.data = dataSearch{locals: w.locals}
	ast.Walk(&w.data, expr)
	return w.data.found
}

// A dataSearch is the visitor of isData.
type dataSearch struct {
	locals *local
	found  bool
}

// Visit implements ast.Visitor.
func (s *dataSearch) Visit(node ast.Node) ast.Visitor {
	if s.found {
		return nil
	}
	switch n := node.(type) {
	case *ast.SelectorExpr:
		ast.Walk(s, n.X)
	case *ast.Ident:
		l := s.locals.find(n.Name)
		s.found = l != nil && l.isData
	case *ast.CompositeLit, *ast.FuncLit:
		s.found = true // What is built here is yet to be filled.
	default:
		return s
	}
	return nil
}

func (w *walker) assignment(s *ast.AssignStmt) {
	earlier := len(w.uses)
	for _, rhs := range s.Rhs {
		w.visit(rhs)
	}
	if toleratesAbsence(s) && len(w.uses) > earlier {
		w.uses[earlier].isTolerant = true
	}
	values := make([]facts, 0, 2) // So many need no allocation.
	for i := range s.Lhs {
		rhs := s.Rhs[min(i, len(s.Rhs)-1)]
		switch {
		case i >= len(s.Rhs):
			values = append(values, facts{isData: w.isData(rhs)})
		case s.Tok != token.DEFINE:
			values = append(values, facts{isData: w.isData(rhs), handle: w.handleOf(rhs)})
		default:
			values = append(values, w.factsOf(rhs))
		}
	}
	for i, lhs := range s.Lhs {
		switch lhs := lhs.(type) {
		case *ast.Ident:
			if s.Tok == token.DEFINE {
				w.declare(lhs, w.unlessReassigned(lhs, values[i]))
			} else if l := w.locals.find(lhs.Name); l != nil {
				l.handle, l.reread, l.isData = handle{}, nil, l.isData || values[i].isData || w.reach == sometimes
			}
		case *ast.SelectorExpr:
			if w.handleOf(lhs).class == replacements && i < len(s.Rhs) {
				w.noteReplacements(s.Rhs[i])
			}
			if values[i].handle.class == data {
				w.hold(w.typeOf(w.locals, lhs.X), lhs.Sel.Name)
			}
		default:
			w.visit(lhs)
		}
	}
}

// toleratesAbsence reports whether a statement has the form v, _ := x.(T) or _, ok := x.(T).
func toleratesAbsence(s *ast.AssignStmt) bool {
	_, asserts := s.Rhs[0].(*ast.TypeAssertExpr)
	return asserts && len(s.Lhs) == 2 && slices.ContainsFunc(s.Lhs, func(lhs ast.Expr) bool { return eval.LastName(lhs) == "_" })
}

func (w *walker) valueSpec(s *ast.ValueSpec) {
	for _, value := range s.Values {
		w.visit(value)
	}
	for i, name := range s.Names {
		// A variable without a value is filled later, and a flag is not told from data.
		f := facts{isData: len(s.Values) == 0 && !isFlagType(s.Type) || slices.ContainsFunc(s.Values, w.isData)}
		if len(s.Values) == len(s.Names) {
			f = w.unlessReassigned(name, w.factsOf(s.Values[i]))
		}
		if s.Type != nil {
			f.typ = w.lazyType(s.Type)
		}
		w.declare(name, f)
	}
}

// isFlagType reports whether a parameter or a variable of some type may choose between ways to work.
func isFlagType(t ast.Expr) bool {
	name, ok := t.(*ast.Ident)
	return ok && (name.Name == "bool" || name.Name == "string")
}

// closure reads a function literal. Where it stands, nothing is known of its arguments.
func (w *walker) closure(lit *ast.FuncLit, args []facts) {
	locals := w.locals
	w.declareParameters(lit.Type, args)
	w.within(sometimes, lit.Body)
	w.locals = locals
}

// declareParameters declares a function's parameters and results, with what is known of the arguments.
func (w *walker) declareParameters(signature *ast.FuncType, args []facts) {
	i := 0
	for _, list := range []*ast.FieldList{signature.Params, cmp.Or(signature.Results, &ast.FieldList{})} {
		for _, field := range list.List {
			_, isVariadic := field.Type.(*ast.Ellipsis)
			for j, name := range field.Names {
				f := facts{typ: w.lazyType(field.Type), isData: !isFlagType(field.Type)}
				if list == signature.Params && i+j < len(args) && !isVariadic {
					f.handle, f.constant = args[i+j].handle, fromCaller(w, args[i+j].constant)
					f.typ = w.structAmong(f.typ, fromCaller(w, args[i+j].typ))
				}
				w.declare(name, w.unlessReassigned(name, f))
			}
			i += max(len(field.Names), 1)
		}
	}
}

// literal reads a composite literal, and follows a handle that it puts into a field.
func (w *walker) literal(lit *ast.CompositeLit) {
	elements, _ := w.prog.Elements(lit) // What does not parse uses nothing.
	for _, element := range elements {
		if pair, ok := element.(*ast.KeyValueExpr); ok && lit.Type != nil && w.handleOf(pair.Value).class == data {
			w.hold(w.resolveType(w.locals, lit.Type), eval.LastName(pair.Key))
		}
		w.visit(element)
	}
}
