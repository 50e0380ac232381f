package schemadiff

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfreg/tfreg/internal/analyzer/filepos"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	tf "github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
)

type (
	attr  = tf.Attribute
	attrs = tf.Attributes
)

var gap = &tf.Gap{Message: "it needs a module"}

func unknown(fact tf.Fact) tf.Unknown { return tf.Unknown{fact: gap} }

// str returns a string attribute with flags: r, o, c, s and w, and f for a forced replacement.
func str(flags string, edits ...func(*attr)) *attr {
	has := func(flag string) bool { return strings.Contains(flags, flag) }
	a := &attr{Type: cty.String, Required: has("r"), Optional: has("o"), Computed: has("c"), Sensitive: has("s"), WriteOnly: has("w")}
	if has("f") {
		a.Replaces = tf.Always
	}
	for _, edit := range edits {
		edit(a)
	}
	return a
}

func shaped(form tf.Form, nesting tf.Nesting, inside attrs) func(*attr) {
	return func(a *attr) { a.Form, a.Nesting, a.Attributes, a.Type = form, nesting, inside, cty.NilType }
}
func block(inside attrs) func(*attr)    { return shaped(tf.Block, tf.List, inside) }
func nested(inside attrs) func(*attr)   { return shaped(tf.Nested, tf.List, inside) }
func typed(t cty.Type) func(*attr)      { return func(a *attr) { a.Type = t } }
func byDefault(v tf.Value) func(*attr)  { return func(a *attr) { a.Default = v } }
func only(c tf.Constraints) func(*attr) { return func(a *attr) { a.Constraints = &c } }
func tied(r tf.Relations) func(*attr)   { return func(a *attr) { a.Relations = r } }
func unsure(fact tf.Fact) func(*attr)   { return func(a *attr) { a.Unknown = unknown(fact) } }
func oneOf(v ...tf.Value) func(*attr)   { return only(tf.Constraints{OneOf: v}) }
func checked(by ...string) func(*attr)  { return only(tf.Constraints{Validators: by}) }
func matches(p ...string) func(*attr)   { return only(tf.Constraints{Patterns: p}) }
func atMost(n int64) func(*attr)        { return func(a *attr) { a.MaxItems = n } }
func suppressing(a *attr)               { a.SuppressesDiff = true }
func between(a, b float64) tf.Bounds    { return tf.Bounds{Min: &a, Max: &b} }

func suppressedBy(names ...string) func(*attr) {
	return func(a *attr) { a.SuppressesDiff, a.Suppressors = true, names }
}

func objects(fields ...string) func(*attr) {
	types := map[string]cty.Type{}
	for _, name := range fields {
		types[name] = cty.String
	}
	return typed(cty.List(cty.Object(types)))
}

func sdk(inside attrs) *tf.Schema { return &tf.Schema{SDK: "sdkv2", Attributes: inside} }
func fw(inside attrs) *tf.Schema  { return &tf.Schema{SDK: "framework", Attributes: inside} }

func serving(k kind.Kind, types map[string]*tf.Schema) *tf.Provider {
	return &tf.Provider{Extended: true, Types: map[kind.Kind]map[string]*tf.Schema{k: types}}
}

// outcome gives each change as "rule path", and then each fact left out as "?fact path".
func outcome(r Result) string {
	var lines []string
	for _, c := range r.Changes {
		lines = append(lines, strings.TrimSpace(c.Rule+" "+c.Path))
	}
	for _, n := range r.NotCompared {
		lines = append(lines, strings.TrimSpace("?"+string(n.Fact)+" "+n.Path))
	}
	return strings.Join(lines, ", ")
}

type schemaCase struct {
	base, head *tf.Schema
	want       string
}

func runCases(t *testing.T, k kind.Kind, cases map[string]schemaCase) {
	t.Helper()
	of := func(s *tf.Schema) *tf.Provider { return serving(k, map[string]*tf.Schema{"campus_room": s}) }
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			if got := outcome(Compare(of(c.base), of(c.head), Options{})); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			for _, s := range []*tf.Schema{c.base, c.head} {
				if same := Compare(of(s), of(s), Options{}); len(same.Changes) > 0 {
					t.Errorf("a schema differs from itself: %v", same.Changes)
				}
			}
		})
	}
}

