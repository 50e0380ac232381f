package eval

import (
	"go/ast"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/spare"
)

// shortMethod is the most bytes that a method may have to be parsed in advance.
const shortMethod = 256

// prefetch parses, on all cores, what initializing the packages is sure to need.
// Until stop is called, the spare cores go on with the functions that the initializers
// pass around, which are likely to be factories, and then with short methods, which
// are likely to give names.
func prefetch(packages []*load.Package) (stop func()) {
	var decls []*load.Decl
	for _, pkg := range packages {
		decls = slices.AppendSeq(decls, pkg.Decls)
	}
	short := slices.DeleteFunc(slices.Clone(decls), func(d *load.Decl) bool { return d.Receiver == "" || d.End-d.Start > shortMethod })
	decls = slices.DeleteFunc(decls, func(d *load.Decl) bool { return !d.RunsAtStart() })
	// An error comes again when the declaration is evaluated.
	load.Each(decls, func(d *load.Decl) { _, _ = d.Syntax() })

	var ahead spare.Queue
	for _, decl := range append(passedFunctions(decls), short...) {
		ahead.Add(func() { _, _ = decl.Syntax() })
	}
	return ahead.Stop
}

// passedFunctions returns the functions that the statements of init functions give as arguments.
func passedFunctions(decls []*load.Decl) (passed []*load.Decl) {
	for _, decl := range decls {
		syntax, _ := decl.Syntax()
		if init, ok := syntax.(*ast.FuncDecl); ok {
			ast.Inspect(init, func(node ast.Node) bool {
				call, isCall := node.(*ast.CallExpr)
				for i := 0; isCall && i < len(call.Args); i++ {
					if id, ok := call.Args[i].(*ast.Ident); ok && decl.File.Package.Lookup(id.Name) != nil {
						passed = append(passed, decl.File.Package.Lookup(id.Name))
					}
				}
				return !isCall
			})
		}
	}
	return passed
}
