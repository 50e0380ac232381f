package oracle_test

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// A verdict is what a schema's extended facts say of a configuration.
type verdict struct {
	// fault is the first fact that it breaks.
	fault string
	// hasOtherValidators says that a validator runs of which only the name is known.
	hasOtherValidators bool
}

func judge(s *tfschema.Schema, c configuration) verdict {
	v := verdict{hasOtherValidators: len(s.Validators) > 0}
	countSet := func(paths ...string) int {
		return len(slices.DeleteFunc(slices.Clone(paths), func(path string) bool { _, isSet := c[path]; return !isSet }))
	}
	for path, a := range s.Attributes.All() {
		if value, isSet := c[path]; isSet {
			v.constrain(path, a.Constraints, value)
			v.demand(countSet(a.ConflictsWith...) == 0, path, "conflicts with", a.ConflictsWith)
			v.demand(countSet(a.RequiredWith...) == len(a.RequiredWith), path, "requires", a.RequiredWith)
		}
		for _, group := range a.ExactlyOneOf {
			v.demand(countSet(group...) == 1, path, "wants exactly one of", group)
		}
		for _, group := range a.AtLeastOneOf {
			v.demand(countSet(group...) > 0, path, "wants at least one of", group)
		}
	}
	return v
}

func (v *verdict) demand(holds bool, words ...any) {
	if !holds {
		v.fault = cmp.Or(v.fault, strings.TrimSpace(fmt.Sprintln(words...)))
	}
}

func (v *verdict) constrain(path string, c *tfschema.Constraints, value cty.Value) {
	if c == nil {
		return
	}
	v.hasOtherValidators = v.hasOtherValidators || len(c.Validators) > 0
	text := valueOf(value)
	isValue := func(allowed tfschema.Value) bool {
		return allowed == text || c.IgnoreCase && strings.EqualFold(string(allowed), string(text))
	}
	v.demand(c.OneOf == nil || slices.ContainsFunc(c.OneOf, isValue), path, "is one of", c.OneOf)
	v.demand(!slices.Contains(c.NoneOf, text), path, "is none of", c.NoneOf)
	switch t := value.Type(); {
	case t == cty.Number:
		n, _ := value.AsBigFloat().Float64()
		v.demand(!c.Integer || value.AsBigFloat().IsInt(), path, "is whole")
		v.demand(isInBounds(n, c.Range), path, "has the range", asJSON(c.Range))
	case t == cty.String:
		v.demand(isInBounds(float64(len(value.AsString())), c.Length), path, "has the length", asJSON(c.Length))
		for _, pattern := range c.Patterns {
			v.demand(regexp.MustCompile(pattern).MatchString(value.AsString()), path, "matches", pattern)
		}
	case t.IsCollectionType():
		v.demand(isInBounds(float64(value.LengthInt()), c.Items), path, "has the size", asJSON(c.Items))
		for key, element := range value.Elements() {
			v.constrain("a key of "+path, c.Keys, key)
			v.constrain("an element of "+path, c.Elements, element)
		}
	}
}

func isInBounds(n float64, b tfschema.Bounds) bool {
	return (b.Min == nil || *b.Min <= n) && (b.Max == nil || n <= *b.Max)
}
