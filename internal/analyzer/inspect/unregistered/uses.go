package unregistered

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/ask"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// isUsed reports whether mentions lead from a declaration to a
// provider, under whatever condition, or to a served implementation of its kind.
// One of another kind can only borrow from it, as a data source borrows a schema.
//
// With parts set, being a part of another unserved implementation is a use too:
// only the outermost is to be registered.
func (s *search) isUsed(start *load.Decl, k kind.Kind, parts bool) bool {
	seen := map[*load.Decl]bool{start: true}
	for queue := []*load.Decl{start}; len(queue) > 0; queue = queue[1:] {
		decl := queue[0]
		if s.isStart(decl) || s.isProvider(decl) || s.isInOtherBuild(decl) {
			return true
		}
		for _, user := range s.mentionersOf(decl) {
			if seen[user] {
				continue
			}
			seen[user] = true
			if serves := s.served[user]; slices.Contains(serves, k) || parts && s.unserved[user] == k {
				return true
			} else if len(serves) == 0 {
				queue = append(queue, user)
			}
		}
	}
	return false
}

// mentionersOf returns the declarations that mention one. A method counts as its type.
func (s *search) mentionersOf(decl *load.Decl) []*load.Decl {
	users, known := s.mentioners[decl]
	if known {
		return users
	}
	for _, name := range decl.Names {
		if decl.File.Package.Lookup(name) != decl {
			continue
		}
		for _, span := range s.Prog.Mentions(decl.File.Package.Path, name) {
			user := span.Decl()
			if user.Receiver != "" {
				user = user.File.Package.Lookup(user.Receiver)
			}
			if user != nil {
				users = append(users, user)
			}
		}
	}
	s.mentioners[decl] = users
	return users
}

// isStart reports whether a declaration runs as a provider starts, or may register if its package is imported.
func (s *search) isStart(decl *load.Decl) bool {
	pkg := decl.File.Package
	switch {
	case decl != pkg.Lookup("main") && !decl.RunsAtStart():
		return false
	case s.ReadingOf(pkg) == nil && !s.elsewhere[pkg] && !slices.ContainsFunc(s.Readings, func(r *ask.Reading) bool { return r.MayRegister(pkg) }):
		return false
	case decl.Tok == token.FUNC:
		return true
	}
	// A variable does something of itself only if it passes a value to a function.
	// That leaves out the assertion var _ Interface = (*T)(nil).
	passes := false
	for _, spec := range specsOf(decl) {
		ast.Inspect(spec, func(node ast.Node) bool {
			if call, ok := node.(*ast.CallExpr); ok {
				_, converts := call.Fun.(*ast.ParenExpr)
				isAssertion := converts || eval.LastName(call.Fun) == "new" || len(call.Args) == 0 && spec.(*ast.ValueSpec).Type != nil
				passes = passes || !isAssertion
			}
			return !passes
		})
	}
	return passes
}

// isProvider reports whether a declaration is a framework provider or builds an
// SDKv2 one. If it is not served, it is there for tests, and so is what it lists.
func (s *search) isProvider(decl *load.Decl) bool {
	if decl.Tok != token.TYPE {
		t := s.resultOf(decl).Base()
		return t != nil && t.Name == "Provider" && sdks.IsHelperSchema(t.Package)
	}
	return slices.ContainsFunc(decl.File.Package.Methods(decl.Name()), func(method *load.Decl) bool {
		if method.Name() != kind.Resource.Info().Method() && method.Name() != kind.DataSource.Info().Method() {
			return false
		}
		signature, err := method.Signature()
		return err == nil && signature.Params.NumFields() == 1
	})
}

// isInOtherBuild reports whether a file that the build constraints leave out may mention a declaration.
func (s *search) isInOtherBuild(decl *load.Decl) bool {
	pkg, name := decl.File.Package, decl.Name()
	return slices.ContainsFunc(s.variants, func(file *load.File) bool {
		sees := file.Package == pkg || token.IsExported(name) && slices.ContainsFunc(file.Imports, func(imp load.Import) bool { return imp.Path == pkg.Path })
		return sees && file.MayMention(name) && slices.ContainsFunc(file.Decls, func(d *load.Decl) bool { return len(d.Find(name)) > 0 })
	})
}

// specsOf returns the specs of a type, variable or constant declaration, or none if it does not parse.
func specsOf(decl *load.Decl) []ast.Spec {
	syntax, _ := decl.Syntax()
	if group, ok := syntax.(*ast.GenDecl); ok {
		return group.Specs
	}
	return nil
}