// x is a case about one attribute of an SDKv2 resource, and moved about one that moves to the framework.
func x(base, head *attr, want string) schemaCase {
	return schemaCase{sdk(attrs{"x": base}), sdk(attrs{"x": head}), want}
}

func moved(base, head *attr, want string) schemaCase {
	return schemaCase{sdk(attrs{"x": base}), fw(attrs{"x": head}), want}
}

func added(a *attr, want string) schemaCase { return schemaCase{sdk(nil), sdk(attrs{"x": a}), want} }

func TestAttributes(t *testing.T) {
	y := func(flags string, edits ...func(*attr)) attrs { return attrs{"y": str(flags, edits...)} }
	runCases(t, kind.Resource, map[string]schemaCase{
		"removed":                     {sdk(attrs{"x": str("c")}), sdk(nil), "attribute-removed x"},
		"removed from a block":        x(str("o", block(y("o"))), str("o", block(nil)), "attribute-removed x.y"),
		"removed from an object type": x(str("c", objects("y", "z")), str("c", objects("z")), "attribute-removed x.y"),
		"optional added":              added(str("o"), "attribute-added x"),
		"required added":              added(str("r"), "required-added x"),
		"required block added":        added(str("", block(nil), func(a *attr) { a.MinItems = 1 }), "required-added x"),
		"optional block added":        added(str("o", block(y("r"))), "attribute-added x"),
		"required in an old block":    x(str("o", block(nil)), str("o", block(y("r"))), "required-added x.y"),
		"required in a read-only one": x(str("c", nested(nil)), str("c", nested(y("r"))), "attribute-added x.y"),
		"field of a written object":   x(str("o", objects("y")), str("o", objects("y", "z")), "required-added x.z"),
		"field of a read object":      x(str("c", objects("y")), str("c", objects("y", "z")), "attribute-added x.z"),
		"replacing default added":     added(str("of", byDefault("1")), "replacing-default-added x"),
		"plain default added":         added(str("o", byDefault("1")), "attribute-added x"),

		"type":                  x(str("o"), str("o", typed(cty.Number)), "type-changed x"),
		"list to set":           x(str("o", typed(cty.List(cty.String))), str("o", typed(cty.Set(cty.String))), "type-changed x"),
		"nesting":               x(str("o", block(nil)), str("o", shaped(tf.Block, tf.Set, nil)), "nesting-changed x"),
		"block to attribute":    moved(str("o", block(y("o"))), str("o", nested(y("o"))), "nesting-changed x"),
		"attribute to block":    x(str("o", objects("y")), str("o", block(y("o"))), "nesting-changed x"),
		"block to block syntax": x(str("o", block(y("o"))), str("o", objects("y")), ""),
		"block syntax goes":     moved(str("o", objects("y")), str("o", nested(y("o"))), "nesting-changed x"),
		"read-only objects":     moved(str("c", objects("y")), str("c", nested(y("c"))), ""),

		"required":             x(str("oc"), str("r"), "became-required x"),
		"optional":             x(str("r"), str("o", byDefault("1")), "loosened x"),
		"read-only":            x(str("o", block(y("r"))), str("c", nested(y("c"))), "became-read-only x"),
		"block of outputs":     x(str("o", block(y("c"))), str("c", nested(y("c"))), ""),
		"configurable":         x(str("c"), str("oc"), "loosened x"),
		"not computed":         x(str("oc"), str("o"), "no-longer-computed x"),
		"computed":             x(str("o"), str("oc"), "harmless-change x"),
		"not sensitive":        x(str("os"), str("o"), "no-longer-sensitive x"),
		"sensitive":            x(str("o"), str("os"), "harmless-change x"),
		"sensitive as a whole": x(str("o", nested(y("os"))), str("os", nested(y("o"))), "harmless-change x"),
		"whole not sensitive":  x(str("os", nested(y("o"))), str("o", nested(y("o"))), "no-longer-sensitive x.y"),
		"write-only":           x(str("os"), str("ow"), "became-write-only x"),
		"stored":               x(str("ow"), str("o"), "no-longer-sensitive x"),
		"deprecated":           x(str("o"), str("o", func(a *attr) { a.Deprecated = true }), "deprecated x"),
		"described":            x(str("o"), str("o", func(a *attr) { a.Description = "A name." }), "description-changed x"),
		"the id of SDKv2":      {sdk(attrs{"id": str("oc")}), fw(attrs{"id": str("c")}), ""},
		"an id that was set": {
			sdk(attrs{"id": str("oc", func(a *attr) { a.Position = filepos.Position{File: "room.go", Line: 9} })}),
			fw(attrs{"id": str("c")}), "became-read-only id",
		},
	})
}

