package rewrite

import (
	"fmt"
	"go/ast"
	"go/token"
	"iter"
	"slices"
	"strconv"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/rewrite/edit"
)

// loopDestinations returns the places for a new type in a list that only a loop fills. The loop
// ranges over a literal that holds the registrations: either a map of factories, or plain data.
func (a *addition) loopDestinations(served registrations) []destination {
	var found []destination
	for literal, held := range a.literalsHolding(served) {
		if a.isFactoryMap(excerpt{literal.file, literal.expr.(*ast.CompositeLit).Type}) {
			found = append(found, a.factoryMapDestination(literal, held))
		} else if loop, ok := a.loopThatMakesTypesOf(literal); ok {
			found = append(found, a.dataLoopDestination(loop, held))
		}
	}
	return found
}

// literalsHolding yields the literals that always run and hold any of some registrations, each with those that it holds.
func (a *addition) literalsHolding(served registrations) iter.Seq2[excerpt, registrations] {
	return func(yield func(excerpt, registrations) bool) {
		for _, f := range a.filesOf(served) {
			for node := range ast.Preorder(f.Syntax) {
				if literal, ok := node.(*ast.CompositeLit); ok {
					if held := served.within(f, literal); len(held) > 0 && f.alwaysRuns(literal) && !yield(excerpt{f, literal}, held) {
						return
					}
				}
			}
		}
	}
}

// alwaysRuns reports whether a node is under no condition and in no loop's body, in a file where an edit would last.
// A function literal is no condition here: many providers are made by one.
func (f *sourceFile) alwaysRuns(node ast.Node) bool {
	return !ast.IsGenerated(f.Syntax) && !slices.ContainsFunc(f.ancestors(node), func(ancestor ast.Node) bool {
		loop, isRange := ancestor.(*ast.RangeStmt)
		return isBranch(ancestor) || isLoop(ancestor) && (!isRange || contains(loop.Body, node.Pos()))
	})
}

// isFactoryMap reports whether a type is a map from strings to factories like the skeleton's.
func (a *addition) isFactoryMap(typ excerpt) bool {
	typ = a.underlying(typ)
	m, ok := typ.expr.(*ast.MapType)
	return ok && typ.file.is(m.Key, "", "string") && a.isLikeFactory(excerpt{typ.file, m.Value})
}

// factoryMapDestination gives the map one more factory, which the loop then treats as it does the others.
func (a *addition) factoryMapDestination(m excerpt, held registrations) destination {
	f, elements := m.file, edit.ListOf(m.expr).Elements
	hasShortKey := func(element ast.Expr) bool {
		pair, isPair := element.(*ast.KeyValueExpr)
		made := held.within(f, element)
		return isPair && len(made) == 1 && isString(pair.Key, a.shortName(made[0].Name))
	}
	return destination{held, f.folder, a.listedBy(f.folder), func() error {
		a.writeSkeleton("", false)
		key := a.Name
		if slices.ContainsFunc(elements, hasShortKey) {
			key = a.shortName(a.Name)
		}
		g, n := held.sortedPlace([]*group{{file: f, node: m.expr, entries: elements}}, a.Name)
		g.insert(n, strconv.Quote(key)+": "+a.sliceLine(f))
		return nil
	}}
}

// A dataLoop makes each type from plain data, with the one statement
// list = append(list, entry) or list[key] = entry.
type dataLoop struct {
	file      *sourceFile
	statement *ast.RangeStmt
	list      ast.Expr
	// wrappers are those around its entry, the outermost first.
	wrappers []entryWrapper
}

// dataLoopDestination adds the new entry to the loop's list right after the loop, inside the same wrappers.
func (a *addition) dataLoopDestination(loop dataLoop, held registrations) destination {
	f := loop.file
	return destination{held, f.folder, a.listedBy(f.folder), func() error {
		a.writeSkeleton("", false)
		a.entryWrappers = loop.wrappers
		if a.SDK == inventory.SDKv2 {
			f.InsertAfter(loop.statement, fmt.Sprintf("\n%s[%q] = %s", f.Text(loop.list), a.Name, a.valueIn(f)))
		} else {
			f.InsertAfter(loop.statement, fmt.Sprintf("\n%[1]s = append(%[1]s, %[2]s)", f.Text(loop.list), a.factoryIn(f)))
		}
		return nil
	}}
}

