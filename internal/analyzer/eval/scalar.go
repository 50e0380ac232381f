package eval

import (
	"go/constant"
	"strconv"
)

// A Scalar is a boolean, a number or a string. An untyped constant has no type.
type Scalar struct {
	datum
	typ *Type
}

// A datum is a [constant.Value] or, since those are slow to make and to read, a truth or a str.
type datum interface {
	Kind() constant.Kind
	ExactString() string
}

type (
	truth bool
	str   string
)

func (truth) Kind() constant.Kind   { return constant.Bool }
func (str) Kind() constant.Kind     { return constant.String }
func (t truth) ExactString() string { return strconv.FormatBool(bool(t)) }
func (s str) ExactString() string   { return strconv.Quote(string(s)) }

// constant returns the value in the form that package constant computes with.
func (s Scalar) constant() constant.Value {
	switch d := s.datum.(type) {
	case truth:
		return constant.MakeBool(bool(d))
	case str:
		return constant.MakeString(string(d))
	default:
		return d.(constant.Value)
	}
}

// Values that are made so often that one copy serves for all.
var (
	trueValue, falseValue Value = Scalar{truth(true), nil}, Scalar{truth(false), nil}
	typedTrue, typedFalse Value = Scalar{truth(true), boolType}, Scalar{truth(false), boolType}
	emptyString           Value = Scalar{str(""), stringType}

	smallIntegers = func() (values [256]Value) {
		for n := range values {
			values[n] = Scalar{constant.MakeInt64(int64(n)), intType}
		}
		return values
	}()
)

// String returns an untyped string.
func String(s string) Value { return Scalar{str(s), nil} }

// Bool returns an untyped boolean.
func Bool(b bool) Value {
	if b {
		return trueValue
	}
	return falseValue
}

func typedBool(b truth, t *Type) Value {
	switch {
	case t == nil:
		return Bool(bool(b))
	case t != boolType:
		return Scalar{b, t}
	case bool(b):
		return typedTrue
	}
	return typedFalse
}

// Int returns an int.
func Int(n int) Value {
	if n >= 0 && n < len(smallIntegers) {
		return smallIntegers[n]
	}
	return Scalar{constant.MakeInt64(int64(n)), intType}
}

// AsString returns v if it is a known string.
func AsString(v Value) (string, bool) {
	s, _ := v.(Scalar)
	return s.asString()
}

func (s Scalar) asString() (string, bool) {
	switch d := s.datum.(type) {
	case str:
		return string(d), true
	case nil, truth:
	default:
		if d.Kind() == constant.String {
			return constant.StringVal(s.constant()), true
		}
	}
	return "", false
}

// AsBool returns v if it is a known boolean.
func AsBool(v Value) (value, known bool) {
	s, _ := v.(Scalar)
	t, known := s.datum.(truth)
	return bool(t), known
}

// IsTrue reports whether v is known to be true.
func IsTrue(v Value) bool {
	value, _ := AsBool(v)
	return value
}

func asInt(v Value) (int, bool) {
	s, ok := v.(Scalar)
	if !ok || !isNumber(s) {
		return 0, false
	}
	n, exact := constant.Int64Val(constant.ToInt(s.constant()))
	return int(n), exact
}

func isNumber(s Scalar) bool {
	kind := s.Kind()
	return kind == constant.Int || kind == constant.Float
}
