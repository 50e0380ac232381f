package schemadiff

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/rules"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// The rules about which values are allowed.
var (
	LimitsTightened = &rules.Rule{
		Name: "limits-tightened", Severity: rules.Breaking,
		Summary: "The range of a number, the length of a string or the size of a collection is narrower.",
		Doc: "A value beyond the new limit fails. It is the same limit whether `MaxItems` or a validator states it.\n" +
			"A number that becomes an `Int32` or a `Float32` has a new limit too, unless its validators keep it that small.",
	}
	ValuesTightened = &rules.Rule{
		Name: "values-tightened", Severity: rules.Breaking,
		Summary: "A value that was allowed no longer is.",
		Doc: `It left the list of allowed values, a list or a pattern is new, or case now matters. Patterns are compared by
the printable strings that they match, and the message gives one that is now refused. Those that are too
large for that are listed as not compared.`,
	}
	ValidatorAdded = &rules.Rule{
		Name: "validator-added", Severity: rules.Breaking,
		Summary: "A value must pass one more validator, whose code regcheck does not judge.",
		Doc: `It may refuse a value that worked. It is listed as not compared where it only gets other arguments, or takes the
place of another validator, of being required, or of a block's greatest count. The code inside a validator is not compared.`,
	}
)

func (a attributePair) compareConstraints() {
	// SDKv2 checks that its timeouts are durations without any validator.
	isTimeout := strings.HasPrefix(a.Path, "timeouts.") && a.base.isSDKv2
	if a.base.isImplied || a.head.isImplied || isTimeout || !a.knows(tfschema.FactMinItems, tfschema.FactMaxItems) {
		return
	}
	base, head := a.allowed(a.base), a.allowed(a.head)
	// SDKv2 does not validate that the numbers in a map are whole, though it needs them to be.
	if a.base.isSDKv2 && a.base.shape() == "map of number" && head.Elements != nil {
		base.Elements = &tfschema.Constraints{Integer: head.Elements.Integer}
	}
	if added := without(head.Validators, base.Validators); len(added) > 0 && a.losesDeclaredDemand(base, head) {
		a.cannotJudge(tfschema.FactValidators, "a validator may have taken the place of a flag or a limit")
		base.Validators = slices.Concat(base.Validators, added)
	}
	constraintPair{a.subject, "", base, head}.compare()
}

// losesDeclaredDemand reports whether the attribute is no longer required, or is a block with no greatest count
// any more. The framework cannot declare either of a block, so providers write validators for them.
func (a attributePair) losesDeclaredDemand(base, head tfschema.Constraints) bool {
	losesMaximum := a.base.Form == tfschema.Block && upper(base.Items) < infinity && upper(head.Items) == infinity
	return losesMaximum || a.base.Required && !a.head.Required
}

// allowed returns an attribute's constraints, with those that Terraform enforces on a block.
func (a attributePair) allowed(side *attribute) tfschema.Constraints {
	var all tfschema.Constraints
	if a.extended {
		all = orNone(side.Constraints)
	}
	if a.base.Form != tfschema.Block && a.head.Form != tfschema.Block {
		return all
	}
	// Whether there must be one block at all is a flag, and not a limit.
	least, most := max(lower(all.Items), float64(side.MinItems), 1), upper(all.Items)
	if side.MaxItems > 0 && side.shape() != "object" {
		most = min(most, float64(side.MaxItems))
	}
	all.Items = tfschema.Bounds{Min: &least, Max: &most}
	return all
}

func orNone(c *tfschema.Constraints) tfschema.Constraints {
	if c == nil {
		return tfschema.Constraints{}
	}
	return *c
}

// A constraintPair is what both sides demand of a value, or of its elements or keys.
type constraintPair struct {
	*subject
	// scope ends each message: " for its keys".
	scope      string
	base, head tfschema.Constraints
}

func (c constraintPair) knows(fact tfschema.Fact) bool {
	return c.knowsIn(sides{c.base.Unknown, c.head.Unknown}, fact)
}