// loopThatMakesTypesOf returns the loop that makes types from a literal of plain data, if there is exactly one.
func (a *addition) loopThatMakesTypesOf(data excerpt) (dataLoop, bool) {
	if !a.isPlainData(data) {
		return dataLoop{}, false
	}
	var found []dataLoop
	for _, use := range a.usesOfValue(data) {
		if statement, ok := use.file.ancestors(use.expr)[0].(*ast.RangeStmt); ok && use.file.alwaysRuns(statement) {
			if loop, ok := a.asDataLoop(use.file, statement); ok {
				found = append(found, loop)
			}
		}
	}
	if len(found) != 1 {
		return dataLoop{}, false
	}
	return found[0], true
}

// usesOfValue returns an expression, and the uses of the variable that it is assigned to.
func (a *addition) usesOfValue(e excerpt) []excerpt {
	f, uses := e.file, []excerpt{e}
	holder := f.statementOf(e.expr)
	if _, target, value := assignment(holder); value == e.expr {
		for node := range ast.Preorder(f.declarationAt(holder.Pos())) {
			if ident, ok := node.(*ast.Ident); ok && ident.Obj != nil && sameVariable(ident, target) {
				uses = append(uses, excerpt{f, ident})
			}
		}
	} else if spec, ok := e.declaration().(*ast.ValueSpec); ok && len(spec.Names) == 1 && spec.Values[0] == e.expr {
		if decl := a.declOf(f, spec.Names[0]); decl != nil {
			uses = append(uses, a.references(decl)...)
		}
	}
	return uses
}

// asDataLoop takes apart a loop that may fill a list of the new type's SDK and kind.
func (a *addition) asDataLoop(f *sourceFile, statement *ast.RangeStmt) (dataLoop, bool) {
	loop := dataLoop{file: f, statement: statement}
	if len(statement.Body.List) != 1 {
		return loop, false
	}
	_, target, entry := assignment(statement.Body.List[0])
	element, isElement := target.(*ast.IndexExpr)
	call, isCall := entry.(*ast.CallExpr)
	switch isAppend := isCall && f.is(call.Fun, "", "append") && len(call.Args) == 2 && !call.Ellipsis.IsValid(); {
	case a.SDK == inventory.SDKv2 && isElement:
		loop.list = element.X
	case a.SDK == inventory.Framework && isAppend && f.Text(call.Args[0]) == f.Text(target) && a.returnsFactories(excerpt{f, target}):
		loop.list, entry = target, call.Args[1]
	default:
		return loop, false
	}
	for {
		w, ok := a.entryWrapperAt(f, entry, "")
		if !ok {
			return loop, a.isMadeInOneStep(excerpt{f, entry})
		}
		loop.wrappers, entry = append(loop.wrappers, w), w.call.Args[w.entry]
	}
}

// returnsFactories reports whether an expression is in a function that returns a list of the new type's kind.
func (a *addition) returnsFactories(e excerpt) bool {
	fn, ok := e.declaration().(*ast.FuncDecl)
	return ok && fn.Type.Results.NumFields() > 0 && a.isFactorySlice(a.Kind, excerpt{e.file, fn.Type.Results.List[0].Type})
}

// isPlainData reports whether a literal is written with only constants and other literals, and so holds no type's code.
func (a *addition) isPlainData(e excerpt) bool {
	for node := range ast.Preorder(e.expr) {
		if isFuncLit(node) {
			return false
		}
	}
	return !slices.ContainsFunc(e.file.Names(e.expr), func(name edit.Name) bool {
		decl, isPredeclared := a.declOf(e.file, name.Expr), e.file.packageOf(name) == "" && !name.Local
		return !isPredeclared && (decl == nil || decl.Tok != token.CONST && decl.Tok != token.TYPE)
	})
}

// isMadeInOneStep reports whether an entry has one literal or one call of the provider's code,
// and no more. Of two, the outer could be a wrapper around the inner.
func (a *addition) isMadeInOneStep(entry excerpt) bool {
	steps := 0
	for node := range ast.Preorder(entry.expr) {
		switch node := node.(type) {
		case *ast.CompositeLit:
			steps++
		case *ast.CallExpr:
			if name, _ := entry.file.NameOf(node.Fun); name.Import != "fmt" && name.Import != "strings" {
				steps++
			}
		}
	}
	return steps == 1
}
