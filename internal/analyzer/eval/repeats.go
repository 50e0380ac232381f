package eval

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// This file tells what it means when a map already has the key that is being
// put into it: an update, an overwrite, or an entry that a guard refuses.

// isUpdate reports whether a write at node puts back what was read from the entry that origin wrote.
func (m *Machine) isUpdate(origin *Step, node ast.Node) bool {
	for s, n := m.trail, 0; s != nil && n < maxHistory; s, n = s.Prev, n+1 {
		if s.Kind != Read || s.Source != origin {
			continue
		}
		assign, ok := node.(*ast.AssignStmt)
		if !ok || s.lookup == nil || !contains(m.frame.body, s.lookup) || contains(assign, s.lookup) {
			return true
		}
		// The function looked the key up. That may have been only to see if it is there.
		for b := m.frame.vars; b != s.vars && b != nil; b = b.next {
			if len(m.prog.Span(assign).Find(b.name)) > 0 {
				return true
			}
		}
		s.aside = true
	}
	return false
}

func contains(outer, inner ast.Node) bool {
	block, isBlock := outer.(*ast.BlockStmt)
	return (!isBlock || block != nil) && outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}

// A guard is a lookup in a function that also writes that key to that map.
type guard struct {
	write *ast.AssignStmt
	// tests says that the write happens only if the key is absent, and complains that the function can report a fault.
	tests, complains bool
}

// guardAt returns the guard that a lookup in the current function is, or nil.
func (m *Machine) guardAt(lookup *ast.IndexExpr) *guard {
	g, seen := m.guards[lookup]
	if seen || m.frame.body == nil {
		return g
	}
	writes := m.mapWrites[m.frame.body]
	if writes == nil {
		writes = findMapWrites(m.frame.body)
		m.mapWrites[m.frame.body] = writes
	}
	if write := writes.byTarget[types.ExprString(lookup)]; write != nil && !contains(write, lookup) {
		g = &guard{write, writes.tested[lookup].prevents(write), writes.complains || slices.ContainsFunc(m.frame.types, func(t *Type) bool {
			return t == errorType || t == basicTypes["bool"]
		})}
	}
	m.guards[lookup] = g
	return g
}

// mapWrites is what a function's syntax says about its guards.
type mapWrites struct {
	byTarget  map[string]*ast.AssignStmt
	tested    map[ast.Expr]branches
	complains bool
}

// branches are what an if statement runs when a lookup finds its key, and when not. Either may be nil.
type branches struct{ hit, miss ast.Stmt }

// prevents reports whether finding the key keeps a write from happening.
func (b branches) prevents(write ast.Node) bool {
	return b.miss != nil && contains(b.miss, write) || b.hit != nil && hasJump(b.hit) && b.hit.End() <= write.Pos()
}

func findMapWrites(body *ast.BlockStmt) *mapWrites {
	w := &mapWrites{byTarget: map[string]*ast.AssignStmt{}, tested: map[ast.Expr]branches{}}
	flags := map[string]ast.Expr{} // the ok of each "_, ok := m[k]"
	ast.Inspect(body, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.AssignStmt:
			if _, isIndex := n.Lhs[0].(*ast.IndexExpr); isIndex && n.Tok == token.ASSIGN {
				w.byTarget[types.ExprString(n.Lhs[0])] = n
			} else if isBlank(n.Lhs[0]) {
				flags[LastName(n.Lhs[len(n.Lhs)-1])] = n.Rhs[0]
			}
		case *ast.IfStmt:
			if init, ok := n.Init.(*ast.AssignStmt); ok && isBlank(init.Lhs[0]) {
				flags[LastName(init.Lhs[len(init.Lhs)-1])] = init.Rhs[0]
			}
			found, absent := branches{n.Body, n.Else}, branches{n.Else, n.Body}
			switch cond := n.Cond.(type) {
			case *ast.Ident:
				w.tested[flags[cond.Name]] = found
			case *ast.UnaryExpr:
				w.tested[flags[LastName(cond.X)]] = absent
			case *ast.BinaryExpr:
				if LastName(cond.Y) == "nil" && cond.Op == token.NEQ {
					w.tested[cond.X] = found
				} else if LastName(cond.Y) == "nil" {
					w.tested[cond.X] = absent
				}
			}
		case *ast.CallExpr:
			name := LastName(n.Fun)
			w.complains = w.complains || name == "append" || name == "panic" ||
				strings.HasPrefix(name, "Fatal") || strings.HasPrefix(name, "Panic") || strings.Contains(name, "Error")
		}
		return true
	})
	return w
}

// noteHit is called when a lookup finds its key. It reports whether to act as
// if it had not, so that the write goes ahead and the map records both entries.
func (m *Machine) noteHit(lookup *ast.IndexExpr, e *entry) (ignore bool) {
	key, isString := AsString(e.key)
	if lookup == nil || !isString || m.cond.cause != nil {
		return false
	}
	g := m.guardAt(lookup)
	if g == nil || m.plan.disarmed[lookup] {
		return g != nil
	}
	if g.complains && len(m.Aborts) == 0 {
		m.lastGuard = lookup
	}
	// A merge that adds only what is absent means to keep the first.
	if merges := m.trail != nil && m.trail.Kind == Read && m.trail.Source.Key == key; g.tests && !merges && len(e.origin.Refused) < maxHistory {
		refused := m.writeStep(g.write, nil)
		refused.Key, e.origin.Refused = key, append(e.origin.Refused, refused)
	}
	return false
}

// allow withdraws the refusal that was noted for a write which takes place after all.
func (e *entry) allow(node ast.Node) {
	if n := len(e.origin.Refused); n > 0 && e.origin.Refused[n-1].Node == node {
		e.origin.Refused = e.origin.Refused[:n-1]
	}
}