func (c constraintPair) compare() {
	if c.knows(tfschema.FactValidators) {
		c.compareValidators()
	}
	c.compareBounds(tfschema.FactItems, "size", c.base.Items, c.head.Items)
	if c.knows(tfschema.FactOneOf) {
		if c.base.OneOf != nil {
			c.compareListedValues()
		} else {
			c.compareOpenValues()
		}
	}
	if c.base.Elements != nil || c.head.Elements != nil {
		c.inside(" for its elements", c.base.Elements, c.head.Elements).compare()
	}
	if c.base.Keys != nil || c.head.Keys != nil {
		c.inside(" for its keys", c.base.Keys, c.head.Keys).compare()
	}
}

// inside returns the pair for elements or keys, which a validator of the whole may have checked too.
func (c constraintPair) inside(scope string, base, head *tfschema.Constraints) constraintPair {
	inner := constraintPair{c.subject, scope, orNone(base), orNone(head)}
	inner.base.Validators = slices.Concat(inner.base.Validators, without(c.base.Validators, c.head.Validators))
	return inner
}

// losesValidator reports whether the base has code, now gone or unknown, that may have demanded anything.
func (c constraintPair) losesValidator() bool {
	return c.base.Gap(tfschema.FactValidators) != nil || len(without(c.base.Validators, c.head.Validators)) > 0
}

// tighten reports a new demand, unless it may be an old one in another form.
func (c constraintPair) tighten(rule *rules.Rule, fact tfschema.Fact, format string, args ...any) {
	if c.losesValidator() || len(without(c.base.Patterns, c.head.Patterns)) > 0 {
		c.cannotJudge(fact, "a validator or a pattern took the place of another")
		return
	}
	c.report(rule, "%s%s", fmt.Sprintf(format, args...), c.scope)
}

func (c constraintPair) loosen(format string, args ...any) {
	// New code may demand the same.
	if len(without(c.head.Validators, c.base.Validators)) == 0 && c.head.Gap(tfschema.FactValidators) == nil {
		c.report(Loosened, "%s%s", fmt.Sprintf(format, args...), c.scope)
	}
}

func (c constraintPair) compareValidators() {
	if added := without(c.head.Validators, c.base.Validators); len(added) > 0 {
		c.tighten(ValidatorAdded, tfschema.FactValidators, "gains the validator %s", quotedNames(added))
	} else if removed := without(c.base.Validators, c.head.Validators); len(removed) > 0 {
		c.report(HarmlessChange, "loses the validator %s%s", quotedNames(removed), c.scope)
	}
}

// quotedNames lists validators or plan modifiers for a message, without their arguments.
func quotedNames(calls []string) string {
	names := make([]string, len(calls))
	for i, call := range calls {
		names[i], _, _ = strings.Cut(call, "(")
	}
	return quotedList(slices.Compact(names))
}

// compareListedValues tries each value that the base allows.
func (c constraintPair) compareListedValues() {
	for _, fact := range []tfschema.Fact{tfschema.FactNoneOf, tfschema.FactRange, tfschema.FactLength, tfschema.FactPatterns} {
		c.knows(fact)
	}
	if slices.Equal(c.base.OneOf, c.head.OneOf) && c.base.IgnoreCase == c.head.IgnoreCase && !c.headDemandsMore() {
		return
	}
	before, after := acceptor(c.base), acceptor(c.head)
	if refused := filter(c.base.OneOf, func(v tfschema.Value) bool { return before(v) && !after(v) }); len(refused) > 0 {
		c.report(ValuesTightened, "no longer allows %s%s", list(refused), c.scope)
	}
	if c.head.OneOf == nil {
		c.loosen("is no longer limited to a list of values")
		return
	}
	if c.base.IgnoreCase && !c.head.IgnoreCase {
		c.report(ValuesTightened, "no longer ignores case%s", c.scope)
	}
	if gained := filter(c.head.OneOf, func(v tfschema.Value) bool { return after(v) && !before(v) }); len(gained) > 0 {
		c.loosen("now allows %s", list(gained))
	} else if c.head.IgnoreCase && !c.base.IgnoreCase {
		c.loosen("now ignores case")
	}
}

// headDemandsMore reports whether the head has demands beyond its list of values.
func (c constraintPair) headDemandsMore() bool {
	h := c.head
	return len(h.NoneOf)+len(h.Patterns) > 0 || h.Is32Bit || h.Range != tfschema.Bounds{} || h.Length != tfschema.Bounds{}
}

