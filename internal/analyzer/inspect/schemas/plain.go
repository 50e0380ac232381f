package schemas

import (
	"cmp"
	"slices"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// The states of a framework value, as its model numbers them.
const (
	stateNull  = 0
	stateKnown = 2
)

// plain returns a scalar, a collection or a value of the framework as a plain Go value, or tells why it cannot.
func (r *reader) plain(v eval.Value) (any, *eval.Cause) {
	if value, known := eval.Plain(v); known {
		return value, nil
	}
	defer r.m.Deeper()()
	switch v := v.(type) {
	case nil, eval.Nil:
		return nil, nil
	case eval.Slice:
		elements, cause := r.list(v)
		values := make([]any, len(elements))
		for i, element := range elements {
			var unknown *eval.Cause
			values[i], unknown = r.plain(element)
			cause = cmp.Or(cause, unknown)
		}
		return unlessUnknown(values, cause)
	case eval.Map:
		elements, cause := r.entries(v)
		values := make(map[string]any, len(elements))
		for _, element := range elements {
			key, _ := eval.AsString(element.Key)
			var unknown *eval.Cause
			values[key], unknown = r.plain(element.Value)
			cause = cmp.Or(cause, element.Condition, unknown)
		}
		return unlessUnknown(values, cause)
	case *eval.Struct:
		return r.frameworkValue(v)
	case eval.Pointer:
		if r.m.TypeOf(v).Base().Is("math/big", "Float") {
			return r.plain(firstResult(r.m.Call(r.m.Member(v, "Float64"))))
		}
	}
	return nil, r.m.CauseOf(v)
}

func unlessUnknown(value any, cause *eval.Cause) (any, *eval.Cause) {
	if cause != nil {
		return nil, cause
	}
	return value, nil
}

// frameworkValue reads one of the framework's values, or a custom value that embeds one.
func (r *reader) frameworkValue(v *eval.Struct) (any, *eval.Cause) {
	switch state, known := asInt(r.m.Member(v, "state")); {
	case known && state == stateNull:
		return nil, nil
	case !known || state != stateKnown:
		return nil, r.unmodelled("a value that is known only during a plan")
	}
	value := r.m.Member(v, "value")
	if n, isNil := value.(eval.Nil); isNil && r.m.TypeOf(n).IsMap() {
		return map[string]any{}, nil
	} else if isNil && r.m.TypeOf(n).Elem() != nil {
		return []any{}, nil
	}
	plain, cause := r.plain(value)
	if elements, isList := plain.([]any); isList && r.m.TypeOf(v).Name == "SetValue" {
		slices.SortFunc(elements, func(a, b any) int { return cmp.Compare(tfschema.ValueOf(a), tfschema.ValueOf(b)) })
	}
	return plain, cause
}
