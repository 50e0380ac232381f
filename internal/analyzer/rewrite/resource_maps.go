package rewrite

import (
	"go/ast"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
)

// A resourceMap is a plain SDKv2 map as it is written out: a literal or a call of
// make, and the assignments to it that follow at once.
type resourceMap struct {
	excerpt
	// typ is nil in a literal of literals that leaves it out.
	typ         ast.Expr
	elements    []ast.Expr
	assignments []*ast.AssignStmt
	// interleaved are the assignments to other maps that come before the last of those.
	interleaved []ast.Stmt
	// served are the registrations that its entries make.
	served registrations
}

func (rm *resourceMap) entries() []ast.Node {
	var entries []ast.Node
	for _, element := range rm.elements {
		entries = append(entries, element)
	}
	for _, statement := range rm.assignments {
		entries = append(entries, statement)
	}
	return entries
}

// resourceMaps returns the maps that make any of some registrations.
func (p *project) resourceMaps(served registrations) []*resourceMap {
	var found []*resourceMap
	for _, f := range p.filesOf(served) {
		ast.PreorderStack(f.Syntax, nil, func(node ast.Node, stack []ast.Node) bool {
			rm := p.resourceMapAt(f, node, stack)
			if rm == nil {
				return true
			}
			for _, entry := range rm.entries() {
				rm.served = append(rm.served, served.within(f, entry)...)
			}
			if len(rm.served) > 0 {
				found = append(found, rm)
			}
			return false
		})
	}
	return found
}

// resourceMapAt returns the map that a node makes, given its ancestors, or nil.
func (p *project) resourceMapAt(f *sourceFile, node ast.Node, stack []ast.Node) *resourceMap {
	var rm *resourceMap
	var typ ast.Expr
	switch node := node.(type) {
	case *ast.CompositeLit:
		rm, typ = &resourceMap{excerpt: excerpt{f, node}, typ: node.Type, elements: node.Elts}, node.Type
		if outer, ok := stack[len(stack)-1].(*ast.CompositeLit); ok && typ == nil {
			if slice, ok := outer.Type.(*ast.ArrayType); ok {
				typ = slice.Elt
			}
		}
	case *ast.CallExpr:
		if f.is(node.Fun, "", "make") && len(node.Args) > 0 {
			rm, typ = &resourceMap{excerpt: excerpt{f, node}, typ: node.Args[0]}, node.Args[0]
		}
	}
	if typ == nil || !p.isResourceMap(excerpt{f, typ}) {
		return nil
	}
	rm.findAssignments()
	return rm
}

// findAssignments finds the statements m[key] = value that follow the one that makes the map m.
func (rm *resourceMap) findAssignments() {
	f := rm.file
	statement, target, value := assignment(f.statementOf(rm.expr))
	if value == nil {
		return
	}
	name := f.Text(target)
	if value != rm.expr {
		field := fieldHolding(value, rm.expr)
		if field == nil {
			return
		}
		name += "." + f.Text(field.Key)
	}
	block, ok := f.ancestors(statement)[0].(*ast.BlockStmt)
	if !ok {
		return
	}
	var passed []ast.Stmt
	for _, next := range block.List[slices.Index(block.List, statement)+1:] {
		_, target, _ := assignment(next)
		element, ok := target.(*ast.IndexExpr)
		if !ok {
			return
		}
		if f.Text(element.X) == name {
			rm.assignments, rm.interleaved = append(rm.assignments, next.(*ast.AssignStmt)), passed
		} else {
			passed = append(passed, next)
		}
	}
}

// fieldHolding returns the field of T{...} or &T{...} that is set to a value, or nil.
func fieldHolding(literal, value ast.Expr) *ast.KeyValueExpr {
	if address, ok := literal.(*ast.UnaryExpr); ok {
		literal = address.X
	}
	if _, ok := literal.(*ast.CompositeLit); ok {
		for _, element := range edit.ListOf(literal).Elements {
			if field, ok := element.(*ast.KeyValueExpr); ok && field.Value == value {
				return field
			}
		}
	}
	return nil
}

// accessesAmong returns the accesses of the other code that runs among a map's entries.
func (p *project) accessesAmong(rm *resourceMap) []access {
	var found []access
	for _, statement := range rm.assignments {
		// The map may itself be in a package variable, which an entry reads.
		if variable := p.declOf(rm.file, statement.Lhs[0].(*ast.IndexExpr).X); variable != nil {
			found = append(found, access{variable, true})
		}
	}
	for _, statement := range rm.interleaved {
		found = append(found, p.accessesOf(rm.file, statement)...)
	}
	return found
}

// markUnbuildable gives an obstacle to each entry of an SDKv2 map that a registry would not build
// as the map does. It is also given the accesses of other code that runs among the entries.
func (p *project) markUnbuildable(entries []*move, others []access) {
	var steps [][]access
	for _, mv := range entries {
		steps = append(steps, p.accessesOf(mv.factory.file, mv.factory.expr))
	}
	shared := sharedVariables(append(steps, others))
	for i, mv := range entries {
		if shared[i] != nil {
			mv.obstacle = "a registry would build it in another order, and the variable " + shared[i].Name() + " changes while the map is built"
		} else if p.mayBeNil(mv.factory) {
			mv.obstacle = "it may be nil, which a registry refuses"
		}
	}
}

// mayBeNil reports whether an SDKv2 value is nil in some case that the syntax shows. If the expression names a function, it is called.
func (p *project) mayBeNil(e excerpt, open ...*load.Decl) bool {
	expr := ast.Unparen(e.expr)
	if call, ok := expr.(*ast.CallExpr); ok {
		expr = withoutTypeArguments(call.Fun)
	}
	if name, _ := e.file.NameOf(expr); name.Local {
		spec, ok := name.Ident.Obj.Decl.(*ast.ValueSpec)
		return ok && len(spec.Values) == 0 && p.isResourcePointer(excerpt{e.file, spec.Type})
	}
	decl := p.declOf(e.file, expr)
	if decl == nil || slices.Contains(open, decl) {
		return e.file.is(expr, "", "nil")
	}
	f, node := p.syntaxOf(decl)
	if fn, ok := node.(*ast.FuncDecl); ok && fn.Body != nil {
		return slices.ContainsFunc(returnsOf(fn.Body), func(ret *ast.ReturnStmt) bool {
			return len(ret.Results) == 1 && p.mayBeNil(excerpt{f, ret.Results[0]}, append(slices.Clip(open), decl)...)
		})
	}
	spec, ok := node.(*ast.ValueSpec)
	return ok && len(spec.Values) == 0
}
