package schemas

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/eval"
	"github.com/tfreg/tfreg/internal/analyzer/inspect/sdks"
	"github.com/tfreg/tfreg/internal/analyzer/load"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
)

// A site is the place of a validator in a schema.
type site struct {
	// attribute is nil for a validator of a whole configuration, or of a function's parameter.
	attribute *tfschema.Attribute
	// steps lead from the schema's root to the value that is validated. An element of a collection is anyElement.
	steps []string
}

const anyElement = "*"

// in returns a site one step further. Siblings share the room for their steps, so those must not be kept.
func (s site) in(step string) site {
	s.steps = append(s.steps, step)
	return s
}

// libraryCall returns the call of a library's function that made v, if there is one.
// It looks through the provider's functions that only pass their arguments on.
func (r *reader) libraryCall(v eval.Value) (eval.Maker, bool) {
	if v == nil {
		return eval.Maker{}, false
	}
	maker, known := r.m.MakerOf(v)
	if known && (sdks.IsLibrary(maker.Package) || strings.HasPrefix(maker.Package, "regcheck/")) {
		// A model's struct is named after the function that makes it: oneOfValidator, staticStringDefault.
		if name, ok := cutAnySuffix(maker.Name, "Validator", "Default"); ok {
			maker.Name = strings.Replace(strings.ToUpper(name[:1])+name[1:], "Utf8", "UTF8", 1)
		}
		return maker, true
	}
	if fn, ok := v.(*eval.Func); ok {
		defer r.m.Deeper()()
		return r.libraryCall(r.m.Forwarded(fn))
	}
	return eval.Maker{}, false
}

func cutAnySuffix(s string, suffixes ...string) (string, bool) {
	for _, suffix := range suffixes {
		if before, ok := strings.CutSuffix(s, suffix); ok && before != "" {
			return before, true
		}
	}
	return s, false
}

// nameOf returns what a validator or a plan modifier is called in the tree, or why that is not known.
// The name has the arguments that it was made with, as far as they can be spelt: validate.MaxLength(64).
func (r *reader) nameOf(v eval.Value) (string, *eval.Cause) { return r.nameWithin(v, maxNameDepth) }

// maxNameDepth is how deep a name goes into arguments, which may form a cycle.
const maxNameDepth = 3

func (r *reader) nameWithin(v eval.Value, depth int) (string, *eval.Cause) {
	maker, known := r.libraryCall(v)
	if !known {
		if maker, known = r.m.MakerOf(v); !known {
			return "", r.m.CauseOf(r.m.Indirect(v))
		}
	}
	name := path.Base(load.Base(maker.Package)) + "." + maker.Name
	if args := r.spell(maker.Args, depth); len(args) > 0 {
		name += "(" + strings.Join(args, ", ") + ")"
	}
	return name, nil
}

// spell returns the text of each value that is a scalar, a pattern, a function, a struct or a slice of those.
func (r *reader) spell(values []eval.Value, depth int) (texts []string) {
	if depth == 0 {
		return nil
	}
	for _, v := range values {
		_, isSlice := v.(eval.Slice)
		if value, isScalar := eval.Plain(v); isScalar {
			texts = append(texts, string(tfschema.ValueOf(value)))
		} else if pattern, isPattern := eval.Pattern(v); isPattern {
			texts = append(texts, string(tfschema.ValueOf(pattern)))
		} else if isSlice {
			elements, _ := r.list(v)
			texts = append(texts, "["+strings.Join(slices.Sorted(slices.Values(r.spell(elements, depth-1))), ", ")+"]")
		} else if name, cause := r.nameWithin(v, depth-1); cause == nil {
			texts = append(texts, name)
		}
	}
	return texts
}

// flatten returns the arguments of a call, with the elements of each slice in its place, and why there may be more.
func (r *reader) flatten(args []eval.Value) (values []eval.Value, open *eval.Cause) {
	for _, arg := range args {
		switch arg.(type) {
		case eval.Slice, eval.Nil:
			elements, cause := r.list(arg)
			values, open = append(values, elements...), cmp.Or(open, cause)
		default:
			values = append(values, arg)
		}
	}
	return values, open
}

func ensure(c **tfschema.Constraints) *tfschema.Constraints {
	if *c == nil {
		*c = &tfschema.Constraints{}
	}
	return *c
}

func raise(b *tfschema.Bounds, least float64) {
	if b.Min == nil || *b.Min < least {
		b.Min = &least
	}
}

