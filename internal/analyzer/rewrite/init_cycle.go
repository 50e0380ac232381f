package rewrite

import (
	"go/ast"
	"slices"
)

// whyMakesCycle returns why an entry in the framework provider's map would give Go an initialization
// cycle, or nothing. A package variable that makes the provider refers to every factory in the map,
// so none of them may refer to that variable.
func (m *migration) whyMakesCycle(factory excerpt) string {
	if m.providerUsers == nil {
		m.providerUsers = m.usersOfProviderVariables()
	}
	for _, name := range factory.file.Names(factory.expr) {
		if decl := m.declOf(factory.file, name.Expr); decl != nil && decl.File.Package == m.home {
			if _, node := m.syntaxOf(decl); m.providerUsers[node] {
				return "its factory refers to a package variable that makes the provider, which would be an initialization cycle; set that variable in an init function"
			}
		}
	}
	return ""
}

// usersOfProviderVariables returns the package variables that make the provider, and the declarations that refer to them.
func (p *project) usersOfProviderVariables() map[ast.Node]bool {
	var made, variables []excerpt
	for _, c := range p.constructions() {
		if expr, ok := c.node.(ast.Expr); ok && !p.isOutside(c) {
			made = append(made, excerpt{c.file, expr})
		}
	}
	for declaration, f := range dependents(made) {
		if spec, ok := declaration.(*ast.ValueSpec); ok {
			variables = append(variables, excerpt{f, spec.Names[0]})
		}
	}
	users := map[ast.Node]bool{}
	for declaration := range dependents(variables) {
		users[declaration] = true
	}
	return users
}

// dependents returns the declarations that hold some expressions, and those of the same
// package that refer to them however indirectly, each with its file.
func dependents(exprs []excerpt) map[ast.Node]*sourceFile {
	found := map[ast.Node]*sourceFile{}
	for queue := slices.Clone(exprs); len(queue) > 0; queue = queue[1:] {
		e := queue[0]
		if declaration := e.declaration(); declaration != nil && found[declaration] == nil && !e.file.isTest() {
			found[declaration] = e.file
			queue = append(queue, e.file.usesOf(declaration)...)
		}
	}
	return found
}
