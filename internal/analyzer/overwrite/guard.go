package overwrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
)

// A guard is a lookup in a function that also writes that key to that map.
type guard struct {
	write *ast.AssignStmt
	// drops says that the write happens only if the key is absent, and that this is not just a cache.
	drops bool
	// isSilent says that nothing reports a key that is there.
	isSilent bool
	// mayComplain says that the function has a way to report a fault.
	mayComplain bool
}

// A guardIndex finds guards in the syntax of functions, and remembers them.
type guardIndex struct {
	guards    map[*ast.IndexExpr]*guard
	functions map[*ast.BlockStmt]*function
}

func newGuardIndex() guardIndex {
	return guardIndex{map[*ast.IndexExpr]*guard{}, map[*ast.BlockStmt]*function{}}
}

// at returns the guard that a lookup in the machine's current function is, or nil.
func (x guardIndex) at(m *eval.Machine, lookup *ast.IndexExpr) *guard {
	g, seen := x.guards[lookup]
	body, results := m.Function()
	if seen || body == nil {
		return g
	}
	f := x.function(body)
	if write := f.writes[types.ExprString(lookup)]; write != nil && !eval.Contains(write, lookup) {
		returnsFault := slices.ContainsFunc(results, func(t *eval.Type) bool { return t.Is("", "error") || t.Is("", "bool") })
		test := f.tests[lookup]
		isRefusal := test.complains() && returnsFault
		drops := test.prevents(write) && !f.updated[types.ExprString(lookup)] && (isRefusal || f.variesBesideKey(m, write.Rhs[0], types.ExprString(lookup.Index)))
		g = &guard{write, drops, !test.complains(), f.callsInBranch || returnsFault}
	}
	x.guards[lookup] = g
	return g
}

func (x guardIndex) function(body *ast.BlockStmt) *function {
	if x.functions[body] == nil {
		x.functions[body] = scanFunction(body)
	}
	return x.functions[body]
}

// chooses reports whether a write in the machine's current function keeps the better of two
// entries: the function ranks the one that is there, as by a version or a priority.
func (x guardIndex) chooses(m *eval.Machine, write ast.Node) bool {
	assign, isAssign := write.(*ast.AssignStmt)
	body, _ := m.Function()
	return isAssign && body != nil && x.function(body).ranked[types.ExprString(assign.Lhs[0])]
}

// A function has what the syntax of a function says about its guards.
type function struct {
	// writes has the assignments to an index expression, by its text.
	writes map[string]*ast.AssignStmt
	// updated has the texts of the index expressions whose fields it assigns, or whose methods it calls for an effect.
	updated map[string]bool
	// ranked has the texts of the index expressions whose values it compares by order.
	ranked map[string]bool
	// tests has the lookups that are the condition of an if statement.
	tests map[ast.Expr]branches
	// declared has the variables that it assigns to, each with its value if it is declared with := and never assigned again.
	declared map[string]ast.Expr
	// callsInBranch says that a call, which may be of panic or of a logger, depends on some condition.
	callsInBranch bool
}

// branches are what an if statement runs when a lookup finds its key, and when not. Either may be nil.
type branches struct{ hit, miss ast.Stmt }

// prevents reports whether finding the key keeps a write from happening.
func (b branches) prevents(write ast.Node) bool {
	return b.miss != nil && eval.Contains(b.miss, write) || b.hit != nil && eval.HasJump(b.hit) && b.hit.End() <= write.Pos()
}

// complains reports whether finding the key leads to a call, such as one that makes an error or logs.
func (b branches) complains() bool { return b.hit != nil && eval.HasCall(b.hit) }