func TestPlans(t *testing.T) {
	y := func(flags string) attrs { return attrs{"y": str(flags)} }
	modified := func(names ...string) func(*attr) { return func(a *attr) { a.PlanModifiers = names } }
	fromEnv := func(names ...string) func(*attr) { return func(a *attr) { a.DefaultEnv = names } }
	runCases(t, kind.Resource, map[string]schemaCase{
		"replaces": x(str("o"), str("of"), "now-replaces x"),
		"a block decides instead": x(str("o", block(attrs{"y": str("of"), "z": str("o")})), str("o", block(attrs{"y": str("o"), "z": str("o")}), func(a *attr) { a.Replaces = tf.Sometimes }),
			"loosened x.y, ?replaces x"),
		"may replace":             x(str("o"), str("o", func(a *attr) { a.Replaces = tf.Sometimes }), "now-replaces x"),
		"updates":                 x(str("of"), str("o"), "loosened x"),
		"replaces, newly set":     x(str("c"), str("ocf"), "loosened x"),
		"children to parent":      moved(str("o", block(y("of"))), str("of", block(y("o"))), ""),
		"the count to the whole":  moved(str("of", block(y("o"))), str("of", block(y("o"))), "now-replaces x.y"),
		"a parent, reported once": moved(str("o", block(y("o"))), str("of", block(y("o"))), "now-replaces x"),
		"parent to children":      {fw(attrs{"x": str("of", nested(y("o")))}), fw(attrs{"x": str("o", nested(y("of")))}), ""},

		"default changed":       x(str("o", byDefault("1")), str("o", byDefault("2")), "default-changed x"),
		"default removed":       x(str("o", byDefault("true")), str("o"), "default-changed x"),
		"default for computed":  x(str("oc"), str("o", byDefault("false")), "default-changed x"),
		"computed for default":  x(str("o", byDefault("true")), str("oc"), "?default x"),
		"default of a block":    x(str("o", block(nil), byDefault("[1]")), str("o", block(nil), byDefault("[2]")), ""),
		"zero default":          x(str("o"), str("o", byDefault("false")), "harmless-change x"),
		"default moved":         moved(str("o", byDefault("1")), str("oc", byDefault("1")), ""),
		"default lost in move":  moved(str("o", byDefault("1")), str("oc", modified("UseStateForUnknown")), "default-changed x"),
		"default in a modifier": moved(str("o", byDefault("1")), str("oc", modified("own")), "?default x, ?plan_modifiers x"),
		"variable dropped":      x(str("o", fromEnv("A", "B")), str("o", fromEnv("A")), "default-changed x"),

		"suppression goes":       moved(str("o", suppressing), str("o"), "diff-suppression-removed x"),
		"suppression rewritten":  moved(str("o", suppressing), str("o", modified("own")), "?plan_modifiers x, ?suppresses_diff x"),
		"another suppressor":     x(str("o", suppressedBy("a")), str("o", suppressedBy("b")), "?suppresses_diff x"),
		"one suppressor of two":  x(str("o", suppressedBy("a", "b")), str("o", suppressedBy("b")), "?suppresses_diff x"),
		"suppression may go":     x(str("o", suppressing), str("o", unsure(tf.FactSuppressesDiff)), "no-longer-known x, ?suppresses_diff x"),
		"suppression may come":   x(str("o"), str("o", unsure(tf.FactSuppressesDiff)), "?suppresses_diff x"),
		"suppression comes":      x(str("o"), str("o", suppressing), "harmless-change x"),
		"suppression, read-only": x(str("c", suppressing), str("c"), ""),
	})
	runCases(t, kind.DataSource, map[string]schemaCase{
		"block of results": {
			fw(attrs{"x": str("o", block(attrs{"id": str("r"), "a": str("c"), "b": str("c")}))}),
			fw(attrs{"x": str("c", nested(attrs{"id": str("c"), "a": str("c"), "b": str("c")}))}), "harmless-change x",
		},
		"block of filters":     {fw(attrs{"x": str("o", block(y("r")))}), fw(attrs{"x": str("c", nested(y("c")))}), "became-read-only x"},
		"nothing to replace":   x(str("o"), str("of"), ""),
		"default in Read":      moved(str("o", byDefault("1")), str("o"), "?default x"),
		"version is of no use": {&tf.Schema{Version: 1}, &tf.Schema{}, ""},
	})
}