func lower(b *tfschema.Bounds, most float64) {
	if b.Max == nil || *b.Max > most {
		b.Max = &most
	}
}

// validators adds what a call's or a slice's validators demand.
func (r *reader) validators(args []eval.Value, into **tfschema.Constraints, at site) {
	each, open := r.flatten(args)
	if open != nil {
		r.mark(&ensure(into).Unknown, open, tfschema.FactValidators)
	}
	for _, v := range each {
		r.validator(v, into, at)
	}
}

// configValidators reads a slice of validators of a whole configuration, or nil.
func (r *reader) configValidators(validators eval.Value) {
	if validators == nil {
		return
	}
	var c *tfschema.Constraints
	r.validators([]eval.Value{validators}, &c, site{})
	r.unit.tree.Validators = ensure(&c).Validators
	r.unit.tree.Mark(tfschema.FactValidators, c.Gap(tfschema.FactValidators))
}

// validator adds what one validator of either SDK demands.
func (r *reader) validator(v eval.Value, into **tfschema.Constraints, at site) {
	if v == nil {
		return
	}
	defer r.m.Deeper()()
	if call, isLibrary := r.libraryCall(v); isLibrary && r.libraryValidator(call, into, at) {
		return
	}
	c := ensure(into)
	if name, cause := r.nameOf(v); cause != nil {
		r.mark(&c.Unknown, cause, tfschema.FactValidators)
	} else {
		c.Validators = insert(c.Validators, name)
	}
}

// insert adds a value to a sorted set.
func insert[T cmp.Ordered](set []T, v T) []T {
	if i, found := slices.BinarySearch(set, v); !found {
		return slices.Insert(set, i, v)
	}
	return set
}

// libraryValidator adds what a library's validator demands, and reports whether the tree has facts for that.
func (r *reader) libraryValidator(call eval.Maker, into **tfschema.Constraints, at site) bool {
	name, args := call.Name, call.Args
	switch {
	case name == "All" || name == "AllDiag" || name == "ToDiagFunc":
		r.validators(args, into, at)
	case name == "Any" || name == "AnyDiag" || name == "AnyWithAllWarnings":
		return r.anyOf(args, into)
	case strings.HasPrefix(name, "Value") && strings.HasSuffix(name, "sAre"):
		r.validators(args, &ensure(into).Elements, at.in(anyElement))
	case name == "KeysAre":
		r.validators(args, &ensure(into).Keys, at)
	case name == "PreferWriteOnlyAttribute": // It only warns.
	case name == "IsRequired" && at.attribute != nil && at.attribute.Form == tfschema.Block:
		at.attribute.Required, at.attribute.Optional = true, false
	case (name == "StringMatch" || name == "RegexMatches") && len(args) > 0:
		r.pattern(args[0], ensure(into))
	default:
		return r.relationValidator(call, at) || r.boundsValidator(call, into) || r.valuesValidator(call, into)
	}
	return true
}

func (r *reader) pattern(regexp eval.Value, c *tfschema.Constraints) {
	if text, known := eval.Pattern(regexp); known {
		c.Patterns = insert(c.Patterns, text)
	} else {
		r.mark(&c.Unknown, r.m.CauseOf(regexp), tfschema.FactPatterns)
	}
}

// anyOf handles alternatives that each allow some values, and reports whether these are such.
func (r *reader) anyOf(args []eval.Value, into **tfschema.Constraints) bool {
	alternatives, open := r.flatten(args)
	var union []tfschema.Value
	for _, alternative := range alternatives {
		var c *tfschema.Constraints
		call, isLibrary := r.libraryCall(alternative)
		if !isLibrary || !r.valuesValidator(call, &c) || c.OneOf == nil || c.IgnoreCase {
			return false
		}
		union = append(union, c.OneOf...)
	}
	if open != nil || union == nil {
		return false
	}
	allowOnly(ensure(into), union, false)
	return true
}

// boundedFacts has the fact that a validator limits, by the start of its name. AtLeast, AtMost or Between ends the name.
var boundedFacts = map[string]tfschema.Fact{
	"": tfschema.FactRange, "Int": tfschema.FactRange, "Float": tfschema.FactRange,
	"Length": tfschema.FactLength, "UTF8Length": tfschema.FactLength, "StringLen": tfschema.FactLength,
	"Size": tfschema.FactItems,
}

