package eval

import (
	"go/ast"
	"path"
	"strconv"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/load"
)

// A speller spells types as package reflect and the verb %T do.
type speller struct {
	*hostCall
	// inArguments says that the type is an argument of a generic one, where packages have their whole paths.
	inArguments bool
}

// spell returns what a method of speller says of a type.
func (m *Machine) spell(t *Type, how func(*speller, *Type) string) Value {
	s := &speller{hostCall: &hostCall{m: m}}
	if text := how(s, t); s.cause == nil {
		return m.fromHost(text)
	}
	return unknown(s.cause)
}

// runtimePath returns the path that a package has in the built program.
func runtimePath(pkg *load.Package) string {
	if pkg.Name == "main" {
		return "main"
	}
	return pkg.Path
}

// check gives up on a name that may not be the real one. A type that was not read may be an alias.
func (s *speller) check(t *Type) {
	m := s.m
	onlyInModel := m.prog.IsModel(t.Package) && (!ast.IsExported(t.Name) && !m.isTrueToLife(t) || strings.HasPrefix(t.Package, "regcheck/"))
	if onlyInModel || t.kind == opaqueKind && (t.Package == "" || !m.prog.IsStandard(t.Package)) {
		s.giveUp(m.causeOfHidden(t))
	}
}

func (s *speller) packagePath(t *Type) string {
	if s.check(t); t.kind == namedKind {
		return runtimePath(t.scope.file.Package)
	}
	return t.Package
}

// bareName is name where the package is not spelt too.
func (s *speller) bareName(t *Type) string {
	if s.m.isTrueToLife(t) {
		return t.Name
	}
	return s.name(t)
}

func (s *speller) name(t *Type) string {
	if s.check(t); t.kind == namedKind && t.Decl == nil && (s.inArguments || t.scope.hasTypeParameters()) {
		s.giveUp(s.m.unmodelled("the name of a local type in generic code"))
	}
	if len(t.args) == 0 {
		return t.Name
	}
	return t.Name + "[" + (&speller{s.hostCall, true}).list(t.args, ",") + "]"
}

// hasTypeParameters reports whether a name in the scope stands for a type that has another name.
func (sc *scope) hasTypeParameters() bool {
	for b := sc.vars; b != nil; b = b.next {
		if t, isType := b.cell.value.(*Type); isType && t.Name != b.name {
			return true
		}
	}
	return false
}

func (s *speller) list(types []*Type, separator string) string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = s.spell(t)
	}
	return strings.Join(names, separator)
}

func (s *speller) spell(t *Type) string {
	s.m.descend()
	defer s.m.ascend()
	switch {
	case t.Package != "" && s.inArguments:
		return s.packagePath(t) + "." + s.name(t)
	case t.kind == namedKind:
		return t.scope.file.Package.Name + "." + s.name(t)
	case t.Package != "":
		return path.Base(t.Package) + "." + s.name(t)
	case t.Name != "" || t.kind == opaqueKind:
		return s.name(t)
	case t.kind == pointerKind:
		return "*" + s.spell(t.elem)
	case t.kind == sliceKind:
		return "[]" + s.spell(t.elem)
	case t.kind == arrayKind && t.length >= 0:
		return "[" + strconv.Itoa(t.length) + "]" + s.spell(t.elem)
	case t.kind == mapKind:
		return "map[" + s.spell(t.key) + "]" + s.spell(t.elem)
	case t.kind == structKind && len(t.fields) == 0:
		return "struct {}"
	case t.kind == funcKind && !isVariadic(t.syntax.(*ast.FuncType)):
		return s.function(t)
	}
	if names, opaque := s.m.methodNames(t); t.kind != interfaceKind || len(names) > 0 || opaque != nil {
		s.giveUp(s.m.unmodelled("the spelling of a type without a name"))
	}
	return "interface {}"
}

func (s *speller) function(t *Type) string {
	params, results := s.m.Signature(t)
	text := "func(" + s.list(params, ", ") + ")"
	switch len(results) {
	case 0:
		return text
	case 1:
		return text + " " + s.spell(results[0])
	}
	return text + " (" + s.list(results, ", ") + ")"
}