func TestReplacementOnUpdate(t *testing.T) {
	with := func(x *attr, modifiesPlan bool) *tf.Schema {
		s := fw(attrs{"updated": str("o")})
		if s.ModifiesPlan = modifiesPlan; x != nil {
			s.Attributes["x"] = x
		}
		return s
	}
	kept := str("ocf", func(a *attr) { a.PlanModifiers = []string{"UseStateForUnknown"} })
	runCases(t, kind.Resource, map[string]schemaCase{
		"new":                       {with(nil, false), with(str("ocf"), false), "now-replaces x"},
		"new and kept":              {with(nil, false), with(kept, false), "attribute-added x"},
		"new, with ModifyPlan":      {with(nil, true), with(str("ocf"), true), "attribute-added x, ?replaces x"},
		"not kept":                  {with(kept, false), with(str("ocf"), false), "now-replaces x"},
		"not kept, with ModifyPlan": {with(kept, true), with(str("ocf"), true), "?replaces x"},
	})
}

func TestConstraints(t *testing.T) {
	ranged := func(a, b float64) func(*attr) { return only(tf.Constraints{Integer: true, Range: between(a, b)}) }
	sized := func(a, b float64) func(*attr) { return only(tf.Constraints{Items: between(a, b)}) }
	int64s := only(tf.Constraints{Integer: true})
	int32s := func(r tf.Bounds) func(*attr) { return only(tf.Constraints{Integer: true, Is32Bit: true, Range: r}) }
	anyCase := only(tf.Constraints{OneOf: []tf.Value{`"a"`}, IgnoreCase: true})
	runCases(t, kind.Resource, map[string]schemaCase{
		"narrower":              x(str("o", ranged(1, 9)), str("o", ranged(2, 9)), "limits-tightened x"),
		"wider":                 x(str("o", ranged(1, 9)), str("o", ranged(1, 10)), "loosened x"),
		"32 bits":               x(str("o", int64s), str("o", int32s(tf.Bounds{})), "limits-tightened x"),
		"32 bits of a float":    x(str("o"), str("o", only(tf.Constraints{Is32Bit: true})), "limits-tightened x"),
		"32 bits are enough":    x(str("o", ranged(1, 9)), str("o", int32s(between(1, 9))), ""),
		"32 bits are too few":   x(str("o", ranged(1, 1<<31)), str("o", int32s(between(1, 1<<31))), "limits-tightened x"),
		"32 bits of a list":     x(str("o", oneOf("1", "2147483648")), str("o", only(tf.Constraints{Integer: true, Is32Bit: true, OneOf: []tf.Value{"1", "2147483648"}})), "values-tightened x"),
		"32 bits for a range":   x(str("o", ranged(1, 9)), str("o", int32s(tf.Bounds{})), "loosened x, loosened x"),
		"64 bits":               x(str("o", int32s(tf.Bounds{})), str("o", int64s), "loosened x"),
		"fewer blocks":          x(str("o", block(nil)), str("o", block(nil), atMost(1)), "limits-tightened x"),
		"limit to validator":    moved(str("o", block(nil), atMost(1)), str("o", block(nil), sized(1, 1)), ""),
		"value goes":            x(str("o", oneOf(`"a"`, `"b"`)), str("o", oneOf(`"a"`)), "values-tightened x"),
		"value comes":           x(str("o", oneOf(`"a"`)), str("o", oneOf(`"a"`, `"b"`)), "loosened x"),
		"list is new":           x(str("o"), str("o", oneOf(`"a"`)), "values-tightened x"),
		"case matters":          x(str("o", anyCase), str("o", oneOf(`"a"`)), "values-tightened x"),
		"case is ignored":       x(str("o", oneOf(`"A"`)), str("o", anyCase), "loosened x"),
		"list to range":         x(str("o", oneOf("1", "5")), str("o", ranged(1, 4)), "values-tightened x, loosened x"),
		"range to list":         x(str("o", ranged(1, 2)), str("o", oneOf("1", "2")), ""),
		"list to pattern":       x(str("o", oneOf(`"a"`)), str("o", matches("^[a-z]$")), "loosened x"),
		"pattern is new":        x(str("o"), str("o", matches("^a+$")), "values-tightened x"),
		"another pattern":       x(str("o", matches("a")), str("o", matches("b")), "values-tightened x"),
		"not empty, both ways":  moved(str("o", only(tf.Constraints{NoneOf: []tf.Value{`""`}})), str("o", only(tf.Constraints{Length: tf.Bounds{Min: between(1, 1).Min}})), ""),
		"validator is new":      x(str("o"), str("o", checked("a")), "validator-added x"),
		"validator for a flag":  moved(str("r", block(nil)), str("o", block(nil), checked("a")), "loosened x, ?validators x"),
		"validator for a count": moved(str("o", block(nil), atMost(1)), str("o", block(nil), checked("a")), "loosened x, ?validators x"),
		"validator and a count": x(str("r", block(nil), atMost(1)), str("r", block(nil), atMost(2), checked("a")), "validator-added x"),
		"another validator":     x(str("o", checked("a")), str("o", checked("b")), "?validators x"),
		"validator to list":     x(str("o", checked("a")), str("o", oneOf("1")), "harmless-change x, ?one_of x"),
		"elements": x(str("o"), str("o", only(tf.Constraints{Elements: &tf.Constraints{OneOf: []tf.Value{"1"}}})),
			"values-tightened x"),
		"read-only": x(str("c"), str("c", oneOf("1")), ""),
	})
}

