package schemas

import (
	"cmp"
	"reflect"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/function"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// frameworkFunction copies a function.Definition.
func (r *reader) frameworkFunction(rec record) {
	f, real := &tfschema.Function{}, &r.unit.replica.Framework.Function
	r.unit.tree.Function = f
	rec.copyTo(real)
	r.mark(&f.Unknown, rec.cause("Summary"), tfschema.FactSummary)

	for i, e := range r.parameters(rec, f) {
		var parameter function.Parameter
		f.Parameters[i], parameter = r.frameworkParameter(e, "parameter"+strconv.Itoa(i))
		real.Parameters = append(real.Parameters, parameter)
	}
	if cause := rec.cause("VariadicParameter"); cause != nil {
		r.mark(&f.Unknown, cause, tfschema.FactVariadic)
	} else if v := rec.get("VariadicParameter"); v != nil {
		f.Variadic, real.VariadicParameter = r.frameworkParameter(eval.Element{Value: v}, "variadic")
	}

	s, cause := r.shapeOf(rec.get("Return"), false)
	if cause != nil {
		real.Return = function.StringReturn{}
	} else if s.record != nil {
		var result any
		result, cause = r.typed(s, "StringReturn")
		real.Return, _ = reflect.ValueOf(result).Elem().Interface().(function.Return)
	}
	r.mark(&f.Unknown, cause, tfschema.FactReturn)
}

// parameters returns the elements of a function's Parameters, and makes room for them in f. If
// one of them may be absent, none has a known place, and it returns none.
func (r *reader) parameters(rec record, f *tfschema.Function) []eval.Element {
	elements, cause := r.entries(rec.get("Parameters"))
	for _, e := range elements {
		cause = cmp.Or(cause, e.Condition)
	}
	if r.mark(&f.Unknown, cause, tfschema.FactParameters); cause != nil || len(elements) == 0 {
		return nil
	}
	f.Parameters = make([]*tfschema.Parameter, len(elements))
	return elements
}

// frameworkParameter copies a parameter. If its name is unknown, it gets the placeholder.
func (r *reader) frameworkParameter(e eval.Element, placeholder string) (*tfschema.Parameter, function.Parameter) {
	p := &tfschema.Parameter{Position: r.positionOf(e)}
	s, cause := r.shapeOf(e.Value, false)
	if r.mark(&p.Unknown, cause, tfschema.FactAll); cause != nil {
		return p, function.StringParameter{Name: placeholder}
	} else if s.record == nil {
		return p, nil
	}
	real, cause := r.typed(s, "StringParameter")
	r.mark(&p.Unknown, cause, tfschema.FactType)
	r.markParameter(s.record, p)
	if s.cause("Name") != nil {
		setField(real, "Name", placeholder)
	}
	r.mark(&p.Unknown, s.descriptionCause(), tfschema.FactDescription)
	if r.opts.Extended {
		r.frameworkConstraints(s, &p.Constraints, site{})
	}
	parameter, _ := reflect.ValueOf(real).Elem().Interface().(function.Parameter)
	return p, parameter
}

// markParameter marks the unknown ones of the fields that the framework and the protocol name alike.
func (r *reader) markParameter(rec record, p *tfschema.Parameter) {
	r.mark(&p.Unknown, rec.cause("Name"), tfschema.FactName)
	r.mark(&p.Unknown, rec.cause("AllowNullValue"), tfschema.FactNullable)
}
