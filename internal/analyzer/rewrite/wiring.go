package rewrite

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// A wiring is the expression that makes a registry.
type wiring struct {
	excerpt
	sdk *sdk
	// provider is what its calls pass as the framework provider.
	provider excerpt
	parts    []*part
}

// A part is one of the registries that a wiring merges, or its only one.
type part struct {
	node ast.Expr
	// style is empty for a part that is not understood.
	style inventory.Style
	// table is the literal of its map or of its plain lists, and variable the one that holds it, if any.
	table    excerpt
	variable *load.Decl
	// set is what a part in the init style serves.
	set set
}

// findWiring finds where the provider's package sets its embedded registry.
func (p *project) findWiring() (*wiring, error) {
	field := p.registryField()
	var found []*wiring
	for _, file := range p.home.Files {
		if !file.MayMention(field) {
			continue
		}
		f := p.folderAt(p.home.Dir).parse(file.Path, file.Src)
		ast.PreorderStack(f.Syntax, nil, func(node ast.Node, stack []ast.Node) bool {
			_, target, value := assignment(node)
			if selector, ok := target.(*ast.SelectorExpr); ok && selector.Sel.Name == field && !isGuarded(stack) {
				w := p.wiringOf(framework, p.returnedBy(excerpt{f, value}))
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

// isGuarded reports whether a statement, given its ancestors, is nested in another.
func isGuarded(stack []ast.Node) bool {
	switch stack[len(stack)-2].(type) {
	case *ast.FuncDecl, *ast.FuncLit:
		return false
	}
	return true
}

// returnedBy returns what newRegistry returns if an expression is like newRegistry(p), and otherwise that expression.
func (p *project) returnedBy(e excerpt) excerpt {
	call, ok := withoutPrefixes(e.expr).(*ast.CallExpr)
	if !ok {
		return e
	}
	if decl := cmp.Or(p.declOf(e.file, call.Fun), p.selectedMethod(call.Fun)); decl != nil {
		f, node := p.syntaxOf(decl)
		if fn, ok := node.(*ast.FuncDecl); ok && fn.Body != nil {
			if returns := returnsOf(fn.Body); len(returns) == 1 && len(returns[0].Results) == 1 {
				return excerpt{f, returns[0].Results[0]}
			}
		}
	}
	return e
}

// withoutPrefixes returns the r of r.PrefixedByWrapper(...).
func withoutPrefixes(expr ast.Expr) ast.Expr {
	if call, ok := ast.Unparen(expr).(*ast.CallExpr); ok {
		if selector, ok := call.Fun.(*ast.SelectorExpr); ok && selector.Sel.Name == prefixedByWrapper {
			return withoutPrefixes(selector.X)
		}
	}
	return ast.Unparen(expr)
}

func (p *project) wiringOf(s *sdk, e excerpt) *wiring {
	w := &wiring{excerpt: excerpt{e.file, withoutPrefixes(e.expr)}, sdk: s}
	nodes := []ast.Expr{w.expr}
	if merge := w.merge(); merge != nil {
		nodes = merge.Args
	}
	for _, node := range nodes {
		pt := p.partOf(s, excerpt{e.file, node})
		if w.parts = append(w.parts, pt); pt.style != "" && s == framework {
			w.provider = excerpt{e.file, node.(*ast.CallExpr).Args[0]}
		}
	}
	return w
}

// sdkv2Wirings returns the wirings of SDKv2 registries in the packages that the provider links.
func (p *project) sdkv2Wirings() []*wiring {
	var found []*wiring
	for _, pkg := range p.linked() {
		for _, file := range pkg.Files {
			makesRegistry := file.HasImport(sdkv2.mapPath) || file.HasImport(sdkv2.registryPath) ||
				p.imports(pkg, sdkv2.initPath) && bytes.Contains(file.Src, []byte("Registry"))
			if !makesRegistry {
				continue
			}
			f := p.folderAt(pkg.Dir).parse(file.Path, file.Src)
			ast.Inspect(f.Syntax, func(node ast.Node) bool {
				call, ok := node.(*ast.CallExpr)
				if !ok {
					return true
				}
				w := p.wiringOf(sdkv2, excerpt{f, call})
				isWiring := slices.ContainsFunc(w.parts, func(pt *part) bool { return pt.style != "" })
				if isWiring {
					found = append(found, w)
				}
				return !isWiring
			})
		}
	}
	return found
}

// kinds returns the kinds that the provider may take from an SDKv2 registry: one, if its map of that is taken at once.
func (w *wiring) kinds() []kind.Kind {
	both := []kind.Kind{kind.Resource, kind.DataSource}
	if selector, ok := w.file.ancestors(w.expr)[0].(*ast.SelectorExpr); ok {
		for _, k := range both {
			if selector.Sel.Name == mapFieldName(k) {
				return []kind.Kind{k}
			}
		}
	}
	return both
}

func (w *wiring) providerText() string {
	if w.provider.expr == nil {
		return ""
	}
	return w.provider.String()
}

func (p *project) selectedMethod(expr ast.Expr) *load.Decl {
	if selector, ok := expr.(*ast.SelectorExpr); ok {
		return p.method(selector.Sel.Name)
	}
	return nil
}

// merge returns the wiring if it is a call of Merge with its parts written out.
func (w *wiring) merge() *ast.CallExpr {
	if call, ok := w.expr.(*ast.CallExpr); ok && w.file.is(call.Fun, w.sdk.registryPath, "Merge") && !call.Ellipsis.IsValid() {
		return call
	}
	return nil
}

func (p *project) partOf(s *sdk, e excerpt) *part {
	pt := &part{node: e.expr}
	call, ok := e.expr.(*ast.CallExpr)
	if !ok || len(call.Args) == 0 {
		return pt
	}
	selector, _ := call.Fun.(*ast.SelectorExpr)
	switch {
	case e.file.is(call.Fun, s.initPath, "Registry"):
		pt.style, pt.set = inventory.Initreg, set{sdk: s}
	case e.file.is(call.Fun, s.mapPath, "New"):
		pt.style = inventory.Mapreg
		pt.table, pt.variable = p.literalOf(excerpt{e.file, call.Args[len(call.Args)-1]})
	case e.file.is(call.Fun, s.registryPath, s.join):
		pt.style = inventory.Joined
		pt.table, pt.variable = p.literalOf(excerpt{e.file, call.Args[len(call.Args)-1]})
	case selector != nil && selector.Sel.Name == "Registry":
		if private, ok := p.setOf(s, p.declOf(e.file, selector.X)); ok {
			pt.style, pt.set = inventory.Initreg, private
		}
	}
	return pt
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

// set returns the set that the wiring serves, or else the default one. The wiring may be nil.
func (w *wiring) set(s *sdk) set {
	if pt := w.partIn(inventory.Initreg); pt != nil {
		return pt.set
	}
	return set{sdk: s}
}

// field returns the table's field for a kind, or nil.
func (pt *part) field(k kind.Kind) *ast.KeyValueExpr {
	return fieldOf(pt.table.expr, k.Info().Method())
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

// replaceParts drops some parts, and adds one unless it is empty. It returns the comments that lose their place.
func (w *wiring) replaceParts(dropped []*part, added string) (comments []string) {
	f, merge := w.file, w.merge()
	kept := slices.DeleteFunc(slices.Clone(w.parts), func(pt *part) bool { return slices.Contains(dropped, pt) })
	switch {
	case len(dropped) == 0 && added == "":
	case len(kept) == 0:
		return f.Substitute(w.expr.Pos(), w.expr.End(), added)
	case merge == nil:
		f.Wrap(w.expr, qualify(f, w.sdk.registryPath, "Merge")+"(\n"+added+",\n", ",\n)")
	case len(kept) == 1 && added == "":
		return slices.Concat(f.Substitute(merge.Pos(), kept[0].node.Pos(), ""), f.Substitute(kept[0].node.End(), merge.End(), ""))
	default:
		for _, pt := range dropped {
			comments = append(comments, f.Remove(pt.node).All()...)
		}
		args := edit.List{Open: merge.Lparen, Close: merge.Rparen}
		for _, pt := range kept {
			args.Elements = append(args.Elements, pt.node)
		}
		if added != "" {
			f.InsertElement(args, 0, added+",")
		}
	}
	return comments
}
