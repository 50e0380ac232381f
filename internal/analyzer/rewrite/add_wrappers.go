package rewrite

import (
	"fmt"
	"go/ast"
	"slices"
	"strconv"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// An entryWrapper is a call that an entry makes around its own factory or value, as in guard(newRoom).
type entryWrapper struct {
	file *sourceFile
	call *ast.CallExpr
	// entry is the index of the argument that is wrapped, and required counts those that are not variadic.
	entry, required int
	// name is that of the entry's type, if it is known.
	name string
	// isInScope says that every entry is in the call's declaration, so that a new one can use the variables there.
	isInScope bool
	// isInimitable says that the other entries do not agree on the arguments.
	isInimitable bool
}

// findEntryWrappers returns the wrappers that most entries of the new type's kind call. The outermost comes first.
func (a *addition) findEntryWrappers(s *sdk) []entryWrapper {
	served := a.registrationsOf(s, a.Kind)
	var functions []*load.Decl
	uses := map[*load.Decl][]entryWrapper{}
	count := func(w entryWrapper) {
		decl := a.declOf(w.file, w.call.Fun)
		if uses[decl] = append(uses[decl], w); len(uses[decl]) == 1 {
			functions = append(functions, decl)
		}
	}
	for literal, held := range a.literalsHolding(served) {
		if loop, ok := a.loopThatMakesTypesOf(literal); ok {
			for _, w := range slices.Repeat(loop.wrappers, len(held)) {
				count(w)
			}
		}
	}
	for _, f := range a.filesOf(served) {
		ast.PreorderStack(f.Syntax, nil, func(node ast.Node, stack []ast.Node) bool {
			call, ok := node.(*ast.CallExpr)
			if !ok {
				return true
			}
			if r, ok := served.onlyEntryAround(f, append(stack, call)); ok {
				if w, ok := a.entryWrapperAt(f, call, r.Name); ok {
					w.isInScope = len(served.within(f, f.declarationAt(call.Pos()))) == len(served)
					count(w)
				}
			}
			return true
		})
	}
	var found []entryWrapper
	for _, decl := range functions {
		if n := len(uses[decl]); n >= 2 && n > len(served)/2 {
			found = append(found, a.usualCall(uses[decl]))
		}
	}
	return found
}

// onlyEntryAround returns the registration whose code has the last node of a path from the file, if exactly one has.
func (rs registrations) onlyEntryAround(f *sourceFile, path []ast.Node) (inventory.Registration, bool) {
	for _, node := range slices.Backward(path) {
		if made := rs.within(f, node); len(made) > 0 {
			_, isExpression := node.(ast.Expr)
			_, isAssignment := node.(*ast.AssignStmt)
			return made[0], len(made) == 1 && (isExpression || isAssignment)
		}
	}
	return inventory.Registration{}, false
}

// entryWrapperAt returns an expression as a wrapper, if it calls a function that takes one
// entry of the new type's SDK and kind, and returns another.
func (a *addition) entryWrapperAt(f *sourceFile, expr ast.Expr, name string) (entryWrapper, bool) {
	call, ok := expr.(*ast.CallExpr)
	if !ok {
		return entryWrapper{}, false
	}
	declaredIn, signature := a.signatureOf(a.declOf(f, call.Fun))
	if signature == nil || signature.Results.NumFields() != 1 || !a.isLikeEntry(excerpt{declaredIn, signature.Results.List[0].Type}) {
		return entryWrapper{}, false
	}
	w, entries := entryWrapper{file: f, call: call, name: name}, 0
	for _, parameter := range signature.Params.List {
		if _, isVariadic := parameter.Type.(*ast.Ellipsis); isVariadic {
			break
		}
		n := max(len(parameter.Names), 1)
		if a.isLikeEntry(excerpt{declaredIn, parameter.Type}) {
			w.entry, entries = w.required, entries+n
		}
		w.required += n
	}
	return w, entries == 1 && len(call.Args) >= w.required
}

// isLikeEntry reports whether a type is that of the new entry in a plain list or map.
func (a *addition) isLikeEntry(typ excerpt) bool {
	if a.SDK == inventory.SDKv2 {
		return a.isResourcePointer(typ)
	}
	return a.isFactory(a.Kind, typ)
}

// isLikeFactory reports whether a type is that of the skeleton's constructor.
func (a *addition) isLikeFactory(typ excerpt) bool {
	if a.SDK == inventory.SDKv2 {
		result, ok := a.resultOfFactory(typ)
		return ok && a.isResourcePointer(result)
	}
	return a.isFactory(a.Kind, typ)
}

// usualCall returns the call of a wrapper that most of its calls are like, if need be without their variadic arguments.
func (a *addition) usualCall(calls []entryWrapper) entryWrapper {
	var bare []entryWrapper
	for _, w := range calls {
		w.call = &ast.CallExpr{Fun: w.call.Fun, Args: w.call.Args[:w.required]}
		bare = append(bare, w)
	}
	for _, candidates := range [][]entryWrapper{calls, bare} {
		alike := map[string]int{}
		for _, w := range candidates {
			key := strings.Join(a.argumentsLike(w, "", excerpt.String), ", ")
			if alike[key]++; alike[key] > len(calls)/2 {
				return w
			}
		}
	}
	calls[0].isInimitable = true
	return calls[0]
}

// argumentsLike returns a wrapper's arguments for a new entry. The new type's name takes
// the place of the other's, and spell gives the text of the rest.
func (a *addition) argumentsLike(w entryWrapper, entry string, spell func(excerpt) string) []string {
	args := make([]string, len(w.call.Args))
	for i, arg := range w.call.Args {
		switch {
		case i == w.entry:
			args[i] = entry
		case w.name != "" && isString(arg, w.name):
			args[i] = strconv.Quote(a.Name)
		case w.name != "" && isString(arg, a.shortName(w.name)):
			args[i] = strconv.Quote(a.shortName(a.Name))
		default:
			args[i] = spell(excerpt{w.file, arg})
		}
	}
	if w.call.Ellipsis.IsValid() {
		args[len(args)-1] += "..."
	}
	return args
}

// wrapIn returns the text of an entry inside the entry wrappers, as a file must spell them.
func (a *addition) wrapIn(f *sourceFile, text string) string {
	for _, w := range slices.Backward(a.entryWrappers) {
		function := excerpt{w.file, w.call.Fun}
		refuse := func(reason string) {
			a.fail(fmt.Errorf("%s cannot wrap the new entry in %s, as most others are: %s", a.relative(f.Path), function, reason))
		}
		spell := func(e excerpt) string {
			if reason := a.whyNotIn(f.folder, e); reason != "" && (!w.isInScope || f != w.file) {
				refuse(reason)
			}
			return e.textIn(f)
		}
		if w.isInimitable {
			refuse("each gives it arguments of its own")
		}
		text = spell(function) + "(" + strings.Join(a.argumentsLike(w, text, spell), ", ") + ")"
	}
	return text
}

// factoryIn returns the new entry's factory as a file must spell it.
func (a *addition) factoryIn(f *sourceFile) string {
	if a.SDK == inventory.SDKv2 && len(a.entryWrappers) > 0 {
		return factoryOf(f, a.valueIn(f))
	}
	return a.wrapIn(f, a.constructorIn(f))
}

// valueIn returns the new entry of a plain SDKv2 map as a file must spell it.
func (a *addition) valueIn(f *sourceFile) string { return a.wrapIn(f, a.constructorIn(f)+"()") }
