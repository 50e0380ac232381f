package path

import "slices"

// Paths and expressions keep only the steps that lead from one attribute to another.
// The analyzer reads their fields.
type (
	Path struct{ steps []string }

	Expression struct {
		root  bool
		steps []string
	}

	Expressions []Expression
)

// The steps that are no attribute's name.
const (
	parent  = ".."
	element = "*"
)

func then(steps []string, step string) []string { return append(slices.Clip(steps), step) }

func Root(name string) Path { return Path{[]string{name}} }

func (p Path) AtName(name string) Path { return Path{then(p.steps, name)} }
func (p Path) AtListIndex(int) Path    { return p.AtName(element) }
func (p Path) AtMapKey(string) Path    { return p.AtName(element) }
func (p Path) Expression() Expression  { return Expression{true, p.steps} }

func MatchRoot(name string) Expression { return Root(name).Expression() }
func MatchRelative() Expression        { return Expression{} }

func (e Expression) AtName(name string) Expression { return Expression{e.root, then(e.steps, name)} }
func (e Expression) AtParent() Expression          { return e.AtName(parent) }
func (e Expression) AtListIndex(int) Expression    { return e.AtName(element) }
func (e Expression) AtMapKey(string) Expression    { return e.AtName(element) }
func (e Expression) AtAnyListIndex() Expression    { return e.AtName(element) }
func (e Expression) AtAnyMapKey() Expression       { return e.AtName(element) }
func (e Expression) AtAnySetValue() Expression     { return e.AtName(element) }

func (e Expression) Merge(other Expression) Expression {
	if other.root {
		return other
	}
	return Expression{e.root, slices.Concat(e.steps, other.steps)}
}

// Append adds the expressions that e lacks. A repeat changes no meaning, so the model keeps it.
func (e *Expressions) Append(more ...Expression) Expressions {
	*e = append(*e, more...)
	return *e
}
