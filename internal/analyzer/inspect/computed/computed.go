// Package computed finds the SDKv2 blocks that users can never empty.
package computed

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/find"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/source"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

type project struct{ *find.Project }

// Find returns the repeatable SDKv2 blocks, in the providers' own
// code, that are Optional and Computed. It goes by the syntax of their literals.
func Find(ctx context.Context, of *find.Project) []inventory.Block {
	p := project{of}
	type search struct {
		file  *load.File
		found []collection
	}
	var searches []*search
	for _, pkg := range p.Prog.Local {
		if p.ReadingOf(pkg) == nil {
			continue
		}
		for _, file := range pkg.Files {
			if file.MayMention("Optional") && file.MayMention("Computed") && file.MayMention("Elem") {
				searches = append(searches, &search{file: file})
			}
		}
	}
	load.Each(searches, func(s *search) {
		if ctx.Err() == nil {
			s.found = computedCollections(s.file)
		}
	})
	var blocks []inventory.Block
	for _, s := range searches {
		for _, c := range s.found {
			if p.isSDKResource(p.typeOf(s.file, c.elem)) && p.allowsSeveral(s.file, c.maxItems) {
				blocks = append(blocks, c.Block)
			}
		}
	}
	return blocks
}

// A collection is an Optional and Computed list or set. Its Elem decides whether it is a block.
type collection struct {
	inventory.Block
	elem, maxItems ast.Expr
}

// computedCollections parses a file on its own, so that its schemas need not be kept.
func computedCollections(file *load.File) []collection {
	syntax, _ := parser.ParseFile(token.NewFileSet(), "", file.Src, parser.SkipObjectResolution)
	var found []collection
	ast.PreorderStack(syntax, nil, func(node ast.Node, stack []ast.Node) bool {
		lit, ok := node.(*ast.CompositeLit)
		if !ok {
			return true
		}
		is := func(field string, names ...string) bool {
			return slices.Contains(names, eval.LastName(fieldOf(lit, field)))
		}
		if !is("Type", "TypeList", "TypeSet") {
			return true
		}
		// Inside an attribute, SDKv2 makes no blocks.
		if fieldOf(lit, "ConfigMode") != nil && !is("ConfigMode", "SchemaConfigModeAuto", "SchemaConfigModeBlock") ||
			is("Computed", "true") && (fieldOf(lit, "Optional") == nil || is("Optional", "false")) {
			return false
		}
		if is("Optional", "true") && is("Computed", "true") {
			name, at := keyOf(lit, stack)
			start := load.Span{File: file, Start: int(at.Pos() - syntax.FileStart)}
			found = append(found, collection{
				inventory.Block{Name: name, Position: source.Position(start.Position())}, fieldOf(lit, "Elem"), fieldOf(lit, "MaxItems"),
			})
		}
		return true
	})
	return found
}

// keyOf returns the key that a schema's literal stands under, if that is a
// string, and the node where the entry starts.
func keyOf(lit *ast.CompositeLit, stack []ast.Node) (string, ast.Node) {
	parent := stack[len(stack)-1]
	if _, isAddress := parent.(*ast.UnaryExpr); isAddress {
		parent = stack[len(stack)-2]
	}
	var key ast.Expr
	switch parent := parent.(type) {
	case *ast.KeyValueExpr:
		key = parent.Key
	case *ast.AssignStmt:
		if index, ok := parent.Lhs[0].(*ast.IndexExpr); ok && len(parent.Lhs) == 1 {
			key = index.Index
		}
	}
	if key == nil {
		return "", lit
	}
	var name string
	if text, ok := key.(*ast.BasicLit); ok {
		name, _ = strconv.Unquote(text.Value)
	}
	return name, parent
}

// allowsSeveral reports whether a MaxItems, which may be absent, is known to be other than 1.
func (p project) allowsSeveral(file *load.File, maxItems ast.Expr) bool {
	if decl := p.Prog.DeclOf(file, maxItems); decl != nil {
		if maxItems, _ = valueOf(decl, eval.LastName(maxItems)); maxItems == nil {
			return false
		}
	}
	if number, ok := maxItems.(*ast.BasicLit); ok {
		n, _ := strconv.ParseInt(number.Value, 0, 0)
		return n != 1
	}
	return maxItems == nil
}

// typeOf returns the type that a literal, a call or a package variable plainly
// has, or nil, with the file in which that type is spelt.
func (p project) typeOf(file *load.File, expr ast.Expr) (*load.File, ast.Expr) {
	if decl := p.Prog.DeclOf(file, expr); decl != nil {
		var declared ast.Expr
		if expr, declared = valueOf(decl, eval.LastName(expr)); declared != nil {
			return decl.File, declared
		}
		file = decl.File
	}
	if lit := literalOf(expr); lit != nil {
		return file, lit.Type
	} else if call, ok := expr.(*ast.CallExpr); ok {
		if decl := p.Prog.DeclOf(file, call.Fun); decl != nil {
			return decl.File, firstResult(decl)
		}
	}
	return file, nil
}

// isSDKResource reports whether a type is SDKv2's Resource, a pointer to it, or an alias of either.
func (p project) isSDKResource(file *load.File, t ast.Expr) bool {
	importPath, name := p.resolve(file, t)
	return name == "Resource" && sdks.IsHelperSchema(importPath)
}
