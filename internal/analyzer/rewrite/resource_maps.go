package rewrite

import (
	"go/ast"
	"slices"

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
	for _, next := range block.List[slices.Index(block.List, statement)+1:] {
		_, target, _ := assignment(next)
		element, ok := target.(*ast.IndexExpr)
		if !ok {
			return
		}
		if f.Text(element.X) == name {
			rm.assignments = append(rm.assignments, next.(*ast.AssignStmt))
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