func TestRelations(t *testing.T) {
	pair := func(a, b string, ofA, ofB tf.Relations) *tf.Schema {
		all := attrs{"a": str(a, tied(ofA))}
		if b != "" {
			all["b"] = str(b, tied(ofB))
		}
		return sdk(all)
	}
	var none tf.Relations
	both := [][]string{{"a", "b"}}
	againstA, againstB := tf.Relations{ConflictsWith: []string{"a"}}, tf.Relations{ConflictsWith: []string{"b"}}
	exactly, atLeast, needsB := tf.Relations{ExactlyOneOf: both}, tf.Relations{AtLeastOneOf: both}, tf.Relations{RequiredWith: []string{"b"}}
	plain := pair("o", "o", none, none)
	runCases(t, kind.Resource, map[string]schemaCase{
		"new conflict":        {plain, pair("o", "o", againstB, againstA), "conflicts-tightened a"},
		"conflict goes":       {pair("o", "o", againstB, none), plain, "loosened a"},
		"the other declares":  {pair("o", "o", againstB, none), pair("o", "o", none, againstA), ""},
		"with a new one":      {pair("o", "", none, none), pair("o", "o", againstB, againstA), "attribute-added b"},
		"an alternative":      {pair("r", "", none, none), pair("o", "o", exactly, exactly), "loosened a, attribute-added b"},
		"one is now needed":   {pair("o", "", none, none), pair("o", "o", none, atLeast), "attribute-added b, conflicts-tightened b"},
		"a group grows":       {pair("o", "", tf.Relations{AtLeastOneOf: [][]string{{"a"}}}, none), pair("o", "o", atLeast, atLeast), "attribute-added b"},
		"at least to exactly": {pair("o", "o", atLeast, atLeast), pair("o", "o", exactly, none), "conflicts-tightened a"},
		"needs another":       {plain, pair("o", "o", needsB, none), "conflicts-tightened a"},
		"needs a former must": {pair("o", "r", none, none), pair("o", "o", needsB, none), "loosened b"},
	})
}

