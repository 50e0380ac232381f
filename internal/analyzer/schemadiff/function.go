package schemadiff

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// ParameterRemoved is about a function's signature.
var ParameterRemoved = &rules.Rule{
	Name: "parameter-removed", Severity: rules.Breaking,
	Summary: "A function takes fewer arguments.",
	Doc:     "A call that passes the argument fails. Arguments go by position, so a parameter may change its name.",
}

func (s *schemaPair) compareFunction() {
	base, head := s.base.Function, s.head.Function
	if base == nil || head == nil {
		return
	}
	f := s.part("", "", filepos.Position{}, sides{base.Unknown, head.Unknown})
	if f.knows(tfschema.FactSummary) && base.Summary != head.Summary {
		f.report(DescriptionChanged, "has another summary")
	}
	if f.knows(tfschema.FactReturn) && !base.Return.Equals(head.Return) {
		if describe(base.Return) == describe(head.Return) && hasAllFields(head.Return, base.Return) {
			f.report(AttributeAdded, "returns objects with more fields")
		} else {
			f.reportTypeChange("result", base.Return, head.Return)
		}
	}
	if !f.knows(tfschema.FactParameters, tfschema.FactVariadic) {
		return
	}
	for i, before := range base.Parameters {
		after := head.Variadic
		if i < len(head.Parameters) {
			after = head.Parameters[i]
		}
		f.compareParameter(before, after)
	}
	for _, added := range head.Parameters[min(len(base.Parameters), len(head.Parameters)):] {
		f.part("parameter", added.Name, added.Position, sides{}).report(RequiredAdded, "is new, so each call needs one more argument")
	}
	if base.Variadic != nil {
		f.compareParameter(base.Variadic, head.Variadic)
	} else if head.Variadic != nil {
		f.part("parameter", head.Variadic.Name, head.Variadic.Position, sides{}).report(Loosened, "takes any number of arguments")
	}
}

// compareParameter compares a parameter with the one that now takes its argument, which may be nil.
func (s *subject) compareParameter(base, head *tfschema.Parameter) {
	if head == nil {
		s.part("parameter", base.Name, filepos.Position{}, sides{}).report(ParameterRemoved, "is removed")
		return
	}
	p := s.part("parameter", head.Name, head.Position, sides{base.Unknown, head.Unknown})
	if !p.knows(tfschema.FactAll) {
		return
	}
	if p.knows(tfschema.FactName, tfschema.FactDescription) && (base.Name != head.Name || base.Description != head.Description) {
		p.report(DescriptionChanged, "has another name or description")
	}
	switch {
	case !p.knows(tfschema.FactType) || base.Type.Equals(head.Type):
	case head.Type == cty.DynamicPseudoType:
		p.report(Loosened, "now takes any type")
	default:
		p.reportTypeChange("type", base.Type, head.Type)
		return
	}
	switch {
	case !p.knows(tfschema.FactNullable) || base.Nullable == head.Nullable:
	case head.Nullable:
		p.report(Loosened, "may now be null")
	default:
		p.report(BecameRequired, "may no longer be null")
	}
	if s.extended {
		constraintPair{p, "", orNone(base.Constraints), orNone(head.Constraints)}.compare()
	}
}

func (s *subject) reportTypeChange(what string, base, head cty.Type) {
	if describe(base) == describe(head) {
		s.report(TypeChanged, "changes the fields of its %s", what)
	} else {
		s.report(TypeChanged, "changes its %s from %s to %s", what, describe(base), describe(head))
	}
}

// hasAllFields reports whether the objects in wide have each field of those in narrow, with its type.
func hasAllFields(wide, narrow cty.Type) bool {
	fields := fieldsOf(wide)
	for name, field := range fieldsOf(narrow) {
		if fields[name] == nil || describe(fields[name].Type) != describe(field.Type) || !hasAllFields(fields[name].Type, field.Type) {
			return false
		}
	}
	return true
}