func scanFunction(body *ast.BlockStmt) *function {
	f := &function{
		writes: map[string]*ast.AssignStmt{}, updated: map[string]bool{}, tests: map[ast.Expr]branches{}, declared: map[string]ast.Expr{},
		ranked: map[string]bool{},
	}
	lookups := map[string]ast.Expr{} // by the name of the ok in "_, ok := m[k]"
	noteLookup := func(stmt ast.Stmt) {
		if assign, ok := stmt.(*ast.AssignStmt); ok && eval.LastName(assign.Lhs[0]) == "_" {
			lookups[eval.LastName(assign.Lhs[len(assign.Lhs)-1])] = assign.Rhs[0]
		}
	}
	ast.PreorderStack(body, nil, func(node ast.Node, stack []ast.Node) bool {
		switch n := node.(type) {
		case *ast.AssignStmt:
			if _, isIndex := n.Lhs[0].(*ast.IndexExpr); isIndex && n.Tok == token.ASSIGN {
				f.writes[types.ExprString(n.Lhs[0])] = n
			}
			for _, operand := range n.Lhs {
				if name, isName := operand.(*ast.Ident); isName {
					f.noteAssignment(name.Name, n)
				}
			}
			f.noteUpdate(n.Lhs[0])
			noteLookup(n)
		case *ast.IncDecStmt:
			f.noteUpdate(n.X)
		case *ast.ExprStmt:
			if call, isCall := n.X.(*ast.CallExpr); isCall {
				f.noteUpdate(call.Fun)
			}
		case *ast.IfStmt:
			noteLookup(n.Init)
			f.noteTest(n, lookups)
		case *ast.BinaryExpr:
			f.noteRanking(n)
		case *ast.CallExpr:
			f.callsInBranch = f.callsInBranch || slices.ContainsFunc(stack, isBranch)
		}
		return true
	})
	return f
}

func (f *function) noteAssignment(name string, assign *ast.AssignStmt) {
	if _, again := f.declared[name]; !again && assign.Tok == token.DEFINE && len(assign.Rhs) == 1 {
		f.declared[name] = assign.Rhs[0]
	} else {
		f.declared[name] = nil
	}
}

// noteRanking notes the entries that an ordering such as "v > old.version" compares with something that is no literal.
func (f *function) noteRanking(e *ast.BinaryExpr) {
	_, isLiteral := e.Y.(*ast.BasicLit)
	if isLiteral || !slices.Contains([]token.Token{token.LSS, token.LEQ, token.GTR, token.GEQ}, e.Op) {
		return
	}
	for node := range ast.Preorder(e) {
		if name, isName := node.(*ast.Ident); isName {
			node = f.declared[name.Name]
		}
		if entry, isIndex := node.(*ast.IndexExpr); isIndex {
			f.ranked[types.ExprString(entry)] = true
		}
	}
}

// noteUpdate notes the entry in m[k].name or m[k].name[i]. A function that makes an
// absent entry and adds to a present one groups by key, and drops nothing.
func (f *function) noteUpdate(expr ast.Expr) {
	if index, isIndex := expr.(*ast.IndexExpr); isIndex {
		expr = index.X
	}
	if selector, ok := expr.(*ast.SelectorExpr); ok {
		if entry, isIndex := selector.X.(*ast.IndexExpr); isIndex {
			f.updated[types.ExprString(entry)] = true
		}
	}
}

// variesBesideKey reports whether a value depends on a local variable other than a key, and what is made from
// that alone. If not, as in a cache, a second write of the key would only store the same again.
func (f *function) variesBesideKey(m *eval.Machine, value ast.Expr, key string) (varies bool) {
	ast.Inspect(value, func(node ast.Node) bool {
		if expr, ok := node.(ast.Expr); ok && types.ExprString(expr) == key {
			return false
		}
		switch n := node.(type) {
		case *ast.IndexExpr:
			return types.ExprString(n.Index) != key
		case *ast.Ident:
			source, isDeclared := f.declared[n.Name]
			if source != nil && source.End() <= n.Pos() {
				varies = varies || f.variesBesideKey(m, source, key)
			} else {
				varies = varies || isDeclared || m.HasLocal(n.Name)
			}
		}
		return !varies
	})
	return varies
}

func isBranch(node ast.Node) bool {
	switch node.(type) {
	case *ast.IfStmt, *ast.CaseClause:
		return true
	}
	return false
}

// noteTest notes the branches of "if ok", "if !ok", "if m[k] != nil" and "if m[k] == nil".
func (f *function) noteTest(s *ast.IfStmt, lookups map[string]ast.Expr) {
	found, absent := branches{s.Body, s.Else}, branches{s.Else, s.Body}
	switch cond := s.Cond.(type) {
	case *ast.Ident:
		f.tests[lookups[cond.Name]] = found
	case *ast.UnaryExpr:
		f.tests[lookups[eval.LastName(cond.X)]] = absent
	case *ast.BinaryExpr:
		if eval.LastName(cond.Y) == "nil" && cond.Op == token.NEQ {
			f.tests[cond.X] = found
		} else if eval.LastName(cond.Y) == "nil" {
			f.tests[cond.X] = absent
		}
	}
}
