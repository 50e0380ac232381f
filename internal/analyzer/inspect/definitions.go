package inspect

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/library/kind"
)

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
			decl := slices.MinFunc(candidates[i], func(a, b *load.Decl) int { return shares[a].count*r.weight(a) - shares[b].count*r.weight(b) })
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
			if _, isClosure := operand.(*ast.FuncLit); !isClosure {
				visitNames(operand, func(name ast.Expr) { named = append(named, r.declOf(file, name)) })
			}
		}
		decls = append(decls, named...)
	}
	decls = slices.DeleteFunc(append(decls, e.types...), func(d *load.Decl) bool {
		return d == nil || d.Tok == token.CONST || !isLocalPackage(d.File.Package)
	})
	if decls = slices.Compact(decls); len(decls) > 1 {
		decls = slices.DeleteFunc(decls, r.isWrapper)
	}
	return decls
}

// isWrapper reports whether a declaration is a function that takes an implementation.
func (r *reading) isWrapper(decl *load.Decl) bool {
	return decl.Tok == token.FUNC && slices.ContainsFunc(r.m.ParamTypes(decl), r.isImplementation)
}

// weight favours what makes an implementation over what is only passed along with one.
func (r *reading) weight(decl *load.Decl) int {
	const passedAlong = 5
	if decl.Tok == token.VAR || decl.Tok == token.FUNC && !slices.ContainsFunc(r.m.ResultTypes(decl), func(t *eval.Type) bool {
		// A type of the provider's own may describe a resource, and an option is a function.
		return r.isImplementation(t) || t.Base().Decl != nil && !t.IsFunc()
	}) {
		return passedAlong
	}
	return 1
}

// isImplementation reports whether a type is a library's type for something served, or a factory of one.
func (r *reading) isImplementation(t *eval.Type) bool {
	if _, results := r.m.Signature(t); len(results) > 0 {
		t = results[0]
	}
	t = t.Base()
	return isWholeType(t) || slices.ContainsFunc(kinds, func(info kind.Info) bool { return t.Is(frameworkPath+info.Package, info.Interface) })
}

// maxParts is how much of an instance is searched for its own type.
const maxParts = 32

// typesIn returns the declared types of an instance and of what it holds, outermost first.
func (r *reading) typesIn(instance eval.Value) []*load.Decl {
	var decls []*load.Decl
	queue := []eval.Value{instance}
	for i := 0; i < len(queue) && i < maxParts; i++ {
		if t := r.m.TypeOf(queue[i]).Base(); t != nil && t.Decl != nil {
			decls = append(decls, t.Decl)
		} else if fn, ok := queue[i].(*eval.Func); ok && fn.Decl != nil {
			decls = append(decls, fn.Decl)
		}
		queue = append(queue, r.m.Fields(queue[i])...)
	}
	return decls
}
