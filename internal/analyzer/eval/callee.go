package eval

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// A funcName names a function, or a method of any type, of a package. A predeclared function has no package.
type funcName struct{ importPath, name string }

// loggers are the packages whose Fatal and Panic functions and methods do what those of package log do.
const loggers = "log github.com/sirupsen/logrus go.uber.org/zap k8s.io/klog k8s.io/klog/v2 github.com/golang/glog"

// What is known of some functions whose source may not be at hand.
var (
	exits  = funcNames(loggers, "Fatal Fatalf Fatalln", funcName{"os", "Exit"}, funcName{"syscall", "Exit"})
	panics = funcNames(loggers, "Panic Panicf Panicln", funcName{"", "panic"})
	// makesError has the functions that always return an error, and wrapsError those that do if they are given one.
	makesError = funcNames("errors github.com/pkg/errors", "New Errorf", funcName{"fmt", "Errorf"})
	wrapsError = funcNames("errors github.com/pkg/errors", "Join Wrap Wrapf WithMessage WithMessagef WithStack")
)

// funcNames returns the set of each of some names in each of some packages, and of more.
func funcNames(importPaths, names string, more ...funcName) map[funcName]bool {
	set := map[funcName]bool{}
	for importPath := range strings.FieldsSeq(importPaths) {
		for name := range strings.FieldsSeq(names) {
			set[funcName{importPath, name}] = true
		}
	}
	for _, name := range more {
		set[name] = true
	}
	return set
}

// A callee is what the function of a call resolves to. It is empty if that cannot be told without running code.
type callee struct {
	name funcName
	// fn is set if the function's source is at hand, and receiver if it is a method.
	fn       *Func
	receiver Value
}

func (la *lookahead) resolve(fun ast.Expr) callee {
	fun, _ = typeArguments(ast.Unparen(fun))
	switch v := la.valueOf(fun).(type) {
	case builtin:
		return callee{name: funcName{"", string(v)}}
	case *Unknown:
		if v.Why == Outside && !v.indirect {
			return callee{name: funcName{v.Package, LastName(fun)}}
		}
	case *Func:
		if v.Decl != nil {
			return callee{funcName{v.Decl.File.Package.Path, v.Decl.Name()}, v, v.recv}
		} else if v.lit != nil {
			return callee{fn: v}
		}
	}
	return callee{}
}

// valueOf returns the value of a name or a chain of selectors, or nil. It runs no code.
func (la *lookahead) valueOf(expr ast.Expr) Value {
	switch e := expr.(type) {
	case *ast.Ident:
		if !la.rebound[e.Name] && !la.mayBeReassigned(e) {
			return la.m.named(la.scope, e)
		}
	case *ast.CallExpr:
		// What an outside function returns, such as a logger, is of its package.
		if u, ok := la.valueOf(e.Fun).(*Unknown); ok {
			return u
		}
	case *ast.SelectorExpr:
		return la.memberOf(la.valueOf(e.X), e)
	}
	return nil
}

func (la *lookahead) memberOf(owner Value, e *ast.SelectorExpr) Value {
	m := la.m
	switch v := owner.(type) {
	case nil, *Unknown:
		return v
	case *imported:
		if la.hasWritten && m.isAssigned(m.evaluated(v.path), e.Sel.Name) {
			return nil
		}
		return m.load(m.qualified(v, e))
	}
	t := m.TypeOf(owner).Base()
	if t == nil {
		return nil
	}
	found := m.member(t, e.Sel.Name)
	for _, i := range found.path {
		s, ok := m.Indirect(owner).(*Struct)
		if !ok || i >= len(s.fields) {
			return nil
		}
		owner = m.load(s.field(i))
	}
	switch {
	case !found.found:
		return nil
	case found.method != nil:
		method := m.function(found.method)
		method.recv = owner
		return method
	case found.dynamic:
		m.descend()
		defer m.ascend()
		return la.memberOf(owner, e)
	}
	if _, isFunc := owner.(*Func); isFunc && la.hasWritten {
		return nil // The field may hold another function by now.
	}
	return owner
}

// mayBeReassigned reports whether the statements on the way may have given a variable another value.
func (la *lookahead) mayBeReassigned(id *ast.Ident) bool {
	if !la.hasWritten {
		return false
	}
	if la.scope.binds(id.Name) {
		return la.frame != nil && la.frame.body != nil && la.m.sharedIn(la.frame.body)[id.Name]
	}
	return la.m.isAssigned(la.scope.file.Package, id.Name)
}

// isAssigned reports whether a name is that of a package variable to which some code may assign.
func (m *Machine) isAssigned(pkg *load.Package, name string) bool {
	if pkg == nil || pkg.Lookup(name) == nil || pkg.Lookup(name).Tok != token.VAR {
		return false
	}
	return slices.ContainsFunc(m.prog.Mentions(pkg.Path, name), func(mention load.Span) bool {
		use, selectors := mention.Use()
		return use == load.Written && len(selectors) == 0
	})
}
