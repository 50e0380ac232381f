package rewrite

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A wiring is the expression that makes the registry of a provider that has one.
type wiring struct {
	excerpt
	// statement is the assignment or the return that holds it.
	statement ast.Stmt
	// provider is what its calls pass as the provider.
	provider excerpt
	parts    []*part
}

// A part is one of the registries that a wiring merges, or its only one.
type part struct {
	node ast.Expr
	// style is empty for a part that is not understood.
	style inventory.Style
	// table is the literal of mapreg.Map or registry.Slices, and variable the one that holds it, if any.
	table    excerpt
	variable *load.Decl
	// set is an initreg.Set, or nil for the default one.
	set ast.Expr
}

// findWiring finds where the provider's package sets the embedded field of a name.
func (p *project) findWiring(field string) (*wiring, error) {
	var found []*wiring
	for _, file := range p.home.Files {
		if !file.MayMention(field) {
			continue
		}
		f := p.folderAt(p.home.Dir).parse(file.Path, file.Src)
		ast.PreorderStack(f.Syntax, nil, func(node ast.Node, stack []ast.Node) bool {
			statement, target, value := assignment(node)
			if selector, ok := target.(*ast.SelectorExpr); ok && selector.Sel.Name == field && !isGuarded(stack) {
				w := p.wiringOf(statement, excerpt{f, value})
				if w.provider.expr != nil && !slices.ContainsFunc(found, func(other *wiring) bool { return other.expr == w.expr }) {
					found = append(found, w)
				}
			}
			return true
		})
	}
	if len(found) != 1 {
		return nil, fmt.Errorf("%s: cannot edit the provider's registry: its package must make it in one place, "+
			"from calls of mapreg.New, initreg.Registry or registry.FromSlices, and %d were found",
			p.place(p.provider.Framework[0].Position), len(found))
	}
	return found[0], nil
}

// isGuarded reports whether a node, given its ancestors, is more than a statement of a function's body.
func isGuarded(stack []ast.Node) bool {
	switch stack[len(stack)-2].(type) {
	case *ast.FuncDecl, *ast.FuncLit:
		return false
	}
	return true
}

func (p *project) wiringOf(statement ast.Stmt, e excerpt) *wiring {
	call, _ := ast.Unparen(e.expr).(*ast.CallExpr)
	if call != nil {
		// In p.Registry = newRegistry(p), it is what that function returns.
		if decl := cmp.Or(p.declOf(e.file, call.Fun), p.selectedMethod(call.Fun)); decl != nil {
			f, node := p.syntaxOf(decl)
			if fn, ok := node.(*ast.FuncDecl); ok && fn.Body != nil {
				if returns := returnsOf(fn.Body); len(returns) == 1 && len(returns[0].Results) == 1 {
					statement, e = returns[0], excerpt{f, returns[0].Results[0]}
				}
			}
		}
	}
	w := &wiring{excerpt: e, statement: statement}
	nodes := []ast.Expr{e.expr}
	if merge := w.merge(); merge != nil {
		nodes = merge.Args
	}
	for _, node := range nodes {
		pt := p.partOf(excerpt{e.file, node})
		if w.parts = append(w.parts, pt); pt.style != "" {
			w.provider = excerpt{e.file, node.(*ast.CallExpr).Args[0]}
		}
	}
	return w
}

func (p *project) selectedMethod(expr ast.Expr) *load.Decl {
	if selector, ok := expr.(*ast.SelectorExpr); ok {
		return p.method(selector.Sel.Name)
	}
	return nil
}

// isConcrete reports whether the provider is anything but a parameter of another type than its own.
func (p *project) isConcrete(provider excerpt) bool {
	ident, ok := provider.expr.(*ast.Ident)
	if !ok || !edit.Declaration(ident).IsValid() {
		return true
	}
	for node := range ast.Preorder(provider.file.declarationAt(edit.Declaration(ident))) {
		if parameter, ok := node.(*ast.Field); ok && contains(parameter, edit.Declaration(ident)) {
			return strings.TrimPrefix(provider.file.Text(parameter.Type), "*") == p.typ.Name()
		}
	}
	return true
}

// merge returns the wiring if it is a call of registry.Merge with its parts written out.
func (w *wiring) merge() *ast.CallExpr {
	if call, ok := w.expr.(*ast.CallExpr); ok && w.file.is(call.Fun, registryPath, "Merge") && !call.Ellipsis.IsValid() {
		return call
	}
	return nil
}

