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
}

func (t tally[T]) add(thing T, e *entry) {
	s := t[thing]
	if s == nil {
		s = &share{}
		t[thing] = s
	}
	if s.last != e.identity() || e.Name == "" {
		s.count, s.last = s.count+1, e.identity()
	}
}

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
			score := 2 * shares[step.Node].count
			if e.site != nil && score >= best {
				continue
			}
			forwards, seen := forwarding[step.Node]
			if !seen {
				forwards = r.forwards(step.Node)
				forwarding[step.Node] = forwards
			}
			// A helper that only one or two registrations use is still a helper.
			if forwards {
				score += 3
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
	file := p.prog.Span(site).File
	return !slices.ContainsFunc(operands, func(operand ast.Expr) bool {
		usesLocal := false
		visitNames(operand, func(name ast.Expr) {
			if selector, ok := name.(*ast.SelectorExpr); ok {
				name = selector.X
			}
			usesLocal = usesLocal || isLocalName(file, name.(*ast.Ident).Name)
		})
		return !usesLocal
	})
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

// findDefinitions gives each entry the declaration that is most its own, as
// opposed to a wrapper's or a generic implementation's.
func (r *reading) findDefinitions(entries []*entry) {
	shares, candidates := tally[*load.Decl]{}, make([][]*load.Decl, len(entries))
	for i, e := range entries {
		candidates[i] = r.declarations(e)
		for _, decl := range candidates[i] {
			shares.add(decl, e)
		}
	}
	for i, e := range entries {
		e.Definition = e.Position
		if len(candidates[i]) > 0 {
			decl := slices.MinFunc(candidates[i], func(a, b *load.Decl) int { return shares[a].count - shares[b].count })
			e.Definition = position(decl.Position())
		}
		if e.Mismatch != nil {
			e.Mismatch.Position = e.Definition
			if e.metadata != nil && isLocalPackage(e.metadata.File.Package) {
				e.Mismatch.Position = position(e.metadata.Position())
			}
		}
	}
}

// declarations returns the local functions and types that an entry is made of, the likeliest definition first.
func (r *reading) declarations(e *entry) []*load.Decl {
	var decls []*load.Decl
	if factory, ok := e.factory.(*eval.Func); ok {
		decls = append(decls, factory.Decl)
	}
	if u, ok := e.instance.(*eval.Unknown); ok {
		decls = append(decls, u.SkippedFunc())
		if _, inline := u.Node.(*ast.CompositeLit); inline && u.Why == eval.Skipped && e.site != nil &&
			r.prog.Span(u.Node).Decl() == r.prog.Span(e.site.Node).Decl() {
			return nil // It is defined where it is registered.
		}
	}
	if e.site != nil {
		var named []*load.Decl
		file, operands := r.prog.Span(e.site.Node).File, r.operands(e.site.Node)
		if expr, ok := e.site.Node.(ast.Expr); ok && e.site.Kind == eval.Write && len(operands) == 0 {
			operands = []ast.Expr{expr}
		}
		for _, operand := range operands {
			visitNames(operand, func(name ast.Expr) { named = append(named, r.declOf(file, name)) })
		}
		slices.Reverse(named) // In wrap(newRoom), the inner one is the implementation.
		decls = append(decls, named...)
	}
	decls = append(decls, e.types...)
	return slices.DeleteFunc(decls, func(d *load.Decl) bool {
		return d == nil || d.Tok != token.FUNC && d.Tok != token.TYPE || !isLocalPackage(d.File.Package)
	})
}

// typesIn returns the declared types of an instance and of what it holds, outermost first.
func (r *reading) typesIn(instance eval.Value) []*load.Decl {
	var decls []*load.Decl
	queue := []eval.Value{instance}
	for i := 0; i < len(queue) && i < 32; i++ {
		if t := r.m.TypeOf(queue[i]).Base(); t != nil && t.Decl != nil {
			decls = append(decls, t.Decl)
		} else if fn, ok := queue[i].(*eval.Func); ok && fn.Decl != nil {
			decls = append(decls, fn.Decl)
		}
		queue = append(queue, r.m.Fields(queue[i])...)
	}
	return decls
}

func comparePositions(a, b inventory.Position) int {
	return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
}
