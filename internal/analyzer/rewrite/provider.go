package rewrite

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// method returns the provider's own method of a name, or nil.
func (p *project) method(name string) *load.Decl {
	for _, method := range p.home.Methods(p.typ.Name()) {
		if method.Name() == name {
			return method
		}
	}
	return nil
}

// listMethod returns the provider's own method that lists a kind, or nil.
func (p *project) listMethod(k kind.Kind) *load.Decl {
	method := p.method(k.Info().Method())
	if method == nil {
		return nil
	}
	// With another shape, it only shares the name.
	f, node := p.syntaxOf(method)
	if fn, ok := node.(*ast.FuncDecl); ok && fn.Type.Params.NumFields() == 1 && fn.Type.Results.NumFields() == 1 {
		if p.isFactorySlice(k, excerpt{f, fn.Type.Results.List[0].Type}) {
			return method
		}
	}
	return nil
}

// buildsOnRegistry reports whether a list method uses the embedded registry, and so does not hide it.
func (p *project) buildsOnRegistry(method *load.Decl) bool {
	field := p.registryField()
	return field != "" && slices.ContainsFunc(method.Find(field), load.Span.IsSelected)
}

// structOf returns a type's file and fields, or nil if it is no struct.
func (p *project) structOf(decl *load.Decl) (*sourceFile, *ast.FieldList) {
	f, node := p.syntaxOf(decl)
	if spec, ok := node.(*ast.TypeSpec); ok {
		if s, ok := spec.Type.(*ast.StructType); ok {
			return f, s.Fields
		}
	}
	return f, nil
}

// embedded returns the name of the type that a field embeds, if it embeds one.
func embedded(f *sourceFile, field *ast.Field) (edit.Name, bool) {
	typ := field.Type
	if pointer, ok := typ.(*ast.StarExpr); ok {
		typ = pointer.X
	}
	name, ok := f.NameOf(withoutTypeArguments(typ))
	return name, ok && len(field.Names) == 0
}

func fieldNames(f *sourceFile, fields *ast.FieldList) []string {
	var names []string
	for _, field := range fields.List {
		if name, ok := embedded(f, field); ok {
			names = append(names, name.Ident.Name)
		}
		for _, name := range field.Names {
			names = append(names, name.Name)
		}
	}
	return names
}

// registryField returns the name under which the provider embeds a registry, or nothing.
func (p *project) registryField() string {
	f, fields := p.structOf(p.typ)
	if fields == nil {
		return ""
	}
	for _, field := range fields.List {
		name, ok := embedded(f, field)
		if !ok {
			continue
		}
		if typ := p.unalias(excerpt{f, name.Expr}); typ.file.is(typ.expr, framework.registryPath, "Registry") {
			return name.Ident.Name
		}
	}
	return ""
}

// members returns the names of a type's own fields and methods, and of those
// that it gets from the project's types that it embeds.
func (p *project) members(decl *load.Decl, outer ...*load.Decl) (own, promoted []string) {
	for _, method := range decl.File.Package.Methods(decl.Name()) {
		own = append(own, method.Name())
	}
	f, fields := p.structOf(decl)
	if fields == nil || slices.Contains(outer, decl) {
		return own, nil
	}
	for _, field := range fields.List {
		if name, ok := embedded(f, field); ok && p.declOf(f, name.Expr) != nil {
			direct, deeper := p.members(p.declOf(f, name.Expr), append(outer, decl)...)
			promoted = slices.Concat(promoted, direct, deeper)
		}
	}
	return append(own, fieldNames(f, fields)...), promoted
}

// whyCannotEmbed returns why the provider's type cannot embed a registry, or nil if it can.
func (p *project) whyCannotEmbed() error {
	f, fields := p.structOf(p.typ)
	subject := fmt.Sprintf("%s: %s", p.place(p.provider.Framework[0].Position), p.typ.Name())
	if _, node := p.syntaxOf(p.typ); fields == nil || node.(*ast.TypeSpec).TypeParams != nil || f.isVariant() {
		return fmt.Errorf("%s must be a struct, not generic and the same in every build, to embed a registry", subject)
	}
	own, promoted := p.members(p.typ)
	supplied := []string{"Err", "Entries", "Lookup"}
	for _, info := range kind.All() {
		supplied = append(supplied, info.Method())
		isServed := info.Kind == kind.Resource || info.Kind == kind.DataSource || len(p.registrationsOf(framework, info.Kind)) > 0
		if isServed && p.method(info.Method()) == nil {
			promoted = append(promoted, info.Method())
		}
	}
	for _, name := range supplied {
		if slices.Contains(promoted, name) && !slices.Contains(own, name) {
			return fmt.Errorf("%s gets %s from a type that it embeds, and a registry has one too; declare it on %s itself first",
				subject, name, p.typ.Name())
		}
	}
	if ast.IsGenerated(f.Syntax) {
		return p.errGenerated(f)
	}
	return nil
}

// embedRegistry adds the registry to the provider's struct, and returns the field's name.
func (p *project) embedRegistry() string {
	f, fields := p.structOf(p.typ)
	own, promoted := p.members(p.typ)
	field, typ := "Registry", qualify(f, framework.registryPath, "Registry")
	if taken := slices.Concat(own, promoted); slices.Contains(taken, field) {
		field = f.folder.claim(edit.Fresh("typeRegistry", func(name string) bool { return slices.Contains(taken, name) }))
		f.InsertAfter(f.declarationAt(fields.Pos()), fmt.Sprintf(
			"\n\n// %s lets %s embed a registry beside its own Registry.\ntype %[1]s = %[3]s", field, p.typ.Name(), typ))
		typ = field
	}
	f.InsertInside(fields.Opening, "\n*"+typ+"\n")
	return field
}