func (p *project) partOf(e excerpt) *part {
	pt := &part{node: e.expr}
	call, ok := e.expr.(*ast.CallExpr)
	if !ok || len(call.Args) == 0 {
		return pt
	}
	selector, _ := call.Fun.(*ast.SelectorExpr)
	switch {
	case e.file.is(call.Fun, initregPath, "Registry"):
		pt.style = inventory.Initreg
	case e.file.is(call.Fun, mapregPath, "New"):
		pt.style = inventory.Mapreg
		pt.table, pt.variable = p.literalOf(excerpt{e.file, call.Args[len(call.Args)-1]})
	case e.file.is(call.Fun, registryPath, "FromSlices"):
		pt.style = inventory.Joined
		pt.table, pt.variable = p.literalOf(excerpt{e.file, call.Args[len(call.Args)-1]})
	case selector != nil && selector.Sel.Name == "Registry" && p.isSet(p.declOf(e.file, selector.X)):
		pt.style, pt.set = inventory.Initreg, selector.X
	}
	return pt
}

// isSet reports whether a declaration is of a variable whose type or value comes from initreg.
func (p *project) isSet(decl *load.Decl) bool {
	if decl == nil || decl.Tok != token.VAR {
		return false
	}
	f, node := p.syntaxOf(decl)
	return node != nil && slices.ContainsFunc(f.Names(node), func(name edit.Name) bool { return name.Import == initregPath })
}

// literalOf returns the composite literal that an expression is, or that it
// names as a variable which nothing else uses. Failing that, it returns no expression.
func (p *project) literalOf(e excerpt) (literal excerpt, variable *load.Decl) {
	if decl := p.declOf(e.file, e.expr); decl != nil && len(decl.Names) == 1 && len(p.references(decl)) == 1 {
		f, node := p.syntaxOf(decl)
		if spec, ok := node.(*ast.ValueSpec); ok && !f.isVariant() {
			e, variable = excerpt{f, cmp.Or(spec.Values...)}, decl
		}
	}
	if _, ok := e.expr.(*ast.CompositeLit); !ok {
		return excerpt{}, nil
	}
	return e, variable
}

// partIn returns the first part of a style that can be edited, or nil.
func (w *wiring) partIn(style inventory.Style) *part {
	if w != nil {
		for _, pt := range w.parts {
			if pt.style == style && (style == inventory.Initreg || pt.table.expr != nil) {
				return pt
			}
		}
	}
	return nil
}

// set returns the private set that the provider serves, or no expression.
func (w *wiring) set() excerpt {
	if pt := w.partIn(inventory.Initreg); pt != nil && pt.set != nil {
		return excerpt{w.file, pt.set}
	}
	return excerpt{}
}

// field returns the table's field for a kind, or nil.
func (pt *part) field(k kind.Kind) *ast.KeyValueExpr {
	for _, element := range edit.ListOf(pt.table.expr).Elements {
		if field, ok := element.(*ast.KeyValueExpr); ok && pt.table.file.Text(field.Key) == k.Info().Method() {
			return field
		}
	}
	return nil
}

// addField gives the table a field for a kind, in the order of the kinds.
func (pt *part) addField(k kind.Kind, text string) {
	fields, n := edit.ListOf(pt.table.expr), 0
	for _, info := range kind.All() {
		if field := pt.field(info.Kind); field != nil && kind.Compare(info.Kind, k) < 0 {
			n = max(n, slices.Index(fields.Elements, ast.Expr(field))+1)
		}
	}
	pt.table.file.InsertElement(fields, n, text)
}

// rewire drops some parts and adds others. It returns the comments that lose their place.
func (w *wiring) rewire(dropped []*part, added []string) (comments []string) {
	f, merge := w.file, w.merge()
	kept := slices.DeleteFunc(slices.Clone(w.parts), func(pt *part) bool { return slices.Contains(dropped, pt) })
	switch {
	case len(dropped)+len(added) == 0:
	case len(kept) == 0:
		return f.Substitute(w.expr.Pos(), w.expr.End(), merged(f, added))
	case merge == nil:
		f.Wrap(w.expr, qualify(f, registryPath, "Merge")+"(\n"+strings.Join(added, ",\n")+",\n", ",\n)")
	case len(kept) == 1 && len(added) == 0:
		return slices.Concat(f.Substitute(merge.Pos(), kept[0].node.Pos(), ""), f.Substitute(kept[0].node.End(), merge.End(), ""))
	default:
		for _, pt := range dropped {
			comments = append(comments, f.Remove(pt.node).All()...)
		}
		args := edit.List{Open: merge.Lparen, Close: merge.Rparen}
		for _, pt := range kept {
			args.Elements = append(args.Elements, pt.node)
		}
		for _, text := range added {
			f.InsertElement(args, 0, text+",")
		}
	}
	return comments
}

// merged returns the expression for a registry of some parts.
func merged(f *sourceFile, parts []string) string {
	if len(parts) == 1 {
		return parts[0]
	}
	return qualify(f, registryPath, "Merge") + "(\n" + strings.Join(parts, ",\n") + ",\n)"
}
