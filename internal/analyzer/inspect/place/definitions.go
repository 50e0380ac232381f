package place

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/source"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// Definitions gives each entry the declaration that is most its own, as
// opposed to a wrapper's or a generic implementation's.
func Definitions(of *ask.Reading, entries []*ask.Entry) {
	r := reading{of}
	all, shares := candidatesOf(entries, r.parts), tally[*load.Decl]{}
	for _, c := range all {
		c.things = r.withoutWrappers(c.things)
		for _, decl := range c.things {
			shares.add(decl, c.entry)
		}
	}
	for _, c := range all {
		e := c.entry
		e.Definition = e.Position
		if len(c.things) > 0 {
			decl := slices.MinFunc(c.things, func(a, b *load.Decl) int { return shares[a].count*r.weight(a) - shares[b].count*r.weight(b) })
			e.Definition, e.GoName = source.Position(decl.Position()), decl.Name()
		}
		if e.Mismatch != nil {
			e.Mismatch.Position = e.Definition
			if e.Metadata != nil && source.IsOwnPackage(e.Metadata.File.Package) {
				e.Mismatch.Position = source.Position(e.Metadata.Position())
			}
		}
	}
}

// Declarations returns the local functions and types that an entry is made of, the likeliest definition first.
func Declarations(of *ask.Reading, e *ask.Entry) []*load.Decl {
	r := reading{of}
	return r.withoutWrappers(r.parts(e))
}

// parts is Declarations, with the wrappers.
func (r reading) parts(e *ask.Entry) []*load.Decl {
	var decls []*load.Decl
	if factory, ok := e.Factory.(*eval.Func); ok {
		decls = append(decls, factory.Decl)
	}
	if u, ok := e.Instance.(*eval.Unknown); ok {
		decls = append(decls, u.SkippedFunc())
		if _, inline := u.Node.(*ast.CompositeLit); inline && u.Why == eval.Skipped && e.Site != nil &&
			r.Prog.Start(u.Node).Decl() == r.Prog.Start(e.Site.Node).Decl() {
			return nil // It is defined where it is registered.
		}
	}
	if e.Site != nil {
		var named []*load.Decl
		file, operands := r.Prog.Start(e.Site.Node).File, r.operands(e.Site.Node)
		if expr, ok := e.Site.Node.(ast.Expr); ok && e.Site.Kind == eval.Write && len(operands) == 0 {
			operands = []ast.Expr{expr}
		}
		for _, operand := range operands {
			if _, isClosure := operand.(*ast.FuncLit); !isClosure {
				visitNames(operand, func(name ast.Expr) { named = append(named, r.Prog.DeclOf(file, name)) })
			}
		}
		decls = append(decls, named...)
	}
	decls = slices.DeleteFunc(append(decls, e.Types...), func(d *load.Decl) bool {
		return d == nil || d.Tok == token.CONST || !source.IsOwnPackage(d.File.Package)
	})
	return slices.Compact(decls)
}

func (r reading) withoutWrappers(decls []*load.Decl) []*load.Decl {
	if len(decls) < 2 {
		return decls
	}
	return slices.DeleteFunc(decls, r.isWrapper)
}

// isWrapper reports whether a declaration is a function that takes an implementation.
func (r reading) isWrapper(decl *load.Decl) bool {
	return decl.Tok == token.FUNC && slices.ContainsFunc(r.Machine.ParamTypes(decl), r.isImplementation)
}

// weight favours what makes an implementation over what is only passed along with one.
func (r reading) weight(decl *load.Decl) int {
	const passedAlong = 5
	if decl.Tok == token.VAR || decl.Tok == token.FUNC && !slices.ContainsFunc(r.Machine.ResultTypes(decl), func(t *eval.Type) bool {
		// A type of the provider's own may describe a resource, and an option is a function.
		return r.isImplementation(t) || t.Base().Decl != nil && !t.IsFunc()
	}) {
		return passedAlong
	}
	return 1
}

// isImplementation reports whether a type is a library's type for something served, or a factory of one.
func (r reading) isImplementation(t *eval.Type) bool {
	if _, results := r.Machine.Signature(t); len(results) > 0 {
		t = results[0]
	}
	t = t.Base()
	info, isOfKind := sdks.KindOf(t)
	return sdks.IsWholeType(t) || isOfKind && t.Name == info.Interface
}

func isAlias(e *ask.Entry) bool { return e.AliasOf != "" }

// defineAliases gives each old name the definition of the type that it stands for.
func (r reading) defineAliases() {
	if !slices.ContainsFunc(r.Entries, isAlias) {
		return
	}
	definitions := map[inventory.Key]inventory.Position{}
	for _, e := range r.Entries {
		definitions[e.Key()] = e.Definition
	}
	for _, e := range r.Entries {
		if isAlias(e) {
			e.Definition = definitions[inventory.Key{Kind: e.Kind, Name: e.AliasOf}]
		}
	}
}
