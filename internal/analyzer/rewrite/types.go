package rewrite

import (
	"go/ast"

	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// maxAliases bounds a chain of type names, which in code that does not compile may be a cycle.
const maxAliases = 16

// unalias follows the project's type aliases to the type that they stand for.
func (p *project) unalias(typ excerpt) excerpt {
	return p.followType(typ, func(spec *ast.TypeSpec) bool { return spec.Assign.IsValid() })
}

// underlying is like unalias, and also follows the project's defined types.
func (p *project) underlying(typ excerpt) excerpt {
	return p.followType(typ, func(*ast.TypeSpec) bool { return true })
}

func (p *project) followType(typ excerpt, follows func(*ast.TypeSpec) bool) excerpt {
	for range maxAliases {
		typ.expr = ast.Unparen(typ.expr)
		decl := p.declOf(typ.file, withoutTypeArguments(typ.expr))
		if decl == nil {
			break
		}
		f, node := p.syntaxOf(decl)
		spec, ok := node.(*ast.TypeSpec)
		if !ok || !follows(spec) {
			break
		}
		typ = excerpt{f, spec.Type}
	}
	return typ
}

func withoutTypeArguments(expr ast.Expr) ast.Expr {
	switch instance := expr.(type) {
	case *ast.IndexExpr:
		return instance.X
	case *ast.IndexListExpr:
		return instance.X
	}
	return expr
}

// isFactorySlice reports whether a type is a slice of the framework's factories of a kind.
func (p *project) isFactorySlice(k kind.Kind, typ excerpt) bool {
	typ = p.underlying(typ)
	slice, ok := typ.expr.(*ast.ArrayType)
	return ok && slice.Len == nil && p.isFactory(k, excerpt{typ.file, slice.Elt})
}

// isFactory reports whether a type is the framework's factory of a kind.
func (p *project) isFactory(k kind.Kind, typ excerpt) bool {
	result, ok := p.resultOfFactory(typ)
	return ok && isInterfaceOf(k, result)
}

// signatureOf returns the type of a declaration, if that is a function's, and its file.
func (p *project) signatureOf(decl *load.Decl) (*sourceFile, *ast.FuncType) {
	if decl != nil {
		f, node := p.syntaxOf(decl)
		if fn, ok := node.(*ast.FuncDecl); ok {
			return f, fn.Type
		}
	}
	return nil, nil
}

// resultOfFactory returns the T of a type func() T.
func (p *project) resultOfFactory(typ excerpt) (excerpt, bool) {
	if typ.expr == nil {
		return excerpt{}, false
	}
	typ = p.unalias(typ)
	factory, ok := typ.expr.(*ast.FuncType)
	if !ok || factory.Params.NumFields() > 0 || factory.Results.NumFields() != 1 {
		return excerpt{}, false
	}
	return p.unalias(excerpt{typ.file, factory.Results.List[0].Type}), true
}

// isInterfaceOf reports whether a type is the framework's interface for a kind, or a type parameter that may be.
func isInterfaceOf(k kind.Kind, typ excerpt) bool {
	name, ok := typ.file.NameOf(typ.expr)
	isDotImported := ok && typ.file.packageOf(name) == "" && name.Ident.Name == k.Info().Interface
	return name.Local || isDotImported || typ.file.is(typ.expr, frameworkPath+"/"+k.Info().Package, k.Info().Interface)
}

// isResourceMap reports whether a type is SDKv2's map[string]*schema.Resource.
func (p *project) isResourceMap(typ excerpt) bool {
	typ = p.underlying(typ)
	m, ok := typ.expr.(*ast.MapType)
	return ok && typ.file.is(m.Key, "", "string") && p.isResourcePointer(excerpt{typ.file, m.Value})
}

func (p *project) isResourcePointer(typ excerpt) bool {
	typ = p.unalias(typ)
	pointer, ok := typ.expr.(*ast.StarExpr)
	return ok && p.isSchemaType(excerpt{typ.file, pointer.X}, "Resource")
}

// isSchemaType reports whether a type is the one of that name in SDKv2's package schema.
func (p *project) isSchemaType(typ excerpt, name string) bool {
	typ = p.unalias(typ)
	return typ.file.is(typ.expr, schemaPath, name)
}

// sliceType returns the type of a plain list: []func() resource.Resource.
func sliceType(f *sourceFile, k kind.Kind) string {
	return "[]func() " + qualify(f, frameworkPath+"/"+k.Info().Package, k.Info().Interface)
}

// resourceMapType returns the type of a plain SDKv2 map.
func resourceMapType(f *sourceFile) string {
	return "map[string]*" + qualify(f, schemaPath, "Resource")
}

// mapFieldName returns the field of schema.Provider for a kind, which is also the registry's method: ResourcesMap.
func mapFieldName(k kind.Kind) string { return k.Info().Method() + "Map" }
