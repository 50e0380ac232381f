//regcheck:also github.com/hashicorp/terraform-plugin-sdk/helper/validation
//regcheck:also github.com/hashicorp/terraform/helper/validation

// The analyzer takes a validator's meaning from the function that made it, and
// from that function's arguments. Calling one tells only whether the value has the
// right type, which is what providers do to learn about their own validators.
//
//nolint:gocritic // Each validator must be a closure of the function that makes it.
package validation

import (
	"fmt"
	"regexp"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

type (
	validator     = func(any, string) ([]string, []error)
	diagValidator = func(any, cty.Path) diag.Diagnostics
)

// expect validates that a value is a T. The words are those for the key and the type in the error.
func expect[T any](value any, key, verb, noun string) ([]string, []error) {
	if _, ok := value.(T); !ok {
		return nil, []error{fmt.Errorf("expected type of "+verb+" to be "+noun, key)}
	}
	return verdict[[]string](), verdict[[]error]()
}

func verdict[T any]() T { return intrinsic.Unknown[T]("what a validator says") }

func aString(value any, key string) ([]string, []error) {
	return expect[string](value, key, "%s", "string")
}
func aQuotedString(value any, key string) ([]string, []error) {
	return expect[string](value, key, "%q", "string")
}
func anInt(value any, key string) ([]string, []error) {
	return expect[int](value, key, "%s", "integer")
}
func aQuotedInt(value any, key string) ([]string, []error) {
	return expect[int](value, key, "%q", "integer")
}
func aFloat(value any, key string) ([]string, []error) {
	return expect[float64](value, key, "%s", "float")
}

func IsIPAddress(v any, k string) ([]string, []error)           { return aQuotedString(v, k) }
func IsIPv4Address(v any, k string) ([]string, []error)         { return aQuotedString(v, k) }
func IsIPv6Address(v any, k string) ([]string, []error)         { return aQuotedString(v, k) }
func IsMACAddress(v any, k string) ([]string, []error)          { return aQuotedString(v, k) }
func IsRFC3339Time(v any, k string) ([]string, []error)         { return aQuotedString(v, k) }
func IsURLWithHTTPS(v any, k string) ([]string, []error)        { return aQuotedString(v, k) }
func IsURLWithHTTPorHTTPS(v any, k string) ([]string, []error)  { return aQuotedString(v, k) }
func IsUUID(v any, k string) ([]string, []error)                { return aQuotedString(v, k) }
func StringIsEmpty(v any, k string) ([]string, []error)         { return aQuotedString(v, k) }
func StringIsNotEmpty(v any, k string) ([]string, []error)      { return aQuotedString(v, k) }
func StringIsNotWhiteSpace(v any, k string) ([]string, []error) { return aQuotedString(v, k) }
func StringIsWhiteSpace(v any, k string) ([]string, []error)    { return aQuotedString(v, k) }
func IsCIDR(v any, k string) ([]string, []error)                { return aString(v, k) }
func IsIPv4Range(v any, k string) ([]string, []error)           { return aString(v, k) }
func StringIsJSON(v any, k string) ([]string, []error)          { return aString(v, k) }
func StringIsValidRegExp(v any, k string) ([]string, []error)   { return aString(v, k) }
func IsPortNumber(v any, k string) ([]string, []error)          { return aQuotedInt(v, k) }
func IsPortNumberOrZero(v any, k string) ([]string, []error)    { return aQuotedInt(v, k) }

func FloatAtLeast(least float64) validator {
	return func(v any, k string) ([]string, []error) { return aFloat(v, k) }
}

func FloatAtMost(most float64) validator {
	return func(v any, k string) ([]string, []error) { return aFloat(v, k) }
}

func FloatBetween(least, most float64) validator {
	return func(v any, k string) ([]string, []error) { return expect[float64](v, k, "%s", "float64") }
}

func IntAtLeast(least int) validator {
	return func(v any, k string) ([]string, []error) { return anInt(v, k) }
}

func IntAtMost(most int) validator {
	return func(v any, k string) ([]string, []error) { return anInt(v, k) }
}

func IntBetween(least, most int) validator {
	return func(v any, k string) ([]string, []error) { return anInt(v, k) }
}

func IntDivisibleBy(divisor int) validator {
	return func(v any, k string) ([]string, []error) { return anInt(v, k) }
}

func IntInSlice(valid []int) validator {
	return func(v any, k string) ([]string, []error) { return anInt(v, k) }
}

func IntNotInSlice(invalid []int) validator {
	return func(v any, k string) ([]string, []error) { return anInt(v, k) }
}

func IsCIDRNetwork(least, most int) validator {
	return func(v any, k string) ([]string, []error) { return aString(v, k) }
}

func IsURLWithScheme(schemes []string) validator {
	return func(v any, k string) ([]string, []error) { return aQuotedString(v, k) }
}

func StringDoesNotContainAny(chars string) validator {
	return func(v any, k string) ([]string, []error) { return aString(v, k) }
}

func StringDoesNotMatch(pattern *regexp.Regexp, message string) validator {
	return func(v any, k string) ([]string, []error) { return aString(v, k) }
}

func StringInSlice(valid []string, ignoreCase bool) validator {
	return func(v any, k string) ([]string, []error) { return aString(v, k) }
}

func StringLenBetween(least, most int) validator {
	return func(v any, k string) ([]string, []error) { return aString(v, k) }
}

func StringMatch(pattern *regexp.Regexp, message string) validator {
	return func(v any, k string) ([]string, []error) { return aString(v, k) }
}

func StringNotInSlice(invalid []string, ignoreCase bool) validator {
	return func(v any, k string) ([]string, []error) { return aString(v, k) }
}

func All(each ...validator) validator {
	return func(v any, k string) (warnings []string, errs []error) {
		for _, validate := range each {
			w, e := validate(v, k)
			warnings, errs = append(warnings, w...), append(errs, e...)
		}
		return warnings, errs
	}
}

func Any(each ...validator) validator {
	return func(v any, k string) (warnings []string, errs []error) {
		for _, validate := range each {
			w, e := validate(v, k)
			if len(w)+len(e) == 0 {
				return []string{}, []error{}
			}
			warnings, errs = append(warnings, w...), append(errs, e...)
		}
		return warnings, errs
	}
}

func AllDiag(each ...diagValidator) diagValidator {
	return func(v any, path cty.Path) (diags diag.Diagnostics) {
		for _, validate := range each {
			diags = append(diags, validate(v, path)...)
		}
		return diags
	}
}

func ToDiagFunc(validate validator) diagValidator {
	return func(v any, path cty.Path) (diags diag.Diagnostics) {
		warnings, errs := validate(v, keyOf(path))
		for _, warning := range warnings {
			diags = append(diags, diag.Diagnostic{Severity: diag.Warning, Summary: warning})
		}
		for _, err := range errs {
			diags = append(diags, diag.Diagnostic{Summary: err.Error()})
		}
		return diags
	}
}

// keyOf returns the last attribute's name in a path.
func keyOf(path cty.Path) string {
	if len(path) == 0 {
		return ""
	}
	return intrinsic.Unknown[string]("a path")
}
