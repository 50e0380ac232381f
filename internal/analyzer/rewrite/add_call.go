package rewrite

import (
	"go/ast"
	"slices"
	"strconv"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inventory"
)

// A registeringCall is a call by which a type joins a registry of the provider's
// own as its package starts, such as register("campus_room", newRoom).
type registeringCall struct {
	function excerpt
	// takesName has, for each argument, whether it is the name. The other one is the factory.
	takesName []bool
	// served are the types that such calls register.
	served registrations
}

// registeringCalls returns the calls that make some registrations, one for each function and package.
func (a *addition) registeringCalls(served registrations) []*registeringCall {
	var found []*registeringCall
	for _, f := range a.filesOf(served) {
		for _, call := range f.callsAtStart() {
			made := served.within(f, call)
			if len(made) != 1 || !a.takesOnly(excerpt{f, call}, made[0].Name) {
				continue
			}
			function := excerpt{f, call.Fun}
			i := slices.IndexFunc(found, func(c *registeringCall) bool {
				return c.function.file.folder == f.folder && c.function.String() == function.String()
			})
			if i < 0 {
				c := &registeringCall{function: function}
				for _, arg := range call.Args {
					c.takesName = append(c.takesName, isString(arg, made[0].Name))
				}
				i, found = len(found), append(found, c)
			}
			found[i].served = append(found[i].served, made...)
		}
	}
	return found
}

// callsAtStart returns the calls that are a statement of an init function, or all of var _ = call.
func (f *sourceFile) callsAtStart() []*ast.CallExpr {
	var calls []*ast.CallExpr
	note := func(expr ast.Expr) {
		if call, ok := expr.(*ast.CallExpr); ok {
			calls = append(calls, call)
		}
	}
	for _, decl := range f.Syntax.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && isInit(fn) && fn.Body != nil {
			for _, statement := range fn.Body.List {
				if statement, ok := statement.(*ast.ExprStmt); ok {
					note(statement.X)
				}
			}
		} else if group, ok := decl.(*ast.GenDecl); ok {
			for _, spec := range group.Specs {
				if spec, ok := spec.(*ast.ValueSpec); ok && len(spec.Values) == 1 && spec.Names[0].Name == "_" {
					note(spec.Values[0])
				}
			}
		}
	}
	return calls
}

// takesOnly reports whether a call takes one factory of the skeleton's type, and otherwise only a name.
func (a *addition) takesOnly(call excerpt, name string) bool {
	args := slices.DeleteFunc(slices.Clone(call.expr.(*ast.CallExpr).Args), func(arg ast.Expr) bool { return isString(arg, name) })
	if len(args) != 1 {
		return false
	}
	var signature excerpt
	if literal, ok := args[0].(*ast.FuncLit); ok {
		signature = excerpt{call.file, literal.Type}
	} else if f, declared := a.signatureOf(a.declOf(call.file, args[0])); declared != nil {
		signature = excerpt{f, declared}
	}
	return a.isLikeFactory(signature)
}

func isString(expr ast.Expr, value string) bool {
	literal, ok := expr.(*ast.BasicLit)
	if !ok {
		return false
	}
	text, err := strconv.Unquote(literal.Value)
	return err == nil && text == value
}

// initLike returns an init() that registers the new type as a call does another.
func (a *addition) initLike(c *registeringCall) string {
	var args []string
	for _, isName := range c.takesName {
		if isName {
			args = append(args, strconv.Quote(a.Name))
		} else {
			args = append(args, a.factory)
		}
	}
	return "func init() { " + c.function.textIn(a.file) + "(" + strings.Join(args, ", ") + ") }"
}

// callDestinations returns the provider's own registries that hold any of the registrations.
func (a *addition) callDestinations(served registrations) []destination {
	var found []destination
	for _, c := range a.registeringCalls(served.inStyle(inventory.Plain, inventory.Joined)) {
		own := c.function.file.folder
		found = append(found, destination{c.served, own, func(f *folder) bool { return f == own }, func() error {
			if reason := a.whyNotIn(a.file.folder, c.function); reason != "" {
				return a.errorAt(c.function.file, c.function.expr, "the new file cannot register as this one does: %s", reason)
			}
			a.writeSkeleton(a.initLike(c), false)
			return nil
		}})
	}
	return found
}
