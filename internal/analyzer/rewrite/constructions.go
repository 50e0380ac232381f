package rewrite

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
)

// A construction is code that makes a value of the provider's type.
type construction struct {
	file *sourceFile
	// node is T{...}, &T{...}, new(T) or, with no value, the spec of var v T.
	node      ast.Node
	isPointer bool
	// stack has its ancestors, outermost first.
	stack []ast.Node
}

// constructions finds every construction in the module, in tests and other builds too.
func (p *project) constructions() []construction {
	var files []*sourceFile
	isType := map[ast.Expr]bool{}
	for _, ref := range p.references(p.typ) {
		files, isType[ref.expr] = append(files, ref.file), true
	}
	var found []construction
	for _, f := range slices.Compact(files) {
		ast.PreorderStack(f.Syntax, nil, func(node ast.Node, stack []ast.Node) bool {
			c := construction{file: f, node: node, stack: stack}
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
					c.node, c.isPointer, c.stack = address, true, stack[:len(stack)-1]
				}
			case *ast.CallExpr:
				if f.is(node.Fun, "", "new") && len(node.Args) == 1 {
					typ, c.isPointer = node.Args[0], true
				}
			}
			if isType[typ] {
				c.stack = slices.Clone(c.stack)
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
// With late, a variable is passed only once the code that follows has filled it in.
func (p *project) wire(c construction, function string, late bool) {
	f, call := c.file, qualify(c.file, p.home.Path, function)
	p.nameFields(c)
	_, isSelected := c.stack[len(c.stack)-1].(*ast.SelectorExpr)
	spec, isSpec := c.node.(*ast.ValueSpec)
	switch variable, before := c.firstReturn(); {
	case late && before != nil && c.isPointer:
		f.InsertBefore(before, call+"("+variable+")\n")
	case late && before != nil:
		f.InsertBefore(before, call+"(&"+variable+")\n")
	case isSpec:
		f.Wrap(spec.Type, "= *"+call+"(&", "{})")
	case c.isPointer:
		f.Wrap(c.node, call+"(", ")")
	case isSelected:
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

// firstReturn returns the local variable that the construction declares, and the
// first later statement of its block that may return it. Without these, it returns nil.
func (c construction) firstReturn() (variable string, statement ast.Stmt) {
	for i, ancestor := range slices.Backward(c.stack) {
		declaration, target, value := assignment(ancestor)
		if declaration == nil {
			continue
		}
		v, isName := target.(*ast.Ident)
		block, inBlock := c.stack[i-1].(*ast.BlockStmt)
		_, isSpec := c.node.(*ast.ValueSpec)
		if !isName || !inBlock || edit.Declaration(v) != v.Pos() || value != c.node && !isSpec {
			break
		}
		for _, later := range block.List[slices.Index(block.List, declaration)+1:] {
			for _, ret := range returnsOf(later) {
				if slices.ContainsFunc(c.file.Names(ret), func(name edit.Name) bool { return sameVariable(v, name.Expr) }) {
					return v.Name, later
				}
			}
		}
		break
	}
	return "", nil
}
