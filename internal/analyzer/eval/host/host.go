// Package host lists the parts of the standard library that the evaluator calls
// for real: those that depend on their arguments alone.
package host

import (
	"encoding/base64"
	"net/url"
	"reflect"
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/language"
)

// Lookup returns the real function or variable of a name in a package, or nil.
func Lookup(importPath, name string) any { return Library[importPath][name] }

// A Lazy stands for a real value that is made when it is used. It is safe for concurrent use.
type Lazy struct {
	Type reflect.Type
	Make func() any
	// pattern is the text of a regular expression, or nil.
	pattern *string
}

func lazy[T any](f func() T) *Lazy {
	return &Lazy{reflect.TypeFor[T](), func() any { return f() }, nil}
}

// Unwrap returns the value that a Lazy stands for. Any other value stands for itself.
func Unwrap(v any) any {
	if l, ok := v.(*Lazy); ok {
		return l.Make()
	}
	return v
}

// TypeOf returns the type that the program sees a value as. It is nil for a value that
// the program must not hold, because its methods might change it.
func TypeOf(v any) reflect.Type {
	switch v := v.(type) {
	case *Lazy:
		return v.Type
	case error, *strings.Replacer, *regexp.Regexp, time.Time, *time.Location, *url.Userinfo,
		*base64.Encoding, language.Tag, *Float, *Int, *Files, Instant:
		return reflect.TypeOf(v)
	}
	return nil
}

// IsImpure reports whether a method of a value changes that value, or depends on the machine.
func IsImpure(method string) bool {
	return method == "Longest" || method == "UnmarshalText" || method == "Local"
}

// A Refusal is what a function panics with if its result cannot be told. It names what is not followed.
type Refusal string