func TestState(t *testing.T) {
	v := func(version int64, upgraders ...int64) *tf.Schema {
		return &tf.Schema{Version: version, Upgraders: upgraders}
	}
	id := func(version int64, inside attrs, upgraders ...int64) *tf.Schema {
		return &tf.Schema{Identity: &tf.Identity{Version: version, Attributes: inside, Upgraders: upgraders}}
	}
	one, two := attrs{"a": str("r")}, attrs{"a": str("r"), "b": str("o")}
	runCases(t, kind.Resource, map[string]schemaCase{
		"import goes":         {&tf.Schema{Importable: true}, &tf.Schema{}, "import-removed"},
		"import comes":        {&tf.Schema{}, &tf.Schema{Importable: true}, "loosened"},
		"version falls":       {v(1, 0), v(0), "version-lowered"},
		"rises with one":      {v(1, 0), v(2, 0, 1), "harmless-change"},
		"rises without":       {v(1, 0), v(2, 0), "upgrader-missing"},
		"old upgrader goes":   {v(2, 0, 1), v(2, 1), "upgrader-missing"},
		"identity comes":      {&tf.Schema{}, id(0, one), "harmless-change"},
		"identity goes":       {id(0, one), &tf.Schema{}, "identity-changed"},
		"identity grows":      {id(0, one), id(0, two), "identity-changed b"},
		"grows with upgrader": {id(0, one), id(1, two, 0), "harmless-change, attribute-added b"},
		"identity shrinks":    {id(0, two), id(1, one, 0), "harmless-change, identity-changed b"},
	})
}

func TestFunctions(t *testing.T) {
	text := func(name string) *tf.Parameter { return &tf.Parameter{Name: name, Type: cty.String} }
	f := func(variadic *tf.Parameter, parameters ...*tf.Parameter) *tf.Schema {
		return &tf.Schema{Function: &tf.Function{Parameters: parameters, Variadic: variadic, Return: cty.String}}
	}
	returning := func(t cty.Type) *tf.Schema { return &tf.Schema{Function: &tf.Function{Return: t}} }
	small, large := str("", objects("a")).Type, str("", objects("a", "b")).Type
	runCases(t, kind.Function, map[string]schemaCase{
		"removed":       {f(nil, text("a"), text("b")), f(nil, text("a")), "parameter-removed b"},
		"added":         {f(nil), f(nil, text("a")), "required-added a"},
		"renamed":       {f(nil, text("a")), f(nil, text("b")), "description-changed b"},
		"made variadic": {f(nil, text("a")), f(text("a")), "loosened a"},
		"variadic goes": {f(text("a")), f(nil), "parameter-removed a"},
		"type":          {f(nil, text("a")), f(nil, &tf.Parameter{Name: "a", Type: cty.Bool}), "type-changed a"},
		"not nullable":  {f(nil, &tf.Parameter{Name: "a", Type: cty.String, Nullable: true}), f(nil, text("a")), "became-required a"},
		"result":        {returning(cty.String), returning(cty.Bool), "type-changed"},
		"result grows":  {returning(small), returning(large), "attribute-added"},
		"result wanes":  {returning(large), returning(small), "type-changed"},
	})
}