// compareOpenValues compares the demands one by one, since the base allows too many values to try.
func (c constraintPair) compareOpenValues() {
	base, head := c.base, c.head
	if c.comparePatterns() {
		return
	}
	if head.OneOf != nil {
		if !listsWholeRange(base, head) {
			c.tighten(ValuesTightened, tfschema.FactOneOf, "now allows only %s", list(head.OneOf))
		}
		return
	}
	if head.Integer && !base.Integer && c.extended {
		c.tighten(ValuesTightened, tfschema.FactRange, "now allows only whole numbers")
	}
	c.compareBounds(tfschema.FactRange, "value", base.Range, head.Range)
	c.compareWidth()
	c.compareBounds(tfschema.FactLength, "length", effectiveLength(base), effectiveLength(head))
	if c.knows(tfschema.FactNoneOf) && len(head.NoneOf)+len(base.NoneOf) > 0 {
		if refused := filter(without(head.NoneOf, []tfschema.Value{`""`}), acceptor(base)); len(refused) > 0 {
			c.tighten(ValuesTightened, tfschema.FactNoneOf, "no longer allows %s", list(refused))
		}
		if gained := filter(without(base.NoneOf, []tfschema.Value{`""`}), acceptor(head)); len(gained) > 0 {
			c.loosen("now allows %s", list(gained))
		}
	}
	if !c.knows(tfschema.FactPatterns) {
		return
	}
	if added := without(head.Patterns, base.Patterns); len(added) > 0 {
		c.tighten(ValuesTightened, tfschema.FactPatterns, "must now match %s", quotedList(added))
	} else if removed := without(base.Patterns, head.Patterns); len(removed) > 0 {
		c.loosen("need no longer match %s", quotedList(removed))
	}
}

// compareWidth compares how many bits a number has, where its range does not make that moot.
func (c constraintPair) compareWidth() {
	switch {
	case c.base.Is32Bit == c.head.Is32Bit || !c.knows(tfschema.FactRange):
	case c.head.Is32Bit && refusesByWidth(c.head, c.base.Range):
		c.tighten(LimitsTightened, tfschema.FactRange, "must now fit in 32 bits")
	case c.base.Is32Bit && refusesByWidth(c.base, c.head.Range):
		c.loosen("need no longer fit in 32 bits")
	}
}

// refusesByWidth reports whether c refuses one of some numbers only because it is too large for the type.
func refusesByWidth(c tfschema.Constraints, numbers tfschema.Bounds) bool {
	return !fitsWidth(c, max(lower(c.Range), lower(numbers))) || !fitsWidth(c, min(upper(c.Range), upper(numbers)))
}

func fitsWidth(c tfschema.Constraints, n float64) bool {
	switch {
	case !c.Is32Bit:
		return true
	case c.Integer:
		return math.MinInt32 <= n && n <= math.MaxInt32
	}
	return math.Abs(n) <= math.MaxFloat32
}

// comparePatterns compares what strings the sides allow, where a pattern has given way to other demands. It reports whether it could.
func (c constraintPair) comparePatterns() bool {
	isPlain := len(c.base.Unknown)+len(c.head.Unknown) == 0 && !c.losesValidator() && slices.Equal(c.base.NoneOf, c.head.NoneOf)
	if !isPlain || len(without(c.base.Patterns, c.head.Patterns)) == 0 {
		return false
	}
	refused, ok := findRefused(c.base, c.head)
	if refused != "" {
		c.report(ValuesTightened, "no longer allows values such as %s%s", refused, c.scope)
	} else if ok {
		if gained, ok := findRefused(c.head, c.base); gained != "" {
			c.loosen("now allows values such as %s", gained)
		} else if !ok {
			c.loosen("may now allow more values")
		}
	}
	return ok
}

// listsWholeRange reports whether the head lists every whole number that the base allows.
func listsWholeRange(base, head tfschema.Constraints) bool {
	least, most := math.Ceil(lower(base.Range)), upper(base.Range)
	if !base.Integer || most-least >= float64(len(head.OneOf)) {
		return false
	}
	accepts := acceptor(head)
	for n := least; n <= most; n++ {
		if !accepts(tfschema.Value(number(n))) {
			return false
		}
	}
	return true
}

