package rewrite

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
	"github.com/tfreg/tfreg/internal/library/kind"
)

// maxFollowed bounds the declarations that one trace enters.
const maxFollowed = 10_000

// A trace follows a list back through the syntax to the groups that write it out.
//
// The analysis sees only one run of the provider. A trace shows what holds for
// every run, and where it does not understand the code, it marks the entries as
// unable to move.
type trace struct {
	*project
	kind kind.Kind
	// field is the provider's embedded registry, if it has one.
	field string
	// inTable says that the list is a field of a tfreg table, whose type vouches for its literals.
	inTable bool
	// unknowns counts the code that was not understood, or that cannot be removed.
	unknowns int
	// decls are the functions and variables that serve only this list.
	decls    []*load.Decl
	open     []*load.Decl
	followed int
}

// A tracer is a trace within one declaration.
type tracer struct {
	*trace
	file *sourceFile
	// isOutermost says that this is the list method, whose expressions are the list's inputs.
	isOutermost bool
	// The rest is set only in a function.
	fn      *ast.FuncDecl
	returns []*ast.ReturnStmt
	hasGoto bool
	// understood has the statements, and the uses of variables, that the trace has accounted for.
	understood map[ast.Node]bool
	// variables are the local variables that hold lists, by their declarations.
	variables map[token.Pos]*variable
}

// listOfMethod traces what a method returns.
func (p *project) listOfMethod(k kind.Kind, method *load.Decl) *list {
	t := &trace{project: p, kind: k, field: p.registryField()}
	return t.list(t.declaration(method, nil, true))
}

// listOfField traces the value of a table's field.
func (p *project) listOfField(k kind.Kind, value excerpt) *list {
	t := &trace{project: p, kind: k, inTable: true}
	return t.list((&tracer{trace: t, file: value.file}).value(value.expr))
}

func (t *trace) list(groups []*group) *list {
	return &list{kind: t.kind, groups: groups, isOpaque: t.unknowns > 0, decls: t.decls}
}

// value returns the groups whose entries an expression holds.
func (t *tracer) value(expr ast.Expr) []*group {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.CompositeLit:
		return t.literal(expr)
	case *ast.CallExpr:
		return t.call(expr)
	default:
		if name, _ := t.file.NameOf(expr); name.Local && t.fn != nil {
			return t.read(name.Ident)
		} else if t.file.is(expr, "", "nil") {
			return nil
		}
		return t.asInput(expr, func() []*group { return t.packageVariable(t.declOf(t.file, expr)) })
	}
}

// asInput notes an expression of the list method as the input of those groups that have none yet.
func (t *tracer) asInput(expr ast.Expr, trace func() []*group) []*group {
	unknowns, decls := t.unknowns, len(t.decls)
	groups := trace()
	if t.isOutermost {
		in := &input{expr: expr, isOpaque: t.unknowns > unknowns, decls: slices.Clone(t.decls[decls:])}
		for _, g := range groups {
			if g.input == nil {
				g.input, g.wrappedEarlier = in, len(g.wrappers)
			} else {
				in.isOpaque = true // Other inputs pass through it.
			}
		}
	}
	return groups
}

func (t *tracer) newGroup(g *group) []*group {
	g.file = t.file
	if ast.IsGenerated(t.file.Syntax) {
		g.obstacle = "its list is in a generated file"
	}
	return t.asInput(g.node, func() []*group { return []*group{g} })
}

func (t *tracer) literal(literal *ast.CompositeLit) []*group {
	typ := excerpt{t.file, literal.Type}
	if outer, ok := literal.Type.(*ast.ArrayType); ok && t.isFactorySlice(t.kind, excerpt{t.file, outer.Elt}) {
		var groups []*group
		for _, element := range literal.Elts {
			groups = append(groups, t.value(element)...)
		}
		return groups
	}
	if !t.inTable && !t.isFactorySlice(t.kind, typ) {
		t.unknowns++
		return nil
	}
	groups := t.newGroup(&group{node: literal, entries: literal.Elts})
	if t.isFactorySlice(t.kind, typ) && slices.ContainsFunc(literal.Elts, isPair) {
		obstruct(groups, "its slice gives its elements indexes")
	}
	return groups
}

func isPair(element ast.Expr) bool {
	_, ok := element.(*ast.KeyValueExpr)
	return ok
}

