package load

import (
	"bytes"
	"go/ast"
	"go/token"
	"slices"
)

// A Use says what the code around a variable's name does with it.
type Use int

// The uses, from the most harmless.
const (
	// Inspected is an operand of len or of an operator, or a name that is being declared.
	Inspected Use = iota
	// Indexed is the read of elements.
	Indexed
	// Copied is any other read, or a call: what the value refers to may change.
	Copied
	// Written is an assignment to it or into it, or the taking of its address.
	Written
)

// Use tells from the syntax how an identifier is used. The use is of what the selectors
// that follow the identifier lead to. In code that does not parse, it is Written.
func (s Span) Use() (use Use, selectors []string) {
	if s.isOneOfArguments() {
		return Copied, nil
	}
	// Code that is evaluated many times asks about the same places each time.
	known, isKnown := s.File.uses.Load(s.Start)
	if !isKnown {
		use, selectors := s.useInSyntax()
		known, _ = s.File.uses.LoadOrStore(s.Start, knownUse{use, slices.Clip(selectors)})
	}
	return known.(knownUse).use, known.(knownUse).selectors
}

type knownUse struct {
	use       Use
	selectors []string
}

func (s Span) useInSyntax() (use Use, selectors []string) {
	path := s.path()
	if len(path) == 0 {
		return Written, nil
	}
	use = Copied
	// Go outwards for as long as the expression is the variable or a part of it.
	operand := path[len(path)-1]
	for _, parent := range slices.Backward(path[:len(path)-1]) {
		switch p := parent.(type) {
		case *ast.ParenExpr, *ast.StarExpr:
		case *ast.SelectorExpr:
			if p.X == operand && use != Indexed {
				selectors = append(selectors, p.Sel.Name)
			}
		case *ast.IndexExpr:
			if p.X != operand {
				return use, selectors
			}
			use = Indexed
		default:
			return s.useBy(parent, operand, use), selectors
		}
		operand = parent
	}
	return use, selectors
}

// isOneOfArguments reports whether a plain or qualified name stands in "(x," or in ", x)". Go's
// grammar has these only in lists of arguments and of declared names, so no parse is needed.
// Generated providers pass one variable in this way from thousands of functions.
func (s Span) isOneOfArguments() bool {
	first := s
	if s.IsSelected() {
		first = s.qualified()
	}
	before, after := bytes.TrimRight(s.File.Src[:first.Start], " "), s.File.Src[s.End:]
	return bytes.HasSuffix(before, []byte("(")) && bytes.HasPrefix(after, []byte(",")) ||
		bytes.HasSuffix(before, []byte(",")) && bytes.HasPrefix(after, []byte(")"))
}

// useBy returns what a node does with its operand. read is the use if it only passes the value on.
func (s Span) useBy(node, operand ast.Node, read Use) Use {
	isOperand := func(expr ast.Expr) bool { return expr == operand }
	switch n := node.(type) {
	case *ast.AssignStmt:
		if slices.ContainsFunc(n.Lhs, isOperand) {
			return assignedBy(n.Tok)
		}
	case *ast.RangeStmt:
		if n.X == operand {
			return Indexed
		}
		return assignedBy(n.Tok)
	case *ast.IncDecStmt:
		return Written
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			return Written
		}
	case *ast.BinaryExpr, *ast.Field:
		return Inspected
	case *ast.SliceExpr:
		if n.X == operand {
			return Copied
		}
	case *ast.CallExpr:
		if n.Fun == operand {
			return Copied
		} else if id, ok := n.Fun.(*ast.Ident); ok && id.Name == "len" && !s.mayRedeclare("len") {
			return Inspected
		}
	}
	return read
}

// mayRedeclare reports whether the name of a predeclared function may mean something else at s.
func (s Span) mayRedeclare(name string) bool {
	isCalled := func(mention Span) bool { return bytes.HasPrefix(s.File.Src[mention.End:], []byte("(")) }
	return s.File.Package.Lookup(name) != nil || slices.ContainsFunc(s.Decl().Find(name), func(mention Span) bool { return !isCalled(mention) })
}

// assignedBy returns the use of an operand on the left of an assignment operator.
func assignedBy(operator token.Token) Use {
	if operator == token.DEFINE {
		return Inspected // It declares another variable of the name.
	}
	return Written
}

// path returns the nodes that enclose an identifier, from its declaration
// down to the identifier itself. It is empty if they cannot be parsed.
func (s Span) path() []ast.Node {
	decl := s.Decl()
	if decl == nil {
		return nil
	}
	root, err := decl.Syntax()
	if err != nil {
		return nil
	}
	var path []ast.Node
	for node := ast.Node(root); node != nil; node = s.childOf(node) {
		path = append(path, node)
	}
	if _, isName := path[len(path)-1].(*ast.Ident); !isName {
		return nil
	}
	return path
}

// childOf returns the child of a node that holds the span, or nil.
func (s Span) childOf(node ast.Node) (child ast.Node) {
	switch n := node.(type) {
	case *ast.BlockStmt:
		return holder(s, n.List)
	case *ast.CompositeLit:
		if n.Type != nil && s.compare(n.Type) == 0 {
			return n.Type
		}
		elements, _ := s.File.program.Elements(n)
		return holder(s, elements)
	}
	ast.Inspect(node, func(n ast.Node) bool {
		if n != nil && n != node && child == nil && s.compare(n) == 0 {
			child = n
		}
		return n == node
	})
	return child
}

// holder returns the node of a list, which may be very long, that holds a span, or nil.
func holder[N ast.Node](s Span, list []N) ast.Node {
	if i, found := slices.BinarySearchFunc(list, s, func(n N, s Span) int { return s.compare(n) }); found {
		return list[i]
	}
	return nil
}

// compare returns -1 if a node ends before the span, 1 if it starts after it, and else 0.
func (s Span) compare(node ast.Node) int {
	switch text := s.File.program.Span(node); {
	case text.End <= s.Start:
		return -1
	case text.Start > s.Start:
		return 1
	}
	return 0
}