// effectiveLength is the limit on a string's length, of which refusing the empty string is one.
func effectiveLength(c tfschema.Constraints) tfschema.Bounds {
	least := max(lower(c.Length), 0)
	if least == 0 && len(c.NoneOf)+len(c.Patterns) > 0 && !acceptor(c)(`""`) {
		least = 1
	}
	return tfschema.Bounds{Min: &least, Max: c.Length.Max}
}

func (c constraintPair) compareBounds(fact tfschema.Fact, measure string, base, head tfschema.Bounds) {
	if !c.knows(fact) {
		return
	}
	oldMin, newMin, oldMax, newMax := lower(base), lower(head), upper(base), upper(head)
	floor := minusInfinity
	if fact != tfschema.FactRange {
		floor, oldMin, newMin = 0, max(oldMin, 0), max(newMin, 0)
	}
	// A limit that moves is a plain fact, whatever else has changed.
	switch {
	case newMin > oldMin && fact == tfschema.FactLength && c.head.Length.Min == nil && len(c.head.Patterns) > 0:
		// It is the new pattern that refuses the empty string, and that is reported.
	case newMin > oldMin && oldMin > floor:
		c.report(LimitsTightened, "raises its minimum %s from %s to %s%s", measure, number(oldMin), number(newMin), c.scope)
	case newMin > oldMin:
		c.tighten(LimitsTightened, fact, "must now have a %s of at least %s", measure, number(newMin))
	case newMin < oldMin && newMin == floor:
		c.loosen("need no longer have a %s of at least %s", measure, number(oldMin))
	case newMin < oldMin:
		c.loosen("lowers its minimum %s from %s to %s", measure, number(oldMin), number(newMin))
	}
	switch {
	case newMax < oldMax && !math.IsInf(oldMax, 0):
		c.report(LimitsTightened, "lowers its maximum %s from %s to %s%s", measure, number(oldMax), number(newMax), c.scope)
	case newMax < oldMax:
		c.tighten(LimitsTightened, fact, "must now have a %s of at most %s", measure, number(newMax))
	case newMax > oldMax && math.IsInf(newMax, 0):
		c.loosen("need no longer have a %s of at most %s", measure, number(oldMax))
	case newMax > oldMax:
		c.loosen("raises its maximum %s from %s to %s", measure, number(oldMax), number(newMax))
	}
}

func lower(b tfschema.Bounds) float64 { return *cmp.Or(b.Min, &minusInfinity) }
func upper(b tfschema.Bounds) float64 { return *cmp.Or(b.Max, &infinity) }

func within(b tfschema.Bounds, n float64) bool { return lower(b) <= n && n <= upper(b) }

var minusInfinity, infinity = math.Inf(-1), math.Inf(1)

func number(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// acceptor returns a function that reports whether a value meets the known constraints.
func acceptor(c tfschema.Constraints) func(tfschema.Value) bool {
	fold := func(v tfschema.Value) tfschema.Value {
		if c.IgnoreCase {
			return tfschema.Value(strings.ToLower(string(v)))
		}
		return v
	}
	listed := make(map[tfschema.Value]bool, len(c.OneOf))
	for _, v := range c.OneOf {
		listed[fold(v)] = true
	}
	var patterns []*regexp.Regexp
	for _, source := range c.Patterns {
		if pattern, err := regexp.Compile(source); err == nil {
			patterns = append(patterns, pattern)
		}
	}
	return func(v tfschema.Value) bool {
		if c.OneOf != nil && !listed[fold(v)] || slices.Contains(c.NoneOf, v) {
			return false
		}
		if n, err := strconv.ParseFloat(string(v), 64); err == nil {
			return within(c.Range, n) && fitsWidth(c, n)
		}
		var text string
		if json.Unmarshal([]byte(v), &text) != nil {
			return true
		}
		return within(c.Length, float64(len(text))) && !slices.ContainsFunc(patterns, func(p *regexp.Regexp) bool { return !p.MatchString(text) })
	}
}

func filter[T any](values []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(values), func(v T) bool { return !keep(v) })
}