func (t *tracer) call(call *ast.CallExpr) []*group {
	isAppend := t.file.is(call.Fun, "", "append") && len(call.Args) > 0
	switch {
	case isAppend && call.Ellipsis.IsValid(), t.file.is(call.Fun, "slices", "Concat"), t.file.is(call.Fun, "slices", "Clone"):
		var groups []*group
		for i, arg := range call.Args {
			part := t.value(arg)
			isOptional := i > 0 || !isAppend && len(call.Args) > 1
			for _, g := range part {
				if isOptional && g.canBeLeftOut() && g.input != nil && g.input.expr == arg {
					g.input.holder = call
				}
			}
			groups = append(groups, part...)
		}
		return groups
	case isAppend:
		return append(t.value(call.Args[0]), t.newGroup(&group{node: call, entries: call.Args[1:]})...)
	case t.file.is(call.Fun, "", "make"):
		return nil
	case t.callsRegistry(call, t.kind.Info().Method()):
		return t.newGroup(&group{node: call, isRegistry: true})
	}
	args, others := map[int][]*group{}, call.Args
	if n := t.variadicIndex(t.callee(call)); n >= 0 && n < len(call.Args) && !call.Ellipsis.IsValid() {
		args[n], others = t.newGroup(&group{node: call, entries: call.Args[n:], isVariadic: true}), call.Args[:n]
	}
	for i, arg := range others {
		if !t.isContext(arg) {
			args[i] = t.value(arg)
		}
	}
	return t.asInput(call, func() []*group { return t.functionCall(call, args) })
}

// callee returns the provider's function or method that a call names, or nil.
func (t *tracer) callee(call *ast.CallExpr) *load.Decl {
	return cmp.Or(t.declOf(t.file, withoutTypeArguments(call.Fun)), t.methodOf(call.Fun))
}

// variadicIndex returns the index of a function's parameter that takes any number of factories, or -1.
func (t *trace) variadicIndex(decl *load.Decl) int {
	f, signature := t.signatureOf(decl)
	if signature == nil || len(signature.Params.List) == 0 {
		return -1
	}
	last, ok := signature.Params.List[len(signature.Params.List)-1].Type.(*ast.Ellipsis)
	if !ok || !t.isFactory(t.kind, excerpt{f, last.Elt}) {
		return -1
	}
	return signature.Params.NumFields() - 1
}

// callsRegistry reports whether an expression calls a method of the embedded registry, as p.Registry.Resources(ctx) does.
func (t *tracer) callsRegistry(expr ast.Expr, name string) bool {
	call, ok := expr.(*ast.CallExpr)
	if !ok {
		return false
	}
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || method.Sel.Name != name {
		return false
	}
	field, ok := method.X.(*ast.SelectorExpr)
	return ok && field.Sel.Name == t.field
}

// isContext reports whether an argument is the empty context, or a parameter that passes one on.
func (t *tracer) isContext(arg ast.Expr) bool {
	if call, ok := arg.(*ast.CallExpr); ok {
		return t.file.is(call.Fun, "context", "Background")
	}
	ident, ok := arg.(*ast.Ident)
	return ok && t.fn != nil && slices.ContainsFunc(t.fn.Type.Params.List, func(parameter *ast.Field) bool {
		return contains(parameter, edit.Declaration(ident)) && t.file.is(parameter.Type, "context", "Context")
	})
}

