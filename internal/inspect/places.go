package inspect

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/eval"
	"github.com/tfreg/tfreg/internal/inventory"
	"github.com/tfreg/tfreg/internal/load"
)

// place adds the entries that were overwritten, and finds every entry's position and definition.
func (r *reading) place() {
	r.entries = withOverwritten(r.entries)
	all := slices.Concat(r.entries, r.made)
	for _, d := range r.doubts {
		if d.entry != nil {
			all = append(all, d.entry)
		}
	}
	r.findSites(all)
	r.entries = r.withoutRebuilt(r.entries)
	r.findDefinitions(all)

	times := map[identity]int{}
	for _, e := range r.entries {
		times[e.identity()]++
	}
	for _, e := range r.entries {
		if times[e.identity()] > 1 && e.site != nil {
			for _, step := range r.sites(e.site)[1:] {
				e.Via = append(e.Via, r.positionOf(step.Node))
			}
		}
	}
}

// sites returns the steps of a history that are in the provider's own code.
func (r *reading) sites(origin *eval.Step) []*eval.Step {
	var steps []*eval.Step
	for step := range origin.History() {
		local, seen := r.local[step.Node]
		if !seen {
			local = r.isLocal(step.Node)
			r.local[step.Node] = local
		}
		if local {
			steps = append(steps, step)
		}
	}
	return steps
}

// A tally counts how many different registrations share each of some things.
type tally[T comparable] map[T]*share

type share struct {
	count int
	last  identity
	// holder is the last entry that has it, and repeated says that two in one list do.
	holder   *entry
	repeated bool
}

func (t tally[T]) add(thing T, e *entry) {
	s := t[thing]
	if s == nil {
		s = &share{}
		t[thing] = s
	}
	if s.last != e.identity() || e.Name == "" {
		s.count, s.last = s.count+1, e.identity()
	} else if s.holder != e && s.holder.isListed() && e.isListed() {
		s.repeated = true
	}
	s.holder = e
}

// isListed reports whether e is in a provider's list, rather than overwritten or only noted.
func (e *entry) isListed() bool { return e.instance != nil }

// findSites gives each entry the place in its history that the fewest others
// share. That is the line to delete, as opposed to one in a helper or a loop.
func (r *reading) findSites(entries []*entry) {
	// The tally needs the entries of one name to be together.
	slices.SortStableFunc(entries, func(a, b *entry) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(string(a.Kind), string(b.Kind)))
	})
	shares, candidates := tally[ast.Node]{}, make([][]*eval.Step, len(entries))
	for i, e := range entries {
		candidates[i] = r.sites(e.origin)
		for _, step := range candidates[i] {
			shares.add(step.Node, e)
		}
	}
	forwarding := map[ast.Node]bool{}
	for i, e := range entries {
		best := 0
		for _, step := range candidates[i] {
			score := 4 * shares[step.Node].count
			if shares[step.Node].repeated {
				score += 2 // Another place may tell the two apart.
			}
			if e.site != nil && score > best {
				continue
			}
			forwards, seen := forwarding[step.Node]
			if !seen {
				forwards = r.forwards(step.Node)
				forwarding[step.Node] = forwards
			}
			// A helper that only one or two registrations use is still a helper.
			if spellsName(r.operands(step.Node), e.Name) {
				score--
			} else if forwards {
				score += 7
			}
			if e.site == nil || score < best {
				e.site, best = step, score
			}
		}
		if e.site != nil {
			e.Position = r.positionOf(e.site.Node)
		} else {
			e.Position = r.servePosition()
		}
	}
}

// operands returns the expressions that a site passes on.
func (p *project) operands(site ast.Node) []ast.Expr {
	switch site := site.(type) {
	case *ast.KeyValueExpr:
		return []ast.Expr{site.Key, site.Value}
	case *ast.AssignStmt:
		if index, ok := site.Lhs[0].(*ast.IndexExpr); ok {
			return append([]ast.Expr{index.Index}, site.Rhs...)
		}
		return site.Rhs
	case *ast.CallExpr:
		if method, ok := site.Fun.(*ast.SelectorExpr); ok {
			if _, isName := method.X.(*ast.Ident); !isName {
				return append([]ast.Expr{method.X}, site.Args...)
			}
		}
		return site.Args
	case ast.Expr:
		return []ast.Expr{site}
	}
	return nil
}

// forwards reports whether all that a site passes on came to it in local variables.
func (p *project) forwards(site ast.Node) bool {
	operands := p.operands(site)
	if call, ok := site.(*ast.CallExpr); ok && len(operands) == 0 {
		// An element such as newRoom() names what it registers.
		return p.declOf(p.prog.Span(site).File, call.Fun) == nil
	}
	if _, isCall := site.(*ast.CallExpr); !isCall && len(operands) > 1 {
		operands = operands[:1] // Of a map entry, it is the key that counts.
	}
	file := p.prog.Span(site).File
	return !slices.ContainsFunc(operands, func(operand ast.Expr) bool {
		usesLocal, own := false, map[string]bool{}
		ast.Inspect(operand, func(node ast.Node) bool {
			// The parameters of a function literal are not passed on.
			if param, ok := node.(*ast.Field); ok {
				for _, name := range param.Names {
					own[name.Name] = true
				}
			}
			return true
		})
		visitNames(operand, func(name ast.Expr) {
			if selector, ok := name.(*ast.SelectorExpr); ok {
				name = selector.X
			}
			usesLocal = usesLocal || !own[name.(*ast.Ident).Name] && isLocalName(file, name.(*ast.Ident).Name)
		})
		return !usesLocal
	})
}

// spellsName reports whether the first operands hold the end of a name as a literal.
func spellsName(operands []ast.Expr, name string) bool {
	found := false
	for _, operand := range operands[:min(len(operands), 3)] {
		ast.Inspect(operand, func(node ast.Node) bool {
			if lit, ok := node.(*ast.BasicLit); ok && lit.Kind == token.STRING && len(lit.Value) > 2 {
				found = found || strings.HasSuffix(name, lit.Value[1:len(lit.Value)-1])
			}
			_, isFunc := node.(*ast.FuncLit)
			return !isFunc
		})
	}
	return found
}

// visitNames calls visit for each name, and each selection from a name, that an expression uses.
func visitNames(expr ast.Node, visit func(ast.Expr)) {
	ast.Inspect(expr, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			visit(node)
		case *ast.SelectorExpr:
			if _, ok := node.X.(*ast.Ident); ok {
				visit(node)
			} else {
				visitNames(node.X, visit)
			}
			return false
		case *ast.KeyValueExpr:
			visitNames(node.Value, visit)
			return false
		}
		return true
	})
}

func isLocalName(file *load.File, name string) bool {
	if file.Package.Lookup(name) != nil || types.Universe.Lookup(name) != nil {
		return false
	}
	_, imported := file.ImportNamed(name)
	return !imported
}

// declOf returns the local package-level declaration that a plain or qualified name is of, or nil.
func (p *project) declOf(file *load.File, name ast.Expr) *load.Decl {
	switch name := name.(type) {
	case *ast.Ident:
		return file.Package.Lookup(name.Name)
	case *ast.SelectorExpr:
		if qualifier, ok := name.X.(*ast.Ident); ok {
			if importPath, ok := file.ImportNamed(qualifier.Name); ok && p.prog.IsLocal(importPath) && p.prog.Package(importPath) != nil {
				return p.prog.Package(importPath).Lookup(name.Sel.Name)
			}
		}
	}
	return nil
}

func comparePositions(a, b inventory.Position) int {
	return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
}
