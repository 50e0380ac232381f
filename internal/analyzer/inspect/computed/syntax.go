package computed

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// literalOf returns the composite literal that expr is, or is the address of, or nil.
func literalOf(expr ast.Expr) *ast.CompositeLit {
	if address, ok := expr.(*ast.UnaryExpr); ok {
		expr = address.X
	}
	lit, _ := expr.(*ast.CompositeLit)
	return lit
}

// fieldOf returns what a struct literal gives a field, or nil.
func fieldOf(lit *ast.CompositeLit, name string) ast.Expr {
	for _, element := range lit.Elts {
		if field, ok := element.(*ast.KeyValueExpr); ok && eval.LastName(field.Key) == name {
			return field.Value
		}
	}
	return nil
}

// specsOf returns the specs of a declaration. A function has none, and nor has what does not parse.
func specsOf(decl *load.Decl) []ast.Spec {
	if decl.Tok == token.FUNC {
		return nil
	}
	syntax, err := decl.Syntax()
	if err != nil {
		return nil
	}
	return syntax.(*ast.GenDecl).Specs
}

// valueOf returns the value and the type that a variable or constant is declared with. Either may be nil.
func valueOf(decl *load.Decl, name string) (value, declared ast.Expr) {
	for _, spec := range specsOf(decl) {
		if spec, ok := spec.(*ast.ValueSpec); ok {
			if i := slices.IndexFunc(spec.Names, func(id *ast.Ident) bool { return id.Name == name }); i >= len(spec.Values) {
				return nil, spec.Type
			} else if i >= 0 {
				return spec.Values[i], spec.Type
			}
		}
	}
	return nil, nil
}

// firstResult returns the type of a function's first result, or nil.
func firstResult(decl *load.Decl) ast.Expr {
	if decl.Tok != token.FUNC {
		return nil
	}
	signature, err := decl.Signature()
	if err != nil || signature.Results.NumFields() == 0 {
		return nil
	}
	return signature.Results.List[0].Type
}

// maxAliases bounds a chain of aliases, which in broken code may be a cycle.
const maxAliases = 8

// resolve returns the package and the name of the type that t is or points to, through aliases.
func (p project) resolve(file *load.File, t ast.Expr) (importPath, name string) {
	for range maxAliases {
		if pointer, ok := t.(*ast.StarExpr); ok {
			t = pointer.X
		}
		decl := p.Prog.DeclOf(file, t)
		if decl == nil || decl.Tok != token.TYPE || len(specsOf(decl)) == 0 {
			break
		}
		spec := specsOf(decl)[0].(*ast.TypeSpec)
		if !spec.Assign.IsValid() {
			return decl.File.Package.Path, decl.Name()
		}
		file, t = decl.File, spec.Type
	}
	if selector, ok := t.(*ast.SelectorExpr); ok {
		importPath, _ = file.ImportNamed(eval.LastName(selector.X))
	} else if i := slices.IndexFunc(file.Imports, func(imp load.Import) bool { return imp.Name == "." && sdks.IsLibrary(imp.Path) }); i >= 0 {
		importPath = file.Imports[i].Path
	}
	return importPath, eval.LastName(t)
}