func TestUnknownIsNeverUnchanged(t *testing.T) {
	open := func(inside attrs) *tf.Schema {
		return &tf.Schema{SDK: "sdkv2", Unknown: unknown(tf.FactAttributes), Attributes: inside}
	}
	runCases(t, kind.Resource, map[string]schemaCase{
		"lost":          x(str("o"), str("o", unsure(tf.FactDefault)), "no-longer-known x, ?default x"),
		"gained":        x(str("o", unsure(tf.FactDefault)), str("o", byDefault("1")), "?default x"),
		"never known":   x(str("o", unsure(tf.FactAll)), str("o", unsure(tf.FactAll)), "?* x"),
		"description":   x(str("o"), str("o", unsure(tf.FactDescription)), "?description x"),
		"whole type":    {sdk(attrs{"x": str("o")}), &tf.Schema{Unknown: unknown(tf.FactAll)}, "no-longer-known, ?*"},
		"out of sight":  {open(attrs{"x": str("o")}), open(nil), "no-longer-known x, ?attributes, ?* x"},
		"came in sight": {open(nil), open(attrs{"x": str("r")}), "?attributes, ?* x"},
		"may be needed": added(str("", unsure(tf.FactRequired)), "no-longer-known x, attribute-added x, ?required x"),
	})
}

func TestTerraformsOwnJSONIsComparedInWhatItHas(t *testing.T) {
	base := serving(kind.Resource, map[string]*tf.Schema{"campus_room": {Attributes: attrs{
		"id": str("oc"), "door": str("", block(nil)), "name": str("o"), "gone": str("o"),
	}}})
	base.Extended = false
	head := serving(kind.Resource, map[string]*tf.Schema{"campus_room": {SDK: "framework", Version: 1, Attributes: attrs{
		"id": str("c"), "door": str("rc", block(nil)), "name": str("of", byDefault("1"), oneOf("1")),
	}}})
	if got, want := outcome(Compare(base, head, Options{})), "upgrader-missing, attribute-removed gone"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLikelyRename(t *testing.T) {
	seats := func() *tf.Schema { return sdk(attrs{"id": str("oc"), "seats": str("o")}) }
	bare := func() *tf.Schema { return sdk(attrs{"id": str("oc")}) }
	base := serving(kind.Resource, map[string]*tf.Schema{"campus_hall": seats(), "campus_gate": bare()})
	head := serving(kind.Resource, map[string]*tf.Schema{"campus_auditorium": seats(), "campus_halls": seats(), "campus_door": bare()})
	resources := func(names ...string) (list []TypeChange) {
		for _, name := range names {
			list = append(list, TypeChange{Key: inventory.Key{Kind: kind.Resource, Name: name}})
		}
		return list
	}
	lists := Lists{Removed: resources("campus_gate", "campus_hall"), Added: resources("campus_auditorium", "campus_door", "campus_halls")}
	var got []string
	for _, c := range Compare(base, head, Options{Lists: lists}).Changes {
		if c.Breaking {
			got = append(got, c.Message, c.Cure)
		}
	}
	want := []string{
		`resource "campus_gate" is removed`, "",
		`resource "campus_hall" is removed, and was likely renamed to "campus_halls"`,
		`declare the rename, which keeps the old name working: RenameResource("campus_hall", "campus_halls")`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestPositions(t *testing.T) {
	line := func(n int) filepos.Position { return filepos.Position{File: "room.go", Line: n} }
	at := func(n int) func(*attr) { return func(a *attr) { a.Position = line(n) } }
	base := sdk(attrs{"door": str("o", block(attrs{"gone": str("o"), "width": str("o")}))})
	head := sdk(attrs{"door": str("o", at(2), block(attrs{"width": str("r", at(3))}))})
	head.Position = line(1)
	var got []string
	for _, c := range Compare(&tf.Provider{Config: base}, &tf.Provider{Config: head}, Options{ProviderName: "campus"}).Changes {
		got = append(got, fmt.Sprint(c.Position.Line, " ", c.Message))
	}
	want := []string{`1 provider "campus": attribute "door.gone" is removed`, `3 provider "campus": attribute "door.width" is now required`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