// boundsValidator handles a validator that limits a number, a length or a size, and reports whether the call made one.
func (r *reader) boundsValidator(call eval.Maker, into **tfschema.Constraints) bool {
	switch call.Name {
	case "StringIsNotEmpty":
		raise(&ensure(into).Length, 1)
		return true
	case "IsPortNumber", "IsPortNumberOrZero":
		c := ensure(into)
		if lower(&c.Range, 65535); call.Name == "IsPortNumber" {
			raise(&c.Range, 1)
		}
		raise(&c.Range, 0)
		return true
	}
	for suffix, limits := range map[string][]func(*tfschema.Bounds, float64){"AtLeast": {raise}, "AtMost": {lower}, "Between": {raise, lower}} {
		prefix, ok := strings.CutSuffix(call.Name, suffix)
		fact := boundedFacts[prefix]
		if !ok || fact == "" || len(call.Args) != len(limits) {
			continue
		}
		c := ensure(into)
		bounds := map[tfschema.Fact]*tfschema.Bounds{tfschema.FactRange: &c.Range, tfschema.FactLength: &c.Length, tfschema.FactItems: &c.Items}[fact]
		for i, limit := range limits {
			if n, known := asFloat(call.Args[i]); !known {
				r.mark(&c.Unknown, r.m.CauseOf(call.Args[i]), fact)
			} else if n > 0 || fact == tfschema.FactRange || i == len(limits)-1 && suffix != "AtLeast" {
				limit(bounds, n) // A length of at least 0 is no limit.
			}
		}
		return true
	}
	return false
}

func asFloat(v eval.Value) (float64, bool) {
	switch n, _ := eval.Plain(v); n := n.(type) {
	case int64:
		return float64(n), true
	case uint64:
		return float64(n), true
	case float32:
		return float64(n), true
	case float64:
		return n, true
	}
	return 0, false
}

// valuesValidator handles a validator that allows or forbids some values, and reports whether the facts now cover the call.
func (r *reader) valuesValidator(call eval.Maker, into **tfschema.Constraints) bool {
	args, fact := call.Args, tfschema.FactOneOf
	ignoreCase := strings.HasSuffix(call.Name, "CaseInsensitive")
	var cause *eval.Cause
	switch call.Name {
	case "StringIsEmpty":
		args = []eval.Value{eval.String("")}
	case "OneOf", "OneOfCaseInsensitive", "Equals", "IntInSlice":
	case "NoneOf", "NoneOfCaseInsensitive", "IntNotInSlice":
		fact = tfschema.FactNoneOf
	case "StringInSlice", "StringNotInSlice":
		if len(args) != 2 {
			return false
		}
		var flag any
		flag, cause = r.plain(args[1])
		if args, ignoreCase = args[:1], flag == true; call.Name == "StringNotInSlice" {
			fact = tfschema.FactNoneOf
		}
	default:
		return false
	}
	each, open := r.flatten(args)
	values := make([]tfschema.Value, len(each))
	for i, v := range each {
		value, unknown := r.plain(v)
		values[i], cause = tfschema.ValueOf(value), cmp.Or(cause, unknown)
	}
	switch c := ensure(into); {
	case cause != nil || open != nil:
		r.mark(&c.Unknown, cmp.Or(cause, open), fact)
	case fact == tfschema.FactOneOf:
		allowOnly(c, values, ignoreCase)
	default:
		c.NoneOf = slices.Compact(slices.Sorted(slices.Values(slices.Concat(values, c.NoneOf))))
		return !ignoreCase // No fact says that their other spellings are forbidden too.
	}
	return true
}

// allowOnly narrows the allowed values to some.
func allowOnly(c *tfschema.Constraints, values []tfschema.Value, ignoreCase bool) {
	if slices.Sort(values); c.OneOf == nil {
		c.OneOf, c.IgnoreCase = slices.Compact(values), ignoreCase
		return
	}
	// If only one of the lists ignores case, the other has the spellings that are allowed.
	if c.IgnoreCase && !ignoreCase {
		c.OneOf, values, c.IgnoreCase, ignoreCase = slices.Compact(values), c.OneOf, false, true
	}
	spelling := func(v tfschema.Value) string {
		if ignoreCase {
			return strings.ToLower(string(v))
		}
		return string(v)
	}
	allowed := map[string]bool{}
	for _, v := range values {
		allowed[spelling(v)] = true
	}
	c.OneOf = slices.DeleteFunc(c.OneOf, func(v tfschema.Value) bool { return !allowed[spelling(v)] })
}
