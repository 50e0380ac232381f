// Package source answers the questions about a provider's text that the other
// parts of the inspection share: where a node is, and whose code it is.
package source

import (
	"go/ast"
	"go/token"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// A Program is the source of one module or workspace.
type Program struct{ *load.Program }

// Position converts a position to the inventory's form.
func Position(p token.Position) inventory.Position {
	return inventory.Position{File: p.Filename, Line: p.Line, Column: p.Column}
}

// PositionOf returns where a node starts.
func (p Program) PositionOf(node ast.Node) inventory.Position {
	return Position(p.Start(node).Position())
}

// IsOwn reports whether a node is in code that the provider's maintainers can edit.
func (p Program) IsOwn(node ast.Node) bool {
	return node != nil && IsOwnPackage(p.Start(node).File.Package)
}

// IsOwnPackage reports whether the provider's maintainers can edit a package.
func IsOwnPackage(pkg *load.Package) bool { return !pkg.IsModel() && pkg.Module.Local }

// OwnPackage returns the package with an import path if it is the maintainers' own, and otherwise nil.
func (p Program) OwnPackage(importPath string) *load.Package {
	if !p.IsLocal(importPath) {
		return nil
	}
	return p.Package(importPath)
}

// DeclOf returns the local package-level declaration that a plain or qualified name is of, or nil.
func (p Program) DeclOf(file *load.File, name ast.Expr) *load.Decl {
	switch name := name.(type) {
	case *ast.Ident:
		return file.Package.Lookup(name.Name)
	case *ast.SelectorExpr:
		if qualifier, ok := name.X.(*ast.Ident); ok {
			importPath, _ := file.ImportNamed(qualifier.Name)
			if pkg := p.OwnPackage(importPath); pkg != nil {
				return pkg.Lookup(name.Sel.Name)
			}
		}
	}
	return nil
}

// Comments returns the //regcheck: comments of a package.
func Comments(pkg *load.Package) []inventory.Comment {
	var comments []inventory.Comment
	for _, file := range pkg.Files {
		for _, span := range file.Directives {
			at := span.Position()
			comments = append(comments, inventory.Comment{
				Text:     strings.TrimSpace(strings.TrimPrefix(string(span.Text()), load.DirectivePrefix)),
				Position: Position(at),
				Alone:    strings.Trim(string(file.Src[span.Start-at.Column+1:span.Start]), " \t\uFEFF") == "",
			})
		}
	}
	return comments
}
