package rewrite

import (
	"go/ast"
	"go/token"
	"slices"
)

// A construction is code that makes a value of the provider's type.
type construction struct {
	file *sourceFile
	// node is T{...}, &T{...}, new(T) or, with no value, the spec of var v T.
	node      ast.Node
	isPointer bool
	// isSelected says that a field or a method is selected from it.
	isSelected bool
}

// constructions finds every construction in the module, in tests and other builds too.
func (p *project) constructions() []construction {
	var files []*sourceFile
	isType := map[ast.Expr]bool{}
	for refs := p.references(p.typ); len(refs) > 0; refs = refs[1:] {
		ref := refs[0]
		if isType[ref.expr] {
			continue
		}
		if isType[ref.expr] = true; !slices.Contains(files, ref.file) {
			files = append(files, ref.file)
		}
		if alias, ok := ref.file.ancestors(ref.expr)[0].(*ast.TypeSpec); ok && alias.Assign.IsValid() && ref.file.folder.pkg != nil {
			refs = append(refs, referencesIn(p.allFolders(), ref.file.folder.pkg, alias.Name.Name)...)
		}
	}
	var found []construction
	for _, f := range files {
		ast.PreorderStack(f.Syntax, nil, func(node ast.Node, stack []ast.Node) bool {
			c := construction{file: f, node: node}
			var typ ast.Expr
			switch node := node.(type) {
			case *ast.ValueSpec:
				if len(node.Names) == 1 && node.Names[0].Name == "_" {
					return false // It only asserts that the type has some methods.
				} else if len(node.Names) == 1 && len(node.Values) == 0 {
					typ = node.Type
				}
			case *ast.CompositeLit:
				typ = node.Type
				if address, ok := stack[len(stack)-1].(*ast.UnaryExpr); ok && address.Op == token.AND {
					c.node, c.isPointer = address, true
				}
			case *ast.CallExpr:
				if f.is(node.Fun, "", "new") && len(node.Args) == 1 {
					typ, c.isPointer = node.Args[0], true
				}
			}
			if isType[typ] {
				_, c.isSelected = stack[len(stack)-1].(*ast.SelectorExpr)
				found = append(found, c)
			}
			return true
		})
	}
	return found
}

// isOutside reports whether the construction is outside the package of the provider's type.
func (p *project) isOutside(c construction) bool {
	return c.file.folder.pkg != p.home || c.file.isExternalTest()
}

// wire passes a construction through the function that gives it its registry.
func (p *project) wire(c construction, function string) {
	f, call := c.file, qualify(c.file, p.home.Path, function)
	p.nameFields(c)
	spec, isSpec := c.node.(*ast.ValueSpec)
	switch {
	case isSpec:
		f.Wrap(spec.Type, "= *"+call+"(&", "{})")
	case c.isPointer:
		f.Wrap(c.node, call+"(", ")")
	case c.isSelected:
		f.Wrap(c.node, "(*"+call+"(&", "))")
	default:
		f.Wrap(c.node, "*"+call+"(&", ")")
	}
}

// nameFields adds keys to a literal that has none, and so would lack a value for the new field.
func (p *project) nameFields(c construction) {
	node := c.node
	if address, ok := node.(*ast.UnaryExpr); ok {
		node = address.X
	}
	if literal, ok := node.(*ast.CompositeLit); ok {
		names := fieldNames(p.structOf(p.typ))
		for i, element := range literal.Elts {
			if _, isKeyed := element.(*ast.KeyValueExpr); !isKeyed && i < len(names) {
				c.file.Insert(element.Pos(), names[i]+": ")
			}
		}
	}
}