// functionCall traces a call of any other function. args has the groups of each argument that is no context.
func (t *tracer) functionCall(call *ast.CallExpr, args map[int][]*group) []*group {
	var passed []*group
	for i := range call.Args {
		passed = append(passed, args[i]...)
	}
	here := wrapper{id: t.file.idOf(call)}
	decl := t.callee(call)
	if !t.canFollow(decl, token.FUNC) {
		t.unknowns++
		wrap(passed, here)
		obstruct(passed, "its list passes through "+t.file.Text(call.Fun)+", which regcheck cannot follow")
		return passed
	}

	depths := map[*group]int{}
	for _, g := range passed {
		depths[g] = len(g.wrappers)
	}
	unknowns, decls := t.unknowns, len(t.decls)
	groups := t.declaration(decl, args, false)
	own := slices.DeleteFunc(slices.Clone(groups), func(g *group) bool { _, isPassed := depths[g]; return isPassed })

	// Whatever the function does to the lists that it is given counts as one wrapper.
	isVariadic := t.variadicIndex(decl) == 0
	takesOnlyList := isVariadic || len(call.Args) == 1 && !call.Ellipsis.IsValid()
	if takesOnlyList && decl.Receiver == "" && t.unknowns == unknowns && !slices.ContainsFunc(own, hasEntries) {
		here = wrapper{id: decl.File.Package.Path + "." + decl.Name(), function: excerpt{t.file, call.Fun}, isVariadic: isVariadic}
	}
	isWrapper := false
	for _, g := range passed {
		if inner := (&group{wrappers: g.wrappers[depths[g]:]}).wrapping(); inner != "" {
			isWrapper, g.wrappers = true, append(g.wrappers[:depths[g]], wrapper{here.id + inner, here.function, here.isVariadic})
		}
	}

	isShared := len(t.references(decl)) > 1
	if isShared {
		obstruct(own, sharedIn(decl))
	}
	if isShared || isWrapper {
		t.decls = t.decls[:decls] // It stays, and so does what it uses.
	} else {
		t.decls = append(t.decls, decl)
	}
	return groups
}

func hasEntries(g *group) bool { return len(g.entries) > 0 }

func sharedIn(decl *load.Decl) string {
	return "it is listed in " + decl.Name() + ", which other code uses too"
}

// methodOf returns the provider's unexported method that a selector names, if
// no other type of the package has a method of that name.
func (t *tracer) methodOf(expr ast.Expr) *load.Decl {
	selector, ok := expr.(*ast.SelectorExpr)
	if !ok || selector.Sel.IsExported() || t.home == nil || t.file.folder.pkg != t.home {
		return nil
	}
	for decl := range t.home.Decls {
		if decl.Receiver != "" && decl.Receiver != t.typ.Name() && decl.Name() == selector.Sel.Name {
			return nil
		}
	}
	return t.method(selector.Sel.Name)
}

func (t *tracer) packageVariable(decl *load.Decl) []*group {
	if !t.canFollow(decl, token.VAR) {
		t.unknowns++
		return nil
	}
	decls := len(t.decls)
	groups := t.declaration(decl, nil, false)
	references := t.references(decl)
	if len(references) == 1 {
		t.decls = append(t.decls, decl)
		return groups
	}
	t.unknowns++
	t.decls = t.decls[:decls]
	if len(slices.DeleteFunc(references, isCapacityHint)) > 1 {
		obstruct(groups, sharedIn(decl))
	}
	return groups
}

// isCapacityHint reports whether a name is used only for the capacity in make([]T, 0, len(name)).
func isCapacityHint(e excerpt) bool {
	return slices.ContainsFunc(e.file.ancestors(e.expr), func(node ast.Node) bool {
		call, ok := node.(*ast.CallExpr)
		return ok && e.file.is(call.Fun, "", "make") && len(call.Args) == 3 && contains(call.Args[2], e.expr.Pos())
	})
}

func (t *trace) canFollow(decl *load.Decl, tok token.Token) bool {
	t.followed++
	return decl != nil && decl.Tok == tok && len(decl.Names) == 1 && t.followed < maxFollowed &&
		!slices.Contains(t.open, decl) && !t.fileOf(decl).isVariant()
}

// declaration traces a variable's value, or what a function returns.
func (t *trace) declaration(decl *load.Decl, args map[int][]*group, isOutermost bool) []*group {
	t.open = append(t.open, decl)
	defer func() { t.open = t.open[:len(t.open)-1] }()
	file, node := t.syntaxOf(decl)
	if ast.IsGenerated(file.Syntax) {
		t.unknowns++
	}
	inner := &tracer{trace: t, file: file, isOutermost: isOutermost}
	if fn, ok := node.(*ast.FuncDecl); ok && fn.Body != nil && fn.Type.Results.NumFields() == 1 {
		return inner.function(fn, args)
	} else if spec, ok := node.(*ast.ValueSpec); !ok {
		t.unknowns++
	} else if len(spec.Values) == 1 {
		return inner.value(spec.Values[0])
	}
	return nil
}

// idOf returns a text that no other node of the project has.
func (f *sourceFile) idOf(node ast.Node) string { return fmt.Sprint(f.Path, node.Pos(), node.End()) }
