package tfschema

import "encoding/json"

// A Value is a value of Terraform's language, as compact JSON with sorted keys.
// Equal values have equal text: `"a"`, `1.5`, `["a","b"]`. The empty Value is none at all.
type Value string

// ValueOf returns the Value of strings, numbers, booleans, and slices and maps of
// them. Nil, and what JSON cannot hold, is none.
func ValueOf(v any) Value {
	text, err := json.Marshal(v)
	if err != nil || v == nil {
		return ""
	}
	return Value(text)
}

// Constraints are what a provider's validators demand of a value, all at once.
//
// With [FactValidators] unknown, these hold and there may be more of any kind.
type Constraints struct {
	Unknown
	// OneOf, unless nil, has the only allowed values, and NoneOf has forbidden ones. Both are sorted.
	OneOf, NoneOf []Value
	// IgnoreCase says that OneOf allows its strings in any case.
	IgnoreCase bool
	// Integer says that a number must be whole.
	Integer bool
	// Is32Bit says that a number must fit in an int32 or, unless it must be whole, in a float32.
	Is32Bit bool
	// Range limits a number, Length a string's length, and Items the size of a collection or the count of a block.
	Range, Length, Items Bounds
	// Patterns are regular expressions that a string must match, sorted.
	Patterns []string
	// Validators names the validators that the facts above do not cover, sorted:
	// "validation.IsCIDR", "validation.IntDivisibleBy(8)". What they allow is not known.
	Validators []string
	// Elements, unless nil, holds for each element of a collection, and Keys for each key of a map.
	Elements, Keys *Constraints
}

// Bounds are inclusive limits. Nil is no limit.
type Bounds struct {
	Min *float64 `json:"min,omitempty"`
	Max *float64 `json:"max,omitempty"`
}
