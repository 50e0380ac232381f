package eval

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// Go initializes a package variable after all those that its initializer refers to, through any
// chain of functions. Finding that order takes a type checker, and it matters only if some
// initializer changes what another one made, or uses it through a method. So variables are first
// initialized as they are declared or read. If either happened, the true order goes into the plan.

// An initialization is the run of one package's initializers.
type initialization struct {
	pkg *load.Package
	// started has the variables that have an initializer, in the order in which these began.
	started []*load.Decl
	// switches are the times at which the current variable's initializer began, paused for
	// another one, and went on. It is empty outside the initializers of variables.
	switches []int
	// hasEffects says that an initializer wrote to something that it did not create.
	hasEffects bool
	// usedByMethod says that a method used a variable before its initializer had run.
	usedByMethod bool
	// early are the variables that were used before their turn, and so are unknown.
	early []earlyUse
}

type earlyUse struct {
	cell    *Cell
	unknown Value
}

// noteWrite is told of each write to something created at a time.
func (in *initialization) noteWrite(created int) {
	if in != nil && len(in.switches) > 0 {
		earlier, _ := slices.BinarySearch(in.switches, created)
		in.hasEffects = in.hasEffects || earlier%2 == 0
	}
}

// isUsedBeforeItsTurn reports whether another initializer uses a variable that Go initializes later.
// That can happen in a method which is called through an interface, since Go does not see that reference.
func (m *Machine) isUsedBeforeItsTurn(decl *load.Decl, spec *ast.ValueSpec) bool {
	in := m.initializing
	if in == nil || len(in.switches) == 0 || len(spec.Values) == 0 || decl.File.Package != in.pkg {
		return false
	}
	for fr := m.frame; fr.body != nil; fr = fr.caller {
		if fr.file.Package == in.pkg && m.prog.Span(fr.body).Decl().Receiver != "" {
			in.usedByMethod = true
			return m.plan.varOrder[in.pkg] != nil
		}
	}
	return false
}

// isPlainData reports whether the compiler is sure to lay out a variable's value, so that it is there before its turn.
func isPlainData(pkg *load.Package, spec *ast.ValueSpec) bool {
	for node := range ast.Preorder(spec) {
		switch n := node.(type) {
		case *ast.CallExpr, *ast.MapType, *ast.SelectorExpr:
			return false
		case *ast.Ident:
			if decl := pkg.Lookup(n.Name); decl != nil && (decl.Tok == token.VAR || decl.Tok == token.TYPE) && !slices.Contains(spec.Names, n) {
				return false
			}
		}
	}
	return true
}

// beginInitializer notes that a variable's initializer starts, and returns the function that notes its end.
func (m *Machine) beginInitializer(decl *load.Decl, spec *ast.ValueSpec) (end func()) {
	in := m.initializing
	if in == nil {
		return func() {}
	}
	if len(spec.Values) > 0 && decl.File.Package == in.pkg {
		in.started = append(in.started, decl)
	}
	outer, start := in.switches, m.Now()
	in.switches = []int{start}
	return func() {
		if in.switches = outer; len(outer) > 0 {
			in.switches = append(outer, start, m.Now()) //nolint:gocritic // outer is the same list.
		}
	}
}

func (m *Machine) initializeVariables(in *initialization) {
	order, planned := m.plan.varOrder[in.pkg]
	for _, decl := range slices.AppendSeq(slices.Clone(order), in.pkg.Decls) {
		if decl.Tok == token.VAR {
			m.define(decl, decl.Name())
		}
	}
	for _, use := range in.early {
		use.cell.value = use.unknown // Its initializer may have overwritten what the early use stored.
	}
	if !planned && (in.hasEffects || in.usedByMethod) && len(in.started) > 1 && !in.pkg.IsModel() {
		order = variableOrder(in.pkg)
		m.plan.varOrder[in.pkg] = order
		m.reordered = m.reordered || order != nil && (in.usedByMethod || !slices.Equal(order, in.started))
	}
}

// variableOrder returns the variables of a package that have an initializer, in Go's order.
func variableOrder(pkg *load.Package) []*load.Decl {
	needed := referredToByVariables(pkg)
	var decls []*load.Decl
	src := []byte("package p\n")
	for decl := range pkg.Decls {
		if !needed[decl] {
			continue
		}
		if decls = append(decls, decl); decl.Tok == token.VAR || decl.Tok == token.TYPE {
			src = append(src, decl.Tok.String()+" "...)
		}
		src = append(append(src, decl.Text()...), '\n')
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", src, parser.SkipObjectResolution)
	if err != nil || len(file.Decls) != len(decls) {
		return nil
	}
	// Without its imports the package has errors, but all references within it resolve.
	info, checker := &types.Info{}, types.Config{Error: func(error) {}}
	_, _ = checker.Check(pkg.Path, fset, []*ast.File{file}, info)
	var order []*load.Decl
	for _, initializer := range info.InitOrder {
		i, _ := slices.BinarySearchFunc(file.Decls, initializer.Rhs.End(), func(d ast.Decl, end token.Pos) int { return int(d.End() - end) })
		order = append(order, decls[i])
	}
	return slices.Compact(order)
}

// referredToByVariables returns a package's variables, and all its declarations that they may refer to.
func referredToByVariables(pkg *load.Package) map[*load.Decl]bool {
	byName := map[string][]*load.Decl{}
	var queue []*load.Decl
	for decl := range pkg.Decls {
		for _, name := range decl.Names {
			byName[name] = append(byName[name], decl)
		}
		if decl.Tok == token.VAR {
			queue = append(queue, decl)
		}
	}
	found := map[*load.Decl]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if found[queue[0]] {
			continue
		}
		found[queue[0]] = true
		var s scanner.Scanner
		text := queue[0].Text()
		s.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, 0)
		for _, tok, name := s.Scan(); tok != token.EOF; _, tok, name = s.Scan() {
			if tok == token.IDENT {
				queue = append(queue, byName[name]...)
				delete(byName, name)
			}
		}
	}
	return found
}
